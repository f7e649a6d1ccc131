"""The standard streams, and how a command ends: its exit code, and at most one message."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from foldline.core.errors import FoldlineError, StoppedError, printable
from foldline.core.messages import Key, Mention

FAILED, BAD_INPUT = 1, 2
INTERRUPTED = 130  # as a shell reports Ctrl-C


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


@contextmanager
def ending_cleanly(word: Callable[[Mention | Key], str]) -> Iterator[None]:
    """Bad input and the system's faults become exit codes. A traceback is left for bugs alone."""
    out = sys.stdout  # Typer may swap it for one that hides a closed pipe
    try:
        try:
            yield
        finally:
            _flush(out)
    except StoppedError as error:  # a solver takes Ctrl-C itself, and nothing else stops one here
        tell(f"\n{error.worded(word)}")
        sys.exit(INTERRUPTED)
    except FoldlineError as error:
        tell(f"Error: {error.worded(word)}")
        sys.exit(BAD_INPUT)
    except (OSError, MemoryError) as error:
        if not _reader_left(error):
            tell(f"Error: {str(error) or 'out of memory'}")
        sys.exit(FAILED)


def _flush(out: TextIO) -> None:
    """Left to the end of the program, a failure here would print as an ignored exception."""
    try:
        print(end="", file=out, flush=True)
    except OSError:
        with suppress(OSError):  # a stream that is no file has nothing to fail again
            os.dup2(os.open(os.devnull, os.O_WRONLY), out.fileno())
        raise


def _reader_left(error: Exception) -> bool:
    """As `head` does. Windows calls writing to a closed pipe an invalid argument."""
    if isinstance(error, OSError) and sys.platform == "win32":
        return error.errno in (errno.EINVAL, errno.EPIPE) and error.filename is None
    return isinstance(error, BrokenPipeError)
