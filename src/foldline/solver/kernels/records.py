"""How boards and the betting tree are written down for the kernels. It needs no Numba."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# A board's table is four columns with an entry for each slot, then each player's list of slots.
CARDS, PARTNER, PARTNER_CARDS, ABOVE, COLUMNS = range(5)

BOARD = np.dtype(
    [
        ("depth", np.int32),  # streets after the root
        ("is_river", np.int32),
        ("slots", np.int32),  # in whole words; one more follows, for the padding of rows
        ("groups", np.int32),  # of a river in buckets, in whole words; its `slots` are these in whole vectors
        ("first_child", np.int32),
        ("children", np.int32),
        ("share", np.float32),  # its weight in its parent's values
        ("width", np.int32, 2),  # each player's hands, padded to whole vectors
        ("table", np.int64),
        ("start", np.int64, 2),  # of each player's rows
        ("size", np.int64, 2),
    ]
)

STEP = np.dtype(
    [
        ("is_heros", np.int32),
        ("actions", np.int32),
        ("first_edge", np.int32),
        ("passive", np.int32),
        ("source", np.int32),  # the scratch row that holds the reach arriving at an opponent's decision
        ("row", np.int32),  # in the stored strategies
        ("sums_matchups", np.int32),  # an opponent's decision whose matchups hero's check above needs
        ("baseline", np.float32),  # what is taken off its values, for each matchup
    ]
)
EDGE = np.dtype([("at", np.int32), ("bonus", np.float32)])  # a scratch row, and a value for each matchup
ROUND = np.dtype(
    [
        ("first_step", np.int32),
        ("steps", np.int32),
        ("first_entry", np.int32),
        ("entry_batches", np.int32),
        ("first_exit", np.int32),
        ("batches", np.int32),
        ("matchups", np.int32),  # how far an exit's matchup row lies from its value row
    ]
)
NO_ROW = -1


class Program(NamedTuple):
    hero: int
    stride: int
    rounds: NDArray[np.void]
    steps: NDArray[np.void]  # parents first, and the passive child last: it overwrites its parent's row
    edges: NDArray[np.void]
    entries: NDArray[np.int32]  # the scratch row of each line that leads to a street
    prizes: NDArray[np.float32]  # by exit: half of what a win is worth over a loss
    stakes: NDArray[np.float32]  # by exit: what a loss costs, and the baseline
    ties: NDArray[np.float32]  # by exit: a tie's worth over half a win, in prizes[exit]. Empty for chips.
    wants_matchups: NDArray[np.int32]  # by batch of exits
