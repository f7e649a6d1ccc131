"""Discounted counterfactual regret minimisation, run until a best response can gain little."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from threading import Event

from foldline.core.amounts import ONE
from foldline.core.cards import parse_board
from foldline.core.errors import AmountError
from foldline.core.work import thread_count
from foldline.ranges import Range
from foldline.solver.engine import NO_LOCKS, NO_MASKS, Engine, Workers
from foldline.solver.kernels.state import BEST_RESPONSE, PLAY, TRAIN, Pass
from foldline.solver.layout import Layout
from foldline.solver.locks import Locks
from foldline.solver.sizing import lay_out, require_room
from foldline.solver.spot import Sizes, SolverSpot
from foldline.solver.walk import Walker, matchups

DEFAULT_TARGET = 0.003
DEFAULT_ITERATIONS = 10_000

# Found by trial on turns and rivers. The usual 1.5, with values of the old strategy, takes a fifth longer.
_REGRET_POWER = 1.35
_AVERAGE_POWER = 5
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
    iterations: int = DEFAULT_ITERATIONS
    seconds: float | None = None
    threads: int | None = None
    compress: bool = False
    memory_mb: float | None = None
    progress: Callable[[Status], None] | None = None
    stop: Event = field(default_factory=Event)  # set it from any thread to keep the result so far

    def __post_init__(self) -> None:
        if self.iterations < 1:
            raise AmountError(f"iterations must be 1 or more, not {self.iterations}.")
        if self.seconds is not None and not self.seconds > 0:
            raise AmountError(f"The time limit must be more than zero, not {self.seconds}.")


@dataclass(frozen=True)
class Outcome:
    oop_ev: float
    ip_ev: float
    exploitability: float
    iterations: int
    seconds: float
    memory_mb: float
    stopped: Stop
    history: tuple[tuple[int, float], ...]
    totals_missed: float  # the most by which a lock's total frequency is off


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
    iterate(lay_out(toy), Settings(iterations=1, threads=1, compress=compress))


def iterate(layout: Layout, settings: Settings, started: float | None = None) -> tuple[Engine, Outcome]:
    """Solve. `started` is the `time.perf_counter()` from which set-up counts."""
    started = time.perf_counter() if started is None else started
    threads = thread_count(settings.threads)
    require_room(layout, compress=settings.compress, threads=threads, limit_mb=settings.memory_mb)
    engine = Engine(layout, compress=settings.compress)
    with engine.workers(threads) as workers:
        run = _Run(engine, workers, settings, started)
        stopped = run.solve()
        oop_ev, ip_ev = run.evs()
    engine.drop_regrets()
    return engine, Outcome(
        oop_ev=oop_ev,
        ip_ev=ip_ev,
        exploitability=run.history[-1][1],
        iterations=run.iterations,
        seconds=time.perf_counter() - started,
        memory_mb=layout.megabytes(compress=settings.compress, threads=threads),
        stopped=stopped,
        history=tuple(run.history),
        totals_missed=run.totals_missed,
    )


class _Run:
    def __init__(self, engine: Engine, workers: Workers, settings: Settings, started: float) -> None:
        self._engine, self._workers, self._settings, self._started = engine, workers, settings, started
        self._spot = engine.layout.tree.spot
        self._pairs = float(engine.weights[0] @ matchups(engine.weights[1]))
        self._locks = Locks(engine, self._walker())
        self._fitting = False
        self._evs: tuple[float, float] | None = None
        self.iterations = 0
        self.history: list[tuple[int, float]] = []
        self.totals_missed = 0.0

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

    def evs(self) -> tuple[float, float]:
        if self._evs is None:
            oop = self._value(0, PLAY)
            self._evs = oop, self._value(1, PLAY) if self._spot.rake else float(self._spot.pot) - oop
        return self._evs

    def _converge(self, target: float) -> Stop:
        check, stopped = _FIRST_CHECK, None
        for player in range(2):
            self._locks.hold(player)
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

    def _reached(self, target: float) -> bool:
        return self._measure() <= target and (self.totals_missed <= _TOTALS_TOLERANCE or not self._refitting)

    @property
    def _refitting(self) -> bool:
        return self._fitting and self.iterations <= _LAST_REFIT

    def _train(self) -> None:
        """One iteration. The players update in turn, each against the other's newest strategy."""
        self.iterations = count = self.iterations + 1
        self._evs = None
        growth = count**_REGRET_POWER
        walk = Pass(TRAIN, growth / (growth + 1), (count / (count + 1)) ** _AVERAGE_POWER, NO_LOCKS, NO_MASKS)
        for hero in range(2):
            self._workers.run(hero, walk)
            self._locks.hold(hero)
        if self._refitting and count % _REFIT_EVERY == 0:
            self._locks.meet_totals(self._walker())

    def _measure(self) -> float:
        """The mean of what the two players gain by a best response, as a share of the pot."""
        pot = float(self._spot.pot)
        best = self._value(0, BEST_RESPONSE) + self._value(1, BEST_RESPONSE)
        exploitability = max(0.0, (best - (sum(self.evs()) if self._spot.rake else pot)) / 2 / pot)
        self.history = [
            *(point for point in self.history if point[0] < self.iterations),
            (self.iterations, exploitability),
        ]
        if self._fitting:
            self.totals_missed = self._locks.meet_totals(self._walker(), refit=self._refitting)
        return exploitability

    def _value(self, hero: int, mode: int) -> float:
        return self._workers.root_value(hero, Pass(mode, 0.0, 0.0, *self._locks.masks(hero))) / self._pairs

    def _next_check(self, target: float) -> int:
        """A measurement costs most of an iteration, so aim it where the target should be met."""
        count, now = self.history[-1]
        # It falls unevenly, so near the target a long forecast is not trusted.
        furthest = count * (2.5 if now > 5 * target else 1.2)
        return int(min(furthest, 2 + 1.03 * max(count, self._expected_iterations(target))))

    def _expected_iterations(self, target: float) -> float:
        if not self.history or not target:
            return self._settings.iterations if self.history else 5 * _FIRST_CHECK
        count, now = self.history[-1]
        return float(count * (now / target) ** (1 / _USUAL_SLOPE))

    def _limit(self) -> Stop | None:
        settings = self._settings
        if settings.stop.is_set():
            return Stop.INTERRUPTED
        if time.perf_counter() - self._started >= (settings.seconds or math.inf):
            return Stop.TIME
        return Stop.ITERATIONS if self.iterations >= settings.iterations else None

    def _report(self, target: float) -> None:
        settings, seconds = self._settings, time.perf_counter() - self._started
        if settings.progress:
            expected = max(1, min(settings.iterations, self._expected_iterations(target)))
            done = min(0.99, max(self.iterations / expected, seconds / (settings.seconds or math.inf)))
            settings.progress(Status(self.iterations, seconds, done, tuple(self.history)))

    def _walker(self) -> Walker:
        return Walker(self._engine, self._workers.dealt_values)
