import pytest
from pytest import approx
from solver.games import make_spot, solved
from solver.referee import Referee

from foldline.core.errors import CardError, TreeError
from foldline.ranges import Range
from foldline.solver.iteration import Stop
from foldline.solver.spot import Lock

OOP, IP = "AA,99,AQs,KQs,87s,JTs,54s", "QQ,TT,AQs,KJs,65s,A9s,88"


def turn(*locks):
    return make_spot("Qs9h7h2c", OOP, IP, bets="50%", raises="allin", locks=locks)


@pytest.mark.parametrize("compress", [False, True])
def test_a_lock_holds_its_hands_and_leaves_the_others(compress):
    lock = Lock("b75", {"fold": 0.25, "call": 0.75}, hands=Range("QQ"))
    game = solved(
        make_spot(ip="QQ,KK,33", stack=75, bets="allin", locks=(lock,)), compress=compress, iterations=2000
    )
    assert game.plays("b75", "QQ") == approx({"f": 0.25, "c": 0.75}, abs=0.002)
    assert game.plays("b75", "KK")["c"] == approx(1, abs=0.002)
    assert game.plays("b75", "33")["f"] == approx(1, abs=0.002)


def test_a_later_lock_overrides_an_earlier_one():
    locks = (Lock("b75", {"f": 1}), Lock("b75", {"c": 1}, hands=Range("JJ")))
    game = solved(make_spot(ip="QQ,JJ", stack=75, bets="allin", locks=locks))
    assert (game.plays("b75", "QQ")["f"], game.plays("b75", "JJ")["c"]) == approx((1, 1))


def test_bluff_catchers_fold_to_a_player_who_never_bluffs():
    locks = (Lock("", {"x": 1}, hands=Range("55")), Lock("", {"b75": 1}, hands=Range("AA")))
    game = solved(make_spot(stack=75, bets="allin", locks=locks))
    assert game.plays("b75", "QQ")["f"] == approx(1, abs=0.001)
    assert game.outcome.oop_ev == approx(40, abs=0.02)


def test_a_lock_on_a_card_holds_for_that_card_alone():
    lock = Lock("x, x | 3s b50", {"f": 1})
    game = solved(make_spot("Qh9h7h2h", "AA,54s", "KK", bets="50%", locks=(lock,)), iterations=30)
    assert game.plays("x, x | 3s b50", "KK")["f"] == approx(1)
    assert game.plays("x, x | 3d b50", "KK")["f"] < 0.9


@pytest.mark.parametrize(
    ("node", "wanted", "hands"),
    [
        ("", {"x": 0.2, "b50": 0.8}, None),
        ("b50", {"f": 0.6, "c": 0.3, "r300": 0.1}, None),
        ("b50", {"f": 0.5, "c": 0.5}, None),
        ("b50", {"f": 0.1}, None),
        ("b50", {"f": 0}, None),
        ("b50", {"c": 1}, None),
        ("b50", {"r300": 0.7}, "TT,88,AQs"),
        ("x, b50", {"f": 0.7}, None),
        ("x, b50, c | 3d x, b100", {"f": 0.8}, None),
        ("x, x | Kd x", {"x": 0.1, "b50": 0.9}, None),
    ],
)
def test_totals_are_met(node, wanted, hands):
    game = solved(
        turn(Lock(node, wanted, total=True, hands=hands and Range(hands))), target=0.003, iterations=1500
    )
    referee = Referee(game)
    played = referee.frequencies(node, hands)
    assert {action: played[action] for action in wanted} == approx(wanted, abs=0.003)
    assert game.outcome.stopped is Stop.TARGET
    assert game.outcome.exploitability == approx(referee.exploitability, abs=1e-5)


@pytest.mark.parametrize(
    ("folds", "by_hand"), [(0.125, [0, 0, 0, 0.5]), (0.625, [0, 0.5, 1, 1]), (0.875, [0.5, 1, 1, 1])]
)
def test_a_total_moves_the_hands_that_lose_least(folds, by_hand):
    # Everything bets, so each pair gains more by calling than the pair below it.
    locks = (Lock("", {"b75": 1}), Lock("b75", {"f": folds}, total=True))
    game = solved(make_spot(oop="AA,JJ,99,66", ip="QQ,TT,77,55", stack=75, bets="allin", locks=locks))
    assert [game.plays("b75", pair)["f"] for pair in ("QQ", "TT", "77", "55")] == approx(by_hand, abs=0.01)


@pytest.mark.parametrize(
    ("locks", "message"),
    [
        ([Lock("b60", {"f": 1})], "no action 'b60'"),
        ([Lock("b50", {"x": 1})], "no action 'x'"),
        ([Lock("b50, f", {"x": 1})], "the hand is over"),
        ([Lock("b50, c", {"x": 1})], "a card comes next"),
        ([Lock("b50, c | Qs", {"x": 1})], "on the board already"),
        ([Lock("b50 | 3d", {"x": 1})], "cannot come there"),
        ([Lock("b50", {"f": 0.5})], "add up to 50%"),
        ([Lock("b50", {}, total=True)], "add up to 0%"),
        ([Lock("b50", {"f": 0.7, "c": 0.7}, total=True)], "add up to 140%"),
        ([Lock("b50", {"f": -0.5, "c": 1.5})], "from 0 to 1"),
        ([Lock("b50", {"f": float("nan")})], "from 0 to 1"),
        ([Lock("b50", {"f": 0.5, "fold": 0.5})], "given twice"),
        ([Lock("b50", {"f": 1}, hands=Range("32o"))], "none of these hands"),
        ([Lock("b50", {"f": 1}), Lock("b50", {"f": 0.5}, total=True)], "shares hands"),
    ],
)
def test_refusals(locks, message):
    with pytest.raises(TreeError, match=message) as refusal:
        solved(turn(*locks))
    assert f"lock {len(locks)}" in str(refusal.value)


def test_a_lock_on_what_is_no_card_is_refused():
    with pytest.raises((TreeError, CardError)):
        solved(turn(Lock("x, x | 1z", {"x": 1})))


def test_play_above_a_lock_learns_from_the_locked_strategy_alone():
    # Folding everything is far from what the regrets there would ask for.
    lock = Lock("x, b75", {"f": 1})
    spot = make_spot("Ks9d5c3h2s", "30%", "30%", stack=1500, bets="75%", raises="allin", locks=(lock,))
    assert solved(spot, target=0.001, iterations=1000).outcome.stopped is Stop.TARGET
