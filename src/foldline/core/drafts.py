"""The hidden file that a save writes first. Its name says whose it is, so a killed save's can be cleared."""

import os
import re
import socket
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

_Answer = TypeVar("_Answer")

_PAUSES = (0.01, 0.04, 0.1, 0.25, 0.6, 1.0, 1.0, 2.0)  # in seconds
_ABANDONED_SECONDS = 24 * 3600  # for a draft whose writer cannot be asked
_DRAFT = re.compile(
    r"\.(?P<name>.+)\.(?:(?P<machine>[0-9a-f]{4})-(?P<process>[0-9]{1,9})-)?[0-9a-f]{8}\.part"
)


def patiently(step: Callable[[], _Answer]) -> _Answer:
    """On Windows a virus scanner or an indexer holds a new file for a moment, and nothing can move it."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return step()
        time.sleep(pause)
    return step()


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """A free name beside the target. It holds the target's name, so a forbidden name fails here too."""
    _clear_stale(target)
    draft = target.with_name(f".{target.name}.{_machine()}-{os.getpid()}-{os.urandom(4).hex()}.part")
    try:
        yield draft
    finally:
        with suppress(OSError):  # a later save clears it
            if draft.exists():
                patiently(draft.unlink)


def _machine() -> str:
    """A folder may be shared, and a process's number means something on one system only."""
    return f"{zlib.crc32(ascii((socket.gethostname(), sys.platform)).encode()) & 0xFFFF:04x}"


def _clear_stale(target: Path) -> None:
    with suppress(OSError):  # a folder may take files and yet not list them
        for path in target.parent.glob(".*.part"):
            with suppress(OSError):
                if _is_stale(path, target):
                    path.unlink()


def _is_stale(path: Path, target: Path) -> bool:
    if not (draft := _DRAFT.fullmatch(path.name)):
        return False
    if draft["machine"] == _machine():
        from psutil import pid_exists

        return not pid_exists(int(draft["process"]))
    is_ours = bool(draft["machine"]) or Path(draft["name"]).suffix == target.suffix  # 0.1.0 names no writer
    return is_ours and time.time() - path.stat().st_mtime > _ABANDONED_SECONDS
