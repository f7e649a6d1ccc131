"""The betting before the flop, followed through the preflop solver."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import partial
from threading import Event

import numpy as np

from foldline.core.amounts import format_exact
from foldline.core.cards import Cards
from foldline.core.errors import StoppedError
from foldline.core.work import Reporter, thread_count
from foldline.preflop.classes import COUNTS, Numbers
from foldline.preflop.prizes import big_blind_worth
from foldline.preflop.tree import Rules
from foldline.preflop.walk import Walk, Work
from foldline.ranges import Range
from foldline.ranges.combos import CELL_OF, COMBOS, Weights, index_of
from foldline.ranges.names import shipped
from foldline.study.cards.preflop import BOMB_RANGES, picked_notes, preflop_range
from foldline.study.game.solver import Solver
from foldline.study.game.street import Answer, PlayedStreet, SolverChoice, settled
from foldline.table import Action, Line, Move

MODEL = "What a flop is worth comes from a model, fitted to quick solves. All-ins are paid by equity."

_TINY = 1e-12


class PreflopStreet(PlayedStreet):
    def __init__(self, line: Line, ranges: Mapping[int, Range], solver: Solver) -> None:
        super().__init__(line, line.actions, ranges)
        walk = Walk(line.setup, Rules(), work_for(solver.threads, solver.progress, solver.stop), quick=True)
        for seat, hands in ranges.items():
            walk.reach[seat] = np.bincount(CELL_OF, hands.weights) / COUNTS
        self._walks = [walk.copy()]
        for at, action in enumerate(self.actions):
            had = walk.reach[action.seat].copy()
            walk.take(self.actions[at:])
            self._walks.append(walk.copy())
            # A named range, such as btn-open, is what its player's actions have left already.
            is_kept = action.kind is Move.FOLD or ranges[action.seat].name in shipped().keys() - {"random"}
            taking = walk.reach[action.seat] / np.maximum(had, _TINY)
            self._taking.append(np.ones(COMBOS) if is_kept else taking[CELL_OF])
        self.rare = [action for _, action in walk.rare if action.kind is not Move.FOLD]
        self.notes = [f"Before the flop, the ranges are from {walk.source}.", MODEL]

    def choice(self, played: int, hand: Cards) -> SolverChoice:
        return _choice(self._walks[played].copy(), self.actions[played:], hand)

    def strategy(self) -> Mapping[str, Weights]:
        walk = self._walks[-1].copy()
        return {
            name: shares[CELL_OF] for name, shares in zip(_names(walk, ()), walk.play().strategy, strict=True)
        }

    def answer(self, total: Decimal, hand: Cards | None) -> tuple[Answer, SolverChoice | None]:
        walk = self._walks[-1].copy()
        wager = walk.table.copy().act(Move.RAISE, total)
        choice = _choice(walk, (wager,), hand) if hand else None
        stays = {seat: 1 - folds[CELL_OF] for seat, folds in folds_to(walk, wager)}
        return Answer(stays, str(wager)), choice


class NamedStreet(PlayedStreet):
    """A table that the preflop solver cannot take has the named ranges."""

    def __init__(self, line: Line, ranges: Mapping[int, Range], reason: str) -> None:
        super().__init__(line, line.actions, ranges)
        self.reason, seats = reason, line.setup.seats
        self.notes = picked_notes({seats[seat]: preflop_range(line, seat) for seat in line.table().live})

    def held(self, played: int | None = None) -> dict[int, Range]:
        line = self.line if played is None else self.line.up_to(played)
        return {
            seat: hands if hands.combos < COMBOS else preflop_range(line, seat).range
            for seat, hands in self._first.items()
        }


class BombStreet(PlayedStreet):
    """Nobody acts before the flop of a bomb pot, so each range arrives whole."""

    def __init__(self, line: Line, ranges: Mapping[int, Range]) -> None:
        super().__init__(line, (), ranges)
        self.notes = [BOMB_RANGES] * all(hands.combos == COMBOS for hands in ranges.values())


def work_for(threads: int | None, progress: Reporter | None, stop: Event | None) -> Work:
    return Work(thread_count(threads), partial(_report, progress, stop))


def folds_to(walk: Walk, wager: Action) -> Iterator[tuple[int, Numbers]]:
    """Each seat that answers, and how often each class folds once those before it have. The walk moves on."""
    walk.take([wager])
    while (seat := walk.table.to_act) is not None:
        fold = walk.table.copy().act(Move.FOLD)
        yield seat, walk.play([fold]).strategy[0]
        walk.take([fold])


def _names(walk: Walk, played: tuple[Action, ...]) -> list[str]:
    return [f"r{format_exact(total)}" if total else kind for kind, total in walk.options(played).items()]


def _choice(walk: Walk, played: tuple[Action, ...], hand: Cards) -> SolverChoice:
    play, names, table = walk.play(played), _names(walk, played), walk.table
    bb, cell, held = float(table.setup.bb), CELL_OF[index_of(*hand)], walk.reach[table.hero] * COUNTS
    worth = 1.0 if play.prize_evs is None else float(big_blind_worth(table.setup)[1][table.hero]) / bb
    goals = play.evs[:, cell] * bb if play.prize_evs is None else play.prize_evs[:, cell]
    tolerance = play.tolerance * bb * worth

    def by_action(figures: Numbers) -> dict[str, float]:
        return dict(zip(names, figures.tolist(), strict=True))

    return SolverChoice(
        by_action(settled(play.strategy[:, cell], goals, tolerance)),
        by_action(play.evs[:, cell] * bb),
        None if play.prize_evs is None else by_action(goals),
        by_action(play.strategy @ held / held.sum()),
        tolerance,
        worth,
    )


def _report(progress: Reporter | None, stop: Event | None, done: float, step: str) -> None:
    if stop and stop.is_set():
        raise StoppedError("Stopped before the solve was done.")
    if progress:
        progress(done, step)
