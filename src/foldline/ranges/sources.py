"""Range text that is kept elsewhere: under a name, or in the file that `@path` names."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from foldline.core.errors import RangeError, did_you_mean, printable, quoted
from foldline.core.files import PathLike, read_text, unwrapped
from foldline.core.messages import advice
from foldline.ranges.names import as_name, saved_names, saved_path, shipped

_FILES_ALLOWED = ContextVar("range_files_allowed", default=True)
_COMMENT = re.compile(r"(?:#|//).*")
_HAND_CHARACTERS = frozenset("0123456789tjqkaxcdhso-")


class Source(NamedTuple):
    text: str
    place: str  # for messages
    name: str | None = None


@contextmanager
def files_forbidden() -> Iterator[None]:
    """Refuse `@file` ranges inside, for text that others send. Enter it in the thread that reads the text."""
    token = _FILES_ALLOWED.set(False)
    try:
        yield
    finally:
        _FILES_ALLOWED.reset(token)


def is_saved(typed: str) -> bool:
    """Whether one of the user's own ranges has this name."""
    return (name := as_name(typed.strip())) is not None and name in saved_names()


def find_source(typed: str) -> Source | None:
    """The text that `typed` stands for, or None when it is to be read as hands."""
    typed = typed.strip()
    if typed.startswith("@"):
        return _named_file(typed[1:].strip().strip('"'))
    name = as_name(typed)
    if name is None:
        return None
    if name in shipped():
        return Source(shipped()[name].hands, name, name)
    saved = saved_names()
    if name in saved:
        return _file(saved_path(name), name)
    if set(name) <= _HAND_CHARACTERS:  # more likely a mistyped hand, which the parser explains better
        return None
    near = did_you_mean(name, ["random", *shipped(), *saved])
    raise RangeError(
        f"{quoted(typed)} is not a hand or a group of hands, and no range has that name.",
        at=0,
        fix=near or advice("Type hands as QQ+, A5s-A2s, KQo or 15%, or see the names with {@named_ranges}."),
    )


def _named_file(path: str) -> Source:
    if not _FILES_ALLOWED.get():
        raise RangeError("A range cannot be read from a file here.", fix="Paste its text, or give its name.")
    if not path:
        raise RangeError("@ needs the name of a file.", fix="Type it as @ranges/button.txt.")
    return _file(path, None)


def _file(path: PathLike, name: str | None) -> Source:
    place = printable(str(path))
    text = _COMMENT.sub("", unwrapped(read_text(path)))
    if not text.strip():
        raise RangeError(f"{place} has no range in it.", fix="Put hands in it, such as QQ+,AKs.")
    return Source(text, place, name)
