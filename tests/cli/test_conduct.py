"""What holds for every command."""

import os
import subprocess
import sys

import pytest

RIVER = "6max 0.5/1 100bb: BTN r2.5, BB c | 6s4d2h x, b1.5, c | 2c x, b4.5, c | 7h x, b13.5"
FULL_SPOT = ["spot", RIVER, "--hand", "Kh4h", "--hero-range", "33+,A4s:0.5,K4s", "--villain-range", "TT+,KQs"]


def python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, check=False, **options
    )


def test_json_is_one_document_with_plain_numbers(foldline):
    report = foldline("spot", RIVER, "--size", "x1", "--json").json
    assert (report["variables"]["spot"], report["sizes"][0]["amount"]) == (17.5, 58)
    assert (report["board"], report["street"], report["defence"], report["warnings"]) == (
        "6s4d2h2c7h",
        "river",
        None,
        [],
    )
    assert "ev" not in report["sizes"][0]


def test_bad_input_exits_2_with_one_message(foldline):
    run = foldline("spot", RIVER, "--size", "poot/2", "--json")
    assert (run.code, run.out) == (2, "")
    assert "  poot/2\n  ^\nDid you mean pot?" in run.err


def test_a_spot_fits_80_columns_and_reads_without_colour(foldline):
    sizes = [word for share in range(100, 220, 10) for word in ("--size", f"{share}%")]
    out = foldline(*FULL_SPOT, *sizes).out
    assert max(map(len, out.splitlines())) <= 80
    assert all(text in out for text in ("56.5%", "A4s -", "Inside the MDF range?", "210%"))


def test_output_survives_a_windows_code_page():
    run = python(
        "-m", "foldline", "spot", RIVER, "--size", "х1", env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert (run.returncode, run.stderr) == (0, "")


def test_a_closed_pipe_is_quiet():
    command = [sys.executable, "-m", "foldline", "range", "random", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    "arguments",
    [
        ["spot", RIVER, "--size", "x1"],
        ["bet", "--size", "x1", "--equity", "30%", "--board", "Kh7h2c"],
        ["raise", "--facing", "50%", "--villain-equity", "30%"],
        ["call", "--facing", "50%", "--outs", "9", "--street", "flop"],
        ["chart"],
        ["plan", "--pot", "10", "--stack", "100", "--streets", "3"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_without_cards_numpy_is_not_loaded(arguments):
    run = python("-X", "importtime", "-m", "foldline", *arguments)
    assert run.returncode == 0
    assert "lark" in run.stderr or "rich" in run.stderr
    assert "numpy" not in run.stderr
    assert "numba" not in run.stderr
