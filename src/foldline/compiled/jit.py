"""Compiling kernels with Numba, keeping them on disk, and running them on threads."""

import hashlib
import inspect
import logging
import os
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from foldline.compiled.interrupts import watch_compiler
from foldline.core.files import cache_folder
from foldline.core.work import thread_count

Function = TypeVar("Function", bound=Callable[..., Any])
Piece = TypeVar("Piece")
Output = TypeVar("Output")

_INLINED_EVERYWHERE = (Path(__file__).parent, Path(__file__).parents[1] / "showdown")
_FOLDERS: list[Path] = []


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
    # Numba reads its setting when a function is decorated, so the user's own caches stay where they are.
    usual, folder = numba.config.CACHE_DIR, _folder(Path(inspect.getfile(function)).parent)
    numba.config.CACHE_DIR = str(folder)
    try:
        return cast(Function, _jit(function, cache=folder is not None, **options))
    finally:
        numba.config.CACHE_DIR = usual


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
    """Named by a hash of all that a kernel of `package` may inline, as Numba watches only its own file."""
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    sources = [sorted(each.glob("*.py")) for each in (package, *_INLINED_EVERYWHERE)]
    for source in chain(*sources):
        digest.update(source.read_bytes())
    try:
        folder = cache_folder() / "kernels" / f"{package.name}-{digest.hexdigest()[:16]}"
        folder.mkdir(parents=True, exist_ok=True)
        for kept in folder.glob("*/*.nb[ic]"):
            if (seal := _seal_of(kept)).exists() and seal.read_bytes() != _checksum(kept):
                kept.unlink()  # damaged code would crash the process, and missing code is compiled again
    except (OSError, RuntimeError):  # no home, or no room: compile at each run
        return None
    _FOLDERS.append(folder)
    return folder if sources[0] and os.access(folder, os.W_OK) else None


def _seal_of(kept: Path) -> Path:
    return kept.with_name(f"{kept.name}.crc")


def _checksum(kept: Path) -> bytes:
    return zlib.crc32(kept.read_bytes()).to_bytes(4)


class _Compiling(event.Listener):  # type: ignore[misc]
    """Explains the wait, once. Numba sends no such event when it loads from the cache."""

    began = unsealed = False

    def on_start(self, started: Any) -> None:
        if hasattr(started.data["dispatcher"], "from_foldline"):
            if not self.began:
                notice = "First run: compiling for this computer. Later runs use the cache."
                logging.getLogger("foldline").info(notice)
            self.began = self.unsealed = True

    def on_end(self, ended: Any) -> None:
        """Numba requires this method."""


class _Sealing(event.Listener):  # type: ignore[misc]
    """Numba has saved new code by the time that it lets go of its lock. Then each file gets a checksum."""

    depth = 0

    def on_start(self, started: Any) -> None:
        self.depth += 1

    def on_end(self, ended: Any) -> None:
        self.depth -= 1
        if not self.depth and _COMPILING.unsealed:
            _COMPILING.unsealed = False
            with suppress(OSError):
                for kept in chain(*(folder.glob("*/*.nb[ic]") for folder in _FOLDERS)):
                    if not (seal := _seal_of(kept)).exists() or seal.stat().st_mtime <= kept.stat().st_mtime:
                        seal.write_bytes(_checksum(kept))


_COMPILING = _Compiling()
event.register("numba:compile", _COMPILING)
event.register("numba:compiler_lock", _Sealing())
watch_compiler()
