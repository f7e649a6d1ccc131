"""Finished work whose own file cannot be written goes to the data folder, or else to the temporary one."""

import os
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from foldline.core.errors import FileError, FoldlineError, explained
from foldline.core.files import data_folder
from foldline.core.messages import Message


class UnsavedError(FileError, OSError):
    """A save failed after the work. `result` is what the call would have returned."""

    is_failure = True
    result: Any = None
    kept: Path | None = None  # where the work is instead


def rescue(write: Callable[[Path], object], suffix: str = "", folder: str = "rescued") -> Path | None:
    """The new path that `write` has filled, or None if no place takes it. `folder` is in the data folder."""
    name = f"rescued-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}{suffix}"
    with suppress(OSError, FileError, MemoryError):
        (place := data_folder() / folder).mkdir(parents=True, exist_ok=True)
        write(place / name)
        return place / name
    with suppress(OSError):
        place = Path(tempfile.mkdtemp(prefix="foldline-"))  # which other users cannot read
        with suppress(OSError, FileError, MemoryError):
            write(place / name)
            return place / name
        place.rmdir()
    return None


def unsaved(error: FoldlineError | OSError | MemoryError, thing: str, kept: Path | None) -> UnsavedError:
    """The fault, and where the `thing` is now."""
    fault = explained(error)
    where = f"The {thing} is kept in {kept}" if kept else f"The {thing} could not be kept anywhere else."
    failure = UnsavedError(fault.cause, fix=Message(fault.fix, "\n", where) if fault.fix else where)
    failure.kept, failure.errno = kept, getattr(error, "errno", None)
    return failure
