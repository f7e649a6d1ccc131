"""The kernels' eight-lane operations and 16-bit floats, against NumPy."""

import numba
import numpy as np
from pytest import approx

from foldline.compiled import shortfloat
from foldline.compiled.vector import larger, load, load_across, spread, store, store_across

NUMBERS = np.random.default_rng(1).uniform(-4, 4, 80).astype(np.float32)


def test_arithmetic_is_lane_by_lane_at_any_offset():
    @numba.njit
    def work(numbers, out):
        one, other = load(numbers, 1), load(numbers, 11)
        store(out, 1, larger(one, other) * spread(np.float32(3)) - one / other + one)

    out, one, other = np.zeros(10, np.float32), NUMBERS[1:9], NUMBERS[11:19]
    work(NUMBERS, out)
    assert out == approx([0, *(np.maximum(one, other) * 3 - one / other + one), 0], abs=1e-5)


def test_loading_and_storing_across_rows_transposes():
    @numba.njit
    def work(numbers, rows, tile, out):
        for column, vector in enumerate(load_across(numbers, rows, 2)):
            store(tile, 8 * column, vector)
        store_across(out, rows, 2, tile)

    tile, out = np.zeros(64, np.float32), np.zeros(80, np.float32)
    work(NUMBERS, tuple(range(70, -1, -10)), tile, out)
    assert np.array_equal(tile.reshape(8, 8), NUMBERS.reshape(8, 10)[::-1, 2:].T)
    assert np.array_equal(out.reshape(8, 10)[:, 2:], NUMBERS.reshape(8, 10)[:, 2:])


def test_short_floats_keep_eleven_bits_over_their_whole_range():
    numbers = np.geomspace(2.0**-48, 65504, 5000, dtype=np.float32)
    assert np.abs(shortfloat.decode(shortfloat.encode(numbers)) / numbers - 1).max() <= 2.0**-11


def test_kernels_round_and_clip_short_floats_as_numpy_does():
    @numba.njit
    def work(numbers, codes, out):
        store(codes, 0, load(numbers, 0))
        store(out, 0, load(codes, 0))

    numbers = np.array([-1, 0, 1e-30, 1, 1 + 2**-12, 1 + 3 * 2**-12, 65504, 1e9], np.float32)
    codes, out = np.zeros(8, np.uint16), np.zeros(8, np.float32)
    work(numbers, codes, out)
    assert list(out) == [*[2.0**-48] * 3, 1, 1, 1 + 2**-10, 65504, 65504]
    assert np.array_equal(codes, shortfloat.encode(numbers))
