"""The ranges of a spot, worked out along its line."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from foldline.core.cards import Cards, Street
from foldline.ranges import RangeLike
from foldline.study.game.line_ranges import LineRanges
from foldline.study.game.solver import Solver
from foldline.study.game.street import SOLVED
from foldline.study.spots.spot_ranges import read_start, read_typed
from foldline.table import Line


class WorkedRanges:
    """It has the attributes of `SpotRanges`."""

    def __init__(
        self,
        line: Line,
        hero: RangeLike | None,
        villain: RangeLike | None,
        from_street: Street | str | None,
        solver: Solver,
        hand: Cards | None,
        tried: Sequence[Decimal],
    ) -> None:
        table, seats = line.table(), line.setup.seats
        self.warnings: list[str] = []
        start = Street.PREFLOP if from_street is None else read_start(table, from_street)
        typed = read_typed(line, hero, villain, start, self.warnings, carried=True)
        holding = (table.hero, hand) if hand else None
        self.worked = worked = LineRanges(line, solver, typed=typed, start=start, hero=holding, tried=tried)
        self.held, self.street = worked.held(), worked.street(table.street)
        self.picked: Mapping[str, str] = {seats[seat]: SOLVED for seat in self.held if seat not in typed}
        self.narrowing = worked.calls(self.held)
        self.notes = worked.notes
        self.warnings += worked.warnings
