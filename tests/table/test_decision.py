from decimal import Decimal
from random import Random

import pytest

from foldline.core.errors import FormulaError, IllegalActionError
from foldline.table import Decision, Line

FLOP = "2max 0.5/1 BB=55 SB=35: SB r5, BB c | Kh7h2c"
FACING = "2max 0.5/1: SB r5, BB c | Kh7h2c b5"


def at(text):
    return Line.parse(text).table().decision()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("6max 0.5/1: UTG c, HJ c, BTN", {"pot": 3.5, "spot": 0, "raise": 1, "call": 1, "nc": 2}),
        ("6max 0.5/1: BTN", {"%": 40, ":": 1.5, "mdf": 100, "preflop": 1, "playersInHand": 3}),
        ("6max 0.5/1: SB c", {"hbet": 1, "call": 0, "nc": 1, "%": 0, ":": 0}),
        ("6max 100/200 50bb ante 25: UTG", {"pot": 450, "spot": 150, "antes": 150, "m": 9975 / 450}),
        ("9max 1/2 straddle 4: UTG1 c, BTN", {"pot": 11, "raise": 4, "nc": 1, "betbox": 8}),
        ("8max 500/1000 30bb bbante 1000: CO r2.2bb, BB", {"pot": 4700, "call": 1200, "stack": 28000}),
        (FLOP, {"stack": 50, "effStack": 30, "spr": 3, "p%": 300 / 7, "streets_left": 3}),
        (FACING, {"%": 25, ":": 3, "mdf": 200 / 3, "betbox": 10, "bluffEquity": 40}),
        ("2max 0.5/1 SB=10: a", {"effStack": 9, "%": 45, "p%": 45}),
    ],
)
def test_variables(line, expected):
    variables = at(line).variables
    assert {name: float(variables[name]) for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("line", "pot", "risk", "call", "final_pot"),
    [
        (f"{FACING}, r15", 15, 15, 10, 40),
        ("6max 0.5/1: HJ r3, CO c, BTN", 1.5, 3, 3, 10.5),
        ("2max 0.5/1 BB=105 SB=25: SB r5, BB c | Kh7h2c a", 10, 20, 20, 50),
        ("3max 1/2 BB=10: BTN r50, SB c", 3, 50, 8, 30),
        ("3max 1/2 BB=10: BTN r50, SB f", 3, 10, 8, 21),
    ],
)
def test_the_wager_faced(line, pot, risk, call, final_pot):
    wager = at(line).facing
    assert (wager.pot, wager.risk, wager.call, wager.final_pot) == (pot, risk, call, final_pot)


def test_a_blind_is_no_wager():
    assert at("6max 0.5/1: UTG c, BTN").facing is None


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("6max 0.5/1: BTN", 3.5),
        ("6max 0.5/1: BTN r3, BB", 9.5),
        ("6max 0.5/1: SB c", 3),
        (f"{FACING}, r15", 55),
    ],
)
def test_a_pot_sized_wager_lays_two_to_one(line, total):
    spot = at(line)
    size = spot.size("x1")
    assert (size.amount, size.pot_share, spot.wager(size.amount).pot_odds) == (total, 1, 2)


def test_a_wager_counts_only_what_an_opponent_can_match():
    assert at(FLOP).wager(50).risk == 30
    over_an_all_in = at("3max 1/2 BTN=10: BTN a, SB").wager(30)
    assert (over_an_all_in.pot, over_an_all_in.risk, over_an_all_in.call) == (13, 29, 28)


@pytest.mark.parametrize(
    ("line", "formula", "amount", "changes"),
    [
        (FLOP, "75%", "7.5", (False, False, False)),
        (FLOP, "pot/3", "3.33", (True, False, False)),
        (FLOP, "3.335", "3.34", (True, False, False)),
        (FACING, "pot*0.5+1", "10", (False, True, False)),
        (FLOP, "pot*100", "50", (False, False, True)),
        ("2max 1/2 BB=10.4 chip 1: r4", "allin", "10.4", (False, False, False)),
    ],
)
def test_a_size_is_made_legal_and_says_how(line, formula, amount, changes):
    size = at(line).size(formula)
    assert (size.amount, (size.rounded, size.lifted, size.capped)) == (Decimal(amount), changes)
    assert len(size.notes) == sum(changes)


def test_a_random_size_gives_its_ends():
    size = at(FLOP).size("pot*(0.5#0.7)", Random(1))
    assert 5 == size.low <= size.value <= size.high == 7


def test_a_tiny_bare_number_is_queried():
    spot = Decision(pot=Decimal(100))
    assert "33%" in spot.size("0.33").warnings[0]
    assert spot.size("5").warnings == spot.size("1%").warnings == ()


@pytest.mark.parametrize(
    ("formula", "fix"), [("allin", "with stack="), ("3bb", "with bb="), ("pot-200", "zero")]
)
def test_a_size_with_no_value(formula, fix):
    with pytest.raises(FormulaError, match=fix):
        Decision(pot=Decimal(100)).size(formula)


def test_variables_that_were_not_given_are_not_listed():
    assert set(Decision(pot=Decimal(1)).listed_variables()) == {
        "pot",
        "spot",
        "antes",
        "raise",
        "hbet",
        "call",
        "nc",
    }


def test_no_size_where_hero_cannot_wager():
    with pytest.raises(IllegalActionError, match="reopen"):
        at("6max 0.5/1 BTN=4: CO r3, BTN a, BB c").size("x1")
    with pytest.raises(IllegalActionError, match="does not top 5"):
        Decision(pot=Decimal(15), bet=Decimal(5)).size("4")
