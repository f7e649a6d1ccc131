import csv
import subprocess
import sys

import pytest

from foldline.study.calculators.chart import chart


def test_the_usual_sizes_show_exact_fractions(foldline):
    rows = [line.split() for line in foldline("chart").out.splitlines()]
    assert ["75%", "0.75", "42.9%", "(3/7)", "57.1%", "(4/7)", "30.0%", "(3/10)", "7:3"] in rows
    shares = [size.pot_share for size in chart().sizes]
    assert (shares[0], shares[-1]) == (0.25, 3)


def test_a_capped_rake_raises_the_equity_needed():
    (size,) = chart("100%", pot=100, rake="5%", rake_cap=3).sizes
    assert size.call_equity == pytest.approx(100 / 297)
    assert size.folds_needed == pytest.approx(100 / 197)


def test_a_short_stack_ends_the_table_at_one_all_in():
    assert [size.amount for size in chart(pot=120, stack=45).sizes] == [30, 40, 45]


def test_csv_holds_plain_numbers(foldline):
    (row,) = csv.DictReader(foldline("chart", "--size", "150%", "--csv").out.splitlines())
    assert (float(row["mdf"]), float(row["pot_odds"])) == pytest.approx((0.4, 5 / 3))


@pytest.mark.parametrize("arguments", [("--pot", "0"), ("--csv", "--json"), ("--size", "2bb")])
def test_bad_input_is_refused(foldline, arguments):
    run = foldline("chart", *arguments)
    assert (run.code, run.out) == (2, "")


@pytest.mark.parametrize("arguments", [["chart"], ["plan", "--stack", "4"]])
def test_arithmetic_loads_no_heavy_library(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "foldline", *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "typer" in imports
    assert not any(name in imports for name in ("numpy", "numba", "matplotlib"))
