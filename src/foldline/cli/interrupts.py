"""What Ctrl-C does."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from foldline.cli.streams import INTERRUPTED, tell
from foldline.compiled.interrupts import outside_compiler


def interrupt_safely() -> None:
    """From now on, Ctrl-C waits for a point where an exception can be raised."""

    def interrupted(number: int, frame: FrameType | None) -> None:
        outside_compiler(lambda: signal.default_int_handler(number, frame))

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
        else:  # the solver takes a KeyboardInterrupt as one more request to stop
            outside_compiler(lambda: sys.exit(INTERRUPTED))

    usual = signal.signal(signal.SIGINT, interrupted)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, usual)
