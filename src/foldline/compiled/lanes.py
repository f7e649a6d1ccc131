"""The shape of a vector, and arrays that suit it. It needs no Numba."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

LANES = 8
WORD = 4  # table entries that are read at once
_CACHE_LINE = 64


def whole_vectors(count: int) -> int:
    return -(-count // LANES) * LANES


def aligned(size: int, kind: DTypeLike = np.float32) -> NDArray[Any]:
    """Zeros that start on a cache line, so that no vector straddles two."""
    item = np.dtype(kind).itemsize
    spare = np.zeros(size + _CACHE_LINE // item, kind)
    start = -spare.ctypes.data % _CACHE_LINE // item
    return spare[start : start + size]
