"""Running jobs on this machine or on a Dask cluster. Each yields a job's figures, or why it failed."""

import logging
import time
from collections import Counter, deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Any, TypeAlias

from foldline.core.errors import FoldlineError
from foldline.flops.job import Figures, Job, solve_flop
from foldline.solver.layout import MEGABYTE

Finished: TypeAlias = tuple[Job, Figures | str]

MAX_TRIES = 3  # a flop that outlives this many workers is taken to be what kills them

_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.02
_CENSUS_SECONDS = 0.5
_USABLE = 0.75  # of a worker's memory limit; Dask pauses a worker at 80%
_RESIDENT_MB = 400  # a worker's own libraries and compiled code


def run_here(jobs: Sequence[Job], threads: int) -> Generator[Finished, None, None]:
    """One flop at a time on every thread, which keeps the memory to one solve's."""
    for job in jobs:
        try:
            yield job, solve_flop(job, threads)
        except (FoldlineError, MemoryError) as error:
            yield job, _reason(error)


def run_on_cluster(jobs: Sequence[Job], address: str) -> Generator[Finished, None, None]:
    try:
        from distributed import Client
    except ImportError:
        fix = "In Foldline's folder, run: pip install '.[cluster]'"
        raise FoldlineError("--scheduler needs Dask, which is not installed.", fix=fix) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        fix = "Start one with: dask scheduler --host 127.0.0.1"
        raise FoldlineError(f"No Dask scheduler answers at {address}: {error}", fix=fix) from None
    with client:
        yield from _Dispatcher(client, jobs).run()


@dataclass(frozen=True)
class Worker:
    threads: int
    room_mb: float


@dataclass(frozen=True)
class Placed:
    job: Job
    worker: str
    threads: int


def place(job: Job, workers: dict[str, Worker], running: Sequence[Placed]) -> Placed | None:
    """The worker with the most memory to spare, if any has the memory and the threads for this job now."""
    spare = {}
    for name, worker in workers.items():
        there = [placed for placed in running if placed.worker == name]
        # A job that takes half of the memory takes half of the threads, which would otherwise idle.
        threads = max(1, int(worker.threads * job.memory_mb / worker.room_mb)) if worker.room_mb > 0 else 1
        memory = worker.room_mb - job.memory_mb - sum(placed.job.memory_mb for placed in there)
        if memory >= 0 and threads + sum(placed.threads for placed in there) <= worker.threads:
            spare[name] = (memory, -len(there), threads)
    best = max(spare, key=spare.__getitem__, default=None)
    return None if best is None else Placed(job, best, spare[best][2])


class _Dispatcher:
    """Places jobs itself. Dask can do so by memory only if every worker is started with a resource for it."""

    def __init__(self, client: Any, jobs: Sequence[Job]) -> None:
        self._client, self._waiting = client, deque(jobs)
        self._running: dict[Any, Placed] = {}
        self._tries: Counter[str] = Counter()
        self._workers: dict[str, Worker] = {}
        self._told = False

    def run(self) -> Iterator[Finished]:
        census = 0.0
        while self._waiting or self._running:
            if time.monotonic() >= census:
                self._count_workers()
                census = time.monotonic() + _CENSUS_SECONDS
            finished = list(self._collect())
            finished += self._submit()  # before the caller's slow writes, so that no worker waits on them
            yield from finished
            time.sleep(_POLL_SECONDS)

    def _count_workers(self) -> None:
        if self._client.status != "running":
            raise ConnectionError("The Dask scheduler has gone. The finished flops are kept: run again.")
        self._workers = {
            name: Worker(
                about["nthreads"], _USABLE * (about["memory_limit"] or float("inf")) / MEGABYTE - _RESIDENT_MB
            )
            for name, about in self._client.scheduler_info(n_workers=-1)["workers"].items()
        }
        if not (self._workers or self._told):
            logging.getLogger("foldline").info("The scheduler has no workers. Waiting for one.")
        self._told = not self._workers

    def _collect(self) -> Iterator[Finished]:
        for future, placed in list(self._running.items()):
            lost = placed.worker not in self._workers or future.status in ("lost", "cancelled")
            if not (lost or future.done()):
                continue
            del self._running[future]
            answer = None if lost else self._answer(future)
            future.cancel()
            if answer is not None:
                yield placed.job, answer
            elif self._tries[placed.job.key] >= MAX_TRIES:
                yield placed.job, f"{MAX_TRIES} workers were lost while solving it."
            else:
                self._waiting.appendleft(placed.job)

    def _answer(self, future: Any) -> Figures | str | None:
        """None when the worker was lost with it."""
        from distributed import KilledWorker

        try:
            figures: Figures = future.result(timeout=_CONNECT_SECONDS)
        except (KilledWorker, TimeoutError, CancelledError):
            return None
        except Exception as error:  # whatever one worker raises costs one flop
            return _reason(error)
        return figures

    def _submit(self) -> Iterator[Finished]:
        while self._waiting and self._workers:
            job, most = self._waiting[0], max(worker.room_mb for worker in self._workers.values())
            if job.memory_mb > most:
                cause = f"It needs {job.memory_mb:,.0f} MB, and no worker has room for more than {max(0, most):,.0f} MB."
                yield self._waiting.popleft(), cause
            elif placed := place(job, self._workers, list(self._running.values())):
                future = self._client.submit(
                    solve_flop, job, placed.threads, workers=[placed.worker], pure=False
                )
                self._running[future] = placed
                self._tries[self._waiting.popleft().key] += 1
            else:
                return


def _reason(error: Exception) -> str:
    return (
        " ".join(str(error).split())
        if isinstance(error, FoldlineError)
        else f"{type(error).__name__}: {error}"
    )
