"""Whole commands, start-up included, beside the imports that they cannot avoid."""

import subprocess
import sys
import time
from functools import partial

import psutil
from timing import best_of, report

LINE = "6max 0.5/1 100bb: BTN r2.5, BB c | 6s4d2h x, b1.5, c | 2c x, b4.5, c | 7h x, b13.5"
SPOT = ["-m", "foldline", "spot", LINE, "--hand", "Kh4h", "--hero-range", "45%", "--villain-range", "45%"]
SPOT += ["--from", "flop", "--size", "x1", "--size", "raise*2.5", "--size", "allin"]
CALCULATORS = [
    "bet --pot 100 --size x(2/3) --size pot*0.75 --equity 30% --folds 40%",
    "raise --pot 20 --facing 10 --stack 100 --size raise*3 --size x1 --villain-equity 30%",
    "call --pot 20 --facing 75% --outs 9 --street flop",
    "chart",
    "plan --pot 10 --stack 100 --streets 3",
]


def run(arguments):
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)


def peak_megabytes(arguments):
    process, peak = psutil.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL), 0
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.005)
    return peak / 1e6


def spot():
    run(SPOT)  # compile first
    ours, floor = best_of(
        7, partial(run, SPOT), partial(run, ["-c", "import numba, typer, rich.table, lark"])
    )
    report(
        "spot with ranges", f"{ours:.2f} s, {ours / floor:.1f} times its imports", "about 1 s", ours < 1.25
    )
    memory = peak_megabytes(SPOT)
    report("spot with ranges, peak memory", f"{memory:.0f} MB", "300 MB", memory < 300)


def calculators():
    for command in CALCULATORS:
        arguments = command.split()
        ours, floor = best_of(
            9,
            partial(run, ["-m", "foldline", *arguments]),
            partial(run, ["-c", "import typer, rich.table, lark"]),
        )
        measured = f"{ours * 1000:.0f} ms, {ours / floor:.2f} times its imports"
        report(f"{arguments[0]}, as a table", measured, "2 times", ours <= 2 * floor)


if __name__ == "__main__":
    calculators()
    spot()
