"""Arguments that name files. Only the command line reads them so."""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from glob import glob
from pathlib import Path

from foldline.core.errors import FileError
from foldline.core.files import MAX_TEXT_BYTES, decode, read_text

_FILE_NAME = re.compile(r".*\.[A-Za-z]{2,4}")  # no line ends so, and a history has several lines


def hand_text(argument: str, encoding: str | None) -> str:
    """The text of a file or of standard input, where the argument names one."""
    if argument == "-":
        data = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
        if len(data) > MAX_TEXT_BYTES:
            raise FileError(f"Standard input is too long: the limit is {MAX_TEXT_BYTES:,} bytes.")
        return decode(data, encoding)
    if _FILE_NAME.fullmatch(argument):
        return read_text(argument, encoding=encoding)
    with suppress(OSError, RuntimeError):  # a pasted history is too long for a file's name
        if argument and Path(argument).expanduser().is_file():
            return read_text(argument, encoding=encoding)
    return argument


def expanded(paths: Iterable[str]) -> list[str]:
    """Paths with `*` and `?` expanded, under `~` too, which no Windows shell does for a program."""
    return [match for path in paths for match in _matches(path) or [path]]


def _matches(path: str) -> list[str]:
    if not {"*", "?"} & set(path):
        return []
    # Sites put square brackets in their files' names.
    pattern = os.path.expanduser(path).replace("[", "[[]")  # noqa: PTH111  (Path raises for an unknown user)
    return sorted(glob(pattern))  # noqa: PTH207  (Path.glob takes no absolute pattern)
