"""The 169 classes, in the order of the grid: how they block each other, and how they fare at showdown."""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from foldline.ranges import Range
from foldline.ranges.combos import CELL_COMBOS, CELL_OF, COMBO_CARDS
from foldline.showdown.preflop import BOARDS, load_table, table_layout

Numbers = NDArray[np.float64]

CLASSES = 169
COUNTS = np.array([len(combos) for combos in CELL_COMBOS], float)
RANKS = np.array([COMBO_CARDS[combos[0]] >> 2 for combos in CELL_COMBOS], np.int64)  # the higher first
DATA = files("foldline.preflop") / "data"
_OPPOSING_COMBOS = 1225


@cache
def pairings() -> tuple[Numbers, Numbers, Numbers]:
    """By a hand's class and an opponent's: the chance of meeting it, the equity, and the chance of a tie."""
    leaders, rows, _ = table_layout()
    order = rows[[combos[0] for combos in CELL_COMBOS]]
    members = np.eye(CLASSES)[CELL_OF]
    apart = (COMBO_CARDS[leaders, None, :, None] != COMBO_CARDS[None, :, None, :]).all(axis=(2, 3))
    met = (apart @ members)[order]
    wins, ties = (load_table() @ members)[:, order] / (met * BOARDS)
    return met / _OPPOSING_COMBOS, wins + ties / 2, ties


@cache
def three_way() -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """A basis by class, and a core: the chance that three classes are dealt and finish in order."""
    with (DATA / "threeway.npz").open("rb") as file, np.load(file) as archive:
        return archive["basis"], archive["core"]


def as_range(weights: Numbers) -> Range:
    return Range.from_weights(np.clip(weights, 0, 1)[CELL_OF])
