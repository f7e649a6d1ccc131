"""The `review` command: each of hero's decisions in a hand, beside the solver's."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from threading import Event

from foldline.core.amounts import RateLike
from foldline.core.cards import Cards, CardsLike, Street
from foldline.core.errors import CardError, LineError, concerning
from foldline.core.files import PathLike
from foldline.core.messages import advice
from foldline.core.results import HIDDEN, IF_KNOWN, Result
from foldline.core.work import Reporter
from foldline.odds.icm import AmountsLike
from foldline.ranges import Range, RangeLike
from foldline.study.game.game import Request, Source, as_hand, hero_first
from foldline.study.game.hand import FoundHand
from foldline.study.game.kept_answers import kept_answer
from foldline.study.game.limits import by_mdf, read_limits
from foldline.study.inputs import read_hand, read_range
from foldline.study.reviews.review_decision import ReviewedDecision
from foldline.table import Action, Line


@dataclass(frozen=True, kw_only=True)
class Review(Result):
    line: str
    seat: str
    hand: Cards
    opponent: str | None  # None when no street was solved
    decisions: tuple[ReviewedDecision, ...]
    quick: bool  # the flop was a quick solve
    ev_lost: float | None  # in all, leaving out each loss that is within its accuracy
    ev_lost_bb: float | None = None
    bb: Decimal = Decimal(1)
    ungraded: int = 0  # hero's actions that the total leaves out
    prize_ev_lost: float | None = field(default=None, metadata=IF_KNOWN)
    ranges: Mapping[str, str] = field(default_factory=dict)  # by seat: a range's name, "given" or "solved"
    caveats: tuple[str, ...] = ()  # what could most change these grades
    explain: bool = field(default=False, metadata=HIDDEN)
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def review(
    line: Line | str | None = None,
    *,
    seat: str | None = None,
    hand: CardsLike | None = None,
    stored: str | None = None,
    db: PathLike | None = None,
    spot: Source = None,
    node: str | None = None,
    hero_range: RangeLike | None = None,
    villain_range: RangeLike | None = None,
    prizes: AmountsLike | None = None,
    others: AmountsLike | None = None,
    from_street: Street | str | None = None,
    narrow: str | None = None,
    exact: bool = False,
    explain: bool = False,
    target: RateLike | None = None,
    threads: int | None = None,
    progress: Reporter | None = None,
    stop: Event | None = None,
) -> Review:
    """Review a line, a history, a `stored` hand or a `spot` file played to `node`, street by street.

    The ranges are those held at the start of `from_street`. The flop and turn are quick solves unless
    `exact`. `target` makes the turn exact, and replaces every exact street's own.
    """
    request = Request(
        spot=spot,
        line=line,
        stored=stored,
        db=db,
        from_street=from_street,
        hero_range=hero_range,
        villain_range=villain_range,
        prizes=prizes,
        others=others,
        threads=threads,
    )
    found, request = as_hand(request, node)
    hero = _hero(found, seat)
    cards = _cards(found, hero, hand)
    with concerning(argument="from_street"):
        start = _start(found.line, request.from_street)
    line, limits, warnings = found.line, read_limits(target), list(found.line.warnings)
    turns = _turns(line, hero, start)
    start = min(start, Street.of(turns[0][0].board))
    typed = _typed(line, turns, hero_first(request, hero), start, warnings)
    for hands in (hands for seat, hands in typed.items() if seat != hero):
        with concerning(argument="villain_range"):
            hands.require_hands("villain range", (*line.board, *cards))

    def work() -> Review:
        from foldline.study.game.solver import line_solver
        from foldline.study.reviews.review_hand import review_hand  # it loads Numba

        solver = line_solver(threads, progress, stop, exact=exact, limits=limits)
        done = review_hand(line, turns, cards, typed, start, solver, named=by_mdf(narrow))
        return replace(done, warnings=tuple(dict.fromkeys((*warnings, *done.warnings, *limits.warnings))))

    ranges = {seat: (hands.name, hands.weights.tobytes()) for seat, hands in typed.items()}
    question = ("review", line.setup, line, hero, cards, ranges, start, narrow, exact, limits, warnings)
    return replace(kept_answer(question, work), explain=explain)


Turn = tuple[Line, Action | None]  # the line up to one of hero's decisions, and what hero did


def _hero(found: FoundHand, seat: str | None) -> int:
    setup, named = found.line.setup, seat or found.hero
    with concerning(argument="seat"):
        hero = found.line.table().to_act if named is None else setup.seat(named)
    if hero is None:
        raise LineError(
            "The hand does not say whose play to review.",
            fix=advice("Name a seat, such as {seat:BB}."),
            argument="seat",
        )
    return hero


def _cards(found: FoundHand, hero: int, hand: CardsLike | None) -> Cards:
    seat = found.line.setup.seats[hero]
    cards = hand or found.cards.get(seat)
    if not cards:
        raise CardError(
            f"{seat}'s cards are not known.", fix=advice("Give them, such as {hand:Kh4h}."), argument="hand"
        )
    return read_hand(cards, found.line.board)


def _start(line: Line, from_street: Street | str | None) -> Street:
    start = Street.FLOP if from_street is None else Street.parse(from_street)
    if from_street is not None and start > max(Street.FLOP, last := Street.of(line.board)):
        raise LineError(f"The line ends before the {start}.", fix=f"Start from the {last}.")
    return start


def _turns(line: Line, hero: int, start: Street) -> list[Turn]:
    """Hero's decisions from `start` on, or those before the flop when there were no others."""
    turns: list[Turn] = [(line.up_to(at), act) for at, act in enumerate(line.actions) if act.seat == hero]
    if line.table().to_act == hero:
        turns.append((line, None))
    later = [turn for turn in turns if Street.of(turn[0].board) >= start]
    if later or (turns and start is Street.FLOP):
        return later or turns
    seat = line.setup.seats[hero]
    if turns:
        raise LineError(
            f"{seat} has no decision from the {start} on.",
            fix="Start from an earlier street.",
            argument="from_street",
        )
    raise LineError(f"{seat} has no decision in this hand.", fix="Review another seat.", argument="seat")


def _typed(
    line: Line,
    turns: list[Turn],
    given: tuple[RangeLike | None, RangeLike | None],
    start: Street,
    warnings: list[str],
) -> dict[int, Range]:
    """By seat. The opponent is the one at hero's last decision."""
    table, board = turns[-1][0].table(), line.board[: start.board_size]
    named = zip((table.hero, table.opponent()), given, ("hero range", "villain range"), strict=True)
    return {
        seat: read_range(typed, label, board, warnings, label.replace(" ", "_"))
        for seat, typed, label in named
        if typed is not None
    }
