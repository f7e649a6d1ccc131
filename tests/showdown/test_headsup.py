import random
from itertools import combinations, product
from math import comb

import numpy as np
import pytest
from phevaluator import evaluate_cards

from foldline.core.cards import DECK, parse_cards
from foldline.core.errors import FoldlineError
from foldline.ranges import Range
from foldline.ranges.combos import COMBO_CARDS, blocked_by, combo_index
from foldline.showdown import preflop, sweep
from foldline.showdown.headsup import matchup
from foldline.showdown.runouts import runouts

OPENER = "22+,A2s+,K2s+,Q4s+,J6s+,T6s+,96s+,86s+,75s+,65s,54s,A2o+,K7o+,Q8o+,J9o+,T8o+,98o"
CALLER = "22+,A2s+,K2s+,Q2s+,J2s+,T4s+,95s+,84s+,74s+,63s+,53s+,43s,A5o+,K9o+,Q9o+,J9o+,T8o+,98o,87o"
NO_TWINS = ((0,), (1,), (2,), (3,))


def brute_force(hero, villain, board, dead):
    """Each hero combo's weight of deals won, tied and played, one pair and one run-out at a time."""
    board, gone = [*map(int, parse_cards(board))], set(parse_cards(board + dead))
    hands = COMBO_CARDS.tolist()
    won, tied, played = np.zeros((3, 1326))
    for rest in combinations(sorted(set(range(52)) - gone), 5 - len(board)):
        live = ~blocked_by([*gone, *rest])
        heroes, villains = (
            {c: evaluate_cards(*hands[c], *board, *rest) for c in np.flatnonzero(side.weights * live)}
            for side in (hero, villain)
        )
        for ours, theirs in product(heroes, villains):
            if set(hands[ours]).isdisjoint(hands[theirs]):
                played[ours] += villain.weights[theirs]
                won[ours] += villain.weights[theirs] * (heroes[ours] < villains[theirs])
                tied[ours] += villain.weights[theirs] * (heroes[ours] == villains[theirs])
    return won, tied, played


def all_but(cards):
    return "".join(str(card) for card in DECK if card not in parse_cards(cards))


@pytest.mark.parametrize(
    ("hero", "villain", "board", "dead"),
    [
        ("22+,AT+:0.3,76s", "TT+:0.7,A2s+,KQ", "6s4d2h2c7h", ""),
        ("TT+,AK:0.5", "QQ+,AQs+,JTs", "AhKhQhJhTh", ""),
        ("AA:0.25,KQs,76s:0.5", "KK:0.5,AK,JhTh", "Kh7h2c9s", "As"),
        ("AKs,88", "QQ:0.5,AJs", "Jh8h4h", ""),
        ("AKs,88", "QQ,AhJh", "7s7d7c", "2h"),
        ("AsKs,AdKd:0.5", "QQ", "Jh8h4h", ""),
        ("AA,KK", "AhKh,AsKs", "2c7d9h", ""),
        ("AK,QQ:0.5", "AA,KQs", "", all_but("AhAsAdKhKsKdQhQsJhJsThTs2c")),
        ("AhKh", "QsQd", "", all_but("AhKhQsQd2c3c4c5d7d")),
    ],
)
def test_equity_agrees_with_brute_force(hero, villain, board, dead):
    ranges = Range(hero), Range(villain)
    found = matchup(*ranges, board, dead)
    seen, to_come = len(parse_cards(board + dead)), 5 - len(parse_cards(board))
    for player in (0, 1):
        won, tied, played = brute_force(ranges[player], ranges[1 - player], board, dead)
        weights = ranges[player].weights
        by_combo = (won + tied / 2) / np.where(played, played, np.nan)
        np.testing.assert_allclose(found.by_combo[player], by_combo, atol=1e-11, rtol=0)
        np.testing.assert_allclose(found.against[player] * (weights > 0) * comb(48 - seen, to_come), played)
        expected = np.array([won + tied / 2, won, tied]) @ weights / (played @ weights)
        assert (found.equities[player], found.wins[player], found.ties) == pytest.approx(expected, abs=1e-11)


