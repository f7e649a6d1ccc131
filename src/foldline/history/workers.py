"""Work on every core.

The workers are fresh interpreters at the end of a pipe. `multiprocessing` would run the caller's
script again in each, unless it has a `__main__` guard, and would leave them behind after a kill.
These never see the script, and end when the pipe closes, however the parent went.
loky, joblib's pool, needs no guard either, but its workers print tracebacks at a Ctrl-C as they start,
and import any stray module from the current folder.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import suppress
from queue import LifoQueue
from typing import TypeVar

_In = TypeVar("_In")
_Out = TypeVar("_Out")

_WAITING_PER_WORKER = 2


def map_in_workers(
    job: Callable[[_In], _Out], tasks: Iterable[_In], count: int, *, in_order: bool = True
) -> Iterator[_Out]:
    """Like `map`. A task that no worker can do is done here, so any error is raised as it would be.

    Without `in_order` each answer comes as soon as it is ready, so one slow task keeps no worker idle.
    """
    workers = [_Worker() for _ in range(count)]
    idle: LifoQueue[_Worker] = LifoQueue()
    for worker in workers:
        idle.put(worker)

    def ask(task: _In) -> bytes | None:
        worker = idle.get()
        try:
            return worker.ask((job, task))
        finally:
            idle.put(worker)

    def next_answer() -> _Out:
        future = next(iter(waiting) if in_order else as_completed(waiting))
        task, answer = waiting.pop(future), future.result()
        return job(task) if answer is None else pickle.loads(answer)

    waiting: dict[Future[bytes | None], _In] = {}
    threads = ThreadPoolExecutor(count)
    try:
        for task in tasks:
            waiting[threads.submit(ask, task)] = task
            if len(waiting) > _WAITING_PER_WORKER * count:
                yield next_answer()
        while waiting:
            yield next_answer()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.interrupt()
        threads.shutdown()
        for worker in workers:
            worker.stop()


class _Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._usable = not getattr(sys, "frozen", False)  # a bundled program is no interpreter

    def ask(self, question: object) -> bytes | None:
        """The pickled answer, or None when this worker cannot give one."""
        if not self._usable:
            return None
        try:
            message = pickle.dumps(question)
            process = self._process = self._process or _start()
            if process.stdin and process.stdout:
                process.stdin.write(message)
                process.stdin.flush()
                return bytes(pickle.load(process.stdout))
        except Exception:  # whatever the cause, the caller can do the task itself
            self.stop()
        return None

    def interrupt(self) -> None:
        """From any thread: end the task in hand, which may take seconds."""
        if process := self._process:
            process.kill()

    def stop(self) -> None:
        process, self._process, self._usable = self._process, None, False
        if process:
            with suppress(OSError), process:
                process.kill()


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        # Each has one core, so NumPy must start no threads of its own.
        env={
            **os.environ,
            "OPENBLAS_NUM_THREADS": "1",
            "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        },
    )


def serve() -> None:
    """A worker's whole life."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    questions, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    with suppress(EOFError):
        while True:
            job, task = pickle.load(questions)
            pickle.dump(pickle.dumps(job(task)), answers)
            answers.flush()
