"""The `batch` command: one spot over many flops."""

import time
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from threading import Event
from typing import Any

from foldline.core.amounts import RateLike
from foldline.core.cards import Street, format_cards
from foldline.core.errors import FileError, FoldlineError, StoppedError, concerning
from foldline.core.files import PathLike
from foldline.core.messages import advice
from foldline.core.rescue import UnsavedError, rescue, unsaved
from foldline.core.work import Reporter, duration, thread_count
from foldline.flops.choosing import ALL_FLOPS, Flop
from foldline.flops.folder import Folder, Listed
from foldline.flops.job import Figures, Job
from foldline.flops.plan import Planner, Template
from foldline.flops.runners import attempted, run_on_cluster
from foldline.odds.icm import AmountsLike
from foldline.ranges import RangeLike
from foldline.solver.offers import tree_warnings
from foldline.solver.spot_file import spot_from_document
from foldline.study.batches.flop_report import FlopReport, report_on
from foldline.study.batches.known_batches import own_folder, remember_batch
from foldline.study.batches.line_template import line_template
from foldline.study.game.game import Request, refuse_line_options
from foldline.study.game.limits import read_limits
from foldline.study.game.solver import Solver, line_solver
from foldline.table import Line

DEFAULT_FLOPS = 12

_THREADS_IGNORED = advice("{threads} has no effect on a cluster: each worker has its own number of threads.")


def batch(
    spot: PathLike | Mapping[str, Any] | None = None,
    flops: str | int | Sequence[str] | None = None,
    out: PathLike | None = None,
    *,
    line: Line | str | None = None,
    oop_range: RangeLike | None = None,
    ip_range: RangeLike | None = None,
    tree: str | None = None,
    narrow: str | None = None,
    prizes: AmountsLike | None = None,
    others: AmountsLike | None = None,
    quick: bool | None = None,
    target: RateLike | None = None,
    scheduler: str | None = None,
    threads: int | None = None,
    compress: bool = False,
    progress: Reporter | None = None,
    stop: Event | None = None,
) -> FlopReport:
    """Solve the flops that `out` does not have yet, and report on all of them.

    `flops` is "all", a number of them, or a list. A line is solved quickly and a spot exactly, unless `quick`
    says otherwise. With no `out`, the report is kept in the data folder, where the same question finds it.
    After a stop, the report has the flops that are finished. One before the solves raises StoppedError.
    If the folder fails on the way, the batch goes on in another, and ends in a FileError that has the report
    as `result` and that folder as `kept`.
    """
    limits, cores, stop = read_limits(target), thread_count(threads), stop or Event()
    if flops is None and line is None and spot is not None:
        fix = advice("Add {flops:25}, or all, or a list.")
        raise FoldlineError("A batch from a spot needs its flops.", fix=fix, argument="flops")
    if out is not None:  # setting up all flops takes a while too
        with concerning(argument="out"):
            Folder(out).require_writable()
    quick = line is not None if quick is None else quick
    request = Request(
        line=line,
        oop_range=oop_range,
        ip_range=ip_range,
        tree=tree,
        narrow=narrow,
        prizes=prizes,
        others=others,
    )
    template = _template(spot, request, line_solver(threads, progress, stop).part(0, 0))
    with concerning(argument="flops"):
        wanted = DEFAULT_FLOPS if flops is None else flops
        chosen = template.flops(wanted if isinstance(wanted, str | int) else ",".join(wanted))
    planner = Planner(template, limits.target_on(), compress=compress, quick=quick)
    with concerning(argument="spot" if line is None else "line"):
        jobs, failures = _plan(planner, chosen, progress, stop)
    keys, setting = {job.name: job.key for job in jobs}, template.setting()
    listed = [
        Listed(board=(board := format_cards(flop.board)), weight=flop.weight, key=keys.get(board))
        for flop in chosen
    ]
    represents_all = abs(sum(flop.weight for flop in chosen) - ALL_FLOPS) < 1e-6
    with concerning(argument="out"):
        question = [setting.line, {flop.board: flop.key for flop in listed}]
        folder = Folder(own_folder(template.name, question) if out is None else out)
        folder.begin(listed, template.full_equity() if represents_all else None, setting)
    index = folder.index()
    failure: UnsavedError | None = None
    have = {flop.board for flop in listed if folder.solved(flop)}
    # The largest first, so that a cluster does not end waiting on one of them.
    missing = sorted((job for job in jobs if job.name not in have), key=lambda job: -job.memory_mb)
    clock, solved = _Clock(missing, progress), 0
    finished = (
        run_on_cluster(missing, scheduler, stop)
        if scheduler and missing
        else _run_here(missing, cores, stop, clock)
    )
    with closing(finished), suppress(StoppedError):
        for job, answer in finished:
            if isinstance(answer, str):
                failures[job.name] = answer
            else:
                try:
                    folder.keep(job, answer)
                except FileError as error:
                    kept = rescue(partial(folder.copy_with, index, job, answer), folder="batches")
                    failure = unsaved(error, "batch", kept or (failure.kept if failure else None))
                    if kept is None:
                        break
                    folder = Folder(kept)
                solved += 1
                if solved == 1 and out is None:  # now, so that a run that is killed is listed too
                    _listed_as(folder, template)
            clock.tick(job, solved=not isinstance(answer, str))
    warnings = [
        *template.warnings,
        *tree_warnings(spot_from_document(jobs[0].spot)),
        *Solver(limits, quick=quick).remarks(Street.FLOP)[1],
        *([_THREADS_IGNORED] if scheduler and threads else []),
    ]
    report = report_on(folder, solved=solved, failures=failures, warnings=warnings)
    name = _listed_as(folder, template) if report.flops and (out is None or failure) else None
    report = replace(report, name=name, stopped=not clock.is_done, notes=(*template.notes, *report.notes))
    if failure:
        failure.result = report
        raise failure
    return report


