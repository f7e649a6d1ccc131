"""The command line: read the arguments, call one function, show its result."""

import gc
import sys

from foldline.cli.interrupts import interrupt_safely
from foldline.cli.streams import INTERRUPTED


def main() -> None:
    # Loading Numba makes a few hundred thousand objects that never die. Searching them for
    # garbage, on the way in and again at exit, would add a fifth to a command's time.
    if sys.argv[1:2] != ["web"]:  # a server makes garbage for as long as it runs
        gc.set_threshold(200_000)
    interrupt_safely()
    try:
        from foldline.cli.app import run  # here, so that Ctrl-C is quiet while it loads too

        run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        gc.freeze()
