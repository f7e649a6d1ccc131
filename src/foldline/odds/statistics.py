"""How far a count of folds can be trusted."""

import math
from collections.abc import Sequence

_Z_95 = 1.959963984540054  # the normal distribution's 97.5th percentile
_NEGLIGIBLE = 1e-17  # of a sum: a float cannot hold a smaller term


def wilson(hits: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a rate. With no trials, the rate could be anything."""
    centre, whole = hits + _Z_95**2 / 2, trials + _Z_95**2
    reach = _Z_95 * math.sqrt(hits * (trials - hits) / max(trials, 1) + _Z_95**2 / 4)
    return (
        (centre - reach) / whole if hits else 0.0,
        (centre + reach) / whole if hits < trials else 1.0,
    )


def p_value(hits: int, trials: int, rate: float) -> float:
    """The chance of a count this far from `rate`, either way: twice the exact binomial tail.

    When each trial has its own rate, give their mean. The count then varies less than a binomial one,
    so the test errs towards finding nothing.
    """
    if hits < trials * rate:
        hits, rate = trials - hits, 1 - rate
    return min(1.0, 2 * _at_least(hits, trials, rate))


def holm(p_values: Sequence[float]) -> list[float]:
    """Each p-value, corrected for the number tested by Holm's method."""
    corrected, floor = [1.0] * len(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = max(floor, (len(p_values) - rank) * p_values[place])
        corrected[place] = min(1.0, floor)
    return corrected


def _at_least(hits: int, trials: int, rate: float) -> float:
    """The upper tail, from the mean or beyond. Its terms fall, so few of them count."""
    if not hits or rate >= 1:
        return 1.0
    if rate <= 0:
        return 0.0
    ways = math.lgamma(trials + 1) - math.lgamma(hits + 1) - math.lgamma(trials - hits + 1)
    term = math.exp(ways + hits * math.log(rate) + (trials - hits) * math.log1p(-rate))
    total = 0.0
    while term > total * _NEGLIGIBLE:
        total += term
        term *= (trials - hits) / (hits + 1) * rate / (1 - rate)
        hits += 1
    return total
