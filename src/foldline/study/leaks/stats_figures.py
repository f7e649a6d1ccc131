"""What some hands of a player add up to."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import Any

import numpy as np

from foldline.history.play_arrays import Column, Plays
from foldline.history.plays import BITS
from foldline.odds.statistics import wilson
from foldline.study.leaks.stakes import TOURNAMENT, parts_of

CHIPS = "chips"  # in place of a currency, where the history names none
GRAPH_POINTS = 1000

_Z_95 = NormalDist().inv_cdf(0.975)
_PLACES = 6  # a sum of a million floats is good to about here


@dataclass(frozen=True)
class Statistic:
    count: int
    chances: int
    rate: float | None  # None with no chance
    interval: tuple[float, float]


@dataclass(frozen=True)
class Results:
    """The sums and the rates of winning are over the hands that have a result, and None without any."""

    hands: int
    no_result: int
    won_bb: float | None
    bb_per_100: float | None
    interval: tuple[float, float] | None  # of bb_per_100; None until two results differ
    all_ins: int  # hands that were paid by equity
    all_in_bb: float | None
    all_in_bb_per_100: float | None
    all_in_interval: tuple[float, float] | None
    money: Mapping[str, float]  # by currency; a tournament's chips are not money
    stats: Mapping[str, Statistic]


@dataclass(frozen=True)
class Point:
    """The totals after so many hands."""

    hands: int
    won_bb: float
    all_in_bb: float


def results_of(plays: Plays) -> dict[str, Any]:
    """The fields of `Results`. `plays` has the column `worth_bb`."""
    known = ~np.isnan(plays["won_bb"])
    won, adjusted = plays["won_bb"][known], _adjusted(plays)[known]
    return {
        "hands": len(plays),
        "no_result": len(plays) - len(won),
        **dict(zip(("won_bb", "bb_per_100", "interval"), _winning(won), strict=True)),
        "all_ins": int(np.count_nonzero(~np.isnan(plays["worth_bb"]))),
        **dict(zip(("all_in_bb", "all_in_bb_per_100", "all_in_interval"), _winning(adjusted), strict=True)),
        "money": _money(plays["stakes"][known], won, plays.stakes),
        "stats": {name: _statistic(plays, bit) for name, bit in BITS.items()},
    }


def graph_of(plays: Plays) -> tuple[Point, ...]:
    """In the order of play, from no hands to all. Hands with no date come first, as they were imported."""
    if np.isnan(plays["won_bb"]).all():
        return ()
    order = plays["hand"].argsort(kind="stable")
    order = order[plays["time"][order].argsort(kind="stable")]
    ends = np.linspace(0, len(plays), min(len(plays), GRAPH_POINTS) + 1).round().astype(int)
    won, adjusted = (
        np.append(0, np.nancumsum(results[order]))[ends].round(_PLACES).tolist()
        for results in (plays["won_bb"], _adjusted(plays))
    )
    return tuple(map(Point, ends.tolist(), won, adjusted))


def _adjusted(plays: Plays) -> Column:
    return np.where(np.isnan(plays["worth_bb"]), plays["won_bb"], plays["worth_bb"])


def _winning(results: Column) -> tuple[float | None, float | None, tuple[float, float] | None]:
    if not len(results):
        return None, None, None
    total = round(float(results.sum()), _PLACES)
    rate = 100 * total / len(results)
    if results.min() == results.max():
        return total, rate, None
    reach = 100 * _Z_95 * float(results.std(ddof=1)) / sqrt(len(results))
    return total, rate, (rate - reach, rate + reach)


def _money(codes: Column, won_bb: Column, stakes: tuple[str, ...]) -> dict[str, float]:
    money: dict[str, float] = {}
    sums = np.bincount(codes, won_bb)
    for code in np.flatnonzero(np.bincount(codes)):
        if stakes[code] != TOURNAMENT:
            _, bb, currency = parts_of(stakes[code])
            money[currency or CHIPS] = money.get(currency or CHIPS, 0) + float(sums[code]) * float(bb)
    return {currency: round(amount, _PLACES) for currency, amount in sorted(money.items())}


def _statistic(plays: Plays, bit: int) -> Statistic:
    count, chances = (int(np.count_nonzero(plays[name] & bit)) for name in ("counts", "chances"))
    return Statistic(count, chances, count / chances if chances else None, wilson(count, chances))
