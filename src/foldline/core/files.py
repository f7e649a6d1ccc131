"""Reading text as people save it, writing it safely, and the user's folders."""

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeAlias

from foldline.core.errors import FileError, quoted, reason_of

PathLike: TypeAlias = str | os.PathLike[str]

MAX_TEXT_BYTES = 1_000_000

_SAMPLE_BYTES = 400
_CYRILLIC_WORD = re.compile(rb"[\xc0-\xff]{4}")  # no Western word has four accents in a row
_ODD_SPACE = re.compile("[\xa0\u2002-\u200b\u202f\u3000\ufeff]")
_FENCE = re.compile(r"^```[a-zA-Z]*+[ \t]*+$", re.MULTILINE)


def data_folder() -> Path:
    """Where saved ranges and hands live: `FOLDLINE_HOME`, or the system's place for them."""
    from platformdirs import user_data_path

    return Path(os.environ.get("FOLDLINE_HOME") or user_data_path("foldline", appauthor=False))


def cache_folder() -> Path:
    """Where things that can be made again live: `FOLDLINE_CACHE`, or the system's place for them."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("FOLDLINE_CACHE") or user_cache_path("foldline", appauthor=False))


def wide_encoding(start: bytes) -> str | None:
    """The UTF-16 or UTF-32 codec for a file that begins so, or None when it is neither."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no BOM: in any alphabet, spaces and digits leave zeros in every other place.
    sample = start[:_SAMPLE_BYTES].rstrip(b"\0")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if 32 * max(even, odd) > len(sample) and 4 * min(even, odd) < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def decode(data: bytes) -> str:
    """Unicode, or the Western or Cyrillic code page of Windows, with no BOM and with plain line ends."""
    if wide := wide_encoding(data):
        text = data.decode(wide, errors="replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            page = "cp1251" if _CYRILLIC_WORD.search(data) else "cp1252"
            text = data.removeprefix(codecs.BOM_UTF8).decode(page, errors="replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def unwrapped(text: str) -> str:
    """Text without what a web page, a chat or DOS leaves in it. Lines and columns stay where they were."""
    spaced = _ODD_SPACE.sub(" ", text.lstrip("\ufeff").replace("\r\n", "\n"))
    return _FENCE.sub("", spaced).rstrip("\x1a\0 \t\n")


def read_text(path: PathLike, limit: int = MAX_TEXT_BYTES) -> str:
    """A small file that a user wrote."""
    with reading(path) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise FileError(f"{path} is too large: the limit is {limit:,} bytes.")
    return decode(data)


def reading(path: PathLike) -> BinaryIO:
    """Open a file that a user named, or say why not."""
    try:
        return Path(path).expanduser().open("rb")
    except (OSError, ValueError, RuntimeError) as error:
        reason = reason_of(error)
        raise FileError(f"Cannot read {path}: {reason}.", fix="Check the name and the folder.") from None


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """Write a whole file or nothing: the old one stays until the new one is on disk."""
    target = require_writable(path)
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())


def require_writable(path: PathLike) -> Path:
    """Refuse a place that cannot take a file. Call it before long work whose result goes there."""
    try:
        target = Path(path).expanduser().resolve()
        taken = target.exists() and not target.is_file()
    except (OSError, ValueError, RuntimeError) as error:
        reason = reason_of(error)
        raise FileError(f"Cannot write {quoted(str(path))}: {reason}.", fix="Check the name.") from None
    if taken:
        raise FileError(f"Cannot write {path}: it is a folder or a device.", fix="Give the name of a file.")
    if not target.parent.is_dir():
        raise FileError(f"Cannot write {path}: its folder does not exist.", fix="Make the folder first.")
    return target
