"""Keeping Ctrl-C out of the compiler. LLVM calls back into Python, where an exception is lost or crashes."""

import threading
from collections.abc import Callable

_depth = 0  # of the main thread in the compiler, since no other thread gets signals
_waiting: list[Callable[[], None]] = []


def outside_compiler(interrupt: Callable[[], None]) -> None:
    """Call it now, or between two of the compiler's passes. This imports no Numba."""
    if _depth:
        _waiting[:] = [interrupt]
    else:
        interrupt()


def watch_compiler() -> None:
    """Call it once, before anything is compiled."""
    from numba.core import event

    class Watch(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            _step(1)

        def on_end(self, _: object) -> None:
            _step(-1)

    event.register("numba:compiler_lock", Watch())


def _step(inwards: int) -> None:
    """Numba tells of each pass before it takes its lock, and after it has let go."""
    global _depth
    if threading.current_thread() is threading.main_thread():
        _depth += inwards
        if _waiting:
            _depth -= inwards > 0  # a pass that never starts will not end
            _waiting.pop()()
