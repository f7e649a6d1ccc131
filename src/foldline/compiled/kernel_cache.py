"""A kernel's machine code on disk, in place of Numba's own cache.

That one runs damaged code, stops the work when the disk is full, and reads no folder that it cannot write.
"""

import hashlib
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from foldline.core.errors import FileError
from foldline.core.files import replacing

_CHECKSUM_BYTES = 4
_PYTHON = (sys.implementation.cache_tag, getattr(sys, "abiflags", ""))


class KernelCache(NullCache):  # type: ignore[misc]
    """One file for each signature and processor. Its checksum is inside it, so a kill cannot part the two."""

    def __init__(self, function: Callable[..., Any], folder: Path) -> None:
        self._function, self._folder = function, folder

    def load_overload(self, signature: Any, context: Any) -> Any:
        """None has it compiled again."""
        context.refresh()
        path = self._path(signature, context.codegen())
        try:
            data = memoryview(path.read_bytes())
        except OSError:
            return None
        if data[:_CHECKSUM_BYTES] != _checksum(path, data[_CHECKSUM_BYTES:]):
            return None
        kept_signature, code = pickle.loads(data[_CHECKSUM_BYTES:])
        return CompileResult._rebuild(context, *code) if kept_signature == signature else None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # addresses that hold in this process only
            return
        path, data = self._path(signature, compiled.codegen), dumps((signature, compiled._reduce()))
        with suppress(OSError, FileError):  # a cache that cannot be written costs only time
            self._folder.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.writelines((_checksum(path, data), data))

    def _path(self, signature: Any, codegen: Any) -> Path:
        function = self._function
        key = (function.__module__, function.__qualname__, str(signature), codegen.magic_tuple(), _PYTHON)
        digest = hashlib.sha256(repr(key).encode()).hexdigest()[:16]
        return self._folder / f"{function.__name__}-{digest}.kernel"


def _checksum(path: Path, data: bytes | memoryview) -> bytes:
    """It covers the name too, so neither zeros nor another kernel's code can pass."""
    return zlib.crc32(data, zlib.crc32(path.name.encode())).to_bytes(_CHECKSUM_BYTES)
