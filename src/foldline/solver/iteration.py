"""Discounted counterfactual regret minimisation, run until a best response can gain little."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache
from threading import Event

import numpy as np

from foldline.compiled.vector import Floats
from foldline.core.amounts import ONE
from foldline.core.cards import Street, parse_board
from foldline.core.errors import AmountError
from foldline.core.work import thread_count
from foldline.ranges import Range
from foldline.solver.engine import NO_LEARNING, NO_LOCKS, NO_MASKS, Engine, Workers
from foldline.solver.kernels.state import BEST_RESPONSE, PLAY, TRAIN, Learning, Pass
from foldline.solver.layout import Layout, matchups
from foldline.solver.locks import Locks
from foldline.solver.payoff import Payoff
from foldline.solver.sizing import lay_out, require_room
from foldline.solver.spot import Sizes, SolverSpot
from foldline.solver.walk import KeptStreets, Walker

DEFAULT_TARGET = 0.003
DEFAULT_ITERATIONS = 10_000
QUICK_ITERATIONS = 60

# Found by trial. Iteration t keeps t^p / (t^p + 1) of a regret: p for positive ones, p for negative ones, and
# then `Learning.foresight`. Lower powers learn sooner, until the strategies start to swing.
_USUAL_POWERS = (1.35, 0.0, 0.5)
_STEADY_POWERS = (1.5, 0.2, 0.75)  # for the flop and turn of a flop solve, where the usual ones swing
# How fast early iterations fade from the average: from nothing, after a quick start, and in a quick solve.
_AVERAGE_POWER, _WARM_AVERAGE_POWER, _QUICK_AVERAGE_POWER = 5, 4, 3
# Iterations in buckets before an exact solve. More leave the rivers set in their ways.
_QUICK_START = {Street.FLOP: 30, Street.TURN: 40}
_FIRST_CHECK = 20
_USUAL_SLOPE = 1.8  # exploitability falls about as this power of the iterations
_RANKING_TARGET = 0.0007  # of the free solve that tells which hands a total lock moves
_TOTALS_TOLERANCE = 0.002
_REFIT_EVERY = 5
# A player who acted earlier may answer each refit by bringing other hands, without end.
_LAST_REFIT = 1000


class Stop(StrEnum):
    TARGET = "target"
    ITERATIONS = "iterations"
    TIME = "time"
    INTERRUPTED = "interrupted"


@dataclass(frozen=True)
class Status:
    """A solve under way."""

    iterations: int
    seconds: float
    done: float  # an estimate, from 0 to 1
    history: tuple[tuple[int, float], ...]  # the exploitability at each iteration where it was measured


@dataclass(frozen=True, kw_only=True)
class Settings:
    target: float = DEFAULT_TARGET  # exploitability, as a share of the pot
    iterations: int | None = None  # the most; a quick solve takes just so many
    seconds: float | None = None
    threads: int | None = None
    compress: bool = False
    memory_mb: float | None = None
    progress: Callable[[Status], None] | None = None
    stop: Event = field(default_factory=Event)  # set it from any thread to keep the result so far

    def __post_init__(self) -> None:
        if self.iterations is not None and self.iterations < 1:
            raise AmountError(f"iterations must be 1 or more, not {self.iterations}.")
        if self.seconds is not None and not self.seconds > 0:
            raise AmountError(f"The time limit must be more than zero, not {self.seconds}.")


@dataclass(frozen=True)
class Outcome:
    oop_ev: float
    ip_ev: float
    exploitability: float | None  # a quick solve measures none
    iterations: int
    seconds: float
    memory_mb: float
    stopped: Stop
    history: tuple[tuple[int, float], ...]
    totals_missed: float  # the most by which a lock's total frequency is off
    prize_evs: tuple[float, float] | None = None  # each player's prize equity after the hand


@cache
def warm_up(compress: bool = False) -> None:
    """Compile or load the kernels, so that a solve's time is its own."""
    toy = SolverSpot(
        board=parse_board("2c3c4c5c"),
        pot=ONE,
        stack=ONE,
        ranges=(Range("AA"), Range("KK")),
        sizes=(Sizes(), Sizes()),
    )
    iterate(lay_out(toy), Settings(target=1, threads=1, compress=compress, memory_mb=float("inf")))


