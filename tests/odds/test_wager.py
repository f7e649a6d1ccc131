from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from foldline import FoldlineError, Rake, Wager

amounts = st.decimals(1, 10_000, places=2)
rates = st.floats(0.01, 0.99)
rakes = st.builds(Rake, st.decimals(0, "0.1", places=3), st.none() | amounts)


@st.composite
def wagers(draw):
    facing = draw(st.just(Decimal(0)) | amounts)
    return Wager.raise_to(draw(amounts), facing + draw(amounts), facing=facing, rake=draw(rakes))


def test_a_two_thirds_pot_bet():
    bet = Wager.bet(pot=150, amount=100)
    assert (bet.folds_needed, bet.mdf, bet.pot_odds) == (0.4, 0.6, 2.5)
    assert bet.call_equity == bet.bluff_share == approx(2 / 7)


def test_mdf_against_a_raise_uses_the_raisers_risk():
    wager = Wager.raise_to(10, 40, facing=15, invested=5)
    assert (wager.mdf, wager.call_equity) == approx((30 / 65, 25 / 90))


def test_calls_since_the_wager_improve_the_odds_but_not_the_mdf():
    wager = Wager(Decimal("1.5"), Decimal(3), Decimal(3), others=Decimal(3))
    assert (wager.mdf, wager.call_equity) == approx((1 / 3, 3 / 10.5))


def test_only_the_matched_part_of_a_raise_is_raked():
    # They fold: 100 + 50 + 50 is raked, and the other 125 comes back.
    assert Wager.raise_to(100, 175, facing=50, rake=Rake.parse("5%")).reward == 150 - 10


def test_several_opponents_must_all_fold():
    bet = Wager.bet(100, 100)
    assert bet.ev("70%", opponents=2) == approx(0.49 * 100 - 0.51 * 100)
    assert bet.folds_each(2) == approx(0.5**0.5)


@given(wagers(), st.integers(1, 9))
def test_a_pure_bluff_breaks_even_at_folds_needed(wager, opponents):
    assert wager.ev(wager.folds_each(opponents), opponents=opponents) == approx(0, abs=1e-7)
    assert wager.folds_needed + wager.mdf == approx(1)


@given(wagers(), rates)
def test_a_semi_bluff_breaks_even_or_needs_no_folds(wager, equity):
    assert wager.ev(wager.folds_needed_semi_bluff(equity), equity=equity) == approx(
        max(0, wager.ev_called(equity)), abs=1e-7
    )


@given(wagers())
def test_a_call_breaks_even_at_call_equity(wager):
    assert wager.call_ev(wager.call_equity) == approx(0, abs=1e-7)


@given(wagers(), rates)
def test_implied_odds_make_a_losing_call_break_even(wager, equity):
    won = wager.rake.net(wager.final_pot + Decimal(wager.implied_needed(equity)))
    assert equity * float(won) - float(wager.call) == approx(max(0, wager.call_ev(equity)), abs=1e-6)


@given(wagers(), st.sampled_from([Decimal("0.01"), Decimal(7), Decimal(1000)]), rates)
def test_the_unit_does_not_matter(wager, unit, equity):
    rake = Rake(wager.rake.rate, wager.rake.cap and wager.rake.cap * unit)
    scaled = Wager(wager.pot * unit, wager.risk * unit, wager.call * unit, rake=rake)
    for figure in ("folds_needed", "mdf", "call_equity", "pot_odds", "bluff_share"):
        assert getattr(scaled, figure) == approx(getattr(wager, figure))
    assert scaled.folds_needed_semi_bluff(equity) == approx(wager.folds_needed_semi_bluff(equity), abs=1e-9)
    assert scaled.ev(0.5, equity=equity) == approx(wager.ev(0.5, equity=equity) * float(unit), abs=1e-6)


def test_impossible_wagers_are_refused():
    with pytest.raises(FoldlineError, match="pot must be more than zero"):
        Wager.bet(0, 10)
    with pytest.raises(FoldlineError, match="does not top 15"):
        Wager.raise_to(10, 15, facing=15)
