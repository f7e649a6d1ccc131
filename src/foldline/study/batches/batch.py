"""The `batch` command: one spot over many flops."""

import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Any

from foldline.core.amounts import RateLike
from foldline.core.cards import Street, format_cards
from foldline.core.errors import FoldlineError, concerning
from foldline.core.files import PathLike
from foldline.core.messages import advice
from foldline.core.work import Reporter, duration, thread_count
from foldline.flops.choosing import ALL_FLOPS, Flop
from foldline.flops.folder import Folder, Listed
from foldline.flops.job import Job
from foldline.flops.plan import Planner, Template
from foldline.flops.runners import run_here, run_on_cluster
from foldline.solver.offers import tree_warnings
from foldline.solver.spot_file import spot_from_document
from foldline.study.batches.flop_report import FlopReport, report_on
from foldline.study.game.limits import read_limits
from foldline.study.game.solver import Solver

_THREADS_IGNORED = advice("{threads} has no effect on a cluster: each worker has its own number of threads.")


def batch(
    spot: PathLike | Mapping[str, Any],
    flops: str | int | Sequence[str],
    out: PathLike,
    *,
    quick: bool = False,
    target: RateLike | None = None,
    scheduler: str | None = None,
    threads: int | None = None,
    compress: bool = False,
    progress: Reporter | None = None,
) -> FlopReport:
    """Solve the flops that `out` does not have yet, and report on all of them.

    `flops` is "all", a number of them, or a list.
    """
    limits, cores = read_limits(target), thread_count(threads)
    with concerning(argument="spot"):
        template = Template.of(spot) if isinstance(spot, Mapping) else Template.read(spot)
    with concerning(argument="flops"):
        chosen = template.flops(flops if isinstance(flops, str | int) else ",".join(flops))
    planner = Planner(template, limits.target_on(), compress=compress, quick=quick)
    with concerning(argument="spot"):
        jobs, failures = _plan(planner, chosen, progress)
    with concerning(argument="out"):
        folder = Folder(out)
    keys = {job.spot["board"]: job.key for job in jobs}
    listed = [
        Listed(board=(board := format_cards(flop.board)), weight=flop.weight, key=keys.get(board))
        for flop in chosen
    ]
    represents_all = abs(sum(flop.weight for flop in chosen) - ALL_FLOPS) < 1e-6
    with concerning(argument="out"):
        folder.begin(listed, template.full_equity() if represents_all else None)
    have = {flop.board for flop in listed if folder.solved(flop)}
    # The largest first, so that a cluster does not end waiting on one of them.
    missing = sorted((job for job in jobs if job.spot["board"] not in have), key=lambda job: -job.memory_mb)
    solved, clock = 0, _Clock(missing, progress)
    finished = run_on_cluster(missing, scheduler) if scheduler and missing else run_here(missing, cores)
    if progress and missing:
        progress(0, f"0 of {len(missing):,} flops")
    with closing(finished):
        for job, answer in finished:
            if isinstance(answer, str):
                failures[job.spot["board"]] = answer
            else:
                folder.keep(job, answer)
                solved += 1
            clock.tick(job, solved=not isinstance(answer, str))
    warnings = [
        *template.warnings,
        *(tree_warnings(spot_from_document(jobs[0].spot)) if jobs else ()),
        *Solver(limits, quick=quick).remarks(Street.FLOP)[1],
        *([_THREADS_IGNORED] if scheduler and threads else []),
    ]
    return report_on(folder, solved=solved, failures=failures, warnings=warnings)


def _plan(planner: Planner, flops: list[Flop], progress: Reporter | None) -> tuple[list[Job], dict[str, str]]:
    """When no flop can be set up, the fault is the spot's."""
    jobs, faults = [], {}
    for number, flop in enumerate(flops):
        try:
            jobs.append(planner.job(flop))
        except FoldlineError as fault:
            faults[format_cards(flop.board)] = fault
        if progress:
            progress(0, f"sizing flop {number + 1:,} of {len(flops):,}")
    if not jobs:
        raise next(iter(faults.values()))
    return jobs, {board: fault.cause for board, fault in faults.items()}


class _Clock:
    """A flop's time goes with its memory, so that is how work done and left is counted."""

    def __init__(self, jobs: list[Job], progress: Reporter | None) -> None:
        self._progress, self._count, self._work = progress, len(jobs), sum(job.memory_mb for job in jobs)
        self._finished, self._done, self._started = 0, 0.0, time.monotonic()

    def tick(self, job: Job, *, solved: bool) -> None:
        self._finished += 1
        if solved:
            self._done += job.memory_mb
        else:  # a refusal takes no time, and would make the rest look quick
            self._work -= job.memory_mb
        done = min(1, self._done / self._work) if self._done else 0
        detail = f"{self._finished:,} of {self._count:,} flops"
        if done:
            detail += f", about {duration((time.monotonic() - self._started) * (1 / done - 1))} left"
        if self._progress:
            self._progress(done, detail)
