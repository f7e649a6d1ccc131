"""Two one-thread Dask workers beside two independent one-thread processes, and the cost of scheduling."""

import json
import multiprocessing
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from distributed import Client
from timing import best_of, report, seconds

from foldline.study.batches.batch import batch

SPOT = {
    "pot": 20,
    "stack": 60,
    "oop_range": "TT+,AJs+,KQs,A5s",
    "ip_range": "77-QQ,AJs+,KQs,JTs",
    "bets": {"flop": ["33%"], "turn": ["75%"], "river": ["75%"]},
    "raises": {"flop": ["allin"]},
}
TRIVIAL = {"pot": 1, "stack": 1, "oop_range": "AA", "ip_range": "KK"}
# The second half is the first with other suits, so the independent processes have equal work.
HALVES = ("Ks7d2c,Jh8d4c,Qs9d3c,Tc6h2d", "Kh7c2d,Js8c4d,Qh9c3d,Td6s2c")
QUICK_FLOPS = 20
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def solve(flops: str | int, scheduler: str | None = None, spot: dict[str, Any] = SPOT) -> list[float]:
    """Each flop's seconds in the solver."""
    with tempfile.TemporaryDirectory() as out:
        done = batch(spot, flops, out, scheduler=scheduler, threads=None if scheduler else 1)
    assert not done.failed, done.failures
    return [row.seconds for row in done.flops]


@contextmanager
def cluster() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:

        def start(*arguments: str) -> subprocess.Popen[bytes]:
            command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
            process = cleanup.enter_context(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))
            cleanup.callback(process.kill)
            return process

        scheduler, address = start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json"), ""
        while not address:
            assert scheduler.poll() is None, "The scheduler did not start."
            time.sleep(0.1)
            with suppress(OSError, ValueError):
                address = json.loads(Path(folder, "scheduler.json").read_text())["address"]
        for _ in range(2):
            start("worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", folder)
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address


def main() -> None:
    flops = ",".join(HALVES)
    count = len(flops.split(","))
    with cluster() as address, ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        list(pool.map(solve, [2, 2], [None, None], [TRIVIAL, TRIVIAL]))
        solve(4, address, TRIVIAL)
        solving: list[float] = []
        whole = seconds(lambda: solving.extend(solve(QUICK_FLOPS, address, TRIVIAL)))
        cost = (2 * whole - sum(solving)) / QUICK_FLOPS
        print(
            f"A worker's time outside the solver, planning and storing included: {cost * 1000:.0f} ms a flop"
        )
        alone, together = best_of(1, lambda: list(pool.map(solve, HALVES)), lambda: solve(flops, address))
        measured = f"{together:.1f} s against {alone:.1f} s for {count} flops: {alone / together:.0%}"
        report("Two workers against two processes", measured, "90%", alone / together >= 0.9)


if __name__ == "__main__":
    main()
