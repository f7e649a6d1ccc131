from decimal import Decimal

import pytest
from pytest import approx

from foldline import FoldlineError, Spot

CHECKED_DOWN = "2max 0.5/1 1000: SB r50, BB c | Ks8d4c x, x | 2h x, x | 2s"


def test_a_size_needs_no_cards():
    size = Spot.parse("6max 0.5/1: CO r3, BTN").size("raise*(3+nc)")
    assert (size.amount, size.folds_needed) == (Decimal(9), approx(9 / 13.5))


@pytest.mark.parametrize(
    ("villain", "hand", "defend", "pays", "why"),
    [
        ("AA:0.5,55,TT", "9h9d", 0, True, "MDF is a floor"),
        ("AA,TT:0.1", "QhQd", 1, False, "too few hands that you beat"),
        ("AA,TT:0.1", "9h9d", 0, False, "They agree: fold"),
    ],
)
def test_the_two_verdicts(villain, hand, defend, pays, why):
    report = Spot.parse(f"{CHECKED_DOWN} b100").study(
        hand=hand, hero_range="KQ,QQ,99,33", villain_range=villain
    )
    assert (report.hand.defend > 0, report.hand.call_pays) == (defend, pays)
    assert why in report.hand.why


def test_a_pure_bluff_earns_nothing_against_mdf():
    report = Spot.parse(CHECKED_DOWN).study(["50%", "200%"], hand="5h3h", villain_range="99-QQ")
    assert [size.ev for size in report.sizes] == approx([0, 0], abs=1e-9)
    assert any("no size is called best" in note for note in report.notes)


def test_folds_are_counted_after_heros_cards_are_removed():
    # Holding the As leaves three combos of AA, which call, and six of QQ, which fold.
    (size,) = Spot.parse(CHECKED_DOWN).study("x1", hand="As3s", villain_range="AA,QQ", calls="AA").sizes
    assert (size.folds, size.equity_when_called, size.ev) == approx((2 / 3, 0, 200 / 3 - 100 / 3))


def test_when_nothing_calls_the_pot_is_won():
    (size,) = Spot.parse(CHECKED_DOWN).study("x1", hand="AsAh", villain_range="AdKd,QQ", calls="AsKd").sizes
    assert (size.folds, size.equity_when_called, size.ev) == (1, None, 100)


def test_a_read_gives_the_ev_of_a_pure_bluff():
    assert Spot.parse(CHECKED_DOWN).study("50%", folds="50%").sizes[0].ev == approx(50 - 25)


def test_checking_to_showdown_is_equity_times_the_pot():
    assert Spot.parse(CHECKED_DOWN).study(hand="JhJd", villain_range="QQ,99").hand.ev_showdown == approx(50)


def test_each_call_narrows_the_caller_by_its_mdf():
    line = "2max 0.5/1: SB r5, BB c | Ks8d4c x, b10, c | 2h x, b15, c | 2s x, b30"
    report = Spot.parse(line).study(
        hero_range="AA,QQ,JJ,TT,99,77", villain_range="KQ,65s", from_street="flop", narrow="mdf"
    )
    assert [(step.seat, step.combos) for step in report.narrowing] == [("BB", approx(18)), ("BB", approx(12))]
    assert report.defence.defended == approx(8)


def test_a_hand_outside_the_range_is_judged_with_a_warning():
    report = Spot.parse(f"{CHECKED_DOWN} b100").study(hand="KhKd", hero_range="QQ,99", villain_range="AA,55")
    assert (report.hand.defend, report.hand.in_range) == (1, False)
    assert "not in your range" in report.warnings[0]


def test_a_finished_hand_shows_its_last_decision():
    report = Spot.parse("2max 0.5/1: SB r3, BB f").study()
    assert (report.to_act, report.variables["call"]) == ("BB", 2)
    assert "last decision" in report.warnings[0]


def test_cautions_fit_the_spot():
    def notes(line):
        return " ".join(Spot.parse(line).study().notes)

    assert "Out of position" in notes("2max 0.5/1: SB c, BB x | Ks8d4c x, b1")
    assert "Out of position" not in notes("2max 0.5/1: SB c, BB x | Ks8d4c b1")
    assert "Multiway" in notes("6max 0.5/1: CO r3, BTN")
    assert "have equity" not in notes(f"{CHECKED_DOWN} b100")


def test_a_seed_repeats_a_random_size():
    amounts = [Spot.parse(CHECKED_DOWN, seed=seed).size("pot*(0.2#2)").amount for seed in (1, 1, 2)]
    assert amounts[0] == amounts[1] != amounts[2]


@pytest.mark.parametrize(
    ("line", "options", "cause"),
    [
        ("2max 1/2 1: | Ks8d4c | 2h | 2s", {}, "hand is over"),
        ("2max 0.5/1: SB c, BB x", {}, "next street"),
        (CHECKED_DOWN, {"hand": "KsKh"}, "Ks is in both the hand and the board"),
        (CHECKED_DOWN, {"hand": "AsAh", "villain_range": "AsKd"}, "villain range"),
        ("2max 0.5/1: SB r3", {"hero_range": "22+", "from_street": "turn"}, "ends before the turn"),
    ],
)
def test_refusals(line, options, cause):
    with pytest.raises(FoldlineError, match=cause):
        Spot.parse(line).study(**options)
