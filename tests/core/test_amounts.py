from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foldline.core.amounts import (
    format_amount,
    format_exact,
    format_ratio,
    parse_amount,
    parse_rate,
    round_to,
)
from foldline.core.errors import AmountError


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        *[(typed, "13.5") for typed in ("13.5", "13,50", "$13.50", "13,50 €", " € 13,5", 13.5)],
        *[
            (typed, "1500")
            for typed in ("1,500", "1 500", "1\u00a0500", "1.5k", "1,5K", "$1,500.00", "1'500")
        ],
        ("1.500,25", "1500.25"),
        ("1.234.567", "1234567"),
        ("0,125", "0.125"),
        ("1.125", "1.125"),
        (".5", "0.5"),
    ],
)
def test_amounts_as_typed(typed, amount):
    assert parse_amount(typed) == Decimal(amount)


@pytest.mark.parametrize(
    "typed", ["", "nan", "inf", "1e5", "1,2,3", "-5", "1.500 €", "9" * 20, float("nan"), True]
)
def test_a_bad_amount_is_refused_by_name(typed):
    with pytest.raises(AmountError, match="pot"):
        parse_amount(typed, "pot")


@pytest.mark.parametrize("typed", ["30%", "0.3", "0,3", "30", "30 %", 0.3])
def test_rates_as_typed(typed):
    assert parse_rate(typed) == 0.3


def test_a_bare_one_is_ambiguous_only_as_text():
    with pytest.raises(AmountError, match="1% or 100%"):
        parse_rate("1")
    assert parse_rate(1) == 1


@pytest.mark.parametrize("typed", ["130%", "-1%", "x", 30])
def test_a_bad_rate_is_refused_by_name(typed):
    with pytest.raises(AmountError, match="equity"):
        parse_rate(typed, "equity")


def test_rounding_is_half_up_and_ignores_division_noise():
    cent = Decimal("0.01")
    assert round_to(Decimal("0.125"), cent) == Decimal("0.13")
    assert round_to(Decimal("0.025") / 3 * 3, cent) == Decimal("0.03")


def test_display():
    assert [format_amount(number) for number in (13.5, 100, 1 / 3, 0.0125, -0.0)] == [
        "13.5",
        "100",
        "0.333",
        "0.0125",
        "0",
    ]
    assert [format_ratio(odds) for odds in (3, 1.5, 4 / 3, 2.296)] == ["3:1", "3:2", "4:3", "2.3:1"]


@given(st.decimals(0, 10**9, places=4))
def test_exact_text_parses_back(amount):
    assert parse_amount(format_exact(amount)) == amount
