"""Opening a zip archive that may be damaged or huge."""

import math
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
