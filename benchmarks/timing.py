"""Timing that the benchmarks share. Machines are noisy, so rivals take turns and the best run counts."""

import time
from collections.abc import Callable


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best_of(rounds: int, *rivals: Callable[[], object]) -> list[float]:
    """Each rival's shortest time over alternating rounds."""
    times = [[seconds(rival) for rival in rivals] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def report(what: str, measured: str, target: str, met: bool) -> None:
    print(f"{what:<44} {measured:<52} target {target}: {'met' if met else 'MISSED'}", flush=True)
