"""The `equity` command: each range's share of the pot at showdown."""

import time
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from foldline.core.cards import Cards, CardsLike, parse_cards
from foldline.core.errors import RangeError, concerning
from foldline.core.results import Result
from foldline.core.work import Progress
from foldline.ranges import RangeLike
from foldline.ranges.combos import COMBO_NAMES, Weights
from foldline.showdown.headsup import matchup, warm_up
from foldline.study.inputs import read_board, read_range


@dataclass(frozen=True)
class EquityReport(Result):
    equities: tuple[float, ...]
    exact: bool
    error: float | None  # half the width of the 95% interval, when sampled
    ranges: tuple[str, ...]
    combos: tuple[float, ...]
    hands: tuple[Mapping[str, float], ...]  # for two ranges, each combo's equity
    board: Cards
    dead: Cards
    seconds: float
    warnings: tuple[str, ...]


def equity(
    *ranges: RangeLike,
    board: CardsLike = "",
    dead: CardsLike = "",
    threads: int | None = None,
    progress: Progress | None = None,
) -> EquityReport:
    """Wins plus shared ties, over every run-out and all the hands that can be dealt together."""
    if len(ranges) != 2:
        raise RangeError(f"Equity takes two ranges, not {len(ranges)}.", fix="Put each range in quotes.")
    cards = read_board(board)
    with concerning("dead cards"):
        gone = parse_cards(dead)
    warm_up(cards, gone)
    start = time.perf_counter()
    warnings: list[str] = []
    held = [read_range(typed, f"range {number}", cards, warnings) for number, typed in enumerate(ranges, 1)]
    result = matchup(held[0], held[1], cards, gone, threads, progress)
    seconds = time.perf_counter() - start
    return EquityReport(
        equities=tuple(result.equities),
        exact=True,
        error=None,
        ranges=tuple(hands.text_on(cards) for hands in held),
        combos=tuple(hands.without(gone).combos for hands in held),
        hands=tuple(_by_name(equities) for equities in result.by_combo),
        board=cards,
        dead=gone,
        seconds=seconds,
        warnings=tuple(warnings),
    )


def _by_name(equities: Weights) -> dict[str, float]:
    known = np.flatnonzero(~np.isnan(equities))[::-1]
    return {COMBO_NAMES[combo]: float(equities[combo]) for combo in known}
