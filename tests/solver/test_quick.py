"""Quick solves beside exact ones, and beside what can be worked out on paper."""

from dataclasses import replace
from decimal import Decimal
from threading import Event

import numpy as np
import pytest
from pytest import approx
from solver.games import make_spot, solved

from foldline import Rake, RangeError, TreeError, equity
from foldline.core.cards import parse_board
from foldline.solver.boards import river_groups
from foldline.solver.iteration import Settings, iterate, iterate_quickly
from foldline.solver.sizing import lay_out
from foldline.solver.solution import TURN_SOLVED, Solution
from foldline.solver.spot import Lock

OOP, IP = "TT-66,AQs-ATs,KQs,QJs,JTs,T9s,87s,AQo", "JJ+,AKs,A5s,KJs,98s,76s,AKo"


def quick(spot, *, isomorphism=True, **settings):
    layout = lay_out(spot, quick=True, isomorphism=isomorphism)
    return Solution(*iterate_quickly(layout, Settings(**{"threads": 1, **settings})))


def flop(board="Qs9h7h", **rest):
    return make_spot(board, OOP, IP, **{"bets": "50%", "raises": {"flop": "allin"}, **rest})


@pytest.mark.parametrize(
    ("turn", "groups"), [("Ks7d2c4h", 13), ("Ks7s2c4h", 24), ("Ks7s2c4c", 35), ("Ks7s2s4s", 22)]
)
def test_rivers_differ_by_rank_and_by_suits_that_can_make_a_flush(turn, groups):
    assert len(set(river_groups(parse_board(turn))) - {-1}) == groups


@pytest.mark.parametrize("board", ["Qs9h7h", "Ks7d2c", "Th8h3h", "9s9h4d"])
@pytest.mark.parametrize("rake", [Rake(), Rake.parse("5%", 8)], ids=["free", "raked"])
def test_with_no_later_betting_it_agrees_with_the_exact_solve(board, rake):
    """To 0.75% of the pot in each player's EV, and on average 2% in a hand's EV."""
    spot = flop(board, bets={"flop": "50%"}, rake=rake)
    ours, exact = quick(spot), Solution(*iterate(lay_out(spot), Settings(target=0.001)))
    assert (ours.outcome.oop_ev, ours.outcome.ip_ev) == approx(
        (exact.outcome.oop_ev, exact.outcome.ip_ev), abs=0.75
    )
    hands = ours.node().hands
    assert np.mean([abs(hands[name].ev - play.ev) for name, play in exact.node().hands.items()]) < 2


def test_a_hand_does_not_meet_those_that_it_blocks():
    """With no betting the EV is the equity. Aces meet one pair of aces, not six."""
    ranges = "AA", "AA,KK"
    solution = quick(make_spot("Ts6d2c", *ranges))
    assert solution.outcome.oop_ev == approx(100 * equity(*ranges, board="Ts6d2c").equities[0], abs=0.5)
    assert solution.outcome.exploitability is None


def test_any_number_of_threads_gives_the_same_bits():
    one, *others = (quick(flop(), threads=count, iterations=8).node("x") for count in (1, 2, 5))
    assert others == [one, one]


def test_sharing_boards_changes_nothing():
    shared, apart = (quick(flop(), isomorphism=on, iterations=1).outcome for on in (True, False))
    assert shared.oop_ev == approx(apart.oop_ev, abs=0.01)


def test_locks_on_the_flop_hold():
    locks = (Lock("", {"b50": 1}), Lock("b50", {"f": 0.6}, total=True))
    solution = quick(flop(locks=locks))
    assert solution.node().frequencies["b50"] == approx(1)
    assert solution.node("b50").frequencies["f"] == approx(0.6, abs=0.005)
    with pytest.raises(TreeError, match="only on the flop"):
        quick(flop(locks=(Lock("x, x | 2c", {"x": 1}),)))


def test_a_turn_is_solved_exactly_from_the_ranges_that_arrive():
    spot = flop()
    solution, board = quick(spot), parse_board("Qs9h7h2c")
    arriving = tuple(solution.range_at("x, b50, c", player).without(board) for player in ("oop", "ip"))
    alone = solved(
        replace(spot, board=board, pot=Decimal(200), stack=Decimal(250), ranges=arriving), target=0.001
    )
    node = solution.node("x, b50, c | 2c")
    assert (node.path, node.pot, node.warnings) == ("x, b50, c | 2c", 200, (TURN_SOLVED,))
    assert node.ev["oop"] == approx(alone.outcome.oop_ev, abs=0.005 * 200)
    assert {name: play.weight for name, play in node.hands.items() if play.weight} == approx(
        arriving[0].by_combo()
    )
    checked = solution.range_at("x, b50, c | 2c x", "oop")
    assert checked.combos == approx(
        sum(play.weight * play.strategy["x"] for play in node.hands.values()), rel=1e-3
    )
    assert solution.node("x, b50, c | 2c x, x | 3d").board == parse_board("Qs9h7h2c3d")


def test_it_saves_small_and_reopens(tmp_path):
    solution = quick(flop())
    solution.save(tmp_path / "quick.fold")
    again = Solution.load(tmp_path / "quick.fold")
    assert (tmp_path / "quick.fold").stat().st_size < 10_000
    assert (again.is_quick, again.outcome) == (True, solution.outcome)
    assert again.node("x").frequencies == approx(solution.node("x").frequencies, abs=1e-3)
    assert again.node("x").ev == approx(solution.node("x").ev, abs=0.05)


def test_it_reports_progress_and_stops():
    stop, seen = Event(), []

    def progress(status):
        seen.append(status.done)
        if len(seen) == 3:
            stop.set()

    outcome = quick(flop(), progress=progress, stop=stop).outcome
    assert (outcome.iterations, outcome.stopped, seen) == (3, "interrupted", approx([1 / 60, 2 / 60, 3 / 60]))


def test_hands_that_can_never_be_dealt_do_not_swamp_the_rest():
    """Kings shove, and queens half the time, so the aces win only the quarter that is checked."""
    blocked = "AsKh,AhKh,AsQs,AhJh,KdKc:0.000001,QdQc:0.000001"
    assert solved(make_spot(oop="AsAh", ip=blocked, stack=100, bets="allin")).outcome.oop_ev == approx(
        25, abs=0.02
    )
    with pytest.raises(RangeError, match="block each other"):
        solved(make_spot(oop="AsAh,7c6c:0.000001", ip=blocked, stack=100, bets="allin"))
