"""Finding each hand's text in files, folders, archives, uploads and pasted text."""

import codecs
import io
import os
import sys
import zipfile
import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, NamedTuple, TypeAlias

from foldline.core.errors import FileError, did_you_mean
from foldline.core.files import PathLike, wide_encoding
from foldline.core.work import Progress
from foldline.history.sites import readers

Source: TypeAlias = PathLike | tuple[str, IO[bytes]]  # a path, `-`, or an upload and its name

MAX_EXPANSION = 200  # times the archive's size; hand histories shrink about tenfold
FREE_EXPANSION_BYTES = 100_000_000  # what any archive may expand to, however small it is
MAX_MEMBERS = 200_000
MAX_NESTING = 3
MAX_HELD_BYTES = 100_000_000  # an archive inside another, or from a pipe, is held in memory
MAX_PREAMBLE_CHARACTERS = 1_000_000  # how far into a file its first hand is looked for

PASTED = "pasted text"

_CHUNK = 1 << 16
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)
_OTHER_ARCHIVES = (b"\x1f\x8b", b"Rar!\x1a", b"7z\xbc\xaf", b"\xfd7zXZ")
_SLASHES = "/" + os.sep
_CLUTTER = ("__MACOSX", "Thumbs.db", "desktop.ini")
_WINDOWS_LETTERS = [bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256)]


class HandText(NamedTuple):
    file: str
    site: str
    text: str


@dataclass(frozen=True, slots=True)
class Skipped:
    file: str
    id: str  # empty when it is a whole file that is skipped
    reason: str


Found: TypeAlias = HandText | Skipped


def find_hands(
    paths: Iterable[Source], text: str | None = None, progress: Progress | None = None
) -> Iterator[Found]:
    """Each hand's text in turn, or why a file gave none. A missing path raises FileError at once."""
    inputs = [found for path in paths for found in _inputs(path)]
    if text is not None:
        inputs.append(_upload(PASTED, io.BytesIO(text.encode(errors="replace"))))
    return _read_all(inputs, progress)


class _Input(NamedTuple):
    name: str
    size: int  # 0 for a pipe
    content: Path | IO[bytes]  # a stream stays open: it is the caller's


def _inputs(source: Source) -> Iterator[_Input | Skipped]:
    if isinstance(source, tuple):
        yield _upload(*source)
        return
    name = os.fspath(source)
    if name == "-":
        yield _upload(name, sys.stdin.buffer)
        return
    if not name:
        raise FileError("A path is empty.", fix="Name a file or a folder.")
    try:
        path = Path(name).expanduser()
        size = path.stat().st_size
    except (OSError, ValueError, RuntimeError) as error:
        raise FileError(f"Cannot read {_shown(name)}: {_why(error)}.", fix=_nearest(Path(name))) from None
    if path.is_dir():
        yield from list(_walk(name, path)) or [Skipped(_shown(name), "", "The folder has no file in it.")]
    else:
        yield _Input(_shown(name), size, path)


def _upload(name: str, stream: IO[bytes]) -> _Input:
    if not stream.seekable():
        return _Input(name, 0, stream)
    start = stream.tell()
    size = stream.seek(0, os.SEEK_END) - start
    stream.seek(start)
    return _Input(name, size, stream)


def _walk(top_name: str, top: Path) -> Iterator[_Input | Skipped]:
    pending, seen = [(top_name, top)], set()
    while pending:
        name, path = pending.pop()
        try:
            if path.is_file():
                yield _Input(_shown(name), path.stat().st_size, path)
            elif not path.is_dir():
                yield Skipped(_shown(name), "", "It is a broken link, or not an ordinary file.")
            elif (real := path.resolve()) not in seen:
                seen.add(real)
                entries = sorted(entry.name for entry in path.iterdir() if not _clutter(entry.name))
                pending += [(f"{name.rstrip(_SLASHES)}/{entry}", path / entry) for entry in entries[::-1]]
        except OSError as error:
            yield Skipped(_shown(name), "", f"It cannot be read: {_why(error)}.")


def _clutter(name: str) -> bool:
    """Hidden files, and those that the system leaves in every folder."""
    return name in _CLUTTER or (name.startswith(".") and name not in (".", ".."))


def _shown(name: str) -> str:
    """A file's name as valid Unicode, which a database or a page can hold."""
    return name.encode(errors="replace").decode()


def _why(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)


def _nearest(path: Path) -> str:
    try:
        nearest = did_you_mean(path.name, (entry.name for entry in path.parent.iterdir()))
    except (OSError, ValueError):
        nearest = ""
    return nearest or "Check the name and the folder."


class _Share(NamedTuple):
    """The stretch of the progress bar that belongs to one file."""

    progress: Progress | None
    start: float = 0.0
    width: float = 1.0

    def part(self, before: int, size: int, total: int) -> "_Share":
        unit = self.width / total if total else 0.0
        return _Share(self.progress, self.start + before * unit, size * unit)

    def report(self, done: int, size: int) -> None:
        if self.progress:
            self.progress(min(1.0, self.start + (self.width * min(1.0, done / size) if size else 0.0)))


@dataclass
class _Allowance:
    """What an archive, with all the archives inside it, may still expand to."""

    size: int
    members: int
    depth: int = 0


def _read_all(inputs: list[_Input | Skipped], progress: Progress | None) -> Iterator[Found]:
    total, before = sum(item.size for item in inputs if isinstance(item, _Input)), 0
    for item in inputs:
        if isinstance(item, Skipped):
            yield item
            continue
        share = _Share(progress).part(before, item.size, total)
        before += item.size
        try:
            if isinstance(item.content, Path):
                with item.content.open("rb") as file:
                    yield from _read(item.name, file, item.size, share)
            else:
                yield from _read(item.name, item.content, item.size, share)
        except OSError as error:
            yield Skipped(item.name, "", f"It cannot be read: {_why(error)}.")
    _Share(progress).report(1, 1)


