"""Games whose solution is known from arithmetic."""

import pytest
from pytest import approx
from solver.games import by_street, make_spot, solved

from foldline.odds import Rake
from foldline.solver.spot import Lock, Sizes


@pytest.mark.parametrize("bet", [25, 75, 100, 200])
def test_the_polar_river_gives_mdf_and_the_bluff_share(bet):
    game = solved(make_spot(oop="AA:0.4,55:0.6", stack=bet, bets="allin"), target=0.00001)
    value, bluffs = (game.plays("", hands)[f"b{bet}"] * share for hands, share in (("AA", 0.4), ("55", 0.6)))
    assert value == approx(0.4, abs=0.001)
    assert bluffs / (value + bluffs) == approx(bet / (100 + 2 * bet), abs=0.001)
    assert game.plays(f"b{bet}", "QQ")["c"] == approx(100 / (100 + bet), abs=0.001)
    assert game.outcome.oop_ev == approx(40 * (1 + bet / (100 + bet)), abs=0.005)


def test_rake_lowers_the_defence_and_raises_the_bluff_share():
    game = solved(make_spot(stack=100, bets="allin", rake=Rake.parse("10%")), target=0.00001)
    # A bluff wins 90 or loses 100. A call wins 170 or loses 100.
    assert game.plays("b100", "QQ")["c"] == approx(90 / 190, abs=0.002)
    assert game.plays("", "55")["b100"] * 0.6 / 0.4 == approx(100 / 170, abs=0.002)


def test_the_polar_game_over_two_streets():
    # Quad aces against kings full, and bluffs that no river improves enough. Pot-sized bets of 100 and 300.
    sizes = (Sizes(by_street("geo")), Sizes())
    game = solved(make_spot("AsAhKd2c", "AdAc:0.2,7s6s:0.8", "KsQh", stack=400, sizes=sizes), target=0.00005)
    # Each street multiplies the range that wins the pot by 1 + 1/2. But 2 rivers of 44 are the bluff's
    # own cards, and then a bet is not paid.
    growth = 1.5 * (1 + 0.5 * 42 / 44)
    assert game.outcome.oop_ev == approx(100 * 0.2 * growth, abs=0.02)
    assert game.plays("", "76s")["b100"] == approx(0.2 * (growth - 1) / 0.8, abs=0.005)
    assert game.plays("b100", "KQo")["c"] == approx(0.5, abs=0.005)
    assert game.plays("b100, c | 3d b300", "KQo")["c"] == approx(0.5, abs=0.02)


def test_a_player_who_folds_too_much_is_always_bluffed():
    game = solved(make_spot(stack=75, bets="allin", locks=(Lock("b75", {"f": 0.55, "c": 0.45}),)))
    assert game.plays("", "55")["b75"] == approx(1, abs=0.002)
    assert game.outcome.oop_ev == approx(0.4 * (100 + 0.45 * 75) + 0.6 * (55 - 0.45 * 75), abs=0.02)
