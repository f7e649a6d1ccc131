import pickle
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pytest

import foldline

LINE = "6max 0.5/1: CO r3, BTN"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: foldline.bet("50%", opponents=True), "opponents must be a whole number, not bool"),
        (lambda: foldline.bet("50%", opponents=1.5), "opponents must be a whole number, not float"),
        (lambda: foldline.chart({"50%", "75%"}), "sizes must be .*, not set"),
        (lambda: foldline.chart([None]), "not a list that holds None"),
        (lambda: foldline.equity("AA", None), "each of ranges must be"),
        (lambda: foldline.outs("7h6h", board=b"Kh9h2c", vs="KK"), "board must be .*, not bytes"),
        (lambda: foldline.call(10, 20), r"call\(\): too many positional arguments"),
        (lambda: foldline.Range("AA").export(None), "dialect must be text, not None"),
        (lambda: foldline.Spot.parse(LINE).size(["x1"]), "formula must be .*, not list"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, message):
    with pytest.raises(TypeError, match=message):
        call()


def test_numpy_numbers_and_generators_are_taken():
    sizes = foldline.bet((size for size in np.array([50, 100])), pot=np.int64(100)).sizes
    assert [size.mdf for size in sizes] == pytest.approx([100 / 150, 100 / 200])


def test_a_float_is_the_amount_that_it_prints_as():
    assert foldline.bet(0.1, pot=0.3).sizes[0].amount == Decimal("0.1")


def test_a_number_too_long_to_print_is_refused():
    with pytest.raises(foldline.AmountError, match="too large"):
        foldline.bet("50%", pot=10**5000)


def test_functions_and_results_can_go_to_other_processes():
    bet = pickle.loads(pickle.dumps(foldline.bet))
    assert pickle.loads(pickle.dumps(bet("100%"))).sizes[0].mdf == 0.5


def test_arithmetic_loads_no_numpy():
    script = f"import foldline as f, sys; f.bet('x1'); f.Spot.parse({LINE!r}).size('x1'); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "foldline.odds" in loaded
    assert "numpy" not in loaded
