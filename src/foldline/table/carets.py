"""Carets into a whole line."""

from collections.abc import Iterator
from contextlib import contextmanager

from foldline.core.errors import FoldlineError


@contextmanager
def caret_at(line: str, at: int) -> Iterator[None]:
    """Make an error raised inside point into `line`: at `at`, or onwards from it if it has a place."""
    try:
        yield
    except FoldlineError as error:
        error.argument = ""  # a rake or a stack in a line is no argument of its own
        if error.text != line:
            inside = error.at if error.text and line.startswith(error.text, at) else 0
            error.text, error.at = line, at + (inside or 0)
        raise
