"""Solves for prizes, beside the referee and beside every finishing order listed."""

import json
from dataclasses import replace
from decimal import Decimal
from random import Random

import numpy as np
import pytest
from pytest import approx
from solver.games import make_spot, solved
from solver.referee import Referee, prize_equities

from foldline import FoldlineError, Solution, compare, exploit, review, solve
from foldline.solver.prizes import equities_after
from foldline.solver.spot import Icm

PRIZES = (50, 30, 20)
POLAR = {
    "board": "Ks8d4c2h2s",
    "pot": 100,
    "stack": 75,
    "oop_range": "AA:0.4,55:0.6",
    "ip_range": "QQ",
    "bets": "allin",
}
BUBBLE = {**POLAR, "icm": {"prizes": PRIZES, "stacks": [75, 200, 150, 100]}}
RIVER = "2max 0.5/1 SB=250 BB=125: SB r50, BB c | Ks8d4c x, x | 2h x, x | 2s"


def icm(*stacks, prizes=PRIZES):
    return Icm(tuple(map(Decimal, prizes)), tuple(map(Decimal, stacks)))


def test_the_race_agrees_with_every_order_listed():
    rng = Random(0)
    for _ in range(30):
        stacks = tuple(float(rng.choice((1, 40, 3000)) * rng.randint(1, 9)) for _ in range(rng.randint(2, 6)))
        prizes = tuple(sorted((rng.randint(1, 99) for _ in range(rng.randint(1, 6))), reverse=True))
        found = equities_after(np.array([stacks[:2]]), stacks[2:], prizes, stacks[:2])
        assert found[0] == approx(prize_equities(stacks, prizes)[:2], abs=1e-5)


def test_equal_stacks_in_a_large_field_share_equally():
    prizes = range(150, 0, -1)
    assert equities_after(np.array([[7.0, 7.0]]), [7] * 998, prizes, [7, 7])[0] == approx(sum(prizes) / 1000)


def test_of_those_who_bust_the_larger_stack_finishes_higher():
    after = np.array([[0.0, 0, 90, 0]])
    assert equities_after(after, [], (50, 30, 16, 4), [10, 20, 50, 10])[0] == approx([10, 30, 50, 10])


@pytest.mark.parametrize("board", ["Ks8d4c2h2s", "AsKd8c8h", "9s8d7c6h5s"])
def test_the_referee_confirms_the_exploitability_and_the_evs(board):
    """These ranges often tie, and a tie is worth more than half a win."""
    spot = make_spot(board, "AK,AQs,99,T9s,55", "AK,AJs,QQ,JTs", stack=150, bets="50%;allin", raises="allin")
    game = solved(replace(spot, icm=icm(150, 400, 90, 60)), target=0.002)
    referee = Referee(game)
    assert game.outcome.exploitability == approx(referee.exploitability, abs=2e-5)
    assert game.outcome.prize_evs == approx(referee.evs, abs=1e-3)
    game.spot = spot
    assert (game.outcome.oop_ev, game.outcome.ip_ev) == approx(Referee(game).evs, abs=0.01)


def test_with_one_prize_the_solve_is_that_in_chips():
    spot = make_spot(stack=75, bets="allin")
    chips, prizes = solved(spot).outcome, solved(replace(spot, icm=icm(75, 125, 200, prizes=(1000,)))).outcome
    assert prizes.oop_ev == approx(chips.oop_ev, abs=0.05)
    assert prizes.prize_evs[0] == approx(1000 * (75 + chips.oop_ev) / 500, abs=0.1)


def test_the_caller_makes_a_bluff_worth_a_check():
    give_up, steal, caught = (prize_equities((oop, 375 - oop, 150, 100), PRIZES)[0] for oop in (75, 175, 0))
    node = solve(BUBBLE, target="0.01%", node="b75").node
    assert node.frequencies["f"] == approx((give_up - caught) / (steal - caught), abs=0.005)
    assert node.hands["QsQh"].prize_evs["c"] == approx(0, abs=0.02)
    assert node.hands["QsQh"].evs["c"] > 5


@pytest.mark.parametrize("quick", [False, True])
def test_a_small_file_keeps_both_kinds_of_ev(tmp_path, quick):
    flop = {
        **BUBBLE,
        "board": "Ks8d4c",
        "oop_range": "AA,76s,AKs",
        "ip_range": "KQs,AKs",
        "bets": {"flop": "50%", "river": "allin"},
    }
    first = solve(
        flop, quick=quick, out=tmp_path / "a.fold", small=True, save_spot=tmp_path / "a.json"
    ).solution
    again = Solution.load(tmp_path / "a.fold")
    assert again.outcome.prize_evs == first.outcome.prize_evs
    assert again.node().prize_ev == approx(first.node().prize_ev, abs=0.01)
    assert again.node().ev == approx(first.node().ev, abs=0.1)
    assert again.node("x, x | 2h x, x | 3d").prize_ev["oop"] > 0
    assert json.loads((tmp_path / "a.json").read_text())["icm"] == {
        "prizes": [50, 30, 20],
        "stacks": [75, 200, 150, 100],
    }
    exact = solve(flop, target="0.1%")
    assert first.outcome.prize_evs == approx(exact.solution.outcome.prize_evs, abs=0.02 * first.pot_worth)
    assert first.outcome.oop_ev == approx(exact.oop_ev, abs=3)


def test_a_review_follows_the_prizes():
    """Against a range balanced for prizes, a bluff-catcher gains chips by a call, and no prizes."""
    ranges = {"hero_range": "QQ", "villain_range": "AA:0.4,55:0.6", "from_street": "river"}
    result = review(f"{RIVER} a, f", seat="SB", hand="QsQh", prizes="50/30/20", others="150/100", **ranges)
    (decision,) = result.decisions
    assert (decision.within_accuracy, result.prize_ev_lost) == (True, 0)
    assert decision.ev_lost > 5


def test_compare_and_exploit_give_prize_figures():
    (option,) = compare(BUBBLE, ["allin"]).options
    assert option.prize_ev == approx(solve(BUBBLE, target="0.01%").prize_evs["oop"], abs=0.01)
    # Against a player who always folds, every hand takes the pot. If they then always call, the bluffs bust.
    steal, paid = (prize_equities((oop, 375 - oop, 150, 100), PRIZES)[0] for oop in (175, 250))
    result = exploit(BUBBLE, node="b75", folds="100%")
    assert result.prize_gain == approx(steal - option.prize_ev, abs=0.05)
    assert result.prize_risk >= option.prize_ev - 0.4 * paid - 0.05


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"prizes": [50, 30], "stacks": [50, 200]}, "neither is under"),
        ({"prizes": [9, 9], "stacks": [75, 75]}, "worth nothing"),
    ],
)
def test_refusals(keys, message):
    with pytest.raises(FoldlineError, match=message):
        solve({**POLAR, "icm": keys})
