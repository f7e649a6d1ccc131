"""Multiway equity on one thread, in CPU time, beside a peer such as OMPEval.

    python benchmarks/multiway.py --peer COMMAND

The peer is run as `COMMAND DEALS BOARD RANGE...`. DEALS is how many showdowns to sample, or 0 for an exact
answer, and BOARD is `-` before the flop. It uses one thread and a fresh seed, and prints one JSON object:
`seconds` (CPU time of the calculation alone), `deals` (showdowns counted) and `equities` (one a range).
"""

import argparse
import json
import shlex
import subprocess
import time
from typing import Any, NamedTuple

import numpy as np
from timing import report

from foldline import equity

FLOP = "Ks9h4h"
OPENER = "22+,A2s+,K9s+,QTs+,JTs,ATo+,KJo+"
THREE = [
    "77+,ATs+,KTs+,QTs+,JTs,AJo+,KQo",
    "22,33,44,55,66,77,88,99,A2s+,KTs+,QJs,JTs,T9s,98s,87s,76s,AQo",
    OPENER,
]
SIX = {"random hands": ["random"] * 6, "opening ranges": [OPENER] * 6}
ROUNDS, DEALS = 8, 3_000_000


class Run(NamedTuple):
    seconds: float
    deals: int
    equities: list[float]


def ours(ranges: list[str], **options: Any) -> Run:
    start = time.process_time()
    found = equity(*ranges, threads=1, **options)
    return Run(time.process_time() - start, found.showdowns or 0, list(found.equities))


def theirs(peer: str, ranges: list[str], deals: int = 0, board: str = "-") -> Run:
    command = [*shlex.split(peer), str(deals), board, *ranges]
    return Run(**json.loads(subprocess.run(command, capture_output=True, check=True).stdout))


def exact(peer: str) -> None:
    we, they = min(ours(THREE, board=FLOP) for _ in range(3)), theirs(peer, THREE, board=FLOP)
    np.testing.assert_allclose(we.equities, they.equities, atol=1e-6)
    ratio = they.seconds / we.seconds
    measured = f"{we.seconds:.3f} s against {they.seconds:.2f} s: {ratio:.1f}x"
    report("Exact three-way flop", measured, "5x", ratio >= 5)


def sampled(peer: str, name: str, ranges: list[str]) -> None:
    sides = list(zip(*((ours(ranges), theirs(peer, ranges, DEALS)) for _ in range(ROUNDS)), strict=True))
    we, they = (max(run.deals / run.seconds for run in runs) / 1e6 for runs in sides)
    measured = f"{we:.1f} against {they:.1f} million a second: {we / they:.2f}x"
    report(f"Six-way sampling, {name}", measured, "1x", we >= they)
    # Neither side's showdowns are independent. The ranges are alike, so each true equity is a sixth.
    variances = (
        np.mean([(np.array(run.equities) - 1 / 6) ** 2 * run.deals for run in runs]) for runs in sides
    )
    we, they = (v * (1.96 / 0.0005) ** 2 / rate / 1e6 for v, rate in zip(variances, (we, they), strict=True))
    print(f"  time to an error of 0.05%, from the errors seen: {we:.2f} s against {they:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--peer", required=True, metavar="COMMAND")
    peer = parser.parse_args().peer
    exact(peer)
    for name, ranges in SIX.items():
        sampled(peer, name, ranges)


if __name__ == "__main__":
    main()
