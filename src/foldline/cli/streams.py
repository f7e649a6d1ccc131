"""The standard streams, and how a command ends: its exit code, and at most one message."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any, TextIO, cast

from foldline.core.errors import FoldlineError, StoppedError, disk_error, explained, printable
from foldline.core.messages import Key, Mention

FAILED, BAD_INPUT = 1, 2
INTERRUPTED = 130  # as a shell reports Ctrl-C

_OUTPUT = "standard output"
# As `head` leaves. Windows calls writing to a closed pipe an invalid argument.
_READER_LEFT = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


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
    try:
        print("\n".join(lines), file=sys.stderr)
    except OSError:  # a log on a full disk must not stop the work
        _give_up(sys.stderr)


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
    out = cast(TextIO, _Output(sys.stdout))  # Typer may swap it for one that hides a closed pipe
    try:
        try:
            with redirect_stdout(out):
                yield
        finally:
            out.flush()  # left to the end of the program, a failure would print as an ignored exception
    except StoppedError as error:  # a solver takes Ctrl-C itself, and nothing else stops one here
        tell(f"\n{error.worded(word)}")
        sys.exit(INTERRUPTED)
    except (FoldlineError, OSError, MemoryError) as error:
        if isinstance(error, OSError) and error.filename == _OUTPUT:
            _give_up(out)
            if error.errno not in _READER_LEFT:
                tell_error(disk_error(f"write to {_OUTPUT}", error), word)
            sys.exit(FAILED)
        sys.exit(tell_error(explained(error), word))


def tell_error(error: FoldlineError, word: Callable[[Mention | Key], str]) -> int:
    """Gives the exit code that goes with it."""
    tell(f"Error: {error.worded(word)}")
    return FAILED if error.is_failure else BAD_INPUT


class _Output:
    """Standard output, with its name on its faults. The system gives them none."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        with self._named():
            return self._stream.write(text)

    def flush(self) -> None:
        with self._named():
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @contextmanager
    def _named(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            error.filename = _OUTPUT
            raise


def _give_up(stream: TextIO) -> None:
    """What it still holds would fail again at exit, and change the exit code."""
    with suppress(OSError), Path(os.devnull).open("wb") as nowhere:  # a stream may be no file
        os.dup2(nowhere.fileno(), stream.fileno())
