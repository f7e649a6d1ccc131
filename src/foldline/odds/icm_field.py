"""Prize equities in a field that is too large for the sum over subsets.

Malmuth-Harville is a race: each player finishes after an exponential time whose rate is their stack, and
the earliest takes first place. A stack's equity is then one integral over its own time, of the prize for
the number of others who have finished by then. Unlike a sample, that has no noise to swamp the small
differences that price a call.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, log, sqrt

import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float64]
_BLOCK = 2_000_000  # numbers held at once


def integrated(stacks: Sequence[float], prizes: Sequence[float], count: int) -> list[float]:
    """The equities of the first `count` stacks."""
    # Whole logarithms, so that moving chips among the first stacks seldom changes the grid.
    grid = (ceil(log(sum(stacks))), ceil(log(50 / min(stacks))), len(prizes))
    times, weights = _grid(*grid)
    behind = _prizes_after(tuple(stacks[count:]), tuple(prizes), grid)
    rates, equities = np.array(stacks[:count]), np.zeros(count)
    width = max(1, _BLOCK // max(1, count * len(prizes)))
    for start in range(0, len(times), width):
        block = slice(start, start + width)
        running = np.exp(-np.outer(rates, times[block]))
        later = [behind[:, block]]
        for waits in running[:0:-1]:
            later.append(_with_player(later[-1], waits))
        earlier = np.zeros_like(later[0])  # the chance that so many of the seats before have finished
        earlier[0] = 1
        for seat, waits in enumerate(running):
            prize = np.einsum("kt,kt->t", earlier, later.pop())
            equities[seat] += rates[seat] * (prize * waits) @ weights[block]
            moved = earlier[:-1] * (1 - waits)
            earlier *= waits
            earlier[1:] += moved
    return [float(equity) for equity in equities]


def _grid(log_chips: int, log_end: int, places: int) -> tuple[_Floats, _Floats]:
    """The trapezoid rule in about the logarithm of time. Place k is decided within 1/sqrt(k) of that."""
    step = min(0.15, 0.6 / sqrt(places))
    points = np.arange(-3.6, log_chips + log_end + step, step)
    times = np.exp(points - np.exp(-points) - log_chips)
    return times, step * times * (1 + np.exp(-points))


@lru_cache(maxsize=8)
def _prizes_after(
    stacks: tuple[float, ...], prizes: tuple[float, ...], grid: tuple[int, int, int]
) -> _Floats:
    """By the number of others who have finished and by time: the mean prize, once `stacks` are counted."""
    times = _grid(*grid)[0]
    worth = np.outer(prizes, np.ones_like(times))
    for stack in stacks:
        worth = _with_player(worth, np.exp(-stack * times))
    return worth


def _with_player(worth: _Floats, waits: _Floats) -> _Floats:
    mixed = worth * waits
    mixed[:-1] += worth[1:] * (1 - waits)
    return mixed