def _read(
    name: str, stream: IO[bytes], size: int, share: _Share, allowance: _Allowance | None = None
) -> Iterator[Found]:
    start = stream.read(_CHUNK)
    if start.startswith(_OTHER_ARCHIVES):
        yield Skipped(name, "", "It is an archive, but not a zip. Unpack it first.")
    elif not start.startswith(_ZIP_STARTS):
        yield from _hands_in(name, _decoded(start, stream, size, share))
    else:
        if allowance or not stream.seekable():  # seeking in a member would unpack it again each time
            held = start + stream.read(MAX_HELD_BYTES)
            if (size := len(held)) > MAX_HELD_BYTES:
                limit = f"{MAX_HELD_BYTES:,} bytes"
                yield Skipped(name, "", f"A piped or inner archive is limited to {limit}. Save it as a file.")
                return
            stream = io.BytesIO(held)
        allowance = allowance or _Allowance(max(FREE_EXPANSION_BYTES, MAX_EXPANSION * size), MAX_MEMBERS)
        allowance.depth += 1
        yield from _archive(name, stream, share, allowance)
        allowance.depth -= 1


def _archive(name: str, stream: IO[bytes], share: _Share, allowance: _Allowance) -> Iterator[Found]:
    if allowance.depth > MAX_NESTING:
        yield Skipped(name, "", f"Archives may be nested only {MAX_NESTING} deep. Unpack it first.")
        return
    try:
        archive = zipfile.ZipFile(stream)
    except _ZIP_FAULTS:
        yield Skipped(name, "", "The archive is damaged or cut off.")
        return
    with archive:
        members = [
            member
            for member in sorted(archive.infolist(), key=lambda member: member.filename)
            if not member.filename.endswith("/") and not any(map(_clutter, member.filename.split("/")))
        ]
        if len(members) > allowance.members:
            yield Skipped(name, "", f"The archive has too many files: the limit is {MAX_MEMBERS:,}.")
            return
        if not members:
            yield Skipped(name, "", "The archive has no file in it.")
        allowance.members -= len(members)
        total, before = sum(member.file_size for member in members), 0
        for member in members:
            inner, size = f"{name}/{member.filename}", member.file_size
            if reason := _refusal(archive, member, allowance):
                yield Skipped(inner, "", reason)
            else:
                with archive.open(member) as file:
                    yield from _read(inner, file, size, share.part(before, size, total), allowance)
            before += size


def _refusal(archive: zipfile.ZipFile, member: zipfile.ZipInfo, allowance: _Allowance) -> str:
    if member.flag_bits & 1:
        return "It is locked with a password. Unpack it first."
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # `zipfile` puts no bound on the memory that one read of the other kinds takes.
        return "It is compressed in an unusual way. Unpack it first."
    if member.file_size > allowance.size:
        return f"The archive expands to more than {MAX_EXPANSION} times its size. Unpack it first."
    allowance.size -= member.file_size
    try:
        # The checksum comes last, and no hand may be taken from bytes that then fail it.
        with archive.open(member) as file:
            while file.read(_CHUNK):
                pass
    except _ZIP_FAULTS:
        return "This file in the archive is damaged."
    return ""


def _as_windows_letters(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return "".join(_WINDOWS_LETTERS[byte] for byte in error.object[error.start : error.end]), error.end


codecs.register_error("foldline.cp1252", _as_windows_letters)


def _decoded(data: bytes, stream: IO[bytes], size: int, share: _Share) -> Iterator[str]:
    """Whatever is not UTF-8 is taken as cp1252, byte by byte, so nothing depends on where it first comes."""
    wide = wide_encoding(data)
    letters = codecs.getincrementaldecoder(wide or "utf-8")("replace" if wide else "foldline.cp1252")
    lines, done = io.IncrementalNewlineDecoder(letters, translate=True), 0
    while True:
        # Files that were joined have a BOM at each seam, and a crash can leave a run of zeros.
        text = lines.decode(data, final=not data).replace("\ufeff", "").replace("\0", "")
        yield text.replace("\xa0", " ").replace("\u202f", " ")  # as copied from a web page
        if not data:
            return
        done += len(data)
        share.report(done, size)
        data = stream.read(_CHUNK)


def _hands_in(name: str, chunks: Iterator[str]) -> Iterator[Found]:
    start, sites = _detect(chunks)
    if not sites:
        known = "No hand from a known site is in the file."
        yield Skipped(name, "", known if start.strip() else "The file is empty: there is no hand in it.")
        return
    text = None
    for text in readers()[sites[0]].split(chain([start], chunks)):
        yield HandText(name, sites[0], text)
    if text is None:
        yield Skipped(name, "", "No hand is in the file.")
    for other in sites[1:]:
        yield Skipped(
            name, "", f"Its {other} hands are not read. Give each site's hands a file of their own."
        )


def _detect(chunks: Iterator[str]) -> tuple[str, list[str]]:
    """The text read so far, and the sites that claim it, the earliest in the text first."""
    start = ""
    for chunk in chunks:
        start += chunk
        sample = start[-2 * _CHUNK :]
        sites = [site for site, reader in readers().items() if reader.recognises(sample)]
        if len(sites) > 1:
            sites.sort(key=lambda site: _first_sign(site, sample))
        if sites or len(start) > MAX_PREAMBLE_CHARACTERS:
            return start, sites
    return start, []


def _first_sign(site: str, sample: str) -> int:
    return bisect_left(range(len(sample)), True, key=lambda end: readers()[site].recognises(sample[:end]))
