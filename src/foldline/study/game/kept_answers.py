"""Answers kept on disk, so that asking again loads neither the solver nor its solves."""

import gzip
import hashlib
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

from foldline.core.errors import FileError
from foldline.core.files import cache_folder, prune, replacing

_MOST_BYTES = 100 * 2**20

_Answer = TypeVar("_Answer")


def kept_answer(question: object, work: Callable[[], _Answer]) -> _Answer:
    """The `repr` of `question` must hold all that the answer depends on."""
    key = hashlib.sha256(repr((_installed(), question)).encode()).hexdigest()[:24]
    path = cache_folder() / "answers" / f"{key}.answer"
    with suppress(OSError, EOFError, zlib.error):  # missing, or it fails its checksum: work it out again
        return cast(_Answer, pickle.loads(gzip.decompress(path.read_bytes())))
    answer = work()
    with suppress(FileError, OSError):  # a cache that cannot be written costs only time
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(gzip.compress(pickle.dumps(answer), 1))
        prune(path.parent, "*.answer", _MOST_BYTES)
    return answer


@cache
def _installed() -> float:
    """When the program last changed. Only the code that wrote an answer can read it."""
    return max(path.stat().st_mtime for path in Path(__file__).parents[2].rglob("*.py"))
