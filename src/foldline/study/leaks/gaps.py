"""The largest gaps to the solver's folds, or else to MDF, less those that chance explains."""

from collections.abc import Sequence

from foldline.history.filters import HERO, POOL
from foldline.history.store import Store
from foldline.odds.statistics import holm, p_value
from foldline.study.leaks.report_rows import Row, SolverFolds, rows_of
from foldline.study.leaks.report_selection import Selection

GRID = ("who", "street", "against", "relative", "size")
LARGEST = 5  # for hero, and again for the pool
FALSE_ALARMS = 0.05  # the most often that a report may show any gap that is only chance
FEWEST_DECISIONS = 10  # a smaller row could show little, and would raise the bar for the rest

_SURE = 0.01  # no solve is surer of a fold or a call
_HEADS_UP = Selection({"street": ("flop", "turn", "river"), "players": ("2",)})


def rows_to_test(store: Store) -> list[Row]:
    """Each spot by size band, and over all sizes where it has more than one band."""
    bands = rows_of(store, GRID, _HEADS_UP)
    counts = {(row.selection.without("size").id, row.count) for row in bands}
    spots = [row for row in rows_of(store, GRID[:-1], _HEADS_UP) if (row.id, row.count) not in counts]
    return [
        row for row in (*spots, *bands) if by_solver(row) or (not row.marks and row.count >= FEWEST_DECISIONS)
    ]


def largest_gaps(rows: Sequence[Row]) -> list[Row]:
    """Hero's, then the pool's. One correction covers both, since one report shows both."""
    chances = holm([p_value(*_sample(row)) for row in rows])
    held = [row for row, chance in zip(rows, chances, strict=True) if chance <= FALSE_ALARMS]
    held.sort(key=lambda row: -abs(gap_of(row)))
    return [
        row for who in (HERO, POOL) for row in [each for each in held if each.keys["who"] == who][:LARGEST]
    ]


def by_solver(row: Row) -> SolverFolds | None:
    """Its reviewed decisions, if there are enough to take the place of MDF."""
    return row.solver if row.solver and row.solver.count >= FEWEST_DECISIONS else None


def gap_of(row: Row) -> float:
    return (by_solver(row) or row).gap


def _sample(row: Row) -> tuple[int, int, float]:
    """Each reviewed decision has a rate of its own, so one test on their mean is cautious."""
    if solver := by_solver(row):
        return solver.folds, solver.count, min(max(solver.solver_fold_rate, _SURE), 1 - _SURE)
    return row.folds, row.count, row.folds_needed