def _listed_as(folder: Folder, template: Template) -> str | None:
    """The report matters more than its place in the web app's list."""
    with suppress(FileError):
        return remember_batch(folder.path, template.name)
    return None


def _template(spot: PathLike | Mapping[str, Any] | None, request: Request, solver: Solver) -> Template:
    if (spot is None) == (request.line is None):
        cause = f"Give a spot file or a line{'' if spot is None else ', not both'}."
        raise FoldlineError(cause, fix=advice("Such as {line:6max 0.5/1: BTN r2.5, BB c}."), argument="line")
    if spot is None:
        return line_template(request, solver)
    refuse_line_options(request)
    with concerning(argument="spot"):
        return Template.of(spot) if isinstance(spot, Mapping) else Template.read(spot)


def _plan(
    planner: Planner, flops: list[Flop], progress: Reporter | None, stop: Event
) -> tuple[list[Job], dict[str, str]]:
    """When no flop can be set up, the fault is the spot's."""
    jobs, faults = [], {}
    for number, flop in enumerate(flops):
        if stop.is_set():
            raise StoppedError("Stopped before any flop was solved.")
        try:
            jobs.append(planner.job(flop))
        except FoldlineError as fault:
            faults[format_cards(flop.board)] = fault
        if progress:
            progress(0, f"sizing flop {number + 1:,} of {len(flops):,}")
    if not jobs:
        raise next(iter(faults.values()))
    return jobs, {board: fault.cause for board, fault in faults.items()}


def _run_here(
    jobs: list[Job], threads: int, stop: Event, clock: "_Clock"
) -> Generator[tuple[Job, Figures | str], None, None]:
    """One at a time on every thread, which keeps the memory to one flop's."""
    for job in jobs:
        if not stop.is_set():
            yield job, attempted(partial(job.run, threads, stop, partial(clock.within, job)))


class _Clock:
    """A flop's time goes with its memory, so that is how work done and left is counted."""

    def __init__(self, jobs: list[Job], progress: Reporter | None) -> None:
        self._progress, self._count, self._work = progress, len(jobs), sum(job.memory_mb for job in jobs)
        self._finished, self._done, self._started = 0, 0.0, time.monotonic()
        self._shown = 0.0
        if jobs:
            self._tell(0)

    @property
    def is_done(self) -> bool:
        return self._finished == self._count

    def within(self, job: Job, share: float) -> None:
        self._tell(self._done + share * job.memory_mb)

    def tick(self, job: Job, *, solved: bool) -> None:
        self._finished += 1
        if solved:
            self._done += job.memory_mb
        else:  # a refusal takes no time, and would make the rest look quick
            self._work -= job.memory_mb
        self._tell(self._done)

    def _tell(self, work: float) -> None:
        # An exact solve revises its own estimate, and a bar should not go back.
        self._shown = done = max(self._shown, min(1, work / self._work) if work else 0)
        detail = f"{self._finished:,} of {self._count:,} flops"
        if self._done:
            detail += f", about {duration((time.monotonic() - self._started) * (1 / done - 1))} left"
        if self._progress:
            self._progress(done, detail)
