"""One flop's solve. A job and its answer are plain data, so a worker needs no file."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from threading import Event
from typing import TYPE_CHECKING, Any, TypeAlias

from foldline.core.errors import FoldlineError, StoppedError
from foldline.core.results import jsonable
from foldline.core.work import Progress

if TYPE_CHECKING:
    from foldline.solver.solution import Solution

Figures: TypeAlias = dict[str, Any]

FIGURES_VERSION = 1  # part of every key: raise it when a stored figure would come out differently


@dataclass(frozen=True)
class Job:
    spot: dict[str, Any]  # a spot file's keys, with the ranges written out
    target: float
    compress: bool
    memory_mb: float
    quick: bool = False
    foldline: str = version("foldline")

    @property
    def name(self) -> str:
        return str(self.spot["board"])

    def run(self, threads: int, stop: Event | None = None, progress: Progress | None = None) -> Figures:
        return solve_flop(self, threads, stop or Event(), progress)

    @property
    def key(self) -> str:
        text = json.dumps(
            [FIGURES_VERSION, self.spot, *(["quick"] if self.quick else [self.target, self.compress])],
            sort_keys=True,
        )
        return hashlib.sha256(text.encode()).hexdigest()[:16]


def require_version(asking: str) -> None:
    if asking != version("foldline"):
        cause = f"The worker has Foldline {version('foldline')}, and the batch has {asking}."
        raise FoldlineError(cause, fix="Install the same version everywhere.")


def solve_flop(job: Job, threads: int, stop: Event, progress: Progress | None) -> Figures:
    from foldline.solver.iteration import Settings, iterate, iterate_quickly, warm_up
    from foldline.solver.layout import matchups
    from foldline.solver.sizing import lay_out
    from foldline.solver.solution import Solution
    from foldline.solver.spot_file import spot_from_document

    require_version(job.foldline)
    warm_up(job.compress)
    layout = lay_out(spot_from_document(job.spot), quick=job.quick)
    settings = Settings(
        target=job.target,
        threads=threads,
        compress=job.compress,
        progress=(lambda status: progress(status.done)) if progress else None,
        stop=stop,
    )
    engine, outcome = (iterate_quickly if job.quick else iterate)(layout, settings)
    if outcome.stopped == "interrupted":  # half a solve must not be stored as a whole one
        raise StoppedError("Stopped before the flop was solved.") if stop.is_set() else KeyboardInterrupt
    nodes = dict(_first_decisions(Solution(engine, outcome), "", 0))
    return {
        "oop_ev": outcome.oop_ev,
        "ip_ev": outcome.ip_ev,
        "exploitability": outcome.exploitability,
        "iterations": outcome.iterations,
        "seconds": outcome.seconds,
        # How likely the ranges make this flop.
        "deals": float(layout.weights[0] @ matchups(layout.weights[1])),
        "oop_equity": nodes[""]["equity"]["oop"],
        "nodes": nodes,
    }


def _first_decisions(solution: "Solution", path: str, wagers: int) -> Iterator[tuple[str, Figures]]:
    """The flop's decisions up to the answer to a first bet, by path."""
    node = solution.node(path)
    kept = ("to_act", "frequencies", "mdf", "defence", "reach", "equity", "wagers")
    yield path, {name: jsonable(getattr(node, name)) for name in kept}
    for action in () if wagers else node.actions:
        if node.follows[action] == "decision":
            yield from _first_decisions(solution, f"{path}, {action}".lstrip(", "), action in node.wagers)
