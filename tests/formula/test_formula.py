import pickle
from contextlib import suppress
from decimal import Decimal
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foldline.core.errors import FormulaError, LineError
from foldline.formula import Formula
from foldline.odds.geometric import geometric_share

# Facing a bet of 5 into 10 on the flop, with 95 behind.
FIGURES = {"pot": 15, "call": 5, "raise": 5, "hbet": 0, "stack": 95, "effStack": 95, "bb": 2, "nc": 0}
TAGS = {"spr": 6, "mdf": 66, "%": 25, "p%": 47, ":": 3, "preflop": 0, "streets_left": 3}
SPOT = {name: Decimal(value) for name, value in (FIGURES | TAGS).items()}

VALUES = {
    "3 BB": 6, "(3+nc)bb": 6, "x 1.5": 35, "x1/2": 12.5, "Х0,5": 15, "x(stack/95+1)": 45, "2.5x": 12.5,
    "75 %": 20, "pot*75%": 11.25, "50%+1bb": 17, "x(50%*1.1)": 16, "pot*if(spr<4,1,max(20%,40%))": 6,
    "if(spr<4,allin,50%)": 15, "2^3^2/64": 8, "-2^2+pot": 11, "2^-1": 0.5, "pot/2*3": 22.5, "9−2×3": 3,
    "max(1,500)": 500, "max((1,5),1)": 1.5, "0,750": 0.75, "$13.50": 13.5, "13,50 €": 13.5, "1.5k": 1500,
    "1 500": 1500, "round(pot/2,1bb)": 8, "1000^(1/3)": 10, "[Pot_BB]": 7.5, "[%]+p%+[:]": 75,
    "mdf<60%": 0, "mdf<70%": 1, "mdf/100<60%": 0, "100-mdf<40%": 1, "call/pot>30%": 1, "10/3*3=10": 1,
    "not 1>2 and 1!=2": 1, "1 or 0 and 0": 1, "[!preflop]": 1, "nc and 1/nc": 0, "if(1,2,sb)": 2,
    "geo(1)": 95, "allin": 95, "+".join("1" * 1000): 1000, "-" * 1998 + "1": 1, "not " * 400 + "7": 1,
    "(1+1*" * 50 + "1" + ")" * 50: 51,
}  # fmt: skip


@pytest.mark.parametrize(("text", "value"), VALUES.items(), ids=lambda part: str(part)[:30])
def test_values(text, value):
    assert Formula(text).evaluate(SPOT) == value
    assert Formula(text).bounds(SPOT) == (value, value)


@pytest.mark.parametrize(
    ("text", "at", "says"),
    [
        ("pot*", 4, "ends too soon"),
        ("2*poot", 2, "Did you mean pot?"),
        ("streets_left", 0, "Unknown name"),
        ("pot*1,000", 4, "Type 1000, or 1."),
        ("min(pot*0,75,stack)", 0, "with a dot"),
        ("pot/2#pot", 5, "'(pot/2)#pot' or 'pot/(2#pot)'"),
        ("betbox > 50%", 9, "percent"),
        ("stack_bb < 20bb", 9, "big blinds"),
        ("50%*1.1", 0, "scaled percent"),
        ("spr<3", 0, "condition"),
        ("1<spr<3", 5, "'and'"),
        ("(pot", 0, "never closed"),
        ("pot/nc", 3, "zero"),
        ("0/0", 1, "zero"),
        ("0^-1", 1, "zero"),
        ("9^9^9^9", 3, "too large"),
        ("(-8)^0.5", 4, "negative"),
        ("round(pot,0)", 0, "step"),
        ("geo(1.5)", 0, "whole number"),
        ("1+sb", 2, "no value here"),
        ("(" * 51 + "1" + ")" * 51, 50, "nested"),
        ("1^" * 999 + "1", 438, "nested"),
        ("1" * 2001, 2000, "too long"),
    ],
    ids=lambda part: str(part)[:20],
)
def test_errors_point_at_the_place(text, at, says):
    with pytest.raises(FormulaError) as caught:
        Formula.size(text).evaluate(SPOT)
    assert (caught.value.text, caught.value.at) == (text, at)
    assert says in str(caught.value)


