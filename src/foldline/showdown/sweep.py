"""Showdowns between two ranges with no loop over pairs of hands.

On each board the hands are sorted and swept from weakest to strongest. A hand beats the opposing weight
passed so far, less the part of it that holds either of its own two cards. Weights are whole numbers, so
those differences are exact however unequal the weights are.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from foldline.compiled.jit import in_threads, inline, kernel
from foldline.core.work import Progress
from foldline.ranges.combos import COMBO_CARDS
from foldline.showdown.evaluator import COMBO_KEYS, COMBO_MASKS, Table, evaluate, lookup_table
from foldline.showdown.runouts import Runouts

_Numbers: TypeAlias = NDArray[np.int64]
_Entries: TypeAlias = NDArray[np.uint32]  # a strength above a hand's row, so that they sort as one number

# A piece is short enough that rounding in its sums stays near 1e-13 at worst.
_BOARDS_A_PIECE = 4096

_KEY, _MASK, _HIGH_CARD, _LOW_CARD, _WEIGHT = range(5)  # a hand's columns; each player has a weight
_HERO, _VILLAIN = 0, 1
_BEATEN, _NOT_AHEAD = 0, 2  # columns of the totals, again one for each player
ROW_BITS = 11
ROW = (1 << ROW_BITS) - 1
_DIGIT_BITS = 7  # two such digits hold a strength
DIGITS = 1 << _DIGIT_BITS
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
        counts, by_card = np.empty(2 * DIGITS, np.uint32), np.empty((2, 52), np.int64)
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
def rank_hands(table: Table, key: int, mask: int, hands: _Numbers, entries: _Entries) -> int:
    """Make an entry for each hand that the board does not block, and count them."""
    live = 0
    for row in range(len(hands)):
        if not mask & hands[row, _MASK]:
            strength = evaluate(table, key + hands[row, _KEY], mask | hands[row, _MASK])
            entries[np.uint64(live)] = strength << ROW_BITS | row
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
def counting_sort(entries: _Entries, live: int, spare: _Entries, counts: _Entries) -> None:
    """Sort on the low digit of the strength, then on the high one."""
    for digit in range(2 * DIGITS):
        counts[digit] = 0
    for place in range(live):
        counts[entries[place] >> ROW_BITS & DIGITS - 1] += 1
        counts[DIGITS + (entries[place] >> ROW_BITS + _DIGIT_BITS)] += 1
    low = high = 0
    for digit in range(DIGITS):
        counts[digit], low = low, low + counts[digit]
        counts[DIGITS + digit], high = high, high + counts[DIGITS + digit]
    for place in range(live):
        digit = entries[place] >> ROW_BITS & DIGITS - 1
        spare[counts[digit]] = entries[place]
        counts[digit] += 1
    for place in range(live):
        digit = DIGITS + (spare[place] >> ROW_BITS + _DIGIT_BITS)
        entries[counts[digit]] = spare[place]
        counts[digit] += 1


@inline
def cards_of(hands: _Numbers, row: int) -> tuple[np.uint64, np.uint64]:
    """A hand's two cards. Unsigned, or Numba tests each use for a negative index."""
    return np.uint64(hands[row, _HIGH_CARD]), np.uint64(hands[row, _LOW_CARD])


@inline
def _sweep(
    entries: _Entries,
    live: int,
    copies: float,
    hands: _Numbers,
    by_card: _Numbers,
    totals: NDArray[np.float64],
) -> None:
    """Take each run of equal strength in turn, noting the opposing weight before it and after it."""
    for card in range(52):
        by_card[_HERO, card] = by_card[_VILLAIN, card] = 0
    heroes = villains = start = 0
    while start < live:
        end, strength = start, entries[np.uint64(start)] >> ROW_BITS
        while end < live and entries[np.uint64(end)] >> ROW_BITS == strength:
            row = entries[np.uint64(end)] & ROW
            _credit(totals, _BEATEN, row, copies, heroes, villains, hands, by_card)
            end += 1
        for place in range(np.uint64(start), np.uint64(end)):
            row = entries[place] & ROW
            high, low = cards_of(hands, row)
            hero, villain = hands[row, _WEIGHT + _HERO], hands[row, _WEIGHT + _VILLAIN]
            heroes += hero
            villains += villain
            by_card[_HERO, high] += hero
            by_card[_HERO, low] += hero
            by_card[_VILLAIN, high] += villain
            by_card[_VILLAIN, low] += villain
        for place in range(np.uint64(start), np.uint64(end)):
            row = entries[place] & ROW
            # The hand itself is now on both of its cards, and will be taken off twice.
            hero, villain = hands[row, _WEIGHT + _HERO], hands[row, _WEIGHT + _VILLAIN]
            _credit(totals, _NOT_AHEAD, row, copies, heroes + hero, villains + villain, hands, by_card)
        start = end


@inline
def _credit(
    totals: NDArray[np.float64],
    column: int,
    row: int,
    copies: float,
    heroes: int,
    villains: int,
    hands: _Numbers,
    by_card: _Numbers,
) -> None:
    """Add to a hand's totals the other player's weight so far, less what the hand blocks."""
    high, low = cards_of(hands, row)
    heroes -= by_card[_HERO, high] + by_card[_HERO, low]
    villains -= by_card[_VILLAIN, high] + by_card[_VILLAIN, low]
    totals[row, column + _HERO] += copies * villains
    totals[row, column + _VILLAIN] += copies * heroes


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
        live = rank_hands(table, keys[board], masks[board], hands, entries)
        if live <= _FEW_HANDS:
            _insertion_sort(entries, live)
        else:
            counting_sort(entries, live, spare, counts)
        _sweep(entries, live, np.float64(copies[board]), hands, by_card, totals)
