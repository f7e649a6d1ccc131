import random

import numba
import numpy as np
import pytest
from phevaluator import evaluate_cards

from foldline.core.cards import format_cards, parse_cards
from foldline.core.errors import CardError
from foldline.ranges.combos import COMBO_CARDS
from foldline.showdown.evaluator import (
    CARD_KEYS,
    CARD_MASKS,
    STRONGEST,
    category,
    evaluate,
    lookup_table,
    strength,
    strengths_on,
)

SEVEN_CARD_HANDS = {
    "high card": 23_294_460,
    "pair": 58_627_800,
    "two pair": 31_433_400,
    "three of a kind": 6_461_620,
    "straight": 6_180_020,
    "flush": 4_047_644,
    "full house": 3_473_184,
    "four of a kind": 224_848,
    "straight flush": 41_584,
}


def oracle(cards):
    """phevaluator counts down from 7,462 to 1, a royal flush."""
    return 7463 - evaluate_cards(*format_cards(cards, " ").split())


@numba.njit
def count_strengths(table, keys, masks, counts):
    for a in range(52):
        for b in range(a):
            for c in range(b):
                for d in range(c):
                    for e in range(d):
                        key = keys[a] + keys[b] + keys[c] + keys[d] + keys[e]
                        mask = masks[a] + masks[b] + masks[c] + masks[d] + masks[e]
                        for f in range(e):
                            for g in range(f):
                                seven = evaluate(table, key + keys[f] + keys[g], mask + masks[f] + masks[g])
                                counts[seven] += 1


def test_each_category_has_its_known_count_of_seven_card_hands():
    counts = np.zeros(STRONGEST + 1, np.int64)
    count_strengths(lookup_table(), CARD_KEYS, CARD_MASKS, counts)
    found = dict.fromkeys(SEVEN_CARD_HANDS, 0)
    for value in np.flatnonzero(counts):
        found[str(category(value))] += counts[value]
    assert found == SEVEN_CARD_HANDS
    assert counts.sum() == 133_784_560
    assert np.count_nonzero(counts) == 4824


@pytest.mark.parametrize("size", [5, 6, 7])
@pytest.mark.parametrize("deck", [range(52), range(0, 52, 2), range(32, 52)], ids=["all", "suited", "paired"])
def test_random_hands_agree_with_phevaluator(size, deck):
    chance = random.Random(size)
    hands = [chance.sample(deck, size) for _ in range(1000)]
    assert [strength(hand) for hand in hands] == [oracle(hand) for hand in hands]


@pytest.mark.parametrize("board", ["Ah2h3h", "7s7d7c2s", "5c4c3c2cKd"])
def test_strengths_on_a_board_are_zero_only_where_it_blocks(board):
    cards = parse_cards(board)
    expected = [0 if set(hand) & set(cards) else oracle([*hand, *cards]) for hand in COMBO_CARDS.tolist()]
    assert strengths_on(board).tolist() == expected


@pytest.mark.parametrize(
    ("call", "given", "cause"),
    [
        (strength, "AhKhQhJh", "5 to 7"),
        (strength, "AhKhQhJhTh9h8h7h", "5 to 7"),
        (strength, [0, 0, 1, 2, 3], "twice"),
        (strength, [0, 1, 2, 3, 52], "0 to 51"),
        (strengths_on, "", "board"),
        (strengths_on, "AhKh", "3, 4 or 5"),
        (category, 0, "from 1"),
        (category, 7463, "from 1"),
    ],
)
def test_bad_input_is_refused(call, given, cause):
    with pytest.raises(CardError, match=cause):
        call(given)
