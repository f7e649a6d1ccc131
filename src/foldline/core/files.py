"""Reading text as people save it, writing it safely, and the user's folders."""

import codecs
import errno
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO, TypeAlias

from foldline.core.drafts import draft_of, patiently
from foldline.core.errors import DiskError, FileError, disk_error, on_disk, printable, quoted, reason_of
from foldline.core.messages import advice
from foldline.core.windows_names import windows_objection

PathLike: TypeAlias = str | os.PathLike[str]

MAX_TEXT_BYTES = 1_000_000

_BAD_NAME = (errno.EINVAL, errno.EILSEQ, errno.ENAMETOOLONG, errno.ENOENT)
_BAD_PLACE = (errno.EACCES, errno.EPERM, errno.EROFS, errno.EEXIST, errno.ENOTDIR)

_LETTER_PAIR = re.compile(rb"[\xa8\xb8\xc0-\xff]{2}")  # as in any Russian word; a lone € would pass for Ђ
_WIDE_FORMS = ["utf_16_le", "utf_16_be", "utf_16", "utf_32", "utf_32_le", "utf_32_be"]
_WIDE_LETTER = re.compile(rb"\0[^\0]\0")  # as UTF-16 and UTF-32 write ASCII, which would pass for UTF-8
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


def prune(folder: Path, pattern: str, most_bytes: int) -> None:
    """Keep a cache to its size. The files that were touched longest ago go first."""
    found, total = [], 0
    for path in folder.glob(pattern):
        with suppress(OSError):  # another run has just pruned it
            found.append((path.stat(), path))
    for about, path in sorted(found, key=lambda each: -each[0].st_mtime):
        total += about.st_size
        if total > most_bytes:
            with suppress(OSError):
                path.unlink()


def decode(data: bytes, encoding: str | None = None) -> str:
    """Text with plain line ends, and no BOM or zeros. With no `encoding`, it is guessed."""
    return "".join(decode_chunks([data], encoding))


def decode_chunks(chunks: Iterable[bytes], encoding: str | None = None) -> Iterator[str]:
    """`decode` for a file of any size. It is UTF-8 until a chunk shows that it is not."""
    require_encoding(encoding)
    letters = codecs.getincrementaldecoder(encoding or "utf-8")()
    lines = io.IncrementalNewlineDecoder(None, translate=True)
    for number, data in enumerate(chain(filter(None, chunks), [b""])):
        if not (encoding or number) and _WIDE_LETTER.search(data):
            letters = _guessed_decoder(data)
        try:
            text = letters.decode(data, final=not data)
        except UnicodeError:
            if encoding:
                fix = advice("Give another {encoding}, or leave it out.")
                raise FileError(f"The text is not in {encoding}.", fix=fix, argument="encoding") from None
            unread = letters.getstate()[0] + data
            letters = _guessed_decoder(unread)
            text = letters.decode(unread, final=not data)
        # Joined files have a BOM at each seam, and a crash leaves zeros.
        yield lines.decode(text.replace("\ufeff", "").replace("\0", ""), final=not data)


def _guessed_decoder(data: bytes) -> codecs.IncrementalDecoder:
    from charset_normalizer import from_bytes

    known = ["cp1252", "cp1251"] if _LETTER_PAIR.search(data) else ["cp1252"]
    if _WIDE_LETTER.search(data):
        known, data = _WIDE_FORMS, data[: len(data) // 4 * 4]  # the last letter may be cut off
    best = from_bytes(data, cp_isolation=known, threshold=1, preemptive_behaviour=False).best()
    return codecs.getincrementaldecoder(best.encoding if best else known[0])("replace")


def require_encoding(encoding: str | None) -> None:
    try:
        b"a".decode("utf-8" if encoding is None else encoding, "replace")
    except (LookupError, ValueError):
        fix = "Use a name such as utf-8, utf-16-le, cp1252 or cp1251."
        raise FileError(
            f"{quoted(str(encoding))} is not an encoding.", fix=fix, argument="encoding"
        ) from None


def unwrapped(text: str) -> str:
    """Text without what a web page, a chat or DOS leaves in it. Lines and columns stay where they were."""
    spaced = _ODD_SPACE.sub(" ", text.lstrip("\ufeff").replace("\r\n", "\n"))
    return _FENCE.sub("", spaced).rstrip("\x1a\0 \t\n")


def read_text(path: PathLike, limit: int = MAX_TEXT_BYTES, encoding: str | None = None) -> str:
    """A small file that a user wrote."""
    return decode(read_bytes(path, limit), encoding)


def read_bytes(path: PathLike, limit: int = MAX_TEXT_BYTES) -> bytes:
    with on_disk(f"read {path}"), reading(path) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise FileError(f"{path} is too large: the limit is {limit:,} bytes.")
    return data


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
    target = _target(path)
    with on_disk(f"write {path}"), draft_of(target) as draft:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: draft.replace(target))


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())


def require_writable(path: PathLike) -> Path:
    """Refuse a place that cannot take a file, by trying. Call it before long work whose result goes there."""
    target = _target(path)
    try:
        with draft_of(target) as draft:
            draft.write_bytes(b"\n")  # a full disk may still take an empty file
        if sys.platform == "win32" and target.exists():  # one that is open in Excel cannot be replaced
            patiently(lambda: target.open("r+b")).close()
    except OSError as error:
        raise place_error(f"write {printable(str(path))}", error) from None
    return target


def place_error(doing: str, error: OSError) -> DiskError:
    """For a place that the user named. A bad name or a read-only folder is bad input; a full disk is not."""
    refusal = disk_error(doing, error)
    if error.errno in _BAD_NAME:
        refusal.cause = f"Cannot {doing}: the system does not allow that name there."
        refusal.fix, refusal.is_failure = "Give another name.", False
    elif error.errno in _BAD_PLACE:
        refusal.fix, refusal.is_failure = "Choose a place that you may write to.", False
    return refusal


def _target(path: PathLike) -> Path:
    if sys.platform == "win32" and (why := windows_objection(Path(path).name)):
        raise FileError(f"Cannot write {quoted(str(path))}: {why}.", fix="Give another name.")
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
