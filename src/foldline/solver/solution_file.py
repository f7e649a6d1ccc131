"""The zip that holds a solution, and the refusal of a bad one. docs/architecture.md has the format."""

import json
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any

from foldline.core.errors import FileError, FoldlineError
from foldline.core.files import PathLike, reading, replacing
from foldline.core.messages import advice
from foldline.core.zips import SAFE_METHODS, ZIP_FAULTS, ZIP_START, TooManyFilesError, open_zip

FORMAT, VERSION = "foldline solution", 2
MAX_HEADER_BYTES = 16_000_000
MAX_HEADER_PARTS = 500_000  # lists, tables and texts, each of which takes far more memory than bytes

_HEADER = "header.json"
_INDEX_BYTES = 100_000  # a solution has a handful of members, so a longer list is another program's
_MOST_EXPANSION = 1100  # deflate cannot pack tighter than about 1,030 to 1
_QUICK_DEFLATE = 1  # higher levels save a few percent for several times the wait
_AGAIN = "Copy the file again, or solve the spot again."


class DamageError(FileError):
    """A fault inside a solution file. `opened` adds the file's name."""


def is_solution(path: PathLike) -> bool:
    """Whether a file starts as a solution does, and so is no spot file. It may still be damaged."""
    try:
        with reading(path) as file:
            return file.read(len(ZIP_START)) == ZIP_START
    except (FileError, OSError):
        return False


def write(path: PathLike, header: Mapping[str, Any], members: Mapping[str, Iterable[bytes]]) -> None:
    text = json.dumps({"format": FORMAT, **header}, allow_nan=False).encode()
    if len(text) > MAX_HEADER_BYTES or _parts(text) > MAX_HEADER_PARTS:
        limits = f"{MAX_HEADER_BYTES:,} bytes and {MAX_HEADER_PARTS:,} parts"
        raise FileError(f"The spot is too long to save: the limits are {limits}.")
    with (
        replacing(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=_QUICK_DEFLATE) as archive,
    ):
        for name, parts in {_HEADER: [text], **members}.items():
            with archive.open(name, "w", force_zip64=True) as member:
                member.writelines(parts)


def _parts(header: bytes) -> int:
    return header.count(b"[") + header.count(b"{") + header.count(b'"') // 2


class Member:
    """One part of the file, read in order. Reading its last byte tests the checksum."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def take(self, size: int) -> bytes:
        with _unzipping():
            data = self._stream.read(size)
        if len(data) != size:
            raise DamageError("it ends early")
        return data


class Archive:
    def __init__(self, archive: zipfile.ZipFile, size: int) -> None:
        self._archive, self._size = archive, size

    def member(self, name: str, size: int) -> Member:
        """The member, which must have exactly this size, so that no file unpacks to more than its tree."""
        with _unzipping():
            if name not in self._archive.namelist():
                raise DamageError(f"it has no {name}")
            entry = self._archive.getinfo(name)
            if entry.compress_type not in SAFE_METHODS:
                raise DamageError(f"{name} is not packed with deflate")
            if entry.file_size != size or size > _MOST_EXPANSION * self._size:
                raise DamageError(f"the size of {name} does not fit the tree")
            return Member(self._archive.open(entry))

    def header(self) -> dict[str, Any] | None:
        """None when the zip is another program's."""
        if _HEADER not in self._archive.namelist():
            return None
        if (size := self._archive.getinfo(_HEADER).file_size) > MAX_HEADER_BYTES:
            raise DamageError(f"its header is over the limit of {MAX_HEADER_BYTES:,} bytes")
        text = self.member(_HEADER, size).take(size)
        if _parts(text) > MAX_HEADER_PARTS:
            raise DamageError(f"its header is over the limit of {MAX_HEADER_PARTS:,} parts")
        try:
            header = json.loads(text)
        except (ValueError, RecursionError):
            raise DamageError("its header is not JSON") from None
        return header if isinstance(header, dict) and header.get("format") == FORMAT else None


@contextmanager
def opened(path: PathLike) -> Iterator[tuple[dict[str, Any], Archive]]:
    """The header and the members of a solution in a version that this release reads."""
    foreign = FileError(f"{path} is not a Foldline solution.", fix=advice("Make one with {@solve.out:FILE}."))
    with reading(path) as file:
        try:
            with _unzipping():
                if file.read(len(ZIP_START)) != ZIP_START:
                    raise foreign
                archive = Archive(open_zip(file, _INDEX_BYTES), file.seek(0, 2))
            if (header := archive.header()) is None:
                raise foreign
            if type(version := header.get("version")) is not int or version < 1:
                raise DamageError("it has no version")
            if version > VERSION:
                cause = f"{path} is from a newer Foldline: this one reads solutions up to version {VERSION}."
                raise FileError(cause, fix="Upgrade Foldline.")
            yield header, archive
        except TooManyFilesError:
            raise foreign from None
        except DamageError as damage:
            raise FileError(f"{path} is damaged: {damage.cause.rstrip('.')}.", fix=_AGAIN) from None


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except FoldlineError:
        raise
    except ZIP_FAULTS:
        raise DamageError("it is cut short, or some of its bytes have changed") from None