def iterate(layout: Layout, settings: Settings, started: float | None = None) -> tuple[Engine, Outcome]:
    """Solve exactly. `started` is the `time.perf_counter()` from which set-up counts."""
    started = time.perf_counter() if started is None else started
    threads = thread_count(settings.threads)
    require_room(layout, compress=settings.compress, threads=threads, limit_mb=settings.memory_mb)
    engine = Engine(layout, compress=settings.compress)
    with engine.workers(threads) as workers:
        run = _Run(engine, workers, settings, started)
        run.start_quickly(threads)
        outcome = run.outcome(run.solve(), threads)
    engine.drop_regrets()
    return engine, outcome


def iterate_quickly(
    layout: Layout, settings: Settings, started: float | None = None
) -> tuple[KeptStreets, Outcome]:
    """Solve a quick layout for a fixed number of iterations. Only its first street is kept."""
    started = time.perf_counter() if started is None else started
    threads = thread_count(settings.threads)
    require_room(layout, compress=False, threads=threads, limit_mb=settings.memory_mb)
    engine = Engine(layout, compress=False)
    with engine.workers(threads) as workers:
        run = _QuickRun(engine, workers, settings, started)
        stopped = run.solve()
        return run.kept(), run.outcome(stopped, threads)


class _Run:
    _average_power, _usual_iterations = _AVERAGE_POWER, DEFAULT_ITERATIONS

    def __init__(self, engine: Engine, workers: Workers, settings: Settings, started: float) -> None:
        self._engine, self._workers, self._settings, self._started = engine, workers, settings, started
        self._spot, self._most = engine.layout.tree.spot, settings.iterations or self._usual_iterations
        self._pairs = float(engine.weights[0] @ matchups(engine.weights[1]))
        self._locks = Locks(engine, Walker(engine, workers.dealt_values))
        self._fitting = self._interrupted = False
        self._goal = engine.layout.payoffs[0]
        self._evs: dict[Payoff, tuple[float, float]] = {}
        self._head_start = self.iterations = 0
        self.history: list[tuple[int, float]] = []
        self.totals_missed = 0.0

    def start_quickly(self, threads: int) -> None:
        """The first iterations find only the rough shape of play, which buckets find for far less."""
        layout, spot = self._engine.layout, self._spot
        held_later = any(lock.total or lock.is_later for lock in spot.locks)
        if held_later or self._most < _QUICK_START.get(spot.street, math.inf):
            self._engine.forget()
            return
        quick = Engine(Layout(layout.tree, layout.boards[0].symmetries, quick=True), compress=False)
        settings = replace(self._settings, iterations=_QUICK_START[spot.street], progress=None)
        with quick.workers(threads) as workers:
            run = _QuickRun(quick, workers, settings, self._started)
            self._interrupted = run.solve() is Stop.INTERRUPTED
        self._engine.start_from(quick, threads)
        self._head_start, self._average_power = run.iterations, _WARM_AVERAGE_POWER

    def outcome(self, stopped: Stop, threads: int) -> Outcome:
        oop_ev, ip_ev = self.evs(self._engine.layout.payoffs[-1])
        oop, ip = np.add(self.evs(self._goal), self._goal.origin).tolist()
        return Outcome(
            oop_ev=oop_ev,
            ip_ev=ip_ev,
            exploitability=self.history[-1][1] if self.history else None,
            iterations=self.iterations,
            seconds=time.perf_counter() - self._started,
            memory_mb=self._engine.layout.megabytes(compress=self._engine.compress, threads=threads),
            stopped=stopped,
            history=tuple(self.history),
            totals_missed=self.totals_missed,
            prize_evs=(oop, ip) if self._goal.in_prizes else None,
        )

    def solve(self) -> Stop:
        if self._locks.has_totals:
            stopped = self._converge(_RANKING_TARGET)
            free = self._walker()
            self._locks.rank_hands(free)
            self.totals_missed = self._locks.meet_totals(free)
            if stopped in (Stop.TIME, Stop.INTERRUPTED):
                return stopped
            self._engine.forget()
            self._fitting, self.iterations, self.history = True, 0, []
        return self._converge(self._settings.target)

    def evs(self, payoff: Payoff) -> tuple[float, float]:
        if payoff not in self._evs:
            oop = self._value(payoff, 0, PLAY)
            self._evs[payoff] = (
                oop,
                payoff.pot_worth - oop if payoff.is_constant_sum else self._value(payoff, 1, PLAY),
            )
        return self._evs[payoff]

    def _converge(self, target: float) -> Stop:
        check, stopped = _FIRST_CHECK, None
        self._start_locks()
        while stopped is None:
            try:
                self._train()
                if self.iterations >= check:
                    if self._reached(target):
                        return Stop.TARGET
                    check = self._next_check(target)
                self._report(target)
                stopped = self._limit()
            except KeyboardInterrupt:
                stopped = Stop.INTERRUPTED
        reached = self._reached(target)
        return Stop.TARGET if reached and stopped is Stop.ITERATIONS else stopped

    def _start_locks(self) -> None:
        self._weigh_floors()
        for player in range(2):
            self._locks.hold(player)

    def _weigh_floors(self) -> None:
        self._locks.weigh_floors(Walker(self._engine, self._workers.dealt_values))

    def _reached(self, target: float) -> bool:
        return self._measure() <= target and (self.totals_missed <= _TOTALS_TOLERANCE or not self._refitting)

    @property
    def _refitting(self) -> bool:
        return self._fitting and self.iterations <= _LAST_REFIT

    def _train(self) -> None:
        """One iteration. The players update in turn, each against the other's newest strategy."""
        self.iterations = count = self.iterations + 1
        self._evs = {}
        early = _STEADY_POWERS if self._spot.street is Street.FLOP else _USUAL_POWERS
        age = count + self._head_start
        learning = _learning(age, *early), _learning(age, *_USUAL_POWERS)
        walk = Pass(TRAIN, learning, (count / (count + 1)) ** self._average_power, NO_LOCKS, NO_MASKS)
        for hero in range(2):
            self._pass(hero, walk)
            self._locks.hold(hero)
        if count < _REFIT_EVERY or count % max(_REFIT_EVERY, count // _REFIT_EVERY**2) == 0:
            self._weigh_floors()
        if self._refitting and count % _REFIT_EVERY == 0:
            self._locks.meet_totals(self._walker())

    def _pass(self, hero: int, walk: Pass) -> None:
        self._workers.run(self._goal, hero, walk)

    def _measure(self) -> float:
        """The mean of what the two players gain by a best response, as a share of what the pot is worth."""
        goal, pot = self._goal, self._goal.pot_worth
        self._weigh_floors()
        best = self._value(goal, 0, BEST_RESPONSE) + self._value(goal, 1, BEST_RESPONSE)
        exploitability = max(0.0, (best - (pot if goal.is_constant_sum else sum(self.evs(goal)))) / 2 / pot)
        self.history = [
            *(point for point in self.history if point[0] < self.iterations),
            (self.iterations, exploitability),
        ]
        if self._fitting:
            self.totals_missed = self._locks.meet_totals(self._walker(), refit=self._refitting)
        return exploitability

    def _value(self, payoff: Payoff, hero: int, mode: int) -> float:
        return (
            self._workers.root_value(payoff, hero, Pass(mode, NO_LEARNING, 0.0, *self._locks.masks(hero)))
            / self._pairs
        )

    def _next_check(self, target: float) -> int:
        """A measurement costs most of an iteration, so aim it where the target should be met."""
        count, now = self.history[-1]
        # It falls unevenly, so near the target a long forecast is not trusted.
        furthest = count * (2.5 if now > 5 * target else 1.2)
        return int(min(furthest, 2 + 1.03 * max(count, self._expected_iterations(target))))

    def _expected_iterations(self, target: float) -> float:
        if not self.history or not target:
            return self._most if self.history else 5 * _FIRST_CHECK
        count, now = self.history[-1]
        return float(count * (now / target) ** (1 / _USUAL_SLOPE))

    def _limit(self) -> Stop | None:
        settings = self._settings
        if settings.stop.is_set() or self._interrupted:
            return Stop.INTERRUPTED
        if time.perf_counter() - self._started >= (settings.seconds or math.inf):
            return Stop.TIME
        return Stop.ITERATIONS if self.iterations >= self._most else None

    def _report(self, target: float) -> None:
        settings, seconds = self._settings, time.perf_counter() - self._started
        if settings.progress:
            expected = max(1, min(self._most, self._expected_iterations(target)))
            done = min(0.99, max(self.iterations / expected, seconds / (settings.seconds or math.inf)))
            settings.progress(Status(self.iterations, seconds, done, tuple(self.history)))

    def _walker(self) -> Walker:
        return Walker(self._engine, self._workers.dealt_values)


class _QuickRun(_Run):
    """Nothing after the first street keeps an average strategy, so values are averaged at its exits."""

    _average_power, _usual_iterations = _QUICK_AVERAGE_POWER, QUICK_ITERATIONS

    def _converge(self, target: float) -> Stop:
        layout = self._engine.layout
        self._sums = np.zeros((2, 2, layout.batches(0) * layout.batch_size), np.float32)  # reach, then values
        self._start_locks()
        while True:
            try:
                self._train()
                self._report(target)
                stopped = self._limit()
            except KeyboardInterrupt:
                stopped = Stop.INTERRUPTED
            if stopped:
                if self._fitting:
                    self.totals_missed = self._locks.meet_totals(self._walker(), refit=False)
                return Stop.TARGET if stopped is Stop.ITERATIONS else stopped

    def kept(self) -> KeptStreets:
        engine, root = self._engine, self._engine.layout.boards[0]
        kept, exits = KeptStreets(engine.layout), len(engine.layout.rounds[0].exits)
        for hero in range(2):
            combos = kept.combos(root, hero)
            kept.strategies[root, hero] = engine.read(
                engine.rows(root, hero)[:, np.argsort(engine.combos(root, hero))]
            )
            reach, values = (self._workers.by_combo(lanes, exits, root) for lanes in self._sums[hero])
            deals = np.array([matchups(opposing) for opposing in reach])
            for payoff in engine.layout.payoffs:
                if payoff is self._goal:
                    totals = values * engine.unit(payoff, hero)
                else:
                    totals = self._workers.dealt_values(payoff, root, hero, reach)
                kept.evs[payoff, root, hero] = (totals / np.where(deals > 0, deals, np.inf))[
                    :, combos
                ].astype(np.float32)
        return kept

    def evs(self, payoff: Payoff) -> tuple[float, float]:
        if not self._evs:
            walker, weights = self._walker(), self._engine.weights
            deals = [weights[hero] * matchups(weights[1 - hero]) / self._pairs for hero in range(2)]
            for each in self._engine.layout.payoffs:
                oop, ip = (
                    float(np.nan_to_num(walker.evs(walker.root(), hero, each)) @ deals[hero])
                    for hero in range(2)
                )
                # Each is an estimate of its own.
                gap = (each.pot_worth - oop - ip) / 2 if each.is_constant_sum else 0
                self._evs[each] = oop + gap, ip + gap
        return self._evs[payoff]

    def _pass(self, hero: int, walk: Pass) -> None:
        def add_up(*at_exits: Floats) -> None:
            self._sums[hero] = self._sums[hero] * np.float32(walk.average_kept) + at_exits

        self._workers.run(self._goal, hero, walk, add_up)

    def _expected_iterations(self, target: float) -> float:
        return self._most

    def _walker(self) -> Walker:
        kept = self.kept()
        return Walker(kept, kept.dealt_values)


def _learning(count: int, positive: float, negative: float, foresight: float) -> Learning:
    return Learning(1 / (1 + count**-positive), 1 / (1 + count**-negative), foresight)
