import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foldline.odds.statistics import holm, p_value, wilson

counts = st.integers(1, 60).flatmap(lambda trials: st.tuples(st.integers(0, trials), st.just(trials)))


@pytest.mark.parametrize(
    ("hits", "trials", "interval"),
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_wilson_matches_the_examples_of_newcombe_1998(hits, trials, interval):
    assert wilson(hits, trials) == pytest.approx(interval, abs=5e-5)


@given(counts)
def test_each_end_of_the_interval_is_1_96_standard_errors_from_the_rate_seen(count):
    hits, trials = count
    for end in wilson(hits, trials):
        assert (hits / trials - end) ** 2 == pytest.approx(3.841459 * end * (1 - end) / trials, abs=1e-6)


def test_no_trials_say_nothing():
    assert wilson(0, 0) == (0, 1)
    assert p_value(0, 0, 0.3) == 1


@given(counts, st.integers(0, 20))
def test_p_value_is_twice_the_smaller_tail_in_exact_fractions(count, twentieths):
    (hits, trials), rate = count, Fraction(twentieths, 20)
    terms = [math.comb(trials, k) * rate**k * (1 - rate) ** (trials - k) for k in range(trials + 1)]
    expected = min(1, 2 * sum(terms[: hits + 1]), 2 * sum(terms[hits:]))
    assert p_value(hits, trials, float(rate)) == pytest.approx(float(expected), rel=1e-9, abs=0)


def test_millions_of_trials_approach_the_normal_curve():
    three_standard_errors = math.erfc(3 / math.sqrt(2))
    assert p_value(2_003_000, 4_000_000, 0.5) == pytest.approx(three_standard_errors, rel=0.01)


def test_holm_scales_by_rank_and_keeps_the_order():
    assert holm([0.04, 0.01, 0.03, 0.005]) == pytest.approx([0.06, 0.03, 0.06, 0.02])
    assert holm([0.9, 0.6]) == [1, 1]
    assert holm([]) == []
