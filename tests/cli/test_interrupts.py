import signal

import numba
import pytest
from numba.extending import overload

import foldline.compiled.jit  # noqa: F401  (it watches the compiler)
from foldline.cli.interrupts import interrupt_safely


def test_ctrl_c_within_the_compiler_is_raised_once_outside_it():
    usual, steps = signal.signal(signal.SIGINT, signal.default_int_handler), []

    def one():
        pass

    @overload(one)
    def interrupt_its_typing():
        signal.raise_signal(signal.SIGINT)
        steps.append("typed")
        return lambda: 1

    try:
        interrupt_safely()
        with pytest.raises(KeyboardInterrupt):
            numba.njit(lambda: one())()
        assert steps == ["typed"]
        assert numba.njit(lambda: 2)() == 2
        with pytest.raises(KeyboardInterrupt):  # at once, now that nothing compiles
            signal.raise_signal(signal.SIGINT)
    finally:
        signal.signal(signal.SIGINT, usual)
