"""The standard streams: making them safe for any text, and messages on standard error."""

import io
import sys

from foldline.core.errors import printable


def prepare_streams() -> None:
    """A Windows code page may lack a letter of a name, and `pythonw` has no streams at all."""
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def tell(message: str) -> None:
    """A message may quote a file, so nothing in it may steer the terminal."""
    lines = [printable(line) for line in message.split("\n")]
    if sys.stderr.isatty():
        lines = [part for line in lines for part in _wrapped(line)]
    print("\n".join(lines), file=sys.stderr)


def _wrapped(line: str) -> list[str]:
    """An indented line is an excerpt or its caret, which must stay lined up."""
    from shutil import get_terminal_size
    from textwrap import wrap

    if not line or line.startswith(" "):
        return [line]
    return wrap(line, get_terminal_size().columns, break_long_words=False, break_on_hyphens=False)
