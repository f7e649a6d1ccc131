"""Opening a zip archive that may be damaged or huge."""

import math
import os
import struct
import zipfile
import zlib
from dataclasses import dataclass
from typing import IO, cast

ZIP_START = b"PK\x03\x04"
# `zipfile` puts no bound on the memory that one read of the other kinds takes.
SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
ZIP_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    OSError,
    RuntimeError,
    OverflowError,
    ValueError,
)


class TooManyFilesError(Exception):
    """The archive's list of files is past the limit."""


def open_zip(file: IO[bytes], max_index_bytes: int) -> zipfile.ZipFile:
    """`zipfile` takes the list of files in one read, and keeps ten times as much, so that read is capped."""
    capped = _CappedReads(file, max_index_bytes)
    archive = zipfile.ZipFile(cast(IO[bytes], capped))
    capped.limit = math.inf
    return archive


@dataclass
class _CappedReads:
    file: IO[bytes]
    limit: float

    def read(self, size: int = -1) -> bytes:
        if size > self.limit:
            raise TooManyFilesError
        return self.file.read(size)

    def __getattr__(self, name: str) -> object:
        return getattr(self.file, name)


_END, _WIDE_END = b"PK\x05\x06", b"PK\x06\x06"
_END_BYTES, _WIDE_END_BYTES = 22, 76  # the second with its locator
_LONGEST_COMMENT = 1 << 16


def index_bytes(file: IO[bytes]) -> int:
    """The size of the archive's list of files. Ask first: `zipfile` reads it all, into ten times as much."""
    size = file.seek(0, os.SEEK_END)
    file.seek(max(0, size - _LONGEST_COMMENT - _END_BYTES - _WIDE_END_BYTES))
    tail = file.read()
    end = tail.rfind(_END, 0, len(tail) - _END_BYTES + len(_END))
    if end >= _WIDE_END_BYTES and tail.startswith(_WIDE_END, wide := end - _WIDE_END_BYTES):
        return int.from_bytes(tail[wide + 40 : wide + 48], "little")
    return int.from_bytes(tail[end + 12 : end + 16], "little") if end >= 0 else 0
