"""The strength of five to seven cards: add up their keys and look the sum up."""

from bisect import bisect_left
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from foldline.compiled.jit import inline, kernel
from foldline.core.cards import Card, CardsLike, format_cards, parse_board, parse_cards
from foldline.core.errors import CardError, quoted
from foldline.ranges.combos import COMBO_CARDS
from foldline.showdown.lookup import (
    CARD_KEYS,
    CARD_MASKS,
    FLUSH_PART,
    HIGH_PART,
    HIGH_SHIFT,
    LANE,
    SUIT_SHIFT,
    Category,
    Table,
    lookup_table,
)

__all__ = [
    "CARD_KEYS",
    "CARD_MASKS",
    "COMBO_KEYS",
    "COMBO_MASKS",
    "STRONGEST",
    "Category",
    "Table",
    "category",
    "evaluate",
    "lookup_table",
    "strength",
    "strengths_on",
]

COMBO_KEYS: NDArray[np.int64] = CARD_KEYS[COMBO_CARDS].sum(axis=1)
COMBO_MASKS: NDArray[np.int64] = CARD_MASKS[COMBO_CARDS].sum(axis=1)

# Each category's best strength, from how many different hands it has.
_CATEGORY_TOPS = tuple(accumulate((1277, 2860, 858, 858, 10, 1277, 156, 156, 10)))
STRONGEST = _CATEGORY_TOPS[-1]

_LOW_FIELD = (1 << HIGH_SHIFT) - 1
_HIGH_FIELD = (1 << SUIT_SHIFT - HIGH_SHIFT) - 1
_ALL_RANKS = (1 << 13) - 1


@inline
def evaluate(table: Table, key: int, mask: int) -> int:
    """For kernels: the strength of 5 to 7 different cards, from the sums of their keys and masks."""
    flush = ((key >> SUIT_SHIFT) + 0x3333) & 0x8888  # five cards, plus three, reach a suit's top bit
    if flush:  # seven cards with a flush hold no full house or quads
        suit = (flush > 0x8) + (flush > 0x80) + (flush > 0x800)
        place = np.uint64(FLUSH_PART + (mask >> LANE * suit & _ALL_RANKS))
    else:
        place = np.uint64(table[key & _LOW_FIELD] + table[HIGH_PART + (key >> HIGH_SHIFT & _HIGH_FIELD)])
    return np.int64(table[place])  # type: ignore[return-value]


def strength(cards: CardsLike) -> int:
    """The best five of 5 to 7 cards, from 1 (7-5-4-3-2) to 7,462 (a royal flush). Higher wins."""
    held = list(parse_cards(cards))
    if not 5 <= len(held) <= 7:
        raise CardError(f"A showdown takes 5 to 7 cards, but {quoted(format_cards(held))} has {len(held)}.")
    no_hand = np.zeros(1, np.int64)
    return int(_strengths_with(held, no_hand, no_hand)[0])


def category(strength: int) -> Category:
    """The kind of hand that has this strength."""
    if not 1 <= strength <= STRONGEST:
        raise CardError(f"A hand's strength is from 1 to {STRONGEST:,}, not {strength}.")
    return Category(bisect_left(_CATEGORY_TOPS, strength))


def strengths_on(board: CardsLike) -> NDArray[np.int16]:
    """Each of the 1,326 combos' strength on a flop, turn or river, or 0 where the board blocks it."""
    cards = list(parse_board(board))
    if not cards:
        raise CardError("Two cards have no strength without a board.", fix="Give 3, 4 or 5 board cards.")
    return _strengths_with(cards, COMBO_KEYS, COMBO_MASKS)


def _strengths_with(
    shared: list[Card], keys: NDArray[np.int64], masks: NDArray[np.int64]
) -> NDArray[np.int16]:
    strengths = np.zeros(len(keys), np.int16)
    key, mask = int(CARD_KEYS[shared].sum()), int(CARD_MASKS[shared].sum())
    _fill_strengths(lookup_table(), key, mask, keys, masks, strengths)
    return strengths


@kernel
def _fill_strengths(
    table: Table,
    key: int,
    mask: int,
    keys: NDArray[np.int64],
    masks: NDArray[np.int64],
    strengths: NDArray[np.int16],
) -> None:
    for hand in range(len(keys)):
        if not mask & masks[hand]:
            strengths[hand] = evaluate(table, key + keys[hand], mask | masks[hand])
