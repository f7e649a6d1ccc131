import pytest

from foldline.core.cards import (
    Card,
    Street,
    format_cards,
    parse_board,
    parse_cards,
    parse_hand,
    require_distinct,
)
from foldline.core.errors import CardError


@pytest.mark.parametrize(
    "typed", ["Kh4h", "kh 4h", "K♥ 4♥", "K ♥4 ♥", "[Kh, 4h]", "4HKH", "K♥\ufe0f4♥\ufe0f"]
)
def test_a_hand_as_typed(typed):
    assert format_cards(parse_hand(typed)) == "Kh4h"


def test_a_card_is_its_number():
    assert (Card("2c"), Card("10h"), Card("As")) == (0, 34, 51)


def test_the_caret_is_under_the_bad_card():
    with pytest.raises(CardError) as refusal:
        parse_cards("Kh 1x")
    assert "  Kh 1x\n     ^" in str(refusal.value)


@pytest.mark.parametrize(
    ("read", "typed"), [(parse_hand, "Kh"), (parse_board, "Kh7h"), (parse_cards, "KhKh")]
)
def test_wrong_counts_and_twins_are_refused(read, typed):
    with pytest.raises(CardError, match="Kh"):
        read(typed)


def test_a_card_in_two_places_names_both():
    with pytest.raises(CardError, match="Kh is in both the hand and the board"):
        require_distinct(hand=parse_hand("Kh4h"), board=parse_board("Kh7h2c"))


def test_a_misspelt_street_gets_a_suggestion():
    with pytest.raises(CardError, match="Did you mean river"):
        Street.parse("rivr")
