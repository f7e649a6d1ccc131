"""Prize equities for many outcomes of one hand at once, as a solver needs them.

Malmuth-Harville is a race: each player rings at a random time, at a rate equal to their stack, and the
first wins. A prize equity is one integral over time, which costs the same for 9 stacks or 900.
"""

from collections.abc import Sequence
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

_Numbers = NDArray[np.float64]
_EARLIEST, _LATEST = 1e-9, 25  # times the rate of all chips, and of the smallest stack: the rest adds nothing
_STEP = 0.4  # in log time. The error falls as exp(-10 / step), but many places need finer steps.
_FLOATS_AT_ONCE = 500_000


def equities_after(
    stacks: _Numbers, others: Sequence[Decimal], prizes: Sequence[Decimal], began: Sequence[Decimal]
) -> _Numbers:
    """`stacks` and the answer are by outcome and seat. Who busts with more at the start is higher."""
    distinct, rows = np.unique(stacks, axis=0, return_inverse=True)
    rest, seats = np.array(others, float), stacks.shape[1]
    paid = np.array(prizes[: seats + len(rest)], float)
    every = np.concatenate([distinct.ravel(), rest])
    step, total = _STEP / max(1, len(paid) / 6) ** 0.5, distinct.sum(axis=1).max() + rest.sum()
    times = np.exp(np.arange(np.log(_EARLIEST / total), np.log(_LATEST / every[every > 0].min()), step))
    ahead = np.eye(len(paid), 1)[:, None] * np.ones(len(times))  # the chance that so many rang before a time
    for stack in rest:
        ahead = _with_one_more(ahead, -np.expm1(-stack * times))
    parts = np.array_split(distinct, -(-len(distinct) * ahead.size // _FLOATS_AT_ONCE))
    alive = np.concatenate([_race(part, times, ahead, paid) * step for part in parts if len(part)])
    return np.asarray(
        (alive + _of_busted(distinct == 0, np.array(began, float), paid, len(rest)))[rows.ravel()]
    )


def _with_one_more(ahead: _Numbers, rang: _Numbers) -> _Numbers:
    counts = ahead * (1 - rang)
    counts[1:] += ahead[:-1] * rang
    return counts


def _race(stacks: _Numbers, times: _Numbers, ahead: _Numbers, paid: _Numbers) -> _Numbers:
    exposure = stacks.T[:, :, None] * times
    rang, before = -np.expm1(-exposure), [ahead]
    for seat in rang[:-1]:
        before.append(_with_one_more(before[-1], seat))
    # Going back, this is the prize for ringing after so many of the earlier seats, over the later ones.
    prize, equities = paid[:, None, None] * np.ones(rang.shape[1:]), np.zeros(stacks.shape)
    for seat in reversed(range(len(rang))):
        equities[:, seat] = ((before[seat] * prize).sum(axis=0) * exposure[seat] * (1 - rang[seat])).sum(
            axis=1
        )
        prize = _with_one_more(prize[::-1], rang[seat])[::-1]
    return equities


def _of_busted(busted: NDArray[np.bool_], began: _Numbers, paid: _Numbers, others: int) -> _Numbers:
    """Those who began level share their places."""
    first = others + (~busted).sum(axis=1, keepdims=True) + busted.astype(int) @ (began[:, None] > began)
    level = np.maximum(1, busted.astype(int) @ (began[:, None] == began))
    up_to = np.concatenate([[0], paid.cumsum()])
    return np.asarray(
        busted * (up_to.take(first + level, mode="clip") - up_to.take(first, mode="clip")) / level
    )
