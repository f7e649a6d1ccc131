"""A solve for prizes beside the same solve in chips, to 0.3% on one thread.

python benchmarks/prizes.py SPOT.json...
"""

import sys
from dataclasses import replace
from decimal import Decimal
from functools import partial

from timing import best_of, report

from foldline.solver.iteration import Settings, iterate, warm_up
from foldline.solver.sizing import lay_out
from foldline.solver.spot import Icm, SolverSpot
from foldline.solver.spot_file import read_spot


def solve(spot: SolverSpot) -> None:
    iterate(lay_out(spot), Settings(threads=1))


if __name__ == "__main__":
    warm_up()
    for path in sys.argv[1:]:
        spot = read_spot(path)
        stacks = tuple(spot.stack * Decimal(share) for share in ("1", "1.5", "0.8", "0.5"))
        bubble = replace(spot, icm=Icm(tuple(map(Decimal, (50, 30, 20))), stacks))
        chips, prizes = best_of(2, partial(solve, spot), partial(solve, bubble))
        report(path, f"{prizes / chips:.2f}x: {prizes:.2f} s to {chips:.2f} s", "1.5x", prizes <= 1.5 * chips)
