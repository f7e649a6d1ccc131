"""One writer at a time in a folder, among threads and programs. A kill frees the lock."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from foldline.core.drafts import patiently

if sys.platform == "win32":
    _WAIT_SECONDS, _POLL_SECONDS = 300, 0.02

    @contextmanager
    def locked(folder: Path) -> Iterator[None]:
        """The lock is an open file, which Windows lets nobody delete."""
        try:
            with _opened_alone(folder / ".lock"):
                yield
        finally:
            with suppress(OSError):
                (folder / ".lock").unlink()

    def _opened_alone(lock: Path) -> BinaryIO:
        deadline = time.monotonic() + _WAIT_SECONDS
        while True:
            with suppress(OSError):
                lock.unlink()
            try:
                return patiently(lambda: lock.open("xb"))
            except FileExistsError:
                if time.monotonic() > deadline:
                    raise TimeoutError("another save is taking too long") from None
                time.sleep(_POLL_SECONDS)

else:
    import fcntl

    @contextmanager
    def locked(folder: Path) -> Iterator[None]:
        handle = os.open(folder, os.O_RDONLY)
        try:
            with suppress(OSError):  # a network disk that has no locks must still take a save
                fcntl.flock(handle, fcntl.LOCK_EX)
            yield
        finally:
            os.close(handle)
