from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from foldline.core.errors import FoldlineError
from foldline.study.calculators.bet import bet
from foldline.study.calculators.call import call
from foldline.study.calculators.raising import raise_to

amounts = st.integers(1, 2000)
rakes = st.sampled_from([(None, None), (0.05, None), (0.05, 3), (0.1, 40)])
quick = settings(max_examples=30)


def raised(pot, facing, extra, rake, unit=1, **options):
    cap = rake[1] and rake[1] * unit
    size = (2 * facing + extra) * unit
    return raise_to(size, pot=pot * unit, facing=facing * unit, rake=rake[0], rake_cap=cap, **options)


@quick
@given(amounts, amounts, rakes, st.integers(1, 4))
def test_a_bluff_breaks_even_at_the_folds_needed(pot, size, rake, opponents):
    spot = {"pot": pot, "rake": rake[0], "rake_cap": rake[1], "opponents": opponents}
    priced = bet(size, **spot).sizes[0]
    assert priced.folds_needed + priced.mdf == approx(1)
    assert bet(size, folds=priced.folds_each, **spot).sizes[0].ev == approx(0, abs=1e-8)


@quick
@given(amounts, amounts, amounts, rakes)
def test_a_semi_bluff_raise_breaks_even(pot, facing, extra, rake):
    needed = raised(pot, facing, extra, rake, equity=0.05).sizes[0].folds_needed_semi_bluff
    size = raised(pot, facing, extra, rake, equity=0.05, folds=needed).sizes[0]
    assert size.ev == approx(0 if needed else size.ev_called, abs=1e-8)


@quick
@given(amounts, amounts, rakes)
def test_a_call_breaks_even_at_the_equity_needed(pot, facing, rake):
    spot = {"pot": pot, "rake": rake[0], "rake_cap": rake[1]}
    even = call(facing, equity=call(facing, **spot).call_equity, **spot)
    assert (even.ev, even.verdict) == (approx(0, abs=1e-8), "indifferent")


@quick
@given(amounts, amounts, amounts, rakes, st.sampled_from([Decimal("0.01"), 1000]))
def test_the_unit_changes_nothing(pot, facing, extra, rake, unit):
    one, other = (raised(pot, facing, extra, rake, u, equity=0.3, folds=0.4).sizes[0] for u in (1, unit))
    for name in ("folds_needed", "mdf", "call_equity", "bluff_share", "folds_needed_semi_bluff"):
        assert getattr(other, name) == approx(getattr(one, name))
    assert other.ev / float(unit) == approx(one.ev, abs=1e-8)


@quick
@given(amounts, amounts, rakes, st.integers(1, 48))
def test_the_denying_raise_is_the_smallest(pot, facing, rake, percent):
    spot, equity = {"pot": pot, "facing": facing, "rake": rake[0], "rake_cap": rake[1]}, percent / 100
    report = raise_to(villain_equity=equity, **spot)
    needs = raise_to(report.denial.amount, **spot).sizes[0].call_equity
    assert needs >= equity - 1e-12
    assert report.denial.amount == report.min_raise or needs == approx(equity)


def test_equity_that_cannot_be_denied():
    assert raise_to(pot=20, facing=10, villain_equity="50%").denial.amount is None
    short = raise_to(pot=20, facing=10, villain_equity="40%", stack=60).denial
    assert (short.amount, short.possible) == (90, False)  # 80 to call for 200


@pytest.mark.parametrize(
    ("spot", "least"),
    [
        ({"facing": 10}, 20),
        ({"facing": 15, "invested": 5}, 25),
        ({"facing": 40, "invested": 15, "villain_invested": 5}, 65),
        ({"facing": 2.5, "bb": 1, "street": "preflop"}, 4),
    ],
)
def test_a_raise_under_the_minimum_is_lifted(spot, least):
    report = raise_to(least - 1, pot=10, **spot)
    assert report.sizes[0].amount == least
    assert "under the minimum" in report.warnings[0]


def test_the_ladder_runs_from_the_minimum_to_all_in():
    assert [size.amount for size in raise_to(pot=20, facing=10, stack=45).sizes] == [20, 25, 30, 40, 45]
    assert [size.amount for size in raise_to(pot=20, facing=10, stack=15).sizes] == [15]


@pytest.mark.parametrize(
    ("size", "spot", "marks"),
    [
        (20, {}, (True, True)),  # needs 10/60
        (22, {}, (True, False)),  # needs 12/64, between 8/47 and 9/47
        (40, {}, (False, False)),  # needs 30%
        (40, {"stack": 40}, (True, True)),  # two cards: 35% and 31.5%
        (40, {"stack": 40, "street": "turn"}, (False, False)),
        (20, {"street": "river"}, (None, None)),
    ],
)
def test_draw_marks(size, spot, marks):
    priced = raise_to(size, pot=20, facing=10, **spot).sizes[0]
    assert (priced.flush_draw_calls, priced.open_ended_calls) == marks


@pytest.mark.parametrize(("typed", "amount"), [("1,500", 1500), ("$13,50", 13.5), ("1.5k", 1500)])
def test_a_size_may_be_a_plain_amount(typed, amount):
    assert bet(typed, pot=100).sizes[0].amount == amount


def test_geo_takes_the_streets_from_the_board():
    assert bet("geo", pot=100, stack=400, board="Kh7h2c3d").sizes[0].amount == 100


def test_equity_and_folds_from_cards():
    size = bet(10, pot=10, hand="AsAd", board="Kh7h2c3d9s", calls="KK,AK", villain_range="KK,AK,QQ").sizes[0]
    assert (size.equity_when_called, size.folds) == (approx(6 / 9), approx(6 / 15))


def test_outs_buy_one_card_unless_the_call_is_all_in():
    assert call(10, pot=20, outs=9, street="flop").ev == approx(9 / 47 * 40 - 10)
    assert call(10, pot=20, outs=9, street="flop", stack=10).equity == approx(1 - 38 * 37 / (47 * 46))
    turn = call(10, pot=20, outs=9, street="turn")
    assert (turn.hit_by_river, turn.rule_by_river) == (approx(9 / 46), 0.18)


@pytest.mark.parametrize(
    ("attempt", "word"),
    [
        (lambda: bet("pot*1,000"), "1,000"),
        (lambda: bet("geo", stack=10), "streets left"),
        (lambda: bet(equity=0.3, hand="AsAd", calls="KK"), "both"),
        (lambda: bet(calls="KK"), "no hand"),
        (lambda: bet(hand="AsAd"), "Add calls="),
        (lambda: bet(hand="KhAd", board="Kh7h2c", calls="QQ"), "Kh"),
        (lambda: bet(board="Kh7h2c", street="turn"), "3 cards"),
        (lambda: bet(opponents=0), "opponents"),
        (lambda: raise_to(facing=10, stack=10), "cannot raise"),
        (lambda: call(1, equity=0.3, bluffs=0.1), "both"),
        (lambda: call(1, outs=9, street="river"), "flop or the turn"),
        (lambda: call(1, outs=48), "0 to 47"),
    ],
)
def test_refusals(attempt, word):
    with pytest.raises(FoldlineError, match=word):
        attempt()
