import io
import json
from collections import Counter
from random import Random

import pytest

from foldline.core.cards import format_cards
from foldline.core.errors import IllegalActionError
from foldline.solver.solution import Solution
from foldline.study.drills.drill import Drill
from foldline.study.drills.solved_hand import SolvedHand
from foldline.study.solving.saved_solutions import save_solution
from foldline.study.solving.solve import solve

# Aces or air bet the pot into a bluff-catcher: half the air bluffs, and half the kings call.
POLAR = {"board": "2c2d2h7s8s", "pot": 100, "stack": 100, "oop_range": "AA,33", "ip_range": "KK"}


def solved(folder, spot, **options):
    (folder / "spot.json").write_text(json.dumps(spot))
    solve(folder / "spot.json", out=folder / "spot.fold", threads=1, **options)
    return Solution.load(folder / "spot.fold")


@pytest.fixture(scope="module")
def polar(tmp_path_factory):
    return solved(tmp_path_factory.mktemp("polar"), POLAR | {"bets": {"river": ["100%"]}}, target="0.02%")


def holding(solution, rank):
    hands = (SolvedHand(solution, hero="oop", seed=seed) for seed in range(200))
    return (hand for hand in hands if format_cards(hand.hand)[0] == rank)


def test_checking_the_nuts_loses_the_calls(polar):
    hand = next(holding(polar, "A"))
    assert hand.actions == {"x": "Check", "b100": "Bet 100 (all-in)"}
    score = hand.play("check")
    assert score.evs == pytest.approx({"x": 100, "b100": 150}, abs=1)
    assert score.mix["b100"] == pytest.approx(1, abs=0.01)
    assert hand.lost == score.lost == pytest.approx(50, abs=1)
    assert not score.correct


def test_the_opponent_plays_the_solvers_mix(polar):
    answers = Counter()
    for hand in holding(polar, "3"):
        assert hand.play("bet").correct
        answers[str(hand.practice.table.actions[-1])] += 1
    assert answers["c"] / answers.total() == pytest.approx(0.5, abs=0.15)


def test_hands_are_dealt_by_weight_and_card_removal(tmp_path):
    spot = POLAR | {"oop_range": "AsAh,QsQh:0.5", "ip_range": "AsKs,JsJh"}
    solution = solved(tmp_path, spot | {"bets": {"river": ["100%"]}})
    # AA meets only JJ, so it weighs 1 against the queens' 0.5 twice.
    assert sum(1 for _ in holding(solution, "A")) == pytest.approx(100, abs=20)


@pytest.mark.parametrize("chips", [{"pot": 9.5, "bb": 1}, {"pot": 7, "chip": 1}, {"pot": 0.15, "stack": 0.9}])
def test_any_way_through_the_tree_is_legal_on_the_table(tmp_path, chips):
    sizes = {"bets": {"turn": ["33%"], "river": ["75%"]}, "raises": {"turn": ["3x"], "river": ["allin"]}}
    spot = {"board": "Ks7d2c4h", "stack": 40, "oop_range": "77,KQs,65s", "ip_range": "AK,QJs"} | sizes | chips
    solution, rng = solved(tmp_path, spot), Random(0)
    for seed in range(15):
        hand = SolvedHand(solution, seed=seed)
        while not hand.is_over:
            table = hand.practice.table.copy()
            node = solution.node(hand.play(rng.choice(list(hand.actions))).path)
            assert (node.pot, node.stack, node.board) == (table.pot, table.stacks[table.hero], table.board)
            assert node.to_act == hand.hero
        with pytest.raises(IllegalActionError, match="over"):
            hand.play("x")


def test_a_hand_is_recorded_once_as_its_own_kind(polar):
    drill, hand = Drill(solution=polar), next(holding(polar, "A"))
    with pytest.raises(IllegalActionError, match="b100"):
        hand.play("b7")
    drill.record_hand(hand)
    assert drill.progress().asked == 0
    hand.play("x")
    drill.record_hand(hand)
    drill.record_hand(hand)
    kind = drill.progress().kinds[-1]
    assert (kind.kind, kind.asked, kind.correct) == ("hand", 1, 0)
    assert kind.lost_share == pytest.approx(0.5, abs=0.01)


def test_the_command_plays_a_saved_solution(polar, foldline, monkeypatch):
    save_solution(polar, "polar")
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n" * 9))
    run = foldline("drill", "--solution", "polar", "--count", 3, "--seed", 1)
    assert "EV lost in 3 hands" in run.out
    assert foldline("drill", "--progress", "--json").json["asked"] == 3