@pytest.mark.parametrize(
    ("hero", "villain", "board", "dead", "equity"),
    [
        ("AhKh", "QsQd", "", "", 0.4621445725),
        ("AA", "KK", "", "", 0.8194605047),
        ("7h2c", "random", "", "", 0.3458364732),
        ("22+,A2s+,K9s+,QTs+,JTs,ATo+,KJo+", "random", "", "", 0.644386732),
        ("AhKh", "QsQd", "", "Qc2h3h", 0.4958215982),
        (OPENER, CALLER, "Ks9h4h", "", 0.5195619035),
    ],
)
def test_equity_agrees_with_another_calculator(hero, villain, board, dead, equity):
    found = matchup(Range(hero), Range(villain), board, dead)
    assert found.equities == pytest.approx((equity, 1 - equity), abs=1e-9)


@pytest.mark.parametrize("seed", range(3))
def test_the_preflop_table_agrees_with_playing_every_board(seed):
    weights = np.zeros((2, 1326), np.int64)
    for side, combo in enumerate(random.Random(seed).sample(range(1326), 8)):
        weights[side % 2, combo] = 1 + side
    played = sweep.showdowns(weights, runouts((), DECK, NO_TWINS), threads=2)
    assert np.array_equal(preflop.showdowns(weights)[:, weights > 0], played[:, weights > 0])


@pytest.mark.parametrize("dead", ["Ah", "2c2d", "AhKh7c7d7s3h"])
def test_taking_dead_boards_from_the_table_agrees_with_playing_the_live_ones(dead):
    hero, villain = Range("AKs").without(dead), Range("QQ").without(dead)
    weights = np.array([hero.weights, villain.weights], np.int64)
    deck = [card for card in DECK if card not in parse_cards(dead)]
    won, tied = sweep.showdowns(weights, runouts((), deck, NO_TWINS), threads=2)[:, 0, weights[0] > 0]
    expected = (won + tied / 2) / (6 * comb(len(deck) - 4, 5))
    found = matchup(hero, villain, dead=dead).by_combo[0, weights[0] > 0]
    assert found == pytest.approx(expected, abs=1e-12)


def test_any_number_of_threads_gives_the_same_bits():
    ranges = Range("JJ+:0.3,AK:0.7"), Range("TT,AQs:0.1")
    one, *others = (matchup(*ranges, dead="2c3d", threads=threads) for threads in (1, 2, 5))
    for other in others:
        assert other.by_combo.tobytes() == one.by_combo.tobytes()


def test_hands_of_equal_equity_agree_though_the_ranges_have_no_symmetry():
    equity = matchup(Range("random"), Range("22+:0.37,AT+:0.11,JhTh:0.9"), "Ks9h4h").by_combo[0]
    lopsided = matchup(Range("random,8c7c:0.5"), Range("22+:0.37,AT+:0.11,JhTh:0.9"), "Ks9h4h").by_combo[0]
    assert lopsided[combo_index("AcQc")] == pytest.approx(lopsided[combo_index("AdQd")], abs=1e-13)
    np.testing.assert_allclose(lopsided, equity, atol=1e-13, rtol=0)


def test_a_tiny_weight_is_not_lost_beside_a_blocked_large_one():
    weights = np.zeros(1326)
    weights[[combo_index("AhAs"), combo_index("QsQd")]] = 1, 1e-30
    found = matchup(Range("AhKh"), Range.from_weights(weights), "Kd7c2s3d")
    assert found.equities[0] == pytest.approx(42 / 44, abs=1e-12)
    assert np.isnan(found.by_combo[1, combo_index("AhAs")])


def test_progress_rises_to_one():
    shares = []
    matchup(Range("AhKh"), Range("QsQd"), dead="2c", progress=shares.append)
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] == 1


@pytest.mark.parametrize(
    ("hero", "villain", "options", "cause"),
    [
        ("AhKh", "AhQh", {}, "dealt together.*Ah"),
        ("AA", "AA", {"board": "Ac7d2s"}, "dealt together.*As or Ah or Ad"),
        ("KhKs", "AA", {"board": "Kh7h2c"}, "first range is empty.*Kh"),
        ("AA", "KhKs", {"dead": "Ks"}, "second range is empty.*Ks"),
        ("", "AA", {}, "empty"),
        ("AA", "KK", {"board": "2c3c"}, "3, 4 or 5"),
        ("AA", "KK", {"board": "2c3c4c", "dead": "3c"}, "3c is in both"),
        ("AA", "KK", {"dead": range(44)}, "44 dead cards"),
        ("AA", "KK", {"threads": 0}, "threads"),
    ],
)
def test_what_cannot_be_dealt_is_refused(hero, villain, options, cause):
    with pytest.raises(FoldlineError, match=cause):
        matchup(Range(hero), Range(villain), **options)
