import random

import pytest
from phevaluator import evaluate_cards

from foldline.core.errors import CardError, RangeError
from foldline.ranges import Range
from foldline.ranges.classes import CLASS_NAMES, Made, class_mask, classify, made_classes
from foldline.ranges.combos import COMBO_CARDS, blocked_by


@pytest.mark.parametrize(
    ("hand", "board", "words"),
    [
        ("KdQh", "Kh7h2h", "top pair, flush draw"),
        ("AhQh", "Kh7h2c", "ace high, nut flush draw"),
        ("KhQd", "Ah7h2h", "king high, nut flush draw"),
        ("AdAs", "Kh7h2c", "overpair"),
        ("QdQs", "Kh7h2c", "underpair"),
        ("8c7c", "Kh7h2c", "second pair, backdoor flush draw"),
        ("5d5s", "Kh7h2c", "weak pair"),
        ("7d7s", "Kh7h2c", "set"),
        ("Kd7s", "Kh7h2c", "two pair"),
        ("Ad7s", "Kh7h7c", "trips"),
        ("Kd3s", "Kh7h7c", "top pair"),
        ("Ad3s", "Kh7h7c", "ace high"),
        ("Kd2s", "Kh7h2c7d", "top pair"),
        ("3d3s", "KhKd7c7d9s", "no made hand"),
        ("JhTh", "9h8h2c", "no made hand, flush draw, open-ended, overcards"),
        ("Jd7s", "9h8h2c", "no made hand, gutshot"),
        ("Jd7s", "9h8h5c", "no made hand, open-ended"),
        ("Ad2s", "4h3h9c", "ace high, gutshot"),
        ("Ad2s", "5h4h3c", "straight"),
        ("Ad2s", "9h8h7c6d", "ace high"),
        ("Jd2s", "9h8h7c6d", "no made hand, gutshot"),
        ("AdQs", "Kh7h2h4h", "ace high"),
        ("AhQh", "Kh7h2c9s3d", "ace high"),
        ("9d9s", "9h8h7c6d5s", "no made hand"),
        ("Td2s", "9h8h7c6d5s", "straight"),
        ("2hAs", "KhJh9h7h4h", "no made hand"),
        ("5hAs", "KhJh9h7h4h", "flush"),
        ("2d2s", "KhKdKs7h7c", "no made hand"),
        ("AdAs", "KhKdKs7h7c", "full house"),
        ("Ad2s", "7h7d7s7cKh", "ace high"),
        ("Kd2s", "7h7d7s7cAh", "no made hand"),
        ("Ah2h", "5h4h3h", "straight flush"),
    ],
)
def test_a_hand_is_judged_by_what_it_adds(hand, board, words):
    assert str(classify(hand, board)) == words


# The worst rank of each category in phevaluator's 1 to 7,462, and the classes that it may hold.
UNPAIRED = {Made.NO_MADE_HAND, Made.KING_HIGH, Made.ACE_HIGH}
ONE_PAIR = {Made.WEAK_PAIR, Made.SECOND_PAIR, Made.UNDERPAIR, Made.TOP_PAIR, Made.OVERPAIR}
CATEGORIES = {
    10: {Made.STRAIGHT_FLUSH},
    166: {Made.QUADS},
    322: {Made.FULL_HOUSE},
    1599: {Made.FLUSH},
    1609: {Made.STRAIGHT},
    2467: {Made.SET, Made.TRIPS},
    3325: {Made.TWO_PAIR},
    6185: ONE_PAIR,
    7462: UNPAIRED,
}


def allowed_classes(hand, board):
    rank = evaluate_cards(*hand, *board)
    if len(board) == 5 and rank == evaluate_cards(*board):
        return {Made.NO_MADE_HAND}
    worst = min(limit for limit in CATEGORIES if rank <= limit)
    ranks = [card >> 2 for card in board]
    most = max(map(ranks.count, ranks))
    if (worst, most) in {(166, 4), (2467, 3), (6185, 2)}:
        return UNPAIRED
    if (worst, most) == (3325, 2):
        return ONE_PAIR | (UNPAIRED if len(ranks) - len(set(ranks)) == 2 else {Made.TWO_PAIR})
    return CATEGORIES[worst]


@pytest.mark.parametrize("deck", [range(52), range(36, 52), range(0, 52, 4), range(0, 28, 2)], ids=str)
def test_made_classes_agree_with_phevaluator(deck):
    rng = random.Random(1)
    for size in [3, 4, 5, 5] * 6:
        board = rng.sample(deck, size)
        classes, blocked = made_classes(board), blocked_by(board)
        assert ((classes == -1) == blocked).all()
        for hand, made in zip(COMBO_CARDS[~blocked].tolist(), classes[~blocked].tolist(), strict=True):
            assert made in allowed_classes(hand, board), (hand, board)


@pytest.mark.parametrize(
    ("text", "combos"),
    [
        ("22+,AK,KQs,AhQh & top pair+", 9 + 6 + 12 + 3),
        ("22+,AK,KQs,AhQh & TP or better, FD", 31),
        ("random & Sets", 9),
        ("& two pairs", 27),
        ("random & flush-draws", 11 * 10 // 2),
        ("random & nfd", 10),
        ("random & pair & flush draw", 10),
        ("AA:0.5,QQ & overpair", 3),
    ],
)
def test_filters(text, combos):
    assert Range(text, "Kh7h2c").combos == combos


def test_every_name_is_a_filter_that_leaves_out_blocked_combos():
    assert (class_mask(",".join(CLASS_NAMES), "Kh7h2c") == ~blocked_by("Kh7h2c")).all()


@pytest.mark.parametrize(
    ("text", "at", "said"),
    [
        ("AA & set, top piar", 10, "Did you mean top pair?"),
        ("AA &", 4, "missing"),
        ("AA & fd+", 5, "no order"),
    ],
)
def test_bad_filters(text, at, said):
    with pytest.raises(RangeError, match=said) as caught:
        Range(text, "Kh7h2c")
    assert caught.value.at == at


@pytest.mark.parametrize("board", ["", "Ah7h2c"])
def test_a_hand_needs_a_board_that_it_can_be_dealt_with(board):
    with pytest.raises(CardError):
        classify("AhKh", board)
