"""Running the solver for a user: progress, a stop, warnings, and solves that are kept on disk."""

import hashlib
import json
import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.metadata import version
from threading import Event
from typing import TYPE_CHECKING, Self, TypeAlias

from foldline.core.amounts import format_amount
from foldline.core.cards import Street
from foldline.core.errors import FileError, StoppedError
from foldline.core.files import cache_folder, prune
from foldline.core.messages import advice
from foldline.core.work import Reporter, thread_count
from foldline.solver.layout import Layout
from foldline.solver.offers import tree_warnings
from foldline.solver.sizing import lay_out, require_room
from foldline.solver.spot import SolverSpot
from foldline.solver.spot_file import to_document
from foldline.study.game.limits import Limits

if TYPE_CHECKING:  # these load Numba
    from foldline.solver.iteration import Outcome, Status
    from foldline.solver.solution import Solution

History: TypeAlias = tuple[tuple[int, float], ...]

MAX_CACHE_BYTES = 2 * 2**30
_TURN_WORK = 270_000_000  # stored numbers times iterations
_FEWEST_EXACT, _MOST_EXACT, _QUICK_TURN = 100, 500, 250  # iterations
_TOTAL_MISSED = 0.005
# A quick solve measures no error of its own. These are the usual ones, as shares of the pot.
QUICK_GAME_ERROR = 0.001  # what one solve adds to a difference between whole-game EVs
QUICK_HAND_ERROR = 0.02  # of one hand's EV for an action
QUICK = "The flop is a quick solve, with simplified rivers and no measured exploitability."
QUICK_TURN = "The turn is a quick solve, with simplified rivers and no measured exploitability."
QUICK_NOTES = (QUICK, QUICK_TURN)
NO_TARGET = advice("A quick solve takes a fixed number of iterations, so {target} does nothing on the flop.")


