"""Each known hand's share of each pot, over every way to complete the board.

NumPy alone does it, since loading the compiled evaluator would take longer than a day's all-ins do.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from foldline.core.cards import DECK, Cards
from foldline.ranges.combos import index_of
from foldline.showdown import lookup, preflop
from foldline.showdown.runouts import Runouts, runouts
from foldline.showdown.suits import RENAMINGS, renamed_combos, twin_suits

_NO_RANGES = np.zeros((0, 1326), np.int64)


def pot_shares(
    hands: Mapping[int, Cards], board: Cards, pots: Sequence[Sequence[int]]
) -> list[dict[int, float]]:
    """`hands` are by seat, and each of `pots` is the seats that can win it."""
    if len(hands) == 2 and not board:
        first, second = hands
        share = _before_flop(hands[first], hands[second])
        return [{first: share, second: 1 - share} if len(seats) > 1 else {seats[0]: 1.0} for seats in pots]
    dealt = set(board).union(*hands.values())
    deck = [card for card in DECK if card not in dealt]
    boards = runouts(board, deck, twin_suits(_NO_RANGES, board, *hands.values()))
    strengths = {seat: _strengths(hand, boards) for seat, hand in hands.items()}
    shares = []
    for seats in pots:
        rivals = np.array([strengths[seat] for seat in seats])
        best = rivals == rivals.max(axis=0)
        each = boards.copies / best.sum(axis=0) / boards.copies.sum()
        shares.append({seat: float(each[wins].sum()) for seat, wins in zip(seats, best, strict=True)})
    return shares


def _before_flop(hand: Cards, other: Cards) -> float:
    _, rows, renamings = preflop.table_layout()
    combo = index_of(*hand)
    opposing = renamed_combos(RENAMINGS[renamings[combo]])[index_of(*other)]
    wins, ties = preflop.load_table()[:, rows[combo], opposing]
    return float(wins + ties / 2) / preflop.BOARDS


def _strengths(hand: Cards, boards: Runouts) -> NDArray[np.uint32]:
    table = lookup.lookup_table()
    keys = boards.keys + lookup.CARD_KEYS[list(hand)].sum()
    low, high = (
        keys & (1 << lookup.HIGH_SHIFT) - 1,
        (keys & (1 << lookup.SUIT_SHIFT) - 1) >> lookup.HIGH_SHIFT,
    )
    strengths: NDArray[np.uint32] = table[table[low] + table[lookup.HIGH_PART + high]]
    five = (keys >> lookup.SUIT_SHIFT) + 0x3333 & 0x8888  # five cards, plus three, reach a suit's top bit
    flushes = np.flatnonzero(five)
    suits = np.searchsorted([0x8, 0x80, 0x800], five[flushes])
    masks = boards.masks[flushes] + lookup.CARD_MASKS[list(hand)].sum()
    strengths[flushes] = table[lookup.FLUSH_PART + (masks >> lookup.LANE * suits & 0x1FFF)]
    return strengths
