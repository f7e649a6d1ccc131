"""The 1,326 two-card combos in PioSOLVER's order, and the 13x13 grid that groups them."""

from collections.abc import Iterable
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from foldline.core.cards import DECK, RANKS, CardsLike, parse_cards, parse_hand

Weights: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]

COMBOS = 1326
ACE = 12

_Item = TypeVar("_Item", bound=np.generic)


def read_only(array: NDArray[_Item]) -> NDArray[_Item]:
    """The same array, safe to share."""
    array.setflags(write=False)
    return array


def index_of(card: int, other: int) -> int:
    """The index of two cards that are known to differ."""
    high, low = max(card, other), min(card, other)
    return high * (high - 1) // 2 + low


def cell_at(high: int, low: int, *, suited: bool) -> int:
    """The grid cell of two ranks."""
    row, column = (high, low) if suited else (low, high)
    return 13 * (ACE - row) + ACE - column


def _cell_name(row: int, column: int) -> str:
    kind = "" if row == column else "s" if row > column else "o"
    return RANKS[max(row, column)] + RANKS[min(row, column)] + kind


def _group_by_cell(cells: Iterable[int]) -> tuple[tuple[int, ...], ...]:
    groups: list[list[int]] = [[] for _ in CELL_NAMES]
    for combo, cell in enumerate(cells):
        groups[cell].insert(0, combo)
    return tuple(map(tuple, groups))


_PAIRS = [(high, low) for high in range(52) for low in range(high)]
_CARD_NAMES = [str(card) for card in DECK]

COMBO_CARDS = read_only(np.array(_PAIRS, dtype=np.uint8))
COMBO_NAMES = tuple(_CARD_NAMES[high] + _CARD_NAMES[low] for high, low in _PAIRS)
CELL_NAMES = tuple(_cell_name(ACE - row, ACE - column) for row in range(13) for column in range(13))
CELL_OF = read_only(
    np.array([cell_at(high >> 2, low >> 2, suited=high & 3 == low & 3) for high, low in _PAIRS], np.intp)
)
CELL_COMBOS = _group_by_cell(CELL_OF.tolist())  # spades first


def combo_index(cards: CardsLike) -> int:
    """The place of a hand in every array of 1,326."""
    return index_of(*parse_hand(cards))


def blocked_by(cards: CardsLike) -> Mask:
    """Which combos hold one of `cards`."""
    gone = np.zeros(52, dtype=np.bool_)
    gone[list(parse_cards(cards))] = True
    return gone[COMBO_CARDS[:, 0]] | gone[COMBO_CARDS[:, 1]]
