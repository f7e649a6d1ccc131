"""How much memory work may take. The system's figure is only a default, since macOS's is far too low."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from foldline.core.amounts import parse_measure
from foldline.core.errors import concerning

MEGABYTE = 2**20
SETTING = "FOLDLINE_MEMORY"

_USABLE = 0.9  # of the free memory
_MEGABYTES = {"": 1, "m": 1, "mb": 1, "mib": 1, "g": 1024, "gb": 1024, "gib": 1024}
_AT_LEAST = ContextVar("least_room_mb", default=0.0)


def parse_memory(typed: float | str | None, name: str = "memory") -> float | None:
    """In MB."""
    with concerning(argument="memory"):
        return parse_measure(typed, name, _MEGABYTES, "500MB or 4GB")


def room_megabytes(limit_mb: float | None = None) -> float:
    """The limit that is given or set, or else most of what is free. Never more than the computer has."""
    import psutil

    memory = psutil.virtual_memory()
    if limit_mb is None:
        usual = parse_memory(os.environ.get(SETTING) or None, SETTING)
        limit_mb = max(usual or _USABLE * memory.available / MEGABYTE, _AT_LEAST.get())
    return min(limit_mb, memory.total / MEGABYTE)


def how_to_allow(needed_mb: float) -> str:
    """In the same words for every front end, since the limit is the whole program's."""
    if needed_mb > (total := room_megabytes(math.inf)):
        return f"This computer has {total:,.0f} MB in all."
    size = f"{math.ceil(needed_mb)}MB"
    return f"If the computer can spare it, start Foldline with --memory {size}, or set {SETTING} to that."


@contextmanager
def memory_set_to(typed: str | None) -> Iterator[None]:
    """For a whole command. It is kept in the environment, so that threads and workers have it too."""
    usual = os.environ.get(SETTING)
    if typed is not None:
        parse_memory(typed)
        os.environ[SETTING] = typed
    try:
        yield
    finally:
        os.environ.pop(SETTING, None)
        if usual is not None:
            os.environ[SETTING] = usual


@contextmanager
def room_of_at_least(megabytes: float | None) -> Iterator[None]:
    """For one call, in its own thread."""
    token = _AT_LEAST.set(megabytes or 0.0)
    try:
        yield
    finally:
        _AT_LEAST.reset(token)
