"""Compiling kernels with Numba, keeping them on disk, and running them on threads."""

import hashlib
import inspect
import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, event

from foldline.core.files import cache_folder
from foldline.core.work import thread_count

Function = TypeVar("Function", bound=Callable[..., Any])
Piece = TypeVar("Piece")
Answer = TypeVar("Answer")


def kernel(function: Function) -> Function:
    """Compile on first use and keep the code on disk. A kernel checks no bounds and frees the GIL."""
    return _cached(_jit(function), function)


def lean(function: Function) -> Function:
    """A kernel that allocates nothing, and so need not count references to its arrays at each call."""
    return _cached(_jit(function, _nrt=False), function)


def lean_part(function: Function) -> Function:
    """A large part of a lean kernel. Python cannot call it, which spares compiling a wrapper."""
    return cast(Function, _jit(function, _nrt=False, no_cpython_wrapper=True))


def lean_inline(function: Function) -> Function:
    """A small part of a lean kernel."""
    return cast(Function, _jit(function, _nrt=False, forceinline=True, no_cpython_wrapper=True))


def _cached(compiled: Any, function: Function) -> Function:
    # Numba's own `cache=True` can be moved only by a setting that would move the user's caches too.
    with suppress(OSError, RuntimeError):  # no source to hash, or no home folder: compile each run
        compiled._cache = _Cache(function)
    return cast(Function, compiled)


def inline(function: Function) -> Function:
    """A part of a kernel: it is compiled into its callers, so the call costs nothing."""
    return cast(Function, _jit(function, forceinline=True))


def in_threads(
    work: Callable[[Piece], Answer], pieces: Iterable[Piece], threads: int | None = None
) -> Iterator[Answer]:
    """Yield `work(piece)` for each piece, in order. Nothing runs until the answers are asked for.

    Cut the pieces without regard to `threads`, and sums of the answers are the same on any number.
    """
    count = thread_count(threads)
    if count == 1:
        yield from map(work, pieces)
        return
    # Only a few pieces are ever waiting, so that memory stays flat and Ctrl-C stops the work soon.
    waiting: deque[Future[Answer]] = deque()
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
def _fingerprint(package: Path) -> str:
    """Changes with any source that a kernel of `package` may inline. Numba watches only its own file."""
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for folder in (package, Path(__file__).parent, Path(__file__).parents[1] / "showdown"):
        for source in sorted(folder.glob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


class _Locator(caching._CacheLocator):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._py_file = inspect.getfile(function)
        self._line = function.__code__.co_firstlineno
        package = Path(self._py_file).parent
        self._stamp = _fingerprint(package)
        self._folder = cache_folder() / "kernels" / f"{package.name}-{self._stamp}"

    @classmethod
    def from_function(cls, function: Callable[..., Any], source: str) -> "_Locator | None":
        return cls(function) if Path(source).is_file() else None

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> str:
        return self._stamp

    def get_disambiguator(self) -> str:
        return str(self._line)


class _Store(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """A cache that is damaged or cannot be written costs a compilation, and never an answer."""

    _impl_class = _Store

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, code: Any) -> None:
        try:
            super().save_overload(signature, code)
        except Exception as error:
            logging.getLogger("foldline").debug("Compiled code was not kept: %s", error)


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Explains the wait, once. Numba sends no such event when it loads from the cache."""

    given = False

    def on_start(self, started: Any) -> None:
        if not self.given and hasattr(started.data["dispatcher"], "from_foldline"):
            self.given = True
            logging.getLogger("foldline").info(
                "First run: compiling for this computer. Later runs use the cache."
            )

    def on_end(self, ended: Any) -> None:
        """Numba requires this method."""


event.register("numba:compile", _CompileNotice())
