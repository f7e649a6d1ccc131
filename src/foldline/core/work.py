"""Long work: how many threads it gets, and how it reports."""

import os
from collections.abc import Callable
from typing import TypeAlias

from foldline.core.errors import AmountError

Progress: TypeAlias = Callable[[float], None]  # called with the share of the work that is done

MAX_THREADS = 256


def thread_count(threads: int | None) -> int:
    """The number asked for, or every core that this process may use."""
    if threads is None:
        usable = getattr(os, "sched_getaffinity", None)
        return min(len(usable(0)) if usable else os.cpu_count() or 1, MAX_THREADS)
    if not 1 <= threads <= MAX_THREADS:
        raise AmountError(f"threads must be from 1 to {MAX_THREADS}, not {threads}.")
    return threads
