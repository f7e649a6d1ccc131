"""What the kernels are handed."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from foldline.compiled.vector import Floats, Stored

Record: TypeAlias = Any  # one element of a structured array; kernels read its fields by name

TRAIN, BEST_RESPONSE, PLAY = 0, 1, 2

LOCK = np.dtype([("start", np.int64), ("mask", np.int64)])  # of its rows, and of its mask


class Blocked(NamedTuple):
    """For a quick solve: the opposing hands that each hand shares a card with."""

    starts: NDArray[np.int32]  # of each list, by player and slot; a list is whole words
    places: NDArray[np.uint16]  # in a lane array
    edges: Floats  # by turn, the last first
    ties: Floats  # by turn and column: how often two hands of that bucket really tie


class Game(NamedTuple):
    boards: NDArray[np.void]
    tables: NDArray[np.uint16]
    blocked: Blocked
    batch_size: int  # floats in one batch of a lane array
    regrets: Stored
    averages: Stored  # for each action and hand, the reach that took it, summed over iterations


class Learning(NamedTuple):
    """How one iteration updates regrets."""

    positive_kept: float = 0.0
    negative_kept: float = 0.0  # less than the other; short floats keep none
    foresight: float = 0.0  # decisions above learn sooner from a value this far towards the new strategy's


class Pass(NamedTuple):
    """One walk of the tree for hero. TRAIN plays by regrets; the other modes play the average."""

    mode: int
    learning: tuple[Learning, Learning]  # before the river, and on it
    average_kept: float  # of the opponent's sums; 0 leaves them alone
    locks: NDArray[np.void]  # hero's locked decisions
    masks: Floats  # 1 for each hand that a lock holds


class Scratch(NamedTuple):
    """Scratch for one board. A lane array has a vector for each slot, across eight exits."""

    rows: Floats
    reach: Floats  # lanes: the opponent's reach at the exits
    values: Floats  # lanes: hero's values from the next street, or a showdown's two counts
    cards: Floats  # two running totals for each card
    tile: Floats
    sizes: Floats  # of each set of twin hands
