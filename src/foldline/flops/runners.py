"""Running jobs on this machine or on a Dask cluster. Each yields a job's figures, or why it failed."""

import logging
import math
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Any, Generic, Protocol, TypeVar

from foldline.core.errors import FoldlineError, StoppedError, explained, printable, quoted
from foldline.core.messages import advice
from foldline.core.work import MAX_THREADS
from foldline.flops.job import Figures
from foldline.history.workers import map_in_workers


class Job(Protocol):
    """Plain data, so that a worker needs no file."""

    @property
    def key(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def memory_mb(self) -> float: ...
    def run(self, threads: int) -> Figures: ...


_Job = TypeVar("_Job", bound=Job)

MAX_TRIES = 3  # a job that outlives this many workers is taken to be what kills them

_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.02
_CENSUS_SECONDS = 0.5
_USABLE = 0.75  # of a worker's memory limit; Dask pauses a worker at 80%
_RESIDENT_MB = 400  # a worker's own libraries and compiled code

_log = logging.getLogger("foldline")


def run_here(jobs: Sequence[_Job], threads: int) -> Generator[tuple[_Job, Figures | str], None, None]:
    """One at a time on every thread, which keeps the memory to one job's."""
    return (_finished(job, threads) for job in jobs)


def run_on_cores(jobs: Sequence[_Job], cores: int) -> Generator[tuple[_Job, Figures | str], None, None]:
    """A process for each core, for small jobs that are partly Python. They end in any order."""
    yield from map_in_workers(_finished, jobs, min(cores, len(jobs)), in_order=False)


def _finished(job: _Job, threads: int = 1) -> tuple[_Job, Figures | str]:
    return job, attempted(partial(job.run, threads))


def attempted(work: Callable[[], Figures]) -> Figures | str:
    """A job's figures, or why it failed. A stop is no failure."""
    try:
        return work()
    except StoppedError:
        raise
    except (FoldlineError, MemoryError) as error:
        return _reason(error)


def run_on_cluster(
    jobs: Sequence[_Job], address: str, stop: Event | None = None
) -> Generator[tuple[_Job, Figures | str], None, None]:
    try:
        from distributed import Client
    except ImportError:
        fix = "Install Foldline with its cluster extra."
        raise FoldlineError(
            advice("{scheduler} needs Dask, which is not installed."), fix=fix, argument="scheduler"
        ) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except OSError:
        fix = "Check the address, and that the scheduler is running."
        raise FoldlineError(
            f"No Dask scheduler answers at {quoted(address)}.", fix=fix, argument="scheduler"
        ) from None
    except (ValueError, TypeError) as error:
        cause = f"Cannot use {quoted(address)} as a scheduler's address: {printable(str(error))}."
        raise FoldlineError(cause, fix="Write it like tcp://127.0.0.1:8786.", argument="scheduler") from None
    with client:
        try:
            yield from _Dispatcher(client, jobs).run(stop or Event())
        except Exception:  # Dask has many ways to say so
            _require_scheduler(client)
            raise


def _require_scheduler(client: Any) -> None:
    if client.status != "running":
        raise ConnectionError("The Dask scheduler has gone. Finished work is kept: run again.")


@dataclass(frozen=True)
class Worker:
    threads: int
    room_mb: float


@dataclass(frozen=True)
class Placed(Generic[_Job]):
    job: _Job
    worker: str
    threads: int


def place(
    job: _Job, workers: dict[str, Worker], running: Sequence[Placed[_Job]], share: int = 1
) -> Placed[_Job] | None:
    """The worker with the most memory to spare, if any has the memory and the threads for this job now.

    `share` is the threads that each job can have when the cluster has more threads than jobs.
    """
    memory = {name: worker.room_mb - job.memory_mb for name, worker in workers.items()}
    idle = {name: worker.threads for name, worker in workers.items()}
    for placed in running:
        if placed.worker in workers:
            memory[placed.worker] -= placed.job.memory_mb
            idle[placed.worker] -= placed.threads
    able = [name for name in workers if memory[name] >= 0 and idle[name] > 0]
    if not able:
        return None
    best = max(able, key=lambda name: (memory[name], idle[name]))
    # Where memory holds only two such jobs, each takes half of the threads, which would otherwise idle.
    at_once = int(min(workers[best].room_mb / job.memory_mb, workers[best].threads))
    return Placed(job, best, min(max(share, workers[best].threads // at_once), idle[best], MAX_THREADS))


class _Dispatcher(Generic[_Job]):
    """Places jobs itself. Dask can do so by memory only if every worker is started with a resource for it."""

    def __init__(self, client: Any, jobs: Sequence[_Job]) -> None:
        self._client, self._waiting, self._count = client, list(jobs), len(jobs)
        self._running: dict[Any, Placed[_Job]] = {}
        self._losses: Counter[str] = Counter()
        self._workers: dict[str, Worker] = {}
        self._census_due = 0.0
        self._told = False

    def run(self, stop: Event) -> Iterator[tuple[_Job, Figures | str]]:
        while self._waiting or self._running:
            if stop.is_set():
                raise StoppedError("Stopped before every job was done.")
            _require_scheduler(self._client)
            before = self._workers, len(self._running)
            if time.monotonic() >= self._census_due:
                self._count_workers()
            finished = list(self._collect())
            if before != (self._workers, len(self._running)):
                self._submit()  # before the caller's slow writes, so that no worker waits on them
            yield from finished
            # Only now, as a larger worker may join while the other jobs run.
            if self._workers and not self._running:
                yield from self._refuse_the_rest()
            time.sleep(_POLL_SECONDS)

    def _count_workers(self) -> None:
        # Where the scheduler does not answer, `scheduler_info` gives a stale list with no workers in it.
        try:
            census = self._client.sync(self._client.scheduler.identity, n_workers=-1)
        except OSError:  # the client will reconnect, or its status will say that the scheduler has gone
            return
        self._workers = {
            name: Worker(
                about["nthreads"], _USABLE * (about["memory_limit"] or math.inf) / 2**20 - _RESIDENT_MB
            )
            for name, about in census["workers"].items()
        }
        self._census_due = time.monotonic() + _CENSUS_SECONDS
        if not (self._workers or self._told):
            _log.info("The scheduler has no workers. Waiting for one.")
        self._told = not self._workers

    def _collect(self) -> Iterator[tuple[_Job, Figures | str]]:
        for future, placed in list(self._running.items()):
            lost = placed.worker not in self._workers or future.status in ("lost", "cancelled")
            if not (lost or future.done()):
                continue
            del self._running[future]
            answer = None if lost else self._answer(future)
            future.release()
            if answer is None:
                yield from self._lose(placed.job)
            else:
                yield placed.job, answer

    def _answer(self, future: Any) -> Figures | str | None:
        """None when the worker was lost with it."""
        from distributed import KilledWorker

        try:
            figures: Figures = future.result(timeout=_CONNECT_SECONDS)
        except (KilledWorker, TimeoutError, CancelledError):
            return None
        except Exception as error:  # whatever one worker raises costs one job
            return _reason(error)
        return figures

    def _lose(self, job: _Job) -> Iterator[tuple[_Job, Figures | str]]:
        _require_scheduler(self._client)
        self._count_workers()  # or the job could go straight back to the same dead worker
        self._losses[job.key] += 1
        if self._losses[job.key] >= MAX_TRIES:
            yield job, f"{MAX_TRIES} workers were lost while solving it."
        else:
            _log.info("A worker was lost, so %s is solved again.", job.name)
            self._waiting.insert(0, job)

    def _submit(self) -> None:
        """In order, but a job that has to wait for a large worker does not keep the small ones idle."""
        share = max(1, sum(worker.threads for worker in self._workers.values()) // self._count)
        too_large, left = math.inf, []
        for job in self._waiting:
            fits = job.memory_mb < too_large
            if fits and (placed := place(job, self._workers, list(self._running.values()), share)):
                future = self._client.submit(job.run, placed.threads, workers=[placed.worker], pure=False)
                self._running[future] = placed
            else:
                too_large = min(too_large, job.memory_mb)
                left.append(job)
        self._waiting = left

    def _refuse_the_rest(self) -> Iterator[tuple[_Job, Figures | str]]:
        """What idle workers did not take fits none of them."""
        most = max(0, *(worker.room_mb for worker in self._workers.values()))
        refused, self._waiting = self._waiting, []
        for job in refused:
            yield job, f"It needs {job.memory_mb:,.0f} MB, and no worker has room for over {most:,.0f} MB."


def _reason(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return explained(error).cause
    words = " ".join(str(error).split())
    return words if isinstance(error, FoldlineError) else f"{type(error).__name__}: {words}"
