"""Neither sharing boards between suits nor threads may change a result."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from solver.games import make_spot, solved

from foldline.ranges import Range
from foldline.solver.layout import matchups
from foldline.solver.sizing import lay_out
from foldline.solver.spot import Lock

OOP, IP = "AA,99:0.5,AQs,87s,KJo:0.3", "QQ,TT:0.3,AKo,65s"
FOLDS = {"f": 0.7, "c": 0.3}
# The spot, and how many river cards differ by more than their suits' names.
TURNS = {
    "rainbow": ({"board": "Qs9h7d2c"}, 48),
    "three suits": ({"board": "Qs9h7h2c"}, 48),
    "two-tone": ({"board": "Qs9h7h2s"}, 35),
    "monotone": ({"board": "Qh9h7h2h"}, 22),
    "paired": ({"board": "9s9h7d2d"}, 36),
    "double-paired": ({"board": "9s9h7s7h"}, 24),
    "one suited combo": ({"board": "Qh9h7h2h", "oop": f"{OOP},KsJs"}, 35),
    "uneven weights": ({"board": "Qs9h7h2s", "ip": f"{IP},KcJc:0.5,KdJd:0.501"}, 48),
    "an odd combo that the board blocks": ({"board": "Qh9h7h2h", "ip": f"{IP},Qh3c"}, 22),
    "a lock on every hand": ({"board": "Qh9h7h2h", "locks": (Lock("b50", FOLDS),)}, 22),
    "a total": ({"board": "Qh9h7h2h", "locks": (Lock("x, b50", {"f": 0.6}, total=True),)}, 22),
    "a lock on a card": ({"board": "Qh9h7h2h", "locks": (Lock("x, x | 3s b50", FOLDS),)}, 35),
    "a lock on suits": ({"board": "Qh9h7h2h", "locks": (Lock("b50", FOLDS, hands=Range("AdKh")),)}, 35),
}


def turn(name):
    return make_spot(**{"oop": OOP, "ip": IP, "bets": "50%", "raises": "allin", **TURNS[name][0]})


def stored_strategies(engine):
    """Without the columns that only pad a row."""
    return np.concatenate(
        [
            engine.rows(board, player)[:, : len(engine.combos(board, player))].ravel()
            for board in engine.layout.boards
            for player in range(2)
        ]
    )


def assert_same_game(spot, paths, target):
    # Rounding breaks ties between actions, so two solves agree closely only at the start and at the end.
    shared, apart = (solved(spot, isomorphism=on, iterations=1) for on in (True, False))
    assert shared.outcome.oop_ev == approx(apart.outcome.oop_ev, abs=0.001)
    assert shared.outcome.exploitability == approx(apart.outcome.exploitability, abs=1e-5)
    for path in paths:
        live = shared.strategy(path).any(axis=0)
        assert np.array_equal(live, apart.strategy(path).any(axis=0))
        # A hand that blocks nearly all of the opposing range has no digits left, and a report gives it no EV.
        opposing = shared.reach(path)[1 - shared.walker.follow(path).node.player]
        live &= matchups(opposing) > 1e-5 * opposing.sum()
        assert shared.action_evs(path)[:, live] == approx(
            apart.action_evs(path)[:, live], abs=0.01, nan_ok=True
        ), path
    shared, apart = (solved(spot, isomorphism=on, target=target).outcome for on in (True, False))
    # A total takes its hands from a first solve, whose error comes on top.
    solves = 2 if any(lock.total for lock in spot.locks) else 1
    assert shared.oop_ev == approx(apart.oop_ev, abs=solves * 100 * target)


@pytest.mark.parametrize("name", TURNS)
def test_boards_are_shared_where_allowed_and_only_there(name):
    assert len(lay_out(turn(name)).boards) == 1 + TURNS[name][1]
    assert len(lay_out(turn(name), isomorphism=False).boards) == 1 + 48


@pytest.mark.parametrize("name", [name for name, (_, boards) in TURNS.items() if boards < 48])
def test_sharing_turn_boards_changes_nothing(name):
    assert_same_game(turn(name), ["", "b50", "x, x | 3s b50", "x, x | 3d b50", "b50, c | Ac x"], 0.0005)


@pytest.mark.parametrize(
    ("board", "locks"),
    [("Qh9h7h", ()), ("Qs9h7h", ()), ("9s9h7d", ()), ("Qh9h7h", (Lock("x, x | 3s b50", FOLDS),))],
)
def test_sharing_flop_boards_changes_nothing(board, locks):
    spot = make_spot(board, OOP, IP, bets="50%", locks=locks)
    assert_same_game(spot, ["", "x, x | 3s b50", "x, x | 3c b50", "x, x | Ks x, x | 4d b50"], 0.01)


@pytest.mark.parametrize("compress", [False, True])
@pytest.mark.parametrize(
    "spot", [turn("a total"), make_spot("Qs9h7h", OOP, IP, bets="50%")], ids=["turn", "flop"]
)
def test_any_number_of_threads_gives_the_same_bits(spot, compress):
    one, *others = (solved(spot, threads=count, iterations=40, compress=compress) for count in (1, 2, 5))
    for other in others:
        assert np.array_equal(stored_strategies(one.engine), stored_strategies(other.engine))
        assert replace(other.outcome, seconds=0, memory_mb=0) == replace(one.outcome, seconds=0, memory_mb=0)
