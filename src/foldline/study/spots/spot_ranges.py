"""The two ranges of a spot: typed or named, and cut to MDF at each call up to its end."""

from collections.abc import Mapping

from foldline.core.cards import Street
from foldline.core.errors import LineError, RangeError, concerning
from foldline.core.messages import advice
from foldline.ranges import Range, RangeLike
from foldline.ranges.combos import CELL_COMBOS
from foldline.ranges.names import shipped
from foldline.study.cards.narrowing import Narrowing, narrow
from foldline.study.cards.preflop import picked_notes, preflop_range, stale_warning
from foldline.study.inputs import read_range
from foldline.table import Line, Table


class SpotRanges:
    def __init__(
        self,
        line: Line,
        hero: RangeLike | None,
        villain: RangeLike | None,
        from_street: Street | str | None,
        threads: int | None,
    ) -> None:
        self._line, table = line, line.table()
        self.picked: Mapping[str, str] = {}
        self.narrowing: list[Narrowing] = []
        self.notes: list[str] = []
        self.warnings: list[str] = []
        start = table.street if from_street is None else read_start(table, from_street)
        self.held = read_typed(line, hero, villain, start, self.warnings, carried=from_street is not None)
        if from_street is not None:
            missing = [seat for seat in (table.hero, table.opponent()) if seat not in self.held]
            self._carry(start, missing, threads)

    def _carry(self, start: Street, missing: list[int], threads: int | None) -> None:
        played = {seat for seat, hands in self.held.items() if hands.name in shipped()}
        if start is Street.PREFLOP and missing:
            self._pick(missing)
            played.update(missing)
        if not self.held:
            fix = advice("Give hero's or the opponent's, or have them picked with {from_street:preflop}.")
            raise RangeError(f"There is no range to carry from the {start}.", fix=fix, argument="from_street")
        self.held, self.narrowing = narrow(self._line, start, self.held, threads, past_preflop=played)

    def _pick(self, seats: list[int]) -> None:
        picks = {seat: preflop_range(self._line, seat) for seat in seats}
        by_name = {self._line.setup.seats[seat]: pick for seat, pick in picks.items()}
        self.held |= {seat: pick.range for seat, pick in picks.items()}
        self.picked, self.notes = {name: pick.name for name, pick in by_name.items()}, picked_notes(by_name)


def read_start(table: Table, from_street: Street | str) -> Street:
    with concerning(argument="from_street"):
        if (start := Street.parse(from_street)) > table.street:
            fix = f"Take the ranges from the {table.street}."
            raise LineError(f"The line ends before the {start}.", fix=fix)
    return start


def read_typed(
    line: Line,
    hero: RangeLike | None,
    villain: RangeLike | None,
    start: Street,
    warnings: list[str],
    *,
    carried: bool,
) -> dict[int, Range]:
    """By seat. They are held when `start` begins if they are to be `carried`, or else at the line's end."""
    table, held = line.table(), {}
    ignored = any(
        action.is_wager and action.street > Street.PREFLOP and (not carried or action.street < start)
        for action in line.actions
    )
    for seat, typed, label in (
        (table.hero, hero, "hero range"),
        (table.opponent(), villain, "villain range"),
    ):
        if typed is not None:
            held[seat] = read_range(
                typed, label, table.board[: start.board_size], warnings, label.replace(" ", "_")
            )
            if (name := held[seat].name) and ignored and _is_preflop(Range(name)):
                warnings.append(stale_warning(label, name) + advice(" Use {from_street:flop} to narrow it."))
    return held


def _is_preflop(hands: Range) -> bool:
    """Suits do not matter before the flop, while a range that was saved on a board lacks some combos."""
    weights = hands.weights.tolist()
    return all(weights[combo] == weights[cell[0]] for cell in CELL_COMBOS for combo in cell)
