import pytest
from phevaluator import evaluate_cards

from foldline import FoldlineError
from foldline.study.cards.outs import outs

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
THEIRS = {"AsKs": 1, "KdKc": 0.5, "AhQh": 1, "Td9d": 0.25, "8c5c": 1}


def split(text):
    return [text[at : at + 2] for at in range(0, len(text), 2)]


def brute_force(hand, board):
    won = total = 0
    for combo, weight in THEIRS.items():
        if not set(theirs := split(combo)) & set(board):
            rivers = [[card] for card in DECK if card not in hand + board + theirs]
            for river in rivers if len(board) == 4 else [[]]:
                gap = evaluate_cards(*theirs, *board, *river) - evaluate_cards(*hand, *board, *river)
                won, total = won + weight * ((gap > 0) + (gap == 0) / 2), total + weight
    return won / total


def of_kind(result, kind):
    return {name for name, card in result.cards.items() if card.kind == kind}


@pytest.mark.parametrize("board", ["Kh9h8s", "Kh9h9c2s"])
def test_every_card_matches_brute_force(board):
    result = outs("7h6h", board=board, vs=",".join(f"{hand}:{weight}" for hand, weight in THEIRS.items()))
    expected = {name: brute_force(["7h", "6h"], [*split(board), name]) for name in result.cards}
    assert len(expected) == 50 - len(board) // 2
    assert {name: card.equity for name, card in result.cards.items()} == pytest.approx(expected)
    overall = sum(card.live * expected[name] for name, card in result.cards.items()) / (len(expected) - 2)
    assert result.equity == pytest.approx(overall)


def test_a_flush_draw_against_a_set_has_seven_outs():
    result = outs("7h6h", board="Kh9h2c3s", vs="KsKd")
    assert of_kind(result, "clean") == {"Ah", "Qh", "Jh", "Th", "8h", "5h", "4h"}
    assert of_kind(result, "dead") == {"2h", "3h", "7s", "7d", "7c", "6s", "6d", "6c"}
    assert (result.nominal_outs, result.effective_outs, result.hit_next) == (15, 7, 7 / 44)
    assert result.cards["9c"].kind == "blank"  # a pair for everyone
    assert result.cards["Ks"].equity is None


def test_a_dirty_out_names_what_beats_it():
    card = outs("7h6h", board="Kh9h2c3s", vs="KsKd,AhQh,AsKc,AdKc").cards["2h"]
    assert (card.kind, card.beaten_by) == ("dirty", {"a full house": 0.25, "a higher flush": 0.25})


def test_an_out_that_they_may_hold_counts_for_less():
    result = outs("2c2d", board="Ks9h7c4d", vs="Kh2h,KdQd")
    assert result.effective_outs == pytest.approx(1 / 2 + 1)  # the 2h is live half the time
    assert result.cards["2h"].live == 0.5


def test_a_card_that_counterfeits_them_is_an_out():
    assert of_kind(outs("AsAd", board="Kh7c2d9s", vs="7h2h"), "clean") == set(split("AhAcKsKdKc9h9d9c"))


def test_a_straight_on_the_board_is_no_out():
    assert outs("2c2d", board="9h8s7dTc", vs="AA").cards["Js"].kind == "blank"


@pytest.mark.parametrize(
    ("board", "vs"), [("", "AA"), ("Kh9h2c3s4s", "AA"), ("7h9h2c", "AA"), ("Kh9h2c", "7h7d")]
)
def test_bad_input_is_refused(board, vs):
    with pytest.raises(FoldlineError):
        outs("7h6h", board=board, vs=vs)
