"""The best hands by all-in equity against a random hand, for ranges such as `15%`."""

from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path

from foldline.ranges.combos import CELL_COMBOS, CELL_NAMES, COMBOS

RANKING_NAME = "all-in equity against a random hand"
RANKING_FILE = Path(__file__).with_name("ranking.txt")


def between(start: float, end: float) -> list[int]:
    """The combos that are in the top `end` share of hands, but not in the top `start`."""
    return [combo for cell in _ranked_cells()[_cells_in_top(start) : _cells_in_top(end)] for combo in cell]


@lru_cache(maxsize=1024)
def _cells_in_top(share: float) -> int:
    """Whole cells only, as near to the share as they come, and AA at least."""
    if not share:
        return 0
    misses = [abs(total - share * COMBOS) for total in accumulate(map(len, _ranked_cells()))]
    return misses.index(min(misses)) + 1


@cache
def _ranked_cells() -> list[tuple[int, ...]]:
    lines = RANKING_FILE.read_text(encoding="ascii").splitlines()
    return [CELL_COMBOS[CELL_NAMES.index(line.split()[0])] for line in lines if not line.startswith("#")]
