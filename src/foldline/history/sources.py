"""The files, folders, uploads and pasted text that hands are read from."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import IO, NamedTuple, TypeAlias

from foldline.core.errors import FileError, concerning, did_you_mean, reason_of
from foldline.core.files import PathLike, decode_chunks, require_encoding
from foldline.core.work import Progress
from foldline.history.archives import Content, ProgressShare, contents, is_clutter
from foldline.history.reading import SkipKind
from foldline.history.splitting import PASTED, HandOrSkip, HandText, Skipped, hands_in

__all__ = ["HandOrSkip", "HandText", "Skipped", "Source", "find_hands"]

Source: TypeAlias = PathLike | tuple[str, IO[bytes]]  # a path, `-`, or an upload and its name


_SLASHES = "/" + os.sep


def find_hands(
    paths: Iterable[Source],
    text: str | None = None,
    progress: Progress | None = None,
    encoding: str | None = None,
) -> Iterator[HandOrSkip]:
    """Each hand's text in turn, or why a file gave none. A missing path raises FileError at once."""
    require_encoding(encoding)
    with concerning(argument="paths"):
        inputs = [item for path in paths for item in _inputs(path)]
    if text is not None:
        inputs.append(_upload(PASTED, io.BytesIO(text.encode(errors="replace"))))
    return _read_all(inputs, progress, encoding)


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
        raise FileError(
            f"Cannot read {_shown(name)}: {reason_of(error)}.", fix=_nearest(Path(name))
        ) from None
    if path.is_dir():
        empty = Skipped(_shown(name), "", "The folder has no file in it.", SkipKind.NO_HANDS)
        yield from list(_walk(name, path)) or [empty]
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
                entries = sorted(entry.name for entry in path.iterdir() if not is_clutter(entry.name))
                pending += [(f"{name.rstrip(_SLASHES)}/{entry}", path / entry) for entry in entries[::-1]]
        except OSError as error:
            yield Skipped(_shown(name), "", f"It cannot be read: {reason_of(error)}.")


def _shown(name: str) -> str:
    """A file's name as valid Unicode, which a database or a page can hold."""
    return name.encode(errors="replace").decode()


def _nearest(path: Path) -> str:
    try:
        nearest = did_you_mean(path.name, (entry.name for entry in path.parent.iterdir()))
    except (OSError, ValueError):
        nearest = ""
    return nearest or "Check the name and the folder."


def _read_all(
    inputs: list[_Input | Skipped], progress: Progress | None, encoding: str | None
) -> Iterator[HandOrSkip]:
    total, before = sum(item.size for item in inputs if isinstance(item, _Input)), 0
    for item in inputs:
        if isinstance(item, Skipped):
            yield item
        else:
            yield from _read(
                item,
                ProgressShare(progress).part(before, item.size, total),
                "utf-8" if item.name == PASTED else encoding,
            )
            before += item.size
    ProgressShare(progress).report(1, 1)


def _read(item: _Input, share: ProgressShare, encoding: str | None) -> Iterator[HandOrSkip]:
    name, size, given = item
    try:
        with given.open("rb") if isinstance(given, Path) else nullcontext(given) as stream:
            for file in contents(name, stream, size, share):
                yield from [file] if isinstance(file, Skipped) else _hands(file, encoding)
    except OSError as error:
        yield Skipped(name, "", f"It cannot be read: {reason_of(error)}.")


def _hands(file: Content, encoding: str | None) -> Iterator[HandOrSkip]:
    try:
        yield from hands_in(file.name, decode_chunks(file.chunks, encoding))
    except FileError as error:
        yield Skipped(file.name, "", error.cause)
