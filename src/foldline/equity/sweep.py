"""Showdowns between two ranges with no loop over pairs of hands.

On each board the hands are sorted and swept from weakest to strongest. A hand beats the opposing weight
passed so far, less the part of it that holds either of its own two cards. Weights are whole numbers, so
those differences are exact however unequal the weights are.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from foldline.core.work import Progress
from foldline.equity.evaluator import COMBO_KEYS, COMBO_MASKS, Table, evaluate, lookup_table
from foldline.equity.jit import in_threads, inline, kernel
from foldline.equity.runouts import Runouts
from foldline.ranges.combos import COMBO_CARDS

_Numbers: TypeAlias = NDArray[np.int64]
_Entries: TypeAlias = NDArray[np.uint32]  # a strength above a hand's row, so that they sort as one number

# A piece is short enough that rounding in its sums stays near 1e-13 at worst.
_BOARDS_A_PIECE = 4096

_KEY, _MASK, _HIGH_CARD, _LOW_CARD, _WEIGHT = range(5)  # a hand's columns; each player has a weight
_BEATEN, _NOT_AHEAD = 0, 2  # columns of the totals, again one for each player
_ROW_BITS = 11
_ROW = (1 << _ROW_BITS) - 1
_DIGIT_BITS = 7  # two such digits hold a strength
_DIGITS = 1 << _DIGIT_BITS
_FEW_HANDS = 24  # up to here, an insertion sort is done before a counting sort has cleared its counts


def showdowns(
    weights: _Numbers, boards: Runouts, threads: int, progress: Progress | None = None
) -> NDArray[np.float64]:
    """Opposing weight that each combo beats and ties, over all boards: [won or tied, player, combo]."""
    combos = np.flatnonzero(weights.any(axis=0))
    columns = np.column_stack((COMBO_KEYS, COMBO_MASKS, COMBO_CARDS.astype(np.int64), weights.T))
    hands = np.ascontiguousarray(columns[combos])
    table = lookup_table()

    def sweep(piece: Runouts) -> NDArray[np.float64]:
        totals = np.zeros((len(hands), 4))
        # Scratch arrays are made here because allocating in a kernel is slow to compile.
        entries, spare = np.empty((2, len(hands)), np.uint32)
        counts, by_card = np.empty(2 * _DIGITS, np.uint32), np.empty(2 * 52, np.int64)
        _sweep_boards(table, *piece, hands, totals, entries, spare, counts, by_card)
        return totals

    pieces = boards.pieces(_BOARDS_A_PIECE)
    total = np.zeros((len(hands), 4))
    for done, totals in enumerate(in_threads(sweep, pieces, min(threads, len(pieces))), start=1):
        total += totals
        if progress:
            progress(done / len(pieces))
    beaten, not_ahead = total.T.reshape(2, 2, -1)
    outcomes = np.zeros((2, *weights.shape))
    outcomes[:, :, combos] = beaten, not_ahead - beaten
    return outcomes


@inline
def _rank_hands(table: Table, key: int, mask: int, hands: _Numbers, entries: _Entries) -> int:
    """Make an entry for each hand that the board does not block, and count them."""
    live = 0
    for row in range(len(hands)):
        if not mask & hands[row, _MASK]:
            strength = evaluate(table, key + hands[row, _KEY], mask | hands[row, _MASK])
            entries[np.uint64(live)] = strength << _ROW_BITS | row
            live += 1
    return live


@inline
def _insertion_sort(entries: _Entries, live: int) -> None:
    for unsorted in range(1, live):
        entry, place = entries[unsorted], unsorted
        while place and entries[place - 1] > entry:
            entries[place] = entries[place - 1]
            place -= 1
        entries[place] = entry


@inline
def _counting_sort(entries: _Entries, live: int, spare: _Entries, counts: _Entries) -> None:
    """Sort on the low digit of the strength, then on the high one."""
    for digit in range(2 * _DIGITS):
        counts[digit] = 0
    for place in range(live):
        counts[entries[place] >> _ROW_BITS & _DIGITS - 1] += 1
        counts[_DIGITS + (entries[place] >> _ROW_BITS + _DIGIT_BITS)] += 1
    low = high = 0
    for digit in range(_DIGITS):
        counts[digit], low = low, low + counts[digit]
        counts[_DIGITS + digit], high = high, high + counts[_DIGITS + digit]
    for place in range(live):
        digit = entries[place] >> _ROW_BITS & _DIGITS - 1
        spare[counts[digit]] = entries[place]
        counts[digit] += 1
    for place in range(live):
        digit = _DIGITS + (spare[place] >> _ROW_BITS + _DIGIT_BITS)
        entries[counts[digit]] = spare[place]
        counts[digit] += 1


@inline
def _holding(by_card: _Numbers, hands: _Numbers, row: int, player: int) -> int:
    """A player's weight so far on the two cards of a hand. The hand itself is counted on both."""
    high, low = 2 * hands[row, _HIGH_CARD] + player, 2 * hands[row, _LOW_CARD] + player
    return by_card[np.uint64(high)] + by_card[np.uint64(low)]  # type: ignore[no-any-return]


@inline
def _sweep(
    entries: _Entries,
    live: int,
    copies: float,
    hands: _Numbers,
    by_card: _Numbers,
    totals: NDArray[np.float64],
) -> None:
    for place in range(len(by_card)):
        by_card[place] = 0
    heroes = villains = start = 0
    while start < live:
        end, strength = start, entries[np.uint64(start)] >> _ROW_BITS
        while end < live and entries[np.uint64(end)] >> _ROW_BITS == strength:
            row = entries[np.uint64(end)] & _ROW
            totals[row, _BEATEN] += copies * (villains - _holding(by_card, hands, row, 1))
            totals[row, _BEATEN + 1] += copies * (heroes - _holding(by_card, hands, row, 0))
            end += 1
        for place in range(start, end):
            row = entries[np.uint64(place)] & _ROW
            hero, villain = hands[row, _WEIGHT], hands[row, _WEIGHT + 1]
            heroes += hero
            villains += villain
            for card in (hands[row, _HIGH_CARD], hands[row, _LOW_CARD]):
                by_card[np.uint64(2 * card)] += hero
                by_card[np.uint64(2 * card + 1)] += villain
        for place in range(start, end):
            row = entries[np.uint64(place)] & _ROW
            hero, villain = hands[row, _WEIGHT], hands[row, _WEIGHT + 1]
            totals[row, _NOT_AHEAD] += copies * (villains + villain - _holding(by_card, hands, row, 1))
            totals[row, _NOT_AHEAD + 1] += copies * (heroes + hero - _holding(by_card, hands, row, 0))
        start = end


@kernel
def _sweep_boards(
    table: Table,
    keys: _Numbers,
    masks: _Numbers,
    copies: NDArray[np.int8],
    hands: _Numbers,
    totals: NDArray[np.float64],
    entries: _Entries,
    spare: _Entries,
    counts: _Entries,
    by_card: _Numbers,
) -> None:
    for board in range(len(keys)):
        live = _rank_hands(table, keys[board], masks[board], hands, entries)
        if live <= _FEW_HANDS:
            _insertion_sort(entries, live)
        else:
            _counting_sort(entries, live, spare, counts)
        _sweep(entries, live, np.float64(copies[board]), hands, by_card, totals)
