from fractions import Fraction

import pytest

from foldline.core.errors import FormulaError
from foldline.profile.panel import MAX_PANEL_CHARACTERS
from foldline.study.playing.profiles import panel

FLOP = "2max 0.5/1 BB=55 SB=35: SB r5, BB c | Kh7h2c"  # pot 10; hero has 50, and 30 of it can be matched
FACING = f"{FLOP} b5"  # pot 15; hero has 30
ANTES = "6max 100/200 50bb ante 25: UTG f, HJ"  # pot 450; hero has 9,975


@pytest.mark.parametrize(
    ("text", "line", "printed"),
    [
        ("{pot/3} {pot/3@1} {pot/2} {pot/2@3} {pot/4@0} {pot/80}", FLOP, "3.33 3.3 5 5.000 3 0.13"),
        ("{-pot/4} {-0.001} {pot*10}", FLOP, "-2.5 0 100"),
        ("[%] [mdf] [:] [spr]", FACING, "25 67 3.0 2.0"),  # 5/20, 10/15, 15/5, 30/15
        ("[%] [mdf] [:]", FLOP, "0 100 0.0"),
        ("[p%]", FLOP, "43"),  # 30/70
        ("[p%]", "2max 0.5/1: SB r3, BB r10, SB", "49"),  # 97/200 is 48.5
        ("[bluffEquity]", FLOP, "9"),  # the minimum bet: 1/11
        ("[m] [nplayers] [playersInHand]", ANTES, "22.2 6 5"),  # 9975/450
        ("[pot] [pot_bb] [stack_bb] [antes_bb] [call_bb] [nc]", ANTES, "450 2.25 49.88 0.75 1 0"),
        ("{mdf} {[mdf]@4} {[p%]}", FACING, "66.67 66.6667 42.86"),
        ("{mdf < 60%} {mdf < 70%} {[%] = 25%} {20% < [%]}", FACING, "0 1 1 1"),
        ("[ SPR ] [EFFSTACK] {spr} {[spr]}", FLOP, "3.0 30 3 3"),
    ],
)
def test_what_a_panel_prints(text, line, printed):
    result = panel(text, line)
    assert (result.text, result.visible, result.warnings) == (printed, True, ())


@pytest.mark.parametrize("pot", [2, 6, 14, 22, 46, 58, 114])
def test_whole_tags_round_halves_up(pot):
    for bet in range(1, 200):
        rates = Fraction(bet, pot + 2 * bet), Fraction(pot, pot + bet)
        if any((200 * rate).denominator == 1 for rate in rates):
            call, mdf, folds = (int(100 * rate + Fraction(1, 2)) for rate in (*rates, 1 - rates[1]))
            flop = f"2max 0.25/0.5 1000bb: SB r{pot // 2}, BB c | Kh7h2c"
            assert panel("[%] [mdf]", f"{flop} b{bet}").text == f"{call} {mdf}"
            assert panel("[bluffEquity]", flop, betbox=bet).text == str(folds)


@pytest.mark.parametrize(
    ("tags", "on_flop", "preflop"),
    [
        ("[preflop]", False, True),
        ("[!preflop]", True, False),
        ("[postflop][heroAct]", True, False),
        ("[!postflop]", False, True),
        ("[!heroAct]", False, False),
    ],
)
def test_conditions_print_nothing_and_hide_the_panel(tags, on_flop, preflop):
    for line, visible in ((FLOP, on_flop), (ANTES, preflop)):
        result = panel(f"a{tags}b", line)
        assert (result.visible, result.text) == (visible, "ab" if visible else "")


def test_a_hidden_panel_is_not_worked_out():
    assert not panel("[preflop]{pot/call}", FLOP).visible


def test_a_colour_holds_until_the_next():
    assert panel("a[c=4080FF]b[pot][c=000000]c", FLOP).spans == (
        ("a", None),
        ("b10", "#4080ff"),
        ("c", "#000000"),
    )


def test_rng_is_whole_and_repeats_with_the_seed():
    text = "[rng] " * 600
    rolls = panel(text, FLOP, seed=1).text
    assert rolls == panel(text, FLOP, seed=1).text
    assert 90 < len(set(rolls.split()) & set(map(str, range(101)))) == len(set(rolls.split()))


@pytest.mark.parametrize(
    ("tag", "advice"),
    [("[sprr]", "spr?"), ("[c=red]", "hex"), ("[!pot]", "only before"), ("[pot/2]", "{ and }")],
)
def test_an_unknown_tag_prints_as_typed(tag, advice):
    result = panel(f"{tag} x", FLOP)
    assert result.text == f"{tag} x"
    assert advice in result.warnings[0]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("{[nosuch]}", "nosuch"),
        ("{pot", "no partner"),
        ("{pot@x}", "decimals"),
        ("{pot@11}", "decimals"),
        ("{pot/call}", "zero"),
        pytest.param("a" * (MAX_PANEL_CHARACTERS + 1), "too long", id="long"),
    ],
)
def test_refusals(text, said):
    with pytest.raises(FormulaError, match=said):
        panel(text, FLOP)


def test_the_caret_points_into_the_whole_panel():
    with pytest.raises(FormulaError) as caught:
        panel("Pot: {2*pott}", FLOP)
    assert caught.value.text[caught.value.at :] == "pott}"
