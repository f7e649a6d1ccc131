from decimal import Decimal
from random import Random

import numpy as np
import pytest

from foldline.core.cards import parse_hand
from foldline.ranges.combos import COMBO_NAMES, index_of
from foldline.study.game.line_ranges import LineRanges
from foldline.study.game.solver import line_solver
from foldline.study.playing.opponents import SolverOpponents, mix_of
from foldline.study.playing.practice import Practice
from foldline.table import Line, Move

# Heads-up only on the river, which is the cheap street to solve.
RIVER = "6max 0.5/1 100bb: CO r2.5, BTN c, BB c | Ks8d3h x, x, x | 2c x, b4, c, f | Jd x"
MULTIWAY = "6max 0.5/1 100bb: CO r2.5, BTN c, BB c | Ks8d3h x, x, x | 2c x, x, x | Jd"


@pytest.fixture(autouse=True)
def solve_cache(tmp_path_factory, monkeypatch):
    """These tests share their solves."""
    folder = tmp_path_factory.getbasetemp() / "opponents"
    monkeypatch.setattr("foldline.study.game.solver.cache_folder", lambda: folder)
    monkeypatch.setattr("foldline.preflop.charts.cache_folder", lambda: folder)


def mix(text, hand):
    return {action: share for action, share in mix_of(Line.parse(text), parse_hand(hand)).items() if share}


def held(text, seat):
    line = Line.parse(text)
    return LineRanges(line, line_solver()).held()[line.setup.seat(seat)].weights


def dealt(weights, count):
    return Random(0).choices(COMBO_NAMES, weights, k=count)


@pytest.mark.parametrize(
    ("hand", "move"), [("AsAh", (Move.RAISE, Decimal("2.5"))), ("7s2h", (Move.FOLD, None))]
)
def test_they_open_by_the_solution(hand, move):
    table = Line.parse("6max 0.5/1 100bb:").table()
    assert SolverOpponents().choose(table, parse_hand(hand), Random(0)) == move


def test_they_mind_the_stacks():
    # Jack-high has about 45% against a 3bb shove and needs 33%. Against 100bb it needs 49.5%.
    assert mix("2max 0.5/1 3bb: SB a", "Js7h") == {"c": 1}
    assert mix("2max 0.5/1 100bb: SB a", "Js7h") == {"f": 1}


def test_heads_up_they_bet_the_hands_that_spot_gives_them():
    mixes = {hand: mix(RIVER, hand) for hand in dealt(held(RIVER, "BTN"), 20)}
    (bet,) = {action for each in mixes.values() for action in each} - {"x"}
    had, betting = held(RIVER, "BTN"), held(f"{RIVER}, {bet}", "BTN")
    for hand, each in mixes.items():
        combo = index_of(*parse_hand(hand))
        assert each.get(bet, 0) == pytest.approx(betting[combo] / had[combo], abs=0.03)


def test_a_hand_from_outside_the_range_is_played_on_its_merits():
    line = f"{RIVER}, b3"
    assert not held(line, "CO")[index_of(*parse_hand("Kh2d"))]
    assert "f" not in mix(line, "Kh2d")


def test_multiway_they_fold_what_their_part_of_the_mdf_allows():
    line = f"{MULTIWAY} b8"  # the pot, against two players
    folds = [mix(line, hand).get("f", 0) for hand in dealt(held(line, "CO"), 60)]
    assert np.mean(folds) == pytest.approx(0.5**0.5, abs=0.1)
    assert mix(line, "KhKd") == {"r26": 0.5, "c": 0.5}


def test_multiway_they_bet_the_top_and_the_bottom():
    assert mix(MULTIWAY, "KhKd") == {"b6": 0.5, "x": 0.5}
    assert set(mix(MULTIWAY, "5s4h")) == {"b6", "x"}
    assert mix(MULTIWAY, "9s9h") == {"x": 1}


def test_a_table_too_large_to_solve_has_the_named_ranges():
    assert mix("10max 0.5/1 100bb:", "7s2h") == {"f": 1}
    assert [action[0] for action in mix("10max 0.5/1 100bb:", "AsAh")] == ["r"]


@pytest.mark.parametrize("game", ["2max 0.5/1 6bb", "9max 100/200 5bb BB=150 ante 25"])
def test_they_answer_any_play_legally(game):
    setup = Line.parse(game).setup
    for seed in range(2):
        practice, rng = Practice.deal(setup, hero=0, seed=seed), Random(seed)
        while practice.outcome is None:
            if not practice.step():
                table = practice.table
                if table.decision().can_wager and rng.random() < 0.5:
                    practice.act(table.wager_move, table.decision().legal(table.pot * rng.randint(1, 8) / 4))
                else:
                    practice.act("c" if table.to_call else "x")
        assert sum(practice.outcome.net) == 0
