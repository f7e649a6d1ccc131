import signal
import threading

import pytest

from foldline.cli.interrupts import interrupt_safely


def test_ctrl_c_within_the_compiler_is_raised_once_outside_it():
    usual, steps = signal.signal(signal.SIGINT, signal.default_int_handler), []

    def compile_and_work():
        compiler = {"__name__": "llvmlite.binding", "signal": signal, "steps": steps}
        exec("signal.raise_signal(signal.SIGINT); steps.append('compiled')", compiler)
        for _ in range(6000):
            threading.Event().wait(0.01)

    try:
        interrupt_safely()
        with pytest.raises(KeyboardInterrupt):
            compile_and_work()
    finally:
        signal.signal(signal.SIGINT, usual)
    assert steps == ["compiled"]
