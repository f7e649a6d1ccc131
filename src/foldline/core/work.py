"""Long work: how many threads it gets, and how it reports."""

import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias, TypeVar

from foldline.core.errors import AmountError

Progress: TypeAlias = Callable[[float], None]  # called with the share of the work that is done
Reporter: TypeAlias = Callable[[float, str], None]  # the same, with a few words on the step

MAX_THREADS = 256

_Answer = TypeVar("_Answer")
_NICENESS = 15
_TYPING_SECONDS = 3.0  # after a key, another is likely

_typing_until = 0.0


def thread_count(threads: int | None) -> int:
    """The number asked for, or every core that this process may use."""
    if threads is None:
        usable = getattr(os, "sched_getaffinity", None)
        return min(len(usable(0)) if usable else os.cpu_count() or 1, MAX_THREADS)
    if not 1 <= threads <= MAX_THREADS:
        raise AmountError(f"threads must be from 1 to {MAX_THREADS}, not {threads}.", argument="threads")
    return threads


def note_typing() -> None:
    """Ask long work to leave a core free. Priority is not enough: it counts only within one program."""
    global _typing_until
    _typing_until = time.monotonic() + _TYPING_SECONDS


def threads_now(threads: int) -> int:
    """How many of its threads long work may use for its next step."""
    if time.monotonic() >= _typing_until:
        return threads
    return max(1, min(threads, thread_count(None) - 1))


def at_low_priority(work: Callable[[], _Answer]) -> _Answer:
    """Do long work so that it gives way to whoever is typing. The threads that it starts do so too."""
    from concurrent.futures import ThreadPoolExecutor
    from contextvars import copy_context

    with ThreadPoolExecutor(1, initializer=lower_priority) as own:  # a priority cannot be raised again
        return own.submit(copy_context().run, work).result()


def lower_priority() -> None:
    """Lower this thread's priority, for good."""
    # Elsewhere this call would slow the whole process, and the system favours the front window anyway.
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)


def duration(seconds: float) -> str:
    if seconds > 5400:
        return f"{seconds / 3600:.1f} h"
    return f"{seconds / 60:.0f} min" if seconds > 90 else f"{seconds:.0f} s"
