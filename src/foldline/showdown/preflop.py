"""Preflop showdowns over the whole deck, from the table that scripts/make_preflop_table.py makes.

The table has a row for one combo of each of the 169 starting hands: on how many boards it beats each of
the 1,326 combos. Renaming suits turns any other matchup into one of those.
"""

from functools import cache
from importlib.resources import files
from math import comb

import numpy as np
from numpy.typing import NDArray

from foldline.ranges.combos import COMBO_CARDS
from foldline.showdown.suits import RENAMINGS, renamed_combos

TABLE_FILE = "preflop.npz"
BOARDS = comb(48, 5)


@cache
def table_layout() -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    """The combo that each row is for; and for each combo, its row and the renaming that takes it there."""
    renamed = _renamed()
    leaders, rows = np.unique(renamed.min(axis=0), return_inverse=True)
    return leaders, rows, renamed.argmin(axis=0)


@cache
def load_table() -> NDArray[np.float64]:
    """Counts of boards: [won or tied, row, opposing combo]."""
    with (files("foldline.showdown") / TABLE_FILE).open("rb") as file, np.load(file) as archive:
        wins = archive["wins"].astype(np.float64)
    leaders, rows, renamings = table_layout()
    losses = wins[rows, _renamed()[:, leaders][renamings].T]
    clash = (COMBO_CARDS[leaders, None, :, None] == COMBO_CARDS[None, :, None, :]).any(axis=(2, 3))
    return np.array([wins, np.where(clash, 0, BOARDS - wins - losses)])


def showdowns(weights: NDArray[np.int64]) -> NDArray[np.float64]:
    """Opposing weight that each combo beats and ties, over all boards: [won or tied, player, combo]."""
    return np.stack([_against(opposing) for opposing in weights[::-1]], axis=1)


@cache
def _renamed() -> NDArray[np.int64]:
    return np.array([renamed_combos(renaming) for renaming in RENAMINGS])


def _against(opposing: NDArray[np.int64]) -> NDArray[np.float64]:
    _, rows, renamings = table_layout()
    views = np.empty(_renamed().shape)
    np.put_along_axis(views, _renamed(), opposing, axis=1)
    # Most ranges look the same under every renaming. Unlike BLAS, einsum starts no threads of its own.
    different = {view.tobytes(): view for view in views}
    sums = {name: np.einsum("orc,c->or", load_table(), view) for name, view in different.items()}
    return np.stack([sums[view.tobytes()] for view in views], axis=1)[:, renamings, rows]
