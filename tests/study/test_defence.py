import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from foldline import FoldlineError, Range, defend

RIVER = "Ks8d4c2h2s"


def test_equal_hands_at_the_boundary_share_what_is_left():
    # MDF is a half of 3 + 6 + 6 combos. The full houses take 3, and the bluff-catchers share 4.5.
    defence = defend("KK,QQ,JJ", vs="AA,55", board=RIVER, pot=100, facing=100)
    assert defence.defended == approx(7.5)
    assert defence.hands["KhKd"].defend == 1
    assert defence.hands["QsQh"].defend == defence.hands["JdJc"].defend == approx(4.5 / 12)


def test_a_blocker_outranks_a_stronger_hand():
    defence = defend("QhQd,As8s", vs="AA,55", board=RIVER, pot=1, facing=1)
    assert (defence.hands["As8s"].equity, defence.hands["As8s"].defend) == approx((6 / 9, 1))
    assert (defence.hands["QhQd"].equity, defence.hands["QhQd"].defend) == approx((6 / 12, 0))


def test_a_hand_that_blocks_every_bet_is_left_out_and_said():
    defence = defend("AA,QQ", vs="AhKh", board=RIVER, pot=1, facing=1)
    assert defence.combos == 9
    assert "3 combos block" in defence.warnings[0]


def test_without_a_betting_range_it_says_so():
    assert "random hand" in defend("22+", board=RIVER, facing="50%").warnings[0]


def test_a_short_stack_faces_only_what_it_can_match():
    assert defend("22+", board=RIVER, pot=10, facing=100, stack=20).mdf == approx(1 / 3)


@given(st.integers(1, 500))
def test_the_defence_weighs_mdf_and_its_text_pastes_back(facing):
    defence = defend("22+,A2s+:0.5,KTo+", vs="TT+,AK,76s", board="Kh7h2c9s", pot=100, facing=facing)
    assert defence.defended == approx(defence.combos * 100 / (100 + facing))
    assert Range(defence.text, "Kh7h2c9s").combos == approx(defence.defended, abs=0.05)


def test_facing_no_more_than_invested_is_refused():
    with pytest.raises(FoldlineError, match="more than invested"):
        defend("22+", pot=10, facing=5, invested=5)