@dataclass(frozen=True)
class Solver:
    limits: Limits
    threads: int | None = None
    progress: Reporter | None = None
    stop: Event | None = None
    compress: bool = False
    convergence: Callable[[History], None] | None = None
    quick: bool = False  # on a flop
    quick_turn: bool = False  # a turn gets about a second: exactly if that is enough, or else in buckets

    def is_quick_on(self, street: Street) -> bool:
        return {Street.FLOP: self.quick, Street.TURN: self.quick_turn}.get(street, False)

    def part(self, start: float, end: float, label: str = "") -> Self:
        """For one solve among several, under one progress bar."""
        if (whole := self.progress) is None:
            return self
        return replace(
            self,
            progress=lambda done, step: whole(
                start + done * (end - start), f"{label}: {step}" if label else step
            ),
        )

    def run(self, layout: Layout, target: float, warnings: Iterable[str], set_up: float = 0) -> "Solution":
        """A stop keeps the result so far. `set_up` is the seconds already spent."""
        threads, limits = thread_count(self.threads), self.limits
        compress = self.compress and not layout.quick
        require_room(layout, compress=compress, threads=threads, limit_mb=limits.memory_mb)
        from foldline.solver import iteration
        from foldline.solver.solution import Solution

        settings = iteration.Settings(
            target=target,
            iterations=limits.iterations,
            seconds=limits.seconds,
            threads=threads,
            compress=compress,
            memory_mb=limits.memory_mb,
            progress=self._report,
            stop=self.stop or Event(),
        )
        iteration.warm_up(settings.compress)
        iterate = iteration.iterate_quickly if layout.quick else iteration.iterate
        engine, outcome = iterate(layout, settings, time.perf_counter() - set_up)
        is_brief = self.quick_turn and layout.tree.spot.street is Street.TURN  # it promises no target
        return Solution(engine, outcome, (*warnings, *(() if is_brief else _shortfalls(outcome, target))))

    def finished(self, spot: SolverSpot) -> "Solution":
        """Raises StoppedError after a stop or Ctrl-C: half a solve would pass for an answer."""
        solver, layout = self, lay_out(spot, quick=self.quick and spot.street is Street.FLOP)
        if self.quick_turn and spot.street is Street.TURN:
            # Buckets hide blockers, which matter most in narrow ranges, and those are soon solved exactly.
            if (iterations := _TURN_WORK // max(1, layout.entries)) < _FEWEST_EXACT:
                layout, iterations = Layout(layout.tree, layout.boards[0].symmetries, quick=True), _QUICK_TURN
            solver = replace(self, limits=Limits(iterations=min(iterations, _MOST_EXACT)))
        solution = solver.run(layout, self.limits.target_on(spot.street), layout_warnings(layout))
        if solution.outcome.stopped == "interrupted":
            raise StoppedError("Stopped before the solve was done.")
        return solution

    def cached(self, spot: SolverSpot, *, small: bool = True) -> "Solution":
        """A `small` solution solves a river again when asked, unless the river is its root."""
        from foldline.solver.solution import Solution

        quick = self.is_quick_on(spot.street)
        question = [
            version("foldline"),
            to_document(spot),
            "quick" if quick else [self.limits.target_on(spot.street), small],
        ]
        key = hashlib.sha256(json.dumps(question, sort_keys=True).encode()).hexdigest()[:24]
        path = cache_folder() / "solves" / f"{key}.solution"
        with suppress(FileError, OSError):  # missing or damaged: solve again
            solution = Solution.load(path)
            with suppress(OSError):  # a read-only cache still answers
                os.utime(path)
            return solution
        solution = self.finished(spot)
        with suppress(FileError, OSError):  # a cache that cannot be written costs only time
            path.parent.mkdir(parents=True, exist_ok=True)
            solution.save(path, small=small)
            prune(path.parent, "*.solution", MAX_CACHE_BYTES)
            return Solution.load(path)  # a file rounds its figures, and every answer must be the same
        return solution

    def remarks(self, street: Street) -> tuple[list[str], list[str]]:
        """The notes and the warnings that go with a game from this street."""
        quick = self.is_quick_on(street)
        return [QUICK if street is Street.FLOP else QUICK_TURN] * quick, [
            *self.limits.warnings,
            *[NO_TARGET] * (quick and self.limits.target is not None),
        ]

    def _report(self, status: "Status") -> None:
        if self.progress:
            measured = f", exploitability {pot_percent(status.history[-1][1])}" if status.history else ""
            self.progress(status.done, f"iteration {status.iterations:,}{measured}")
        if self.convergence:
            self.convergence(status.history)


def line_solver(
    threads: int | None = None,
    progress: Reporter | None = None,
    stop: Event | None = None,
    *,
    exact: bool = False,
    limits: Limits | None = None,
) -> Solver:
    """The one that works ranges out along a line. A target that is asked for makes the turn exact."""
    limits = limits or Limits()
    return Solver(limits, threads, progress, stop, quick=not exact, quick_turn=not (exact or limits.target))


def goal_ev(solution: "Solution", player: int) -> float:
    """A player's EV in what is played for: prizes where there are any, or else chips."""
    outcome = solution.outcome
    return (outcome.prize_evs or (outcome.oop_ev, outcome.ip_ev))[player]


def ev_error(solution: "Solution") -> float:
    """In what is played for: the exploitability, or a quick solve's usual error."""
    measured = solution.outcome.exploitability
    return (QUICK_GAME_ERROR if measured is None else measured) * solution.pot_worth


def pot_percent(share: float) -> str:
    """An exploitability, which is mostly far below 1%."""
    return f"{format_amount(share * 100)}%"


def layout_warnings(layout: Layout) -> list[str]:
    spot = layout.tree.spot
    if any(choice.amounts for choice in layout.tree.choices()):
        return tree_warnings(spot)
    return [f"Nobody can bet in this tree. List sizes under bets, from the {spot.street} on."]


def _shortfalls(outcome: "Outcome", target: float) -> list[str]:
    said = []
    if outcome.exploitability is None:
        if outcome.stopped != "target":
            said.append(
                f"The quick solve was cut short after {outcome.iterations} iterations, so it is rough."
            )
    elif outcome.exploitability > target:
        why = {"iterations": "reached its limit of iterations", "time": "ran out of time"}
        said.append(
            f"The solve {why.get(outcome.stopped, 'was interrupted')} at an exploitability of"
            f" {pot_percent(outcome.exploitability)} of the pot, over the target of {pot_percent(target)}."
        )
    if outcome.totals_missed > _TOTAL_MISSED:
        said.append(
            f"A lock's total frequency is off by {outcome.totals_missed * 100:.1f} points."
            " Solve for longer, or lock that player's earlier decisions too."
        )
    return said
