"""What a solve reports, against an independent best response. Most stop early, so that errors are large."""

from decimal import Decimal

import pytest
from pytest import approx
from solver.games import make_spot, solved
from solver.referee import Referee

from foldline.odds import Rake
from foldline.ranges import Range
from foldline.solver.spot import Lock

OOP, IP = "AA:0.5,99,AQs,KQs:0.7,87s,AhKd", "QQ,TT:0.3,AQs,KJs,65s:0.6,AcKd"
RAKE = Rake.parse("5%", 12)
RIVER = {"board": "Qs9h7h2c2d", "oop": OOP, "ip": IP, "bets": "50%;150%", "raises": "60%;allin"}
TURN = {"board": "Qs9h7h2c", "oop": OOP, "ip": IP, "bets": "50%", "raises": "allin"}
LOCKS = (
    Lock("b50", {"f": 0.2, "c": 0.8}, hands=Range("TT,AhQh")),
    Lock("x, x | 3d", {"x": 0.3, "b50": 0.7}),
    Lock("x, b50", {"f": 0.3}, total=True),
)
SPOTS = {
    "river": RIVER,
    "river with rake": {**RIVER, "rake": RAKE},
    "the board plays": {**RIVER, "board": "AsKsQsJsTs", "rake": RAKE},
    "wide river": {**RIVER, "oop": "22+,A2s+,K9o+,54s", "ip": "55+,K2s+,A5o+:0.4,T8s"},
    "turn": TURN,
    "turn with rake": {**TURN, "rake": RAKE},
    "turn with locks": {**TURN, "locks": LOCKS},
    "turn with locks and rake": {**TURN, "locks": LOCKS, "rake": RAKE},
    "monotone turn": {**TURN, "board": "Qh9h7h2h", "oop": "AA,AKo,87s", "ip": "JJ,KQo"},
    "paired turn with many exits": {
        **TURN,
        "board": "9s9h7s7h",
        "oop": "AA,86s",
        "ip": "JJ,AKs",
        "bets": {"turn": "30%;70%;allin", "river": "allin"},
        "raises": {"turn": "50%"},
    },
    "one combo each": {**TURN, "oop": "AhKh", "ip": "QdQc"},
    "a river blocks a whole range": {**TURN, "oop": "AhKh,AhQd,Ah2d", "ip": "QdQc,AhAd,8h6h"},
    "no sizes": {**TURN, "bets": "", "raises": ""},
    "a stack under one chip": {**TURN, "stack": 0.4, "chip": Decimal(1)},
    "a stack under the minimum bet": {**TURN, "stack": 7, "bb": Decimal(10)},
}


def confirm(game, tolerance=1e-5):
    referee = Referee(game)
    assert (game.outcome.oop_ev, game.outcome.ip_ev) == approx(referee.evs, abs=100 * tolerance)
    assert game.outcome.exploitability == approx(referee.exploitability, abs=tolerance)
    return referee


def confirm_action_evs(game, referee, paths):
    for path in paths:
        combos, evs = referee.action_evs(path)
        assert game.action_evs(path)[:, combos] == approx(evs, abs=0.005), path


@pytest.mark.parametrize("name", SPOTS)
def test_values_and_exploitability(name):
    confirm(solved(make_spot(**SPOTS[name]), iterations=12))


@pytest.mark.parametrize("name", ["river with rake", "turn with locks", "monotone turn"])
def test_compressed_values_and_exploitability(name):
    confirm(solved(make_spot(**SPOTS[name]), iterations=12, compress=True))


@pytest.mark.parametrize("compress", [False, True])
def test_the_target_is_really_met(compress):
    referee = confirm(solved(make_spot(**TURN, rake=RAKE), target=0.001, compress=compress))
    assert referee.exploitability <= 0.001


@pytest.mark.parametrize("name", ["turn with rake", "monotone turn"])
def test_action_evs(name):
    game = solved(make_spot(**SPOTS[name]), iterations=12)
    paths = ["", "x", "b50", "x, b50, r300", "b50, c | As", "x, x | Kd x, b50", "x, b50, c | 8c b100, r250"]
    confirm_action_evs(game, Referee(game), paths)


def test_a_flop():
    bets = {"flop": "allin", "turn": "allin", "river": "allin"}
    game = solved(make_spot("Qh9h7h", "AA,87s", "JJ:0.5,KQs", stack=80, bets=bets, rake=RAKE), iterations=6)
    paths = ["", "x, b80", "x, x | Ks", "x, x | 2d b80", "x, x | Ks x, x | 7d x"]
    confirm_action_evs(game, confirm(game), paths)
