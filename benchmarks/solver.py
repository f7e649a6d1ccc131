"""The solver beside another one, to 0.3% of the pot, set-up included.

    python benchmarks/solver.py --peer COMMAND SPOT.json...

The peer is run as `COMMAND SPOT.json TARGET THREADS`. It prints JSON with `seconds`, `iterations`,
`exploitability`, `memory_mb` (in millions of bytes) and `oop_ev`.
"""

import argparse
import json
import multiprocessing
import shlex
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import geometric_mean
from threading import Barrier
from typing import NamedTuple

from timing import report

from foldline.core.cards import Street
from foldline.core.memory import MEGABYTE
from foldline.solver.iteration import Settings, iterate, warm_up
from foldline.solver.sizing import lay_out
from foldline.solver.spot_file import read_spot

TARGET = 0.003
QUICK_RIVER = 0.020  # seconds
ABOUT_HALF = 0.55


class Run(NamedTuple):
    seconds: float
    iterations: int
    exploitability: float
    memory_mb: float
    oop_ev: float


def ours(path: Path, *, threads: int = 1, compress: bool = False) -> Run:
    started = time.perf_counter()
    settings = Settings(target=TARGET, threads=threads, compress=compress)
    _, end = iterate(lay_out(read_spot(path)), settings, started)
    return Run(end.seconds, end.iterations, end.exploitability, end.memory_mb * MEGABYTE / 1e6, end.oop_ev)


def theirs(peer: str, path: Path) -> Run:
    command = [*shlex.split(peer), str(path), str(TARGET), "1"]
    printed = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout)
    return Run(*(printed[key] for key in Run._fields))


def compare(peer: str, path: Path, rounds: int, *, speed_only: bool) -> float | None:
    """Report on one spot. Gives the ratio of speeds, unless it is a river."""
    spot = read_spot(path)
    pairs = [(ours(path), theirs(peer, path)) for _ in range(rounds)]
    own, other = map(min, zip(*pairs, strict=True))
    ratio, steps = other.seconds / own.seconds, f"{own.iterations} to {other.iterations} iterations"
    speed = f"{ratio:.2f}x: {own.seconds:.3f} s to {other.seconds:.3f} s, {steps}"
    if spot.street is Street.RIVER:
        report(f"{path.stem}: one thread", speed, "1x or 20 ms", ratio >= 1 or own.seconds < QUICK_RIVER)
    else:
        report(f"{path.stem}: one thread", speed, "6x", ratio >= 6)
    halved = [] if speed_only else [("16-bit", ours(path, compress=True), ABOUT_HALF)]
    for name, run, share in (("32-bit", own, 1), *halved):
        used, gap = run.memory_mb / other.memory_mb, abs(run.oop_ev - other.oop_ev) / float(spot.pot)
        memory = f"{used:.0%}: {run.memory_mb:.2f} MB to {other.memory_mb:.2f} MB"
        report(f"  {name} memory", memory, f"{share:.0%}", used <= share)
        value = f"{gap:.3%} of the pot apart, {run.exploitability:.3%} exploitable"
        report(f"  {name} value", value, f"{TARGET:.1%}", max(gap, run.exploitability) <= TARGET)
    if spot.street is Street.FLOP and not speed_only:
        compare_threads(path, rounds)
    return None if spot.street is Street.RIVER else ratio


def compare_threads(path: Path, rounds: int) -> None:
    """Two threads on one solve against two solves at once, which share the memory bus in the same way."""
    context = multiprocessing.get_context("spawn")
    threaded, apart = [], []
    with context.Manager() as manager, ProcessPoolExecutor(2, context, warm_up) as pool:
        for _ in range(rounds):
            barrier = manager.Barrier(2)
            runs = list(pool.map(start_together, [path] * 2, [barrier] * 2))
            apart.append(sum(1 / run.seconds for run in runs))
            threaded.append(1 / ours(path, threads=2).seconds)
    share = max(threaded) / max(apart)
    report("  two threads", f"{share:.0%} of two processes: {1 / max(threaded):.3f} s", "90%", share >= 0.9)


def start_together(path: Path, barrier: Barrier) -> Run:
    barrier.wait()
    return ours(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--peer", required=True, metavar="COMMAND")
    parser.add_argument("--rounds", type=int, default=1, help="the best of this many runs counts")
    parser.add_argument("--speed-only", action="store_true", help="leave out 16 bits and two threads")
    parser.add_argument("spots", nargs="+", type=Path, metavar="SPOT")
    options = parser.parse_args()
    warm_up()
    warm_up(compress=not options.speed_only)
    ratios = [
        ratio
        for path in options.spots
        if (ratio := compare(options.peer, path, options.rounds, speed_only=options.speed_only))
    ]
    if ratios:
        mean = geometric_mean(ratios)
        report("Turns and flops: geometric mean", f"{mean:.2f}x over {len(ratios)} spots", "8x", mean >= 8)


if __name__ == "__main__":
    main()
