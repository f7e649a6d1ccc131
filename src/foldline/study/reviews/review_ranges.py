"""The ranges that a review takes from one street to the next."""

from itertools import permutations

import numpy as np

from foldline.core.cards import Cards
from foldline.ranges import Range
from foldline.showdown.suits import renamed_combos
from foldline.solver.boards import renamed
from foldline.study.inputs import only

TINY_WEIGHT = 0.001  # of the likeliest hand's: enough to be solved, too little for the opponent to mind


def holds(hands: Range, hand: Cards) -> bool:
    return bool(hands[hand] >= TINY_WEIGHT * hands.weights.max())


def with_hand(hands: Range, hand: Cards, board: Cards) -> Range:
    """Its twins in the suits that the board treats alike come too, as the solver saves work by symmetry."""
    added = only(hand).weights * TINY_WEIGHT * hands.weights.max()
    weights = hands.weights
    for suits in permutations(range(4)):
        if {renamed(card, suits) for card in board} == set(board):
            weights = np.maximum(weights, added[renamed_combos(suits)])
    return Range.from_weights(weights)


def arriving(hands: Range, board: Cards) -> Range:
    """What is left on the next board, scaled so that the likeliest hand has a weight of 1."""
    weights = hands.without(board).weights
    return Range.from_weights((weights / weights.max()).round(5))
