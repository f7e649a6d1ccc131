"""A hand given on the command line."""

import sys
from contextlib import suppress
from pathlib import Path

from foldline.core.errors import FileError
from foldline.core.files import MAX_TEXT_BYTES, decode, read_text


def hand_text(argument: str | None) -> str | None:
    """The text of a file or of standard input, where the argument names one. Only the command line may."""
    if argument == "-":
        data = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
        if len(data) > MAX_TEXT_BYTES:
            raise FileError(f"Standard input is too long: the limit is {MAX_TEXT_BYTES:,} bytes.")
        return decode(data)
    with suppress(OSError):  # a pasted history is too long for a file's name
        if argument and Path(argument).is_file():
            return read_text(argument)
    return argument
