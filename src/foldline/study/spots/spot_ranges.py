"""The two ranges of a spot: typed, named or picked from the line, and carried to its end."""

from foldline.core.cards import Street
from foldline.core.errors import LineError, RangeError, concerning
from foldline.core.messages import advice
from foldline.ranges import Range, RangeLike
from foldline.ranges.combos import CELL_COMBOS
from foldline.ranges.names import shipped
from foldline.study.cards.narrowing import Narrowing, narrow
from foldline.study.cards.preflop import picked_notes, preflop_range, stale_warning
from foldline.study.inputs import read_range
from foldline.table import Line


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
        self.held: dict[int, Range] = {}
        self.picked: dict[str, str] = {}
        self.narrowing: list[Narrowing] = []
        self.notes: list[str] = []
        self.warnings: list[str] = []
        with concerning(argument="from_street"):
            start = table.street if from_street is None else Street.parse(from_street)
        if start > table.street:
            raise LineError(
                f"The line ends before the {start}.",
                fix=f"Take the ranges from the {table.street}.",
                argument="from_street",
            )
        given = {table.hero: (hero, "hero range"), table.opponent(): (villain, "villain range")}
        for seat, (typed, label) in given.items():
            if typed is not None:
                self.held[seat] = read_range(
                    typed, label, table.board[: start.board_size], self.warnings, label.replace(" ", "_")
                )
                self._warn_if_stale(self.held[seat].name, label, None if from_street is None else start)
        if from_street is not None:
            self._carry(start, [seat for seat in given if seat not in self.held], threads)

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

    def _warn_if_stale(self, name: str | None, label: str, start: Street | None) -> None:
        ignored = any(
            action.is_wager and action.street > Street.PREFLOP and (start is None or action.street < start)
            for action in self._line.actions
        )
        if name and ignored and _is_preflop(Range(name)):
            self.warnings.append(
                stale_warning(label, name) + advice(" Use {from_street:flop} to narrow it by each call.")
            )


def _is_preflop(hands: Range) -> bool:
    """Suits do not matter before the flop, while a range that was saved on a board lacks some combos."""
    weights = hands.weights.tolist()
    return all(weights[combo] == weights[cell[0]] for cell in CELL_COMBOS for combo in cell)
