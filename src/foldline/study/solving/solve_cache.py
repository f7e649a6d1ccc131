"""Solves that are kept on disk, so that asking the same question again costs nothing."""

import hashlib
import json
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from foldline.core.errors import FileError, StoppedError
from foldline.core.files import cache_folder
from foldline.core.work import Reporter
from foldline.solver.spot import SolverSpot
from foldline.solver.spot_file import to_document
from foldline.study.solving.solve import solve

if TYPE_CHECKING:
    from foldline.solver.solution import Solution

MAX_CACHE_BYTES = 2 * 2**30


def cached_solve(
    spot: SolverSpot,
    target: float,
    *,
    small: bool = True,
    threads: int | None = None,
    progress: Reporter | None = None,
    stop: Event | None = None,
) -> "Solution":
    """A `small` solution solves a river again when asked, unless the river is its root.

    Raises StoppedError after `stop` or Ctrl-C: half a solve would pass for an answer.
    """
    from foldline.solver.solution import Solution

    key = json.dumps([version("foldline"), to_document(spot), target, small], sort_keys=True)
    path = cache_folder() / "solves" / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.solution"
    with suppress(FileError, OSError):  # missing or damaged: solve again
        solution = Solution.load(path)
        path.touch()
        return solution
    solution = solve(spot, target=target, threads=threads, progress=progress, stop=stop).solution
    if solution.outcome.stopped == "interrupted":
        raise StoppedError("Stopped before the solve was done.")
    with suppress(FileError, OSError):  # a cache that cannot be written costs only time
        path.parent.mkdir(parents=True, exist_ok=True)
        solution.save(path, small=small)
        _prune(path.parent)
        return Solution.load(path)  # a file rounds its figures, and every answer must be the same
    return solution


def part_of(progress: Reporter | None, start: float, end: float, label: str) -> Reporter | None:
    """Progress for one solve among several."""
    return progress and (lambda done, detail: progress(start + done * (end - start), f"{label}: {detail}"))


def _prune(folder: Path) -> None:
    """The solves that were used longest ago go first."""
    total = 0
    for path in sorted(folder.glob("*.solution"), key=lambda path: -path.stat().st_mtime):
        total += path.stat().st_size
        if total > MAX_CACHE_BYTES:
            path.unlink(missing_ok=True)
