"""Compiling kernels with Numba, keeping them on disk, and running them on threads."""

import hashlib
import inspect
import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from foldline.compiled.interrupts import watch_compiler
from foldline.compiled.kernel_cache import KernelCache
from foldline.core.files import cache_folder
from foldline.core.work import thread_count

Function = TypeVar("Function", bound=Callable[..., Any])
Piece = TypeVar("Piece")
Output = TypeVar("Output")

_INLINED_EVERYWHERE = (Path(__file__).parent, Path(__file__).parents[1] / "showdown")


def kernel(function: Function) -> Function:
    """Compile on first use and keep the code on disk. A kernel checks no bounds and frees the GIL."""
    return _cached(function)


def lean(function: Function) -> Function:
    """A kernel that allocates nothing, and so need not count references to its arrays at each call."""
    return _cached(function, _nrt=False)


def lean_part(function: Function) -> Function:
    """A large part of a lean kernel. Python cannot call it, which spares compiling a wrapper."""
    return cast(Function, _jit(function, _nrt=False, no_cpython_wrapper=True))


def lean_inline(function: Function) -> Function:
    """A small part of a lean kernel."""
    return cast(Function, _jit(function, _nrt=False, forceinline=True, no_cpython_wrapper=True))


def _cached(function: Function, **options: bool) -> Function:
    compiled = _jit(function, **options)
    if folder := _folder(Path(inspect.getfile(function)).parent):
        compiled._cache = KernelCache(function, folder)
    return cast(Function, compiled)


def inline(function: Function) -> Function:
    """A part of a kernel: it is compiled into its callers, so the call costs nothing."""
    return cast(Function, _jit(function, forceinline=True))


def in_threads(
    work: Callable[[Piece], Output], pieces: Iterable[Piece], threads: int | None = None
) -> Iterator[Output]:
    """Yield `work(piece)` for each piece, in order. Nothing runs until the answers are asked for.

    Cut the pieces without regard to `threads`, and sums of the answers are the same on any number.
    """
    count = thread_count(threads)
    if count == 1:
        yield from map(work, pieces)
        return
    # Only a few pieces are ever waiting, so that memory stays flat and Ctrl-C stops the work soon.
    waiting: deque[Future[Output]] = deque()
    with ThreadPoolExecutor(count, thread_name_prefix="foldline") as pool:
        for piece in pieces:
            waiting.append(pool.submit(work, piece))
            if len(waiting) > 2 * count:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _jit(function: Callable[..., Any], **options: bool) -> Any:
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    compiled.from_foldline = True
    return compiled


@cache
def _folder(package: Path) -> Path | None:
    """Named by a hash of all that a kernel of `package` may inline. None if there is no telling."""
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    sources = [sorted(each.glob("*.py")) for each in (package, *_INLINED_EVERYWHERE)]
    for source in chain(*sources):
        digest.update(source.read_bytes())
    try:
        folder = cache_folder() / "kernels" / f"{package.name}-{digest.hexdigest()[:16]}"
    except (OSError, RuntimeError):  # no home: compile at each run
        return None
    return folder if sources[0] else None


class _Compiling(event.Listener):  # type: ignore[misc]
    """Explains the wait, once. Numba sends no such event when it loads from the cache."""

    began = False

    def on_start(self, started: Any) -> None:
        if hasattr(started.data["dispatcher"], "from_foldline"):
            if not self.began:
                notice = "First run: compiling for this computer. Later runs use the cache."
                logging.getLogger("foldline").info(notice)
            self.began = True

    def on_end(self, ended: Any) -> None:
        """Numba requires this method."""


event.register("numba:compile", _Compiling())
watch_compiler()