def test_a_multiple_needs_a_bet():
    with pytest.raises(FormulaError, match="no bet"):
        Formula("3x").evaluate({"raise": Decimal(0)})


def test_the_tables_own_reason_gets_a_caret():
    class NoBet(dict):
        def __missing__(self, name):
            raise LineError("Nobody has bet.")

    with pytest.raises(FormulaError, match=r"Nobody has bet.\n  1\+mdf\n    \^"):
        Formula("1+mdf").evaluate(NoBet())


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("pot*0.8#0.4", 6, 12),
        ("(1#2)-(1#2)", -1, 1),
        ("((0#3)-1)^2", 0, 4),
        ("if(1#3<2,10,20#30)", 10, 30),
        ("if(1#3<5,10,1/0)", 10, 10),
        ("1/if(0#1<0.5,-1,2)", -1, 0.5),
        ("if(round(0#2,1)=0.5,9,1)", 1, 1),
        ("rng-rng", 0, 0),
        ("if(rng<30%,50%,x1)", 15, 25),
    ],
)
def test_bounds_hold_every_draw(text, low, high):
    formula, rng = Formula(text), Random(1)
    assert formula.is_random
    assert formula.bounds(SPOT) == (low, high)
    assert all(low <= formula.evaluate(SPOT, rng) <= high for _ in range(100))


@pytest.mark.parametrize(("text", "says"), [("1/((0#2)-1)", "zero"), ("geo(1#2)", "whole number")])
def test_a_formula_that_some_draw_breaks_has_no_bounds(text, says):
    with pytest.raises(FormulaError, match=says):
        Formula(text).bounds(SPOT)


def test_draws_are_fresh_and_follow_the_seed():
    formula, rng = Formula("1#2"), Random(7)
    first = formula.evaluate({}, rng)
    assert first == formula.evaluate({}, Random(7)) != formula.evaluate({}, rng)


def test_what_a_formula_says_about_itself():
    formula = Formula("if(spr<3, 0.33, max(x1, 5))")
    assert formula.names == {"spr", "hbet", "call", "pot"}
    assert (formula.bare_number, formula.bare_sizes) == (None, (Decimal("0.33"), 5))
    assert Formula("13,5").bare_number == 13.5
    assert {pickle.loads(pickle.dumps(formula))} == {formula}


def test_geo_calls_first():
    # After the call the pot is 20 with 80 behind: a pot bet leaves 60 and 60, and another is all-in.
    assert Formula("geo(2)").evaluate(SPOT | {"effStack": Decimal(85)}) == 25


@given(st.integers(1, 10**6), st.integers(0, 10**6), st.integers(1, 5))
def test_geometric_bets_use_up_the_stack(pot, stack, streets):
    share = geometric_share(Decimal(pot), Decimal(stack), streets)
    assert abs(pot * (1 + 2 * share) ** streets - (pot + 2 * stack)) < Decimal("1e-15")


PIECES = [*"0129.,()+-*/^#%<=x[]! $k", "pot", "bb", "rng", "geo", "if(", "round(", "not", " or ", "mdf"]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text(max_size=8))
def test_any_text_gives_a_value_within_its_bounds_or_a_formula_error(text):
    with suppress(FormulaError):
        low, high = Formula(text).bounds(SPOT)
        assert low <= Formula(text).evaluate(SPOT, Random(0)) <= high


def test_percents_and_plain_numbers_may_not_mix_beside_a_tag():
    with pytest.raises(FormulaError, match="mixes percents"):
        Formula("mdf < if(call > 0, 60%, 50)")
    assert Formula("mdf < if(call > 0, 60%, 25%*2)").evaluate({"mdf": Decimal(49), "call": Decimal(0)}) == 1
