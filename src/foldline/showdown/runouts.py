"""Every way to complete a board, with those that differ only by twin suits merged."""

from collections.abc import Sequence
from itertools import pairwise
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foldline.core.cards import Cards
from foldline.showdown.lookup import CARD_KEYS, CARD_MASKS, LANE
from foldline.showdown.suits import Twins


class Runouts(NamedTuple):
    """Five-card boards, as the evaluator takes them, and how many boards each stands for."""

    keys: NDArray[np.int64]
    masks: NDArray[np.int64]
    copies: NDArray[np.int8]

    def pieces(self, size: int) -> list["Runouts"]:
        cuts = (slice(start, start + size) for start in range(0, len(self.keys), size))
        return [Runouts(self.keys[cut], self.masks[cut], self.copies[cut]) for cut in cuts]


def runouts(board: Cards, deck: Sequence[int], twins: Twins, *, using: Cards = ()) -> Runouts:
    """Complete `board` from `deck`. With `using`, only the boards that also take one or more of those."""
    to_come = 5 - len(board)
    cards = [*deck, *using]
    start = comb(len(deck), to_come) if using else 0
    masks = _sums(CARD_MASKS[cards], to_come)[start:]
    kept = _first_of_their_kind(masks, twins)
    masks = masks[kept]
    keys = _sums(CARD_KEYS[cards], to_come)[start:][kept]
    copies = _copies(masks, twins)
    keys += CARD_KEYS[list(board)].sum()
    masks += CARD_MASKS[list(board)].sum()
    return Runouts(keys, masks, copies)


def _sums(values: NDArray[np.int64], count: int) -> NDArray[np.int64]:
    """The sum of each choice of `count` values. Choices among the first n come before all others."""
    sums = np.zeros(1, np.int64)
    for size in range(1, count + 1):
        shorter, sums = sums, np.empty(comb(len(values), size), np.int64)
        for last, value in enumerate(values):
            np.add(shorter[: comb(last, size - 1)], value, out=sums[comb(last, size) : comb(last + 1, size)])
    return sums


def _ranks_in(masks: NDArray[np.int64], suit: int) -> NDArray[np.uint16]:
    return (masks >> LANE * suit).astype(np.uint16)


def _first_of_their_kind(masks: NDArray[np.int64], twins: Twins) -> NDArray[np.bool_]:
    """Of boards that are alike, exactly one has its twin suits in falling order."""
    kept = np.ones(len(masks), np.bool_)
    for group in twins:
        for one, other in pairwise(group):
            kept &= _ranks_in(masks, one) >= _ranks_in(masks, other)
    return kept


def _copies(masks: NDArray[np.int64], twins: Twins) -> NDArray[np.int8]:
    """How many orders each board's twin suits have: a multinomial, built up one suit at a time."""
    copies = np.ones(len(masks), np.int8)
    for group in twins:
        equal_run = np.ones(len(masks), np.int8)
        for place, (one, other) in enumerate(pairwise(group), start=2):
            equal_run = equal_run * (_ranks_in(masks, one) == _ranks_in(masks, other)) + np.int8(1)
            copies = copies * np.int8(place) // equal_run
    return copies
