"""Showdowns between three ranges with no loop over pairs or triples of hands.

Each board's hands are swept from weakest to strongest. The pairs of opposing hands that a hand beats are
all the pairs passed so far, less those that share a card, plus those that share both and so were taken off
twice. For ties, count each equal hand at a part t of its weight: the share of the pot is the integral over
t from 0 to 1. That is of a quadratic, so Simpson's rule gives it exactly from t = 0, 1/2 and 1.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from foldline.compiled.jit import inline, kernel
from foldline.ranges.combos import COMBO_CARDS
from foldline.showdown.evaluator import COMBO_KEYS, COMBO_MASKS, Table, lookup_table
from foldline.showdown.seating import Numbers, Reals, Seating
from foldline.showdown.sweep import DIGITS, ROW, ROW_BITS, cards_of, counting_sort, rank_hands

_ALL = 52  # in a table by card, the place of the total over all hands

# The sweep subtracts. When conflicts are nearly all of the weight, rounding would swamp what is left.
_LEAST_DEALT = 1e-6


def is_precise(seating: Seating) -> bool:
    """Whether enough of the three ranges' weight can be dealt together for the sweep."""
    first, second, third = grids = np.zeros((3, 52, 52))
    high, low = COMBO_CARDS.T
    grids[:, high, low] = grids[:, low, high] = seating.by_combo
    held = np.flatnonzero(seating.by_combo[0])
    high, low = high[held], low[held]
    clear = (np.arange(52) != high[:, None]) & (np.arange(52) != low[:, None])
    seconds, thirds, same = (
        (grid.sum(axis=0) - grid[high] - grid[low]) * clear for grid in (second, third, second * third)
    )
    pairs = seconds.sum(axis=1) * thirds.sum(axis=1) / 4 - (seconds * thirds - same / 2).sum(axis=1)
    return bool((first[high, low] * pairs).sum() >= _LEAST_DEALT)


def seconds_a_board(seating: Seating) -> float:
    """An estimate for one ordinary core."""
    return 1e-9 * (400 + len(seating.keys) * (25 + 0.6 * seating.held.bit_count()))


def sweeper(seating: Seating) -> Callable[[Numbers, Numbers, Reals], Reals]:
    """A function from boards (keys, masks, copies) to the weight of pots that each seat takes on them."""
    combos = np.flatnonzero(seating.by_combo.any(axis=0))
    used, cards = np.unique(COMBO_CARDS[combos].ravel(), return_inverse=True)  # numbered without gaps
    hands = np.column_stack((COMBO_KEYS[combos], COMBO_MASKS[combos], cards.reshape(-1, 2)))
    weights = np.ascontiguousarray(seating.by_combo[:, combos].T)
    table = lookup_table()

    def sweep(keys: Numbers, masks: Numbers, copies: Reals) -> Reals:
        pots = np.zeros(3)
        entries, spare = np.empty((2, len(hands)), np.uint32)
        sorting = entries, spare, np.empty(2 * DIGITS, np.uint32)
        passed = np.zeros((3, len(used), len(used))), np.zeros((3, _ALL + 1)), np.zeros((3, _ALL + 1))
        _sweep_boards(table, keys, masks, copies, hands, weights, pots, *sorting, *passed)
        return pots

    return sweep


@inline
def _others(seat: int) -> tuple[np.uint64, np.uint64]:
    return np.uint64(seat == 0), np.uint64(2 - (seat == 2))


@inline
def _pairs_passed(
    seat: int, high: np.uint64, low: np.uint64, grid: Reals, by_card: Reals, same: Reals
) -> float:
    """The weight of the other two seats' passed hands that can be dealt with each other and this hand."""
    one, two = _others(seat)
    ones, twos = grid[one, high, low], grid[two, high, low]
    pairs: float = (by_card[one, _ALL] - by_card[one, high] - by_card[one, low] + ones) * (
        by_card[two, _ALL] - by_card[two, high] - by_card[two, low] + twos
    )
    pairs += same[seat, _ALL] - same[seat, high] - same[seat, low] + ones * twos
    # The loop takes off pairs that share one of this hand's own cards, and those are gone already.
    pairs += (by_card[one, high] - ones) * (by_card[two, high] - twos)
    pairs += (by_card[one, low] - ones) * (by_card[two, low] - twos)
    for card in range(np.uint64(grid.shape[2])):
        pairs -= (by_card[one, card] - grid[one, high, card] - grid[one, low, card]) * (
            by_card[two, card] - grid[two, high, card] - grid[two, low, card]
        )
    return pairs  # type: ignore[no-any-return]


@inline
def _part(step: int, three_way: bool) -> float:
    """Simpson's weights. With no three-way tie the integral is of a straight line: its middle will do."""
    if three_way:
        return 4 / 6 if step == 1 else 1 / 6
    return 1.0 if step == 1 else 0.0


@inline
def _add(by_card: Reals, seat: int, high: np.uint64, low: np.uint64, weight: float) -> None:
    by_card[seat, high] += weight
    by_card[seat, low] += weight
    by_card[seat, _ALL] += weight


@inline
def _pass_half(
    row: int, hands: Numbers, weights: Reals, step: int, grid: Reals, by_card: Reals, same: Reals
) -> None:
    """Count the first or the second half of a hand's weight as passed."""
    high, low = cards_of(hands, row)
    for seat in range(3):
        one, two = _others(seat)
        grid[seat, high, low] = grid[seat, low, high] = weights[row, seat] * (step + 1) / 2
        _add(by_card, seat, high, low, weights[row, seat] / 2)
        _add(same, seat, high, low, weights[row, one] * weights[row, two] * (2 * step + 1) / 4)


@inline
def _clear(
    entries: NDArray[np.uint32], live: int, hands: Numbers, grid: Reals, by_card: Reals, same: Reals
) -> None:
    for seat in range(3):
        for card in range(_ALL + 1):
            by_card[seat, card] = same[seat, card] = 0
        for place in range(live):
            high, low = cards_of(hands, entries[place] & ROW)
            grid[seat, high, low] = grid[seat, low, high] = 0


@kernel
def _sweep_boards(
    table: Table,
    keys: Numbers,
    masks: Numbers,
    copies: Reals,
    hands: Numbers,
    weights: Reals,
    pots: Reals,
    entries: NDArray[np.uint32],
    spare: NDArray[np.uint32],
    counts: NDArray[np.uint32],
    grid: Reals,  # passed weight, by seat and a hand's two cards
    by_card: Reals,  # passed weight, by seat and one card
    same: Reals,  # the same for the other two seats holding one and the same hand
) -> None:
    for board in range(len(keys)):
        live = rank_hands(table, keys[board], masks[board], hands, entries)
        counting_sort(entries, live, spare, counts)
        start = end = 0
        while start < live:
            level = 0  # a bit for each seat that has a hand of this strength
            while end < live and entries[end] >> ROW_BITS == entries[start] >> ROW_BITS:
                for seat in range(3):
                    level |= (weights[entries[end] & ROW, seat] > 0) << seat
                end += 1
            for step in range(3):
                for place in range(start, end):
                    row = entries[place] & ROW
                    high, low = cards_of(hands, row)
                    for seat in range(3):
                        part = _part(step, level | 1 << seat == 0b111) * weights[row, seat]
                        if part:
                            pairs = _pairs_passed(seat, high, low, grid, by_card, same)
                            pots[seat] += copies[board] * part * pairs
                if step < 2:
                    for place in range(start, end):
                        _pass_half(entries[place] & ROW, hands, weights, step, grid, by_card, same)
            start = end
        _clear(entries, live, hands, grid, by_card, same)
