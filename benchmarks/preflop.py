"""The preflop solver beside one exact flop solve, on all cores.

python benchmarks/preflop.py FLOP.json
"""

import resource
import sys
import tempfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
from timing import report, seconds

from foldline import solve, solve_preflop
from foldline.preflop.classes import CLASSES
from foldline.preflop.tree import Rules
from foldline.preflop.walk import Work, solve_chart
from foldline.table import Line

STACKS = "UTG=9 UTG1=14 UTG2=6 LJ=22 HJ=11 CO=17 BTN=8 SB=25 BB=13"
FINAL_TABLE = f"9max 0.5/1 {STACKS} bbante 1 prizes 30/20/14/10/8/6/5/4/3:"
TABLE = "6max 0.5/1 UTG=104.5 HJ=97 CO=131 BTN=88.2 SB=100 BB=112 rake 5% cap 3 nfnd:"
REAL_HANDS = (
    "BTN r2.5, BB c",
    "CO r2.3, BTN r7.5, CO c",
    "UTG r3, BTN c, BB c",
    "SB r3, BB r10, SB c",
    "HJ r2, BB c",
)


def from_nothing(line: str, rules: Rules, gain: float) -> None:
    table = Line.parse(line).table()
    chart = solve_chart(table, "", np.ones((len(table.stacks), CLASSES)), rules, (), gain, 400, Work())
    assert max(chart.gains) <= gain


def main(flop: str) -> None:
    from_nothing("3max 0.5/1 10bb:", Rules(), 1)  # compiles the kernels
    times = [
        (
            "9-max push/fold with prizes, to 0.001bb",
            seconds(partial(from_nothing, FINAL_TABLE, Rules(True), 0.001)),
            0.5,
        ),
        (
            "6-max 100bb from nothing, to 0.005bb",
            seconds(partial(from_nothing, "6max 0.5/1:", Rules(), 0.005)),
            5,
        ),
        *((play, seconds(partial(solve_preflop, f"{TABLE} {play}")), 0.2) for play in REAL_HANDS),
    ]
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    peer = solve(flop).seconds
    for what, taken, most in times:
        report(what, f"{taken / peer:.2f}x: {taken:.2f} s to {peer:.2f} s", f"{most}x", taken <= most * peer)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("foldline.preflop.charts.cache_folder", lambda: Path(folder)),
    ):
        main(sys.argv[1])
