"""What Ctrl-C does."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from foldline.cli.exits import INTERRUPTED
from foldline.cli.streams import tell

_RETRY_SECONDS = 0.01


def interrupt_safely() -> None:
    """From now on, Ctrl-C waits for a point where an exception can be raised."""

    def interrupted(_: int, frame: FrameType | None) -> None:
        if not _put_off(frame):
            raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores it
        signal.signal(signal.SIGINT, interrupted)


@contextmanager
def stop_on_interrupt() -> Iterator[threading.Event]:
    """An event that the first Ctrl-C sets. The second ends the program."""
    stop = threading.Event()
    if threading.current_thread() is not threading.main_thread():  # no other thread gets signals
        yield stop
        return

    def interrupted(_: int, frame: FrameType | None) -> None:
        if not stop.is_set():
            stop.set()
            tell("\nStopping, and keeping the result so far. Ctrl-C again quits.")
        elif not _put_off(frame):
            sys.exit(INTERRUPTED)  # the solver takes a KeyboardInterrupt as one more request to stop

    usual = signal.signal(signal.SIGINT, interrupted)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, usual)


def _put_off(frame: FrameType | None) -> bool:
    """LLVM calls back into Python as it compiles. An exception there is lost, or crashes the program."""
    while frame and not frame.f_globals.get("__name__", "").startswith("llvmlite"):
        frame = frame.f_back
    if frame:
        again = threading.Timer(_RETRY_SECONDS, signal.raise_signal, [signal.SIGINT])
        again.daemon = True
        again.start()
    return frame is not None
