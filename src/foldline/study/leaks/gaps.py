"""The largest gaps between the folds seen and the folds needed, less those that chance explains."""

from collections.abc import Sequence

from foldline.history.filters import HERO, POOL
from foldline.history.store import Store
from foldline.odds.statistics import holm, p_value
from foldline.study.leaks.report_rows import Row, rows_of
from foldline.study.leaks.report_selection import Selection

GRID = ("who", "street", "against", "relative", "size")
LARGEST = 5  # for hero, and again for the pool
FALSE_ALARMS = 0.05  # the most often that a report may show any gap that is only chance
FEWEST_DECISIONS = 10  # a smaller row could show little, and would raise the bar for the rest

_HEADS_UP = Selection({"street": ("flop", "turn", "river"), "players": ("2",)})


def rows_to_test(store: Store) -> list[Row]:
    """Each spot by size band, and over all sizes where it has more than one band."""
    bands = rows_of(store, GRID, _HEADS_UP)
    counts = {(row.selection.without("size").id, row.count) for row in bands}
    spots = [row for row in rows_of(store, GRID[:-1], _HEADS_UP) if (row.id, row.count) not in counts]
    return [row for row in (*spots, *bands) if not row.marks and row.count >= FEWEST_DECISIONS]


def largest_gaps(rows: Sequence[Row]) -> list[Row]:
    """Hero's, then the pool's. One correction covers both, since one report shows both."""
    chances = holm([p_value(row.folds, row.count, row.folds_needed) for row in rows])
    held = [row for row, chance in zip(rows, chances, strict=True) if chance <= FALSE_ALARMS]
    held.sort(key=lambda row: -abs(row.gap))
    return [
        row for who in (HERO, POOL) for row in [each for each in held if each.keys["who"] == who][:LARGEST]
    ]
