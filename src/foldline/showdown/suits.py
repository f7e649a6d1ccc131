"""Renaming suits changes no showdown, so work that differs only in that is done once."""

from functools import cache
from itertools import combinations, permutations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from foldline.core.cards import Cards
from foldline.ranges.combos import COMBO_CARDS

Renaming: TypeAlias = tuple[int, ...]  # the new suit of clubs, diamonds, hearts and spades
Twins: TypeAlias = tuple[tuple[int, ...], ...]  # the four suits, in groups that nothing tells apart

RENAMINGS: tuple[Renaming, ...] = tuple(permutations(range(4)))
ALL_ALIKE: Twins = ((0, 1, 2, 3),)


@cache
def renamed_combos(renaming: Renaming) -> NDArray[np.int64]:
    """The combo that each combo becomes."""
    first, second = ((COMBO_CARDS & 0b111100) + np.array(renaming, np.int64)[COMBO_CARDS & 3]).T
    high, low = np.maximum(first, second), np.minimum(first, second)
    combos: NDArray[np.int64] = high * (high - 1) // 2 + low
    return combos


def twin_suits(weights: NDArray[np.int64], *places: Cards) -> Twins:
    """Group the suits that can be swapped with no change to any row of weights or any set of cards."""
    leaders = list(range(4))
    for one, other in combinations(range(4), 2):
        swap = tuple({one: other, other: one}.get(suit, suit) for suit in range(4))
        cards_stay = all(4 * card.rank + swap[card.suit] in cards for cards in places for card in cards)
        if cards_stay and np.array_equal(weights, weights[:, renamed_combos(swap)]):
            leaders[other] = leaders[one]
    return tuple(tuple(suit for suit in range(4) if leaders[suit] == first) for first in sorted(set(leaders)))


def averaged(by_combo: NDArray[np.float64], twins: Twins) -> NDArray[np.float64]:
    """Share totals, whose last axis is the combo, among the combos that twin suits make alike."""
    renamings = [new for new in RENAMINGS if all(new[suit] in group for group in twins for suit in group)]
    total = np.zeros_like(by_combo)
    for renaming in renamings:
        total += by_combo[..., renamed_combos(renaming)]
    return total / len(renamings)
