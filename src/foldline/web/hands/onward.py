"""The links that lead from a row, a hand or a decision to other pages. Add new ones here."""

from foldline.core.cards import format_cards
from foldline.history.records import StoredHand
from foldline.study.leaks.report_rows import Row
from foldline.study.leaks.stored_hand import Step
from foldline.web.frame import link


def row_links(row: Row) -> dict[str, str]:
    """Addresses by their words, shown above a row's hands."""
    return {
        "Exploit": link("/exploit", row=row.id),
        "Drill": link("/drill", row=row.id),
        "Link to this row": link("/hands", row=row.id),
    }


def hand_links(hand: StoredHand, row: str = "") -> dict[str, str]:
    """Addresses by their words, shown above a hand's decisions. `row` is the id of the row that led here."""
    replay = {"Replay on the table": link("/table", stored=hand.key)} if hand.hero else {}
    return {
        "Review": link("/review", stored=hand.key, row=row or None),
        **replay,
        "Link to this hand": link("/hands", stored=hand.key),
    }


def step_link(step: Step) -> str:
    return link("/spot", line=step.line, hand=format_cards(step.cards) if len(step.cards) == 2 else None)
