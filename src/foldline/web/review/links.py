"""The links from a reviewed decision to the pages that go on from it."""

from dataclasses import dataclass, replace

from foldline.study.leaks.report_rows import Row
from foldline.study.reads.exploit_place import is_own
from foldline.study.reviews.review_decision import ReviewedDecision
from foldline.table import Line
from foldline.web.form import MAX_URL_CHARACTERS
from foldline.web.frame import link
from foldline.web.solving_page import USUAL_SIZE

_FOLD_READ, _BLUFF_READ = "folds 70%", "bluffs 10%"
_ROOM = MAX_URL_CHARACTERS - 4000  # for the ranges; the rest is for the line and the other fields


@dataclass(frozen=True)
class DecisionLinks:
    addresses: dict[str, str]  # by their words
    note: str = ""


def decision_links(decision: ReviewedDecision, played: Line, hand: str, row: Row | None) -> DecisionLinks:
    """`played` is the whole hand. Writing out ranges takes a moment, so call it away from the event loop."""
    row_id, line = row.id if row else None, Line.parse(decision.line)
    spot = {"Spot": link("/spot", line=line, hand=hand)}
    if not decision.board or decision.oop_range is None or decision.ip_range is None:
        return DecisionLinks(spot)
    ranges = {
        "oop_range": decision.oop_range.text_on(decision.board),
        "ip_range": decision.ip_range.text_on(decision.board),
    }
    note = ""
    if len(link("", **ranges)) > _ROOM:
        ranges, note = {}, "These ranges are too long for a link, so those pages work theirs out."
    # Where hero cannot raise, the size to compare is the opponent's.
    sizing = line if line.table().decision().can_wager else line.up_to(len(line.actions) - 1)
    links = {
        "Exploit": link("/exploit", **_read(decision, line, played, row), row=row_id, **ranges),
        "Compare sizes": link("/compare", line=sizing, **ranges),
        "Solver": link("/solver", line=line, **ranges),
    }
    return DecisionLinks(links | spot, note)


def _read(decision: ReviewedDecision, line: Line, played: Line, row: Row | None) -> dict[str, object]:
    """The wager and the read: the row's when it is about the right player, or else a usual one."""
    taken = played.actions[: len(line.actions) + 1]
    wagered = decision.action is not None and taken[-1].is_wager
    row_wants_bet = None if row is None else (row.bluffs is None) != is_own(row)
    if decision.call and not (wagered and row_wants_bet):
        return {"line": line, "read": None if row_wants_bet is False else _BLUFF_READ}
    wager = {"line": replace(line, actions=taken)} if wagered else {"line": line, "size": USUAL_SIZE}
    return {**wager, "read": None if row_wants_bet else _FOLD_READ}
