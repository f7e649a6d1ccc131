"""Each combo's equity against several ranges at once, closely enough to rank a range by it.

On each river the opponents are taken one by one, so what they block of each other is left out.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from foldline.core.cards import DECK, Cards
from foldline.ranges import Range
from foldline.ranges.combos import CELL_OF, COMBO_CARDS, COMBOS, Weights, blocked_by
from foldline.showdown.evaluator import strengths_on

_HIGH, _LOW = np.ascontiguousarray(COMBO_CARDS.T, np.intp)
_STRIDES = (1, 5, 10, 19)  # each card of the deck runs out with those this far on: a sixth of all run-outs
_PREFLOP_BOARDS = 500
_TINY = 1e-12


def field_equities(opponents: Sequence[Range], board: Cards) -> Weights:
    """By combo. NaN where it leaves an opponent no hand."""
    won, dealt, none = np.zeros((3, COMBOS))
    for river in _rivers(board):
        live = ~blocked_by(river)
        deals, shares = live.astype(float), [np.ones(COMBOS)]  # by the number of opponents who tie
        for hands in opponents:
            reach = hands.weights * live
            beaten, tied = showdown(river, reach)
            by_card = np.bincount(_HIGH, reach, 52) + np.bincount(_LOW, reach, 52)
            deals *= np.maximum(reach.sum() - by_card[_HIGH] - by_card[_LOW] + reach, 0)
            shares = [a * beaten + b * tied for a, b in zip([*shares, none], [none, *shares], strict=True)]
        won += live * sum(share / ways for ways, share in enumerate(shares, 1))
        dealt += deals
    if not board:  # the boards are a sample, and suits do not matter
        won[:], dealt[:] = np.bincount(CELL_OF, won)[CELL_OF], np.bincount(CELL_OF, dealt)[CELL_OF]
    return np.asarray(np.clip(won / np.where(dealt > _TINY * dealt.max(), dealt, np.nan), 0, 1))


def _rivers(board: Cards) -> Iterator[Cards]:
    deck = [card for card in DECK if card not in board]
    if not board:
        rng = Random(0)
        yield from (tuple(rng.sample(deck, 5)) for _ in range(_PREFLOP_BOARDS))
    elif len(board) == 3:
        yield from ((*board, card, deck[at - stride]) for at, card in enumerate(deck) for stride in _STRIDES)
    else:
        yield from [(*board, card) for card in deck] if len(board) == 4 else [board]


def showdown(river: Cards, reach: Weights) -> tuple[Weights, Weights]:
    """For each combo, the opposing reach that it beats, and that it ties with."""
    ranks, count = _ranks(river)
    high, low = _HIGH * count + ranks, _LOW * count + ranks
    # By card and rank. Each combo is under both of its cards.
    level = (np.bincount(high, reach, 52 * count) + np.bincount(low, reach, 52 * count)).reshape(52, count)
    beaten, tied = (
        part.sum(axis=0)[ranks] / 2 - part.ravel()[high] - part.ravel()[low]
        for part in (level.cumsum(axis=1) - level, level)
    )
    return beaten, tied + reach


@lru_cache(maxsize=8)
def _ranks(river: Cards) -> tuple[NDArray[np.intp], int]:
    strengths, ranks = np.unique(strengths_on(river), return_inverse=True)
    return ranks, len(strengths)
