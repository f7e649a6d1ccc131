"""The files inside a zip archive, read in place and within bounds."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import IO, NamedTuple

from foldline.core.work import Progress
from foldline.core.zips import SAFE_METHODS, ZIP_FAULTS, ZIP_START, TooManyFilesError, open_zip
from foldline.history.splitting import Skipped

MAX_EXPANSION = 200  # times the archive's size; hand histories shrink about tenfold
FREE_EXPANSION_BYTES = 100_000_000  # what any archive may expand to, however small it is
MAX_MEMBERS = 100_000
MAX_INDEX_BYTES = 16_000_000  # the list of those files
MAX_NESTING = 3
MAX_HELD_BYTES = 100_000_000  # archives inside another, or from a pipe, are held in memory

_CHUNK = 1 << 16
_ZIP_STARTS = (ZIP_START, b"PK\x05\x06")  # the second is an empty archive
_OTHER_ARCHIVES = (b"\x1f\x8b", b"Rar!\x1a", b"7z\xbc\xaf", b"\xfd7zXZ")
_CLUTTER = ("__MACOSX", "Thumbs.db", "desktop.ini")


class ProgressShare(NamedTuple):
    """The stretch of the progress bar that belongs to one file."""

    progress: Progress | None
    start: float = 0.0
    width: float = 1.0

    def part(self, before: int, size: int, total: int) -> "ProgressShare":
        unit = self.width / total if total else 0.0
        return ProgressShare(self.progress, self.start + before * unit, size * unit)

    def report(self, done: int, size: int) -> None:
        if self.progress:
            self.progress(min(1.0, self.start + (self.width * min(1.0, done / size) if size else 0.0)))


class Content(NamedTuple):
    """A file that is no archive. It must be read before the next is asked for."""

    name: str
    chunks: Iterator[bytes]


@dataclass
class _Allowance:
    """What an archive, with all the archives inside it, may still take."""

    size: int
    members: int


def is_clutter(name: str) -> bool:
    """Hidden files, and those that the system leaves in every folder."""
    return name in _CLUTTER or (name.startswith(".") and name not in (".", ".."))


def contents(name: str, stream: IO[bytes], size: int, share: ProgressShare) -> Iterator[Content | Skipped]:
    """The file itself, or each file in it. `size` is 0 for a pipe."""
    allowance = _Allowance(max(FREE_EXPANSION_BYTES, MAX_EXPANSION * size), MAX_MEMBERS)
    return _contents(name, stream, size, share, allowance, ())


def _contents(
    name: str,
    stream: IO[bytes],
    size: int,
    share: ProgressShare,
    allowance: _Allowance,
    around: tuple[int, ...],
) -> Iterator[Content | Skipped]:
    """`around` has the bytes that are held for each archive that this file is in."""
    start, held = stream.read(_CHUNK), b""
    if start.startswith(_OTHER_ARCHIVES):
        yield Skipped(name, "", "It is an archive, but not a zip. Unpack it first.")
    elif not start.startswith(_ZIP_STARTS):
        yield Content(name, _chunks(start, stream, size, share))
    elif len(around) == MAX_NESTING:
        yield Skipped(name, "", f"Archives may be nested only {MAX_NESTING} deep. Unpack it first.")
    else:
        if around or not stream.seekable():  # seeking in a member would unpack it again each time
            room = MAX_HELD_BYTES - sum(around)
            if size > room or len(held := start + stream.read(room)) > room:
                limit = f"{MAX_HELD_BYTES:,} bytes"
                yield Skipped(name, "", f"A piped or inner archive is limited to {limit}. Save it as a file.")
                return
            stream = io.BytesIO(held)
            if not around:
                allowance.size = max(allowance.size, MAX_EXPANSION * len(held))
        yield from _members(name, stream, share, allowance, (*around, len(held)))


def _chunks(start: bytes, stream: IO[bytes], size: int, share: ProgressShare) -> Iterator[bytes]:
    done = 0
    for data in chain([start], iter(partial(stream.read, _CHUNK), b"")):
        yield data
        done += len(data)
        share.report(done, size)


def _members(
    name: str, stream: IO[bytes], share: ProgressShare, allowance: _Allowance, around: tuple[int, ...]
) -> Iterator[Content | Skipped]:
    try:
        archive = open_zip(stream, MAX_INDEX_BYTES)
    except TooManyFilesError:
        limit = f"their list is limited to {MAX_INDEX_BYTES:,} bytes"
        yield Skipped(name, "", f"The archive has too many files: {limit}. Unpack it first.")
        return
    except ZIP_FAULTS:
        yield Skipped(name, "", "The archive is damaged or cut off.")
        return
    with archive:
        members = [
            member
            for member in sorted(archive.infolist(), key=lambda member: member.filename)
            if not member.filename.endswith("/") and not any(map(is_clutter, member.filename.split("/")))
        ]
        total, before = sum(member.file_size for member in members), 0
        if reason := _charge(allowance, len(members), total):
            yield Skipped(name, "", reason)
            return
        for member in members:
            inner, size = f"{name}/{member.filename}", member.file_size
            if reason := _fault(archive, member):
                yield Skipped(inner, "", reason)
            else:
                with archive.open(member) as file:
                    yield from _contents(
                        inner, file, size, share.part(before, size, total), allowance, around
                    )
            before += size


def _charge(allowance: _Allowance, members: int, size: int) -> str:
    """Take an archive's files from the allowance, or say why not."""
    if not members:
        return "The archive has no file in it."
    if members > allowance.members:
        return f"The archive has too many files: the limit is {MAX_MEMBERS:,}. Unpack it first."
    if size > allowance.size:
        return f"The archive expands to more than {MAX_EXPANSION} times its size. Unpack it first."
    allowance.members -= members
    allowance.size -= size
    return ""


def _fault(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> str:
    if member.flag_bits & 1:
        return "It is locked with a password. Unpack it first."
    if member.compress_type not in SAFE_METHODS:
        return "It is compressed in an unusual way. Unpack it first."
    try:
        # The checksum comes last, and no hand may be taken from bytes that then fail it.
        with archive.open(member) as file:
            while file.read(_CHUNK):
                pass
    except ZIP_FAULTS:
        return "This file in the archive is damaged."
    return ""
