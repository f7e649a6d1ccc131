"""Where the drill's spots come from: a line, a report's row, the user's largest gaps, or usual play."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from random import Random

from foldline.core.amounts import format_rate, round_to
from foldline.core.cards import DECK, Cards, Street
from foldline.core.errors import FoldlineError, LineError, quoted
from foldline.core.files import PathLike
from foldline.history.database import store_exists
from foldline.history.filters import HERO, Filters
from foldline.history.store import Store, StoredDecision
from foldline.odds import NO_RAKE, Wager
from foldline.study.game.hand import find_hand
from foldline.study.leaks.gaps import LARGEST, by_solver, gap_of, largest_gaps, rows_to_test
from foldline.study.leaks.report import report_row
from foldline.study.leaks.report_rows import Row
from foldline.study.line_building import deal_next
from foldline.table import Action, Line, Move, Table

RECENT = 40  # decisions taken from a row
SHARING_A_FLOP = 4  # usual spots with solved ranges

_PREFLOP = (
    *("BTN r2.5, BB c", "CO r2.5, BB c", "UTG r2.5, BB c", "SB r3, BB c"),
    *("BTN r2.5, SB r11, BTN c", "CO r2.5, BTN r7.5, CO c"),
)
_BETS = tuple(map(Decimal, ("0.25", "0.33", "0.4", "0.5", "0.66", "0.75", "1", "1.25", "1.5", "2")))
_EARLIER_BETS = tuple(map(Decimal, ("0", "0.33", "0.5")))
_FLOP_BETS = tuple(map(Decimal, ("0.33", "0.5", "0.66")))
_RAISES = tuple(map(Decimal, ("2.5", "3", "3.5", "4")))
_USUAL = "A usual spot."
_STEP = Decimal("0.5")


@dataclass(frozen=True)
class DrillSpot:
    """A player faces a wager at the end of `line`."""

    line: Line
    wager: Wager  # without the rake, which nobody works out at the table
    action: Action  # the bet or the raise
    bettor: str
    defender: str
    heads_up: bool
    source: str
    row: str | None = None
    stored: str | None = None

    @property
    def against(self) -> str:
        return "bet" if self.action.kind is Move.BET else "raise"


def spot_at(line: Line, source: str, row: str | None = None, stored: str | None = None) -> DrillSpot | None:
    """None where no wager is faced, or where other callers or a side pot would spoil a plain sum."""
    table = line.table()
    wager = None if table.to_act is None else table.decision().facing
    if wager is None or wager.others:
        return None
    action = next(action for action in reversed(line.actions) if action.is_wager)
    bettor, defender = line.setup.seats[action.seat], line.setup.seats[table.hero]
    plain = replace(wager, rake=NO_RAKE)
    return DrillSpot(line, plain, action, bettor, defender, len(table.live) == 2, source, row, stored)


def line_spots(text: Line | str) -> list[DrillSpot]:
    """The wagers faced after the flop, or failing that before it."""
    line = find_hand(text).line
    turns = (line.up_to(index) for index in range(len(line.actions) + 1))
    source = " ".join(("Your line.", *line.warnings))
    spots = [spot for turn in turns if (spot := spot_at(turn, source))]
    if not spots:
        fix = "End it at a wager, as in '6max 0.5/1: BTN r2.5, BB c | Kh7h2c x, b2'."
        raise LineError("Nobody faces a bet or a raise in this line.", fix=fix)
    return [spot for spot in spots if spot.line.board] or [spot for spot in spots if spot.heads_up] or spots


def row_spots(row_id: str, db: PathLike | None) -> list[DrillSpot]:
    row = report_row(row_id, db=db)
    with Store.open(db) as store:
        spots = _behind(store, row, "your chosen row")
    if not spots:
        cause = f"The recent decisions in the row {quoted(row_id)} all have other callers or side pots."
        raise FoldlineError(cause, fix="Choose a heads-up row.")
    return spots


def own_spots(db: PathLike | None) -> list[DrillSpot]:
    """Behind hero's largest gaps, or the pool's where there is no hero. With few hands, the latest."""
    if not store_exists(db):
        return []
    with Store.open(db) as store:
        has_hero, tested = bool(store.tally((), Filters(who=HERO))), rows_to_test(store)

        def own(rows: Iterable[Row]) -> list[Row]:
            return [row for row in rows if (row.keys["who"] == HERO) == has_hero][:LARGEST]

        rows, what = own(largest_gaps(tested)), f"one of {'your' if has_hero else 'the'} largest gaps"
        if not rows:
            rows, what = (
                own(sorted(tested, key=lambda row: -abs(gap_of(row)))),
                "a gap that may yet be chance",
            )
        if rows:
            return [spot for row in rows for spot in _behind(store, row, what)]
        latest = store.decisions(Filters(who=HERO if has_hero else None, players=(2,)), limit=RECENT)
        return _spots(latest, "a recent one: there are too few to show a gap")


def usual_spot(against: str, street: Street, rng: Random) -> DrillSpot:
    """A heads-up pot at 100bb, on a random board."""
    table, board = _usual_pot(rng), tuple(rng.sample(DECK, 5))
    _play_to(table, street, board, rng)
    if rng.random() < 0.5:
        table.act(Move.CHECK)
    return _wagered(table, against, rng) or usual_spot(against, street, rng)


class SharedFlops:
    """Usual spots for questions with solved ranges. A flop is the slow solve, so several share its play."""

    def __init__(self) -> None:
        self._flop: Line | None = None  # a bet and a call
        self._streets: list[Street] = []  # of the spots that it has given

    def spot(self, against: str, streets: Sequence[Street], rng: Random) -> DrillSpot:
        if self._flop is None or len(self._streets) == SHARING_A_FLOP:
            self._flop, self._streets = _called_flop(rng), []
        street = rng.choice([each for each in streets if each > Street.FLOP or each not in self._streets])
        self._streets.append(street)
        if street is Street.FLOP:
            spot = spot_at(self._flop.up_to(-1), _USUAL)
        else:
            table, flop = self._flop.table(), self._flop.board
            _play_to(table, street, (*flop, *rng.sample([card for card in DECK if card not in flop], 2)), rng)
            _check_to_the_raiser(table)
            spot = _wagered(table, against, rng)
        return spot or self.spot("bet", streets, rng)


def _usual_pot(rng: Random) -> Table:
    return Line.parse(f"6max 0.5/1 100bb: {rng.choice(_PREFLOP)}").table()


def _called_flop(rng: Random) -> Line:
    table = _usual_pot(rng)
    deal_next(table, tuple(rng.sample(DECK, 3)))
    _check_to_the_raiser(table)
    _wager(table, table.pot * rng.choice(_FLOP_BETS))
    table.act(Move.CALL)
    return Line.of(table)


def _check_to_the_raiser(table: Table) -> None:
    """The solver seldom leads, and a line that it seldom takes has ranges that teach little."""
    last = next(action for action in reversed(table.actions) if action.is_wager)
    if last.seat != table.hero and last.street == table.street - 1:
        table.act(Move.CHECK)


def _play_to(table: Table, street: Street, board: Cards, rng: Random) -> None:
    while table.street < street:
        deal_next(table, board)
        if table.street < street:
            _play_quietly(table, rng.choice(_EARLIER_BETS))


def _wagered(table: Table, against: str, rng: Random) -> DrillSpot | None:
    # A larger bet could leave no room for a raise.
    bet = _wager(table, table.pot * rng.choice([size for size in _BETS if against == "bet" or size < 1]))
    if against == "raise":
        if not table.decision().can_wager:
            return None
        _wager(table, bet * rng.choice(_RAISES))
    return spot_at(Line.of(table), _USUAL)


def _play_quietly(table: Table, share: Decimal) -> None:
    table.act(Move.CHECK)
    if share:
        _wager(table, table.pot * share)
    table.act(Move.CALL if share else Move.CHECK)


def _wager(table: Table, total: Decimal) -> Decimal:
    return table.act(table.wager_move, table.decision().legal(round_to(total, _STEP))).total


def _behind(store: Store, row: Row, what: str) -> list[DrillSpot]:
    gap = f"folds {format_rate(row.fold_rate)}, needed {format_rate(row.folds_needed)}"
    if solver := by_solver(row):
        gap = f"folds {format_rate(solver.fold_rate)}, the solver {format_rate(solver.solver_fold_rate)}"
    decisions = store.decisions(row.filters, row.where, RECENT)
    return _spots(decisions, f"from {what} ({gap}, in {row.count:,})", row.id)


def _spots(decisions: Iterable[StoredDecision], why: str, row: str | None = None) -> list[DrillSpot]:
    found = (spot_at(each.line, f"Hand {each.key}, {why}.", row, each.key) for each in decisions)
    return [spot for spot in found if spot]
