"""How a command ends: its exit code, and at most one message."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from foldline.cli.streams import tell
from foldline.core.errors import FoldlineError, StoppedError
from foldline.core.messages import Key, Mention

FAILED, BAD_INPUT = 1, 2
INTERRUPTED = 130  # as a shell reports Ctrl-C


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
