"""The `equity` command: each range's share of the pot at showdown."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from foldline.core.amounts import RateLike, format_rate, parse_rate
from foldline.core.cards import Cards, CardsLike, parse_cards, require_distinct
from foldline.core.errors import AmountError, FoldlineError, RangeError, concerning
from foldline.core.results import Result
from foldline.core.work import Progress
from foldline.ranges import Range, RangeLike
from foldline.ranges.combos import COMBO_NAMES, Weights
from foldline.showdown.headsup import matchup, warm_up
from foldline.study.inputs import read_board, read_range

MAX_RANGES = 9
MAX_SEED = 2**64 - 1
DEFAULT_ACCURACY, FINEST_ACCURACY, COARSEST_ACCURACY = 0.0005, 0.00005, 0.02


@dataclass(frozen=True)
class EquityReport(Result):
    equities: tuple[float, ...]
    exact: bool
    error: float | None  # half the width of the 95% interval, when sampled
    showdowns: int | None  # how many were sampled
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
    accuracy: RateLike = DEFAULT_ACCURACY,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> EquityReport:
    """Wins plus shared ties, over every run-out and all the hands that can be dealt together.

    With three or more ranges that would take long, it is sampled until `error` is at most `accuracy`.
    """
    if not 2 <= len(ranges) <= MAX_RANGES:
        raise RangeError(
            f"Equity takes 2 to {MAX_RANGES} ranges, not {len(ranges)}.",
            fix="Put each range in quotes.",
            argument="ranges",
        )
    cards, wanted = read_board(board), _read_accuracy(accuracy)
    if seed is not None and not 0 <= seed <= MAX_SEED:
        raise AmountError(f"seed must be from 0 to {MAX_SEED}.", argument="seed")
    with concerning("dead cards", argument="dead"):
        gone = parse_cards(dead)
    with concerning(argument="dead"):
        require_distinct(board=cards, dead_cards=gone)
    warnings: list[str] = []
    error = showdowns = None
    by_combo: tuple[Weights, ...] = ()
    with _stopwatch(len(ranges), cards, gone) as elapsed:
        held = [_read_range(typed, place, cards, gone, warnings) for place, typed in enumerate(ranges)]
        if len(held) == 2:
            pair = matchup(held[0], held[1], cards, gone, threads, progress)
            equities: tuple[float, ...] = pair.equities
            by_combo = tuple(pair.by_combo)
        else:
            from foldline.showdown.multiway import multiway

            found = multiway(held, cards, gone, wanted, seed, threads, progress)
            equities, error, showdowns = found.equities, found.error, found.showdowns
        seconds = elapsed()
    if error is not None and error > wanted:
        warnings.append(f"Sampling reached its limit before the error fell to {format_rate(wanted, 3)}.")
    return EquityReport(
        equities=equities,
        exact=error is None,
        error=error,
        showdowns=showdowns,
        ranges=tuple(hands.text_on(cards) for hands in held),
        combos=tuple(hands.without(gone).combos for hands in held),
        hands=tuple(map(_by_name, by_combo)),
        board=cards,
        dead=gone,
        seconds=seconds,
        warnings=tuple(warnings),
    )


def _read_range(typed: RangeLike, place: int, board: Cards, dead: Cards, warnings: list[str]) -> Range:
    try:
        hands = read_range(typed, f"range {place + 1}", board, warnings)
        hands.require_hands(f"range {place + 1}", board + dead)
    except FoldlineError as error:
        error.argument, error.key = "ranges", ("ranges", place)
        raise
    return hands


def _read_accuracy(typed: RateLike) -> float:
    accuracy = parse_rate(typed, "accuracy")
    if not FINEST_ACCURACY <= accuracy <= COARSEST_ACCURACY:
        limits = f"{format_rate(FINEST_ACCURACY, 3)} to {format_rate(COARSEST_ACCURACY)}"
        raise AmountError(
            f"accuracy must be from {limits}, not {format_rate(accuracy, 6)}.",
            fix="Type it with a percent sign, such as 0.1%.",
            argument="accuracy",
        )
    return accuracy


@contextmanager
def _stopwatch(players: int, board: Cards, dead: Cards) -> Iterator[Callable[[], float]]:
    """Gives the seconds so far, without those spent on loading compiled code and fixed tables."""
    if players == 2:
        warm_up(board, dead)
        start = time.perf_counter()
        yield lambda: time.perf_counter() - start
        return
    from foldline.showdown.multiway import loading_time  # two ranges preflop need no Numba

    with loading_time() as loading:
        start = time.perf_counter()
        yield lambda: max(time.perf_counter() - start - loading(), 0.0)


def _by_name(equities: Weights) -> dict[str, float]:
    known = np.flatnonzero(~np.isnan(equities))[::-1]
    return {COMBO_NAMES[combo]: float(equities[combo]) for combo in known}
