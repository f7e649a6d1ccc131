"""Positive numbers in 16 bits: six of exponent and ten of fraction, from 2^-48 to 2^16.

Regrets and strategies are never negative but span a great range, which IEEE's half floats lack.
"""

import numpy as np
from numpy.typing import NDArray

DROPPED_BITS = 13  # of a 32-bit float's fraction
BIAS = (127 - 48) << 10
ROUNDING = (1 << DROPPED_BITS - 1) - (BIAS << DROPPED_BITS)  # rounds to nearest, and takes the bias off
SMALLEST = 2.0**-48  # the code 0
LARGEST = 65504.0


def encode(numbers: NDArray[np.floating]) -> NDArray[np.uint16]:
    bits = np.clip(numbers, SMALLEST, LARGEST).astype(np.float32).view(np.int32)
    return np.asarray((bits + ROUNDING) >> DROPPED_BITS, np.uint16)


def decode(codes: NDArray[np.uint16]) -> NDArray[np.float32]:
    return ((codes.astype(np.int32) + BIAS) << DROPPED_BITS).astype(np.int32).view(np.float32)
