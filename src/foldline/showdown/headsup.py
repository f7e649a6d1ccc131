"""Exact equity between two ranges, for the ranges as wholes and for each combo."""

from dataclasses import dataclass
from math import comb

import numpy as np
from numpy.typing import NDArray

from foldline.core.cards import (
    DECK,
    Cards,
    CardsLike,
    format_cards,
    parse_board,
    parse_cards,
    require_distinct,
)
from foldline.core.errors import CardError, RangeError
from foldline.core.work import Progress, thread_count
from foldline.ranges import Range
from foldline.ranges.combos import COMBO_CARDS, blocked_by
from foldline.showdown import preflop
from foldline.showdown.runouts import runouts
from foldline.showdown.suits import averaged, twin_suits

MAX_DEAD_CARDS = 52 - 5 - 2 * 2

_UNITS = 2.0**52  # what a range's largest weight counts as: 1,326 of them still fit in 63 bits
_FEW_DEAD_CARDS = 6  # up to here, fewer boards have a dead card than have none


@dataclass(frozen=True, eq=False)
class Matchup:
    """Two ranges at showdown. In each pair and each array the hero is first and the villain second."""

    equities: tuple[float, float]
    wins: tuple[float, float]  # the chance of taking the whole pot
    ties: float  # the chance of a split pot
    by_combo: NDArray[np.float64]  # each combo's equity; NaN if it is not held, or has no opponent
    against: NDArray[np.float64]  # the opposing weight that can be dealt with each combo, held or not


def matchup(
    hero: Range,
    villain: Range,
    board: CardsLike = (),
    dead: CardsLike = (),
    threads: int | None = None,
    progress: Progress | None = None,
) -> Matchup:
    """Wins plus shared ties, over all run-outs and all pairs of hands that can be dealt together."""
    board, dead, threads = parse_board(board), parse_cards(dead), thread_count(threads)
    weights = _live_weights(hero, villain, board, dead)
    largest = weights.max(axis=1, keepdims=True)
    units = np.ceil(weights / largest * _UNITS).astype(np.int64)
    against = np.where(blocked_by(board + dead), 0, _opposing(units))
    likelihood = units * against.astype(np.float64)
    if not likelihood.any():
        raise _conflict(units)
    outcomes = _showdowns(units, board, dead, threads, progress)
    if progress:
        progress(1.0)

    boards = comb(52 - 2 * 2 - len(board) - len(dead), 5 - len(board))
    deals = np.where(likelihood > 0, against * float(boards), np.nan)
    won, tied = np.clip(outcomes / deals, 0, 1)
    by_combo = np.minimum(won + tied / 2, 1)
    equities, wins, ties = (_means(shares, likelihood) for shares in (by_combo, won, tied))
    opposing_weight = against / _UNITS * largest[::-1]
    by_combo.flags.writeable = opposing_weight.flags.writeable = False
    return Matchup(equities, wins, ties[0], by_combo, opposing_weight)


def warm_up(board: CardsLike = (), dead: CardsLike = ()) -> None:
    """Load the tables and compiled code that `matchup` needs for such cards, so that it can be timed."""
    board, dead = parse_board(board), parse_cards(dead)
    if not board:
        preflop.load_table()
    if board or dead:
        matchup(Range("AA"), Range("KK"), "2c3c4c5c6c", threads=1)


def _live_weights(hero: Range, villain: Range, board: Cards, dead: Cards) -> NDArray[np.float64]:
    require_distinct(board=board, dead_cards=dead)
    if len(dead) > MAX_DEAD_CARDS:
        raise CardError(
            f"{len(dead)} dead cards leave too few for two hands and a board.",
            argument="dead",
            fix=f"Give at most {MAX_DEAD_CARDS}.",
        )
    hero.require_hands("The first range", board + dead)
    villain.require_hands("The second range", board + dead)
    return np.where(blocked_by(board + dead), 0.0, [hero.weights, villain.weights])


def _opposing(units: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each player and combo, the other's weight that shares no card with it."""
    against = np.zeros_like(units)
    for player, other in enumerate(units[::-1]):
        by_card = np.zeros(52, np.int64)
        np.add.at(by_card, COMBO_CARDS.ravel(), other.repeat(2))
        against[player] = other.sum() - by_card[COMBO_CARDS].sum(axis=1) + other
    return against


def _conflict(units: NDArray[np.int64]) -> RangeError:
    heroes, villains = (set(COMBO_CARDS[held > 0].ravel().tolist()) for held in units)
    shared = format_cards(sorted(heroes & villains, reverse=True), " or ")
    return RangeError(
        f"The two ranges can never be dealt together: both players would hold {shared}.",
        fix="Change one of the hands, or widen a range.",
    )


def _showdowns(
    units: NDArray[np.int64], board: Cards, dead: Cards, threads: int, progress: Progress | None
) -> NDArray[np.float64]:
    if not board and not dead:
        return preflop.showdowns(units)
    from foldline.showdown.sweep import showdowns  # the table needs no Numba, which is slow to import

    twins = twin_suits(units, board, dead)
    deck = [card for card in DECK if card not in board + dead]
    if not board and len(dead) <= _FEW_DEAD_CARDS:
        impossible = showdowns(units, runouts(board, deck, twins, using=dead), threads, progress)
        return preflop.showdowns(units) - averaged(impossible, twins)
    return averaged(showdowns(units, runouts(board, deck, twins), threads, progress), twins)


def _means(shares: NDArray[np.float64], likelihood: NDArray[np.float64]) -> tuple[float, float]:
    hero, villain = np.nansum(shares * likelihood, axis=1) / likelihood.sum(axis=1)
    return float(hero), float(villain)
