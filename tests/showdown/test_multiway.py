from itertools import combinations, product
from math import prod

import numpy as np
import pytest
from phevaluator import evaluate_cards

from foldline import equity
from foldline.core.cards import DECK, parse_cards
from foldline.core.errors import FoldlineError
from foldline.ranges import Range
from foldline.ranges.combos import COMBO_CARDS, blocked_by
from foldline.showdown import dealing, everydeal, multiway, threeway
from foldline.showdown.sampling import sample
from foldline.showdown.seating import Seating

SMALL_DECK = "".join(str(card) for card in DECK[:36])  # as dead cards, these leave jacks to aces
THREE = [
    (["AA:0.3,AKs,76s", "AKs,KK:0.5,QhJh", "AKs:0.2,99,AhQh"], "Kh9h4d2c", "3s"),
    (["AK,QQ", "AK:0.4,55", "AKs,AQs,55:0.1"], "AsQd5c5h2d", ""),
    (["AsKs,JhTh", "AsQs:0.5,9c9d", "AdKd,AsKs"], "Ks9h4h", ""),
    (["AKs,QsQh", "KQs,AsAh:0.5", "QJs"], "", SMALL_DECK),
]
FOUR = (["AA:0.2,AKs", "AKs,KK:0.5", "AKs:0.3,AQs,99", "AhQh,KQs:0.6,JTs"], "Kh9h4d2c", "3s")


def brute_force(ranges, board, dead):
    board, gone = [*map(int, parse_cards(board))], parse_cards(board + dead)
    weights = [Range(text).weights * ~blocked_by(gone) for text in ranges]
    pots = np.zeros(len(ranges))
    for deal in product(*map(np.flatnonzero, weights)):
        hands = COMBO_CARDS[list(deal)].tolist()
        held = {card for hand in hands for card in hand}
        if len(held) == 2 * len(ranges):
            weight = prod(row[combo] for row, combo in zip(weights, deal, strict=True))
            for rest in combinations(set(range(52)) - held - set(gone), 5 - len(board)):
                places = np.array([evaluate_cards(*hand, *board, *rest) for hand in hands])
                best = places == places.min()
                pots += weight * best / best.sum()
    return pots / pots.sum()


def seated(ranges, board="", dead=""):
    return Seating.of([Range(text) for text in ranges], parse_cards(board), parse_cards(dead))


@pytest.mark.parametrize(("ranges", "board", "dead"), THREE)
def test_both_exact_methods_match_brute_force(monkeypatch, ranges, board, dead):
    expected = brute_force(ranges, board, dead)
    for method in (threeway.sweeper, everydeal.walker):
        for each in (1e-7, 1e-4):  # the dearer boards are merged first
            monkeypatch.setattr(multiway, "_cheapest", lambda _, choice=(each, method): choice)
            assert equity(*ranges, board=board, dead=dead).equities == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("ranges", "board", "dead"),
    [
        FOUR,
        (["AsAh,KsKh", "AsKd,AhKc", "AcAd,QQ"], "2c7d9h9s", ""),
        ([f"{r}s{r}h" for r in "AKQJT9876"], "2s3s4h", ""),
    ],
)
def test_small_counts_are_exact(ranges, board, dead):
    report = equity(*ranges, board=board, dead=dead)
    assert (report.exact, report.error) == (True, None)
    assert report.equities == pytest.approx(brute_force(ranges, board, dead), abs=1e-12)


def test_three_full_ranges_on_a_flop_are_exact():
    report = equity("random", "random", "random", board="Ks9s4s")
    assert report.exact
    assert report.equities == pytest.approx([1 / 3] * 3, abs=1e-11)


def test_the_sweep_is_not_trusted_when_nearly_all_weight_conflicts():
    assert threeway.is_precise(seated(["AA,KK", "AA,QQ", "AA,JJ"]))
    assert not threeway.is_precise(seated(["AA,KK:0.00000001", "AA,QQ:0.00000001", "AA,JJ:0.00000001"]))


@pytest.mark.parametrize("least_surviving", [0, 2], ids=["at once", "in turn"])
def test_the_error_covers_the_truth_19_times_in_20(monkeypatch, least_surviving):
    monkeypatch.setattr(dealing, "_LEAST_SURVIVING", least_surviving)
    truth, seating = brute_force(*FOUR), seated(*FOUR)
    runs = [sample(seating, 0.02, seed, 1) for seed in range(300)]
    misses, errors = np.array([run.equities for run in runs]) - truth, np.array([[run.error] for run in runs])
    assert 0.91 <= (abs(misses) <= errors).mean(axis=0).min() <= 0.98
    assert abs(misses.mean(axis=0)).max() < 2 * errors.mean() / np.sqrt(len(runs))


def test_nine_sampled_hands_agree_with_their_exact_equities():
    hands = ["AsKs", "AhKh", "QdQc", "7h6h", "2c2d", "JsTs", "9c8c", "Ad5d", "4s4h"]
    found = sample(seated(hands), 0.002, 1, 1)
    assert found.equities == pytest.approx(equity(*hands).equities, abs=2 * found.error)


def test_heavily_overlapping_ranges_share_equally():
    found = sample(seated(["QQ+,AK"] * 6), 0.005, 1, 1)
    assert found.equities == pytest.approx([1 / 6] * 6, abs=2 * found.error)


def test_a_seed_gives_one_answer_on_any_number_of_threads(foldline):
    command = ("equity", *["random"] * 5, "--accuracy", "0.2%", "--json")
    one, three, other = (
        foldline(*command, "--seed", seed, "--threads", threads).json for seed, threads in ("71", "73", "81")
    )
    assert one["equities"] == three["equities"] != other["equities"]
    assert not one["exact"]
    assert 0 < one["error"] <= 0.002


@pytest.mark.parametrize(
    ("ranges", "options", "cause"),
    [
        (["AA", "KK", "AA", "AA"], {}, "Ranges 1, 3 and 4 can never"),
        (["AsKs,AsQs", "AsJs,AsTs", "22"], {}, "never be dealt together"),
        (["AsKs,AhKh", "AsKh,AhKs", "22,33"], {"board": "4c5c9d"}, "never be dealt together"),
        (["AA"] * 10, {}, "2 to 9 ranges"),
        (["random"] * 9, {"dead": SMALL_DECK}, "at most 29"),
        (["AA", "KK", "QQ"], {"accuracy": "0%"}, "accuracy must be"),
        (["AA", "KK", "QQ"], {"seed": -1}, "seed must be"),
    ],
)
def test_refusals(ranges, options, cause):
    with pytest.raises(FoldlineError, match=cause):
        equity(*ranges, **options)
