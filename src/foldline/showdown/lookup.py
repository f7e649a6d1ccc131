"""The evaluator's card keys and its look-up table, which NumPy builds in a few milliseconds.

A hand's key is the sum of its cards' keys, and has three fields. Two count the cards of each rank in
base 5, one for deuces to eights and one for nines to aces. Each is looked up, and the two answers add up
to a place of that set of ranks alone. The third counts each suit in four bits, to show a flush.
"""

from enum import IntEnum
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Table: TypeAlias = NDArray[np.uint32]
_Numbers: TypeAlias = NDArray[np.int64]

LOW_RANKS, HIGH_RANKS = 7, 6
HIGH_SHIFT, SUIT_SHIFT = 17, 32  # 5**7 fits in 17 bits, and 5**6 in the next 15
LANE = 16  # bits that each suit has in a mask of cards

# Where each part of the table starts. The part for the low ranks is first.
HIGH_PART = 5**LOW_RANKS
FLUSH_PART = HIGH_PART + 5**HIGH_RANKS
_PLAIN_PART = FLUSH_PART + 2**13

_RANK, _SUIT = np.divmod(np.arange(52, dtype=np.int64), 4)
_RANK_KEYS = np.concatenate([5 ** np.arange(LOW_RANKS), 5 ** np.arange(HIGH_RANKS) << HIGH_SHIFT])
CARD_KEYS: _Numbers = _RANK_KEYS[_RANK] + (1 << SUIT_SHIFT + 4 * _SUIT)
CARD_MASKS: _Numbers = 1 << LANE * _SUIT + _RANK


class Category(IntEnum):
    """The kind of a five-card hand. It prints as its name in lower case."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


@cache
def lookup_table() -> Table:
    """The table that `evaluate` takes. Its strengths run from 1 to 7,462 with no gap."""
    low_keys, low_sizes, low_held = _rank_sets(LOW_RANKS)
    high_keys, high_sizes, high_held = _rank_sets(HIGH_RANKS)
    # Sets are in order of size, so those that complete a low set to 5 to 7 cards are side by side.
    first = np.searchsorted(high_sizes, 5 - low_sizes)
    partners = np.searchsorted(high_sizes, 8 - low_sizes) - first
    offsets = np.cumsum(partners) - partners - first
    low = np.repeat(np.arange(len(low_keys)), partners)
    high = np.arange(len(low)) - offsets[low]
    plain = _plain_scores(low_held[:, low] | high_held[:, high] << LOW_RANKS)
    _, strengths = np.unique(np.concatenate([_flush_scores(), plain]), return_inverse=True)

    table = np.zeros(FLUSH_PART + len(strengths), np.uint32)
    table[low_keys] = _PLAIN_PART + offsets
    table[HIGH_PART + high_keys] = np.arange(len(high_keys))
    table[FLUSH_PART:] = strengths
    table.flags.writeable = False
    return table


def _rank_sets(ranks: int) -> tuple[_Numbers, _Numbers, _Numbers]:
    """Each way to hold up to seven cards of so many ranks, smallest first.

    Gives the base-5 key, the number of cards, and masks of the ranks held at least 1, 2, 3 and 4 times.
    """
    counts = np.indices((5,) * ranks, np.int8).reshape(ranks, -1)[::-1]
    sizes = counts.sum(axis=0, dtype=np.int64)
    keys = np.flatnonzero(sizes <= 7)
    keys = keys[np.argsort(sizes[keys], kind="stable")]
    bits = 1 << np.arange(ranks)
    return keys, sizes[keys], np.array([bits @ (counts[:, keys] > times) for times in range(4)])


def _score(category: Category, made: _Numbers, kickers: _Numbers | int = 0) -> _Numbers:
    """A number that orders hands. Masks of equally many ranks compare as the ranks do."""
    return int(category) << 26 | made << 13 | kickers


@cache
def _best(count: int) -> _Numbers:
    """For each mask of ranks, its highest `count` ranks."""
    masks = np.arange(2**13, dtype=np.int64)
    for _ in range(13 - count):
        masks = np.where(np.bitwise_count(masks) > count, masks & masks - 1, masks)
    return masks


def _straights() -> _Numbers:
    """For each mask of ranks, a number that grows with its best straight, or 0."""
    masks = np.arange(2**13, dtype=np.int64)
    ranks = masks << 1 | masks >> 12  # an ace also plays low
    starts: _Numbers = ranks & ranks >> 1 & ranks >> 2 & ranks >> 3 & ranks >> 4
    return _best(1)[starts]


def _flush_scores() -> _Numbers:
    five, straight = _best(5), _straights()
    scores = np.where(straight, _score(Category.STRAIGHT_FLUSH, straight), _score(Category.FLUSH, five))
    return np.where(np.bitwise_count(five) == 5, scores, 0)


def _plain_scores(held: _Numbers) -> _Numbers:
    ranks, pairs, trips, quads = held
    straight, top_trips, top_pairs = _straights()[ranks], _best(1)[trips], _best(2)[pairs]
    filler = _best(1)[pairs ^ top_trips]
    best_first = [
        (quads > 0, _score(Category.FOUR_OF_A_KIND, quads, _best(1)[ranks ^ quads])),
        ((trips > 0) & (filler > 0), _score(Category.FULL_HOUSE, top_trips, filler)),
        (straight > 0, _score(Category.STRAIGHT, straight)),
        (trips > 0, _score(Category.THREE_OF_A_KIND, trips, _best(2)[ranks ^ trips])),
        (np.bitwise_count(pairs) > 1, _score(Category.TWO_PAIR, top_pairs, _best(1)[ranks ^ top_pairs])),
        (pairs > 0, _score(Category.PAIR, pairs, _best(3)[ranks ^ pairs])),
    ]
    holds, scores = zip(*best_first, strict=True)
    best: _Numbers = np.select(holds, scores, _score(Category.HIGH_CARD, _best(5)[ranks]))
    return best
