import pytest
from hypothesis import given
from hypothesis import strategies as st

from foldline import FoldlineError
from foldline.study.calculators.plan import plan


def test_three_pot_bets_match_the_polar_game():
    result = plan(pot=100, stack=1300, streets=3)
    assert (result.share, result.bets) == (1, (100, 300, 900))
    assert [step.defending for step in result.streets] == [1 / 2, 1 / 4, 1 / 8]
    assert [step.value_share for step in result.streets] == pytest.approx([8 / 27, 4 / 9, 2 / 3])


@given(st.lists(st.integers(10, 300), min_size=1, max_size=3))
def test_calling_down_with_a_bluff_catcher_breaks_even(percents):
    steps = plan([f"{size}%" for size in percents], pot=10, stack=10**6, streets=len(percents)).streets
    betting = [1 / step.value_share for step in steps] + [1]  # hands that bet, for each value hand
    paid = ev = 0
    for number, step in enumerate(steps):
        paid += float(step.bet)
        ev += (betting[number] - betting[number + 1]) * (10 + paid)  # the bluffs that go no further
    assert ev - paid == pytest.approx(0, abs=1e-7)


@given(st.integers(1, 10**4), st.integers(1, 10**6), st.integers(1, 4))
def test_geometric_bets_are_equal_and_end_all_in(pot, stack, streets):
    result = plan(pot=pot, stack=stack, streets=streets)
    assert [step.all_in for step in result.streets] == [False] * (streets - 1) + [True]
    assert pot * (1 + 2 * result.share) ** streets == pytest.approx(pot + 2 * stack)


def test_the_last_size_repeats_until_the_stack_runs_out():
    result = plan("100%", pot=100, stack=250)
    assert (result.bets, result.share) == ((100, 150), None)
    assert result.defended_to_showdown == pytest.approx(1 / 2 * 2 / 3)
    assert "used again on the turn" in " ".join(result.notes)
    assert "stacks are in on the turn" in " ".join(result.notes)


@pytest.mark.parametrize("bad", [{"streets": 0}, {"streets": 5}, {"pot": 0}, {"sizes": ["50%"] * 4}])
def test_bad_input_is_refused(bad):
    with pytest.raises(FoldlineError):
        plan(stack=10, **bad)
