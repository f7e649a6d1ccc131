"""Quick flops beside exact ones: time, memory, locked loss and the error in action EVs.

    python benchmarks/quick.py [--part N/M]

None of these flops or trees was used in tuning. `--part` takes every Mth flop, to share the work out.
"""

import argparse
import time
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from foldline.ranges import Range
from foldline.solver.iteration import Settings, iterate, iterate_quickly, warm_up
from foldline.solver.layout import Layout
from foldline.solver.offers import build_tree
from foldline.solver.sizing import lay_out
from foldline.solver.solution import Solution
from foldline.solver.spot import PLAYERS, Lock, SolverSpot
from foldline.solver.spot_file import spot_from_document
from foldline.solver.tree import Choice

TARGET = 0.003
LOCKED_TARGET = 0.005  # a solve's EV settles long before its exploitability does
IN_USE = 0.05  # of the range
SINGLE_RAISED = ("bb-call-btn", "btn-open", 5.5)
EARLY_OPEN = ("bb-call-utg", "utg-open", 5.5)
THREE_BET = ("bb-3bet-btn", "btn-call-3bet-ip", 22.5)
BLINDS = ("sb-open", "bb-call-sb", 6)
NARROW = ("QQ+,AK,A5s", "QQ-99,AKs,AQs,KQs,AKo:0.5", 48)
# The board, the ranges with their pot, and the stack behind.
FLOPS = (
    ("Kd8s3s", SINGLE_RAISED, 97.5),
    ("Tc7c6d", EARLY_OPEN, 97.5),
    ("QhQd5c", SINGLE_RAISED, 97.5),
    ("As9s4s", SINGLE_RAISED, 97.5),
    ("Ah7d2c", EARLY_OPEN, 37.5),
    ("JdTd8c", THREE_BET, 89),
    ("Kc6h2d", THREE_BET, 139),
    ("6h5h3h", BLINDS, 37),
    ("9c9d4c", BLINDS, 147),
    ("Qc7d3c", NARROW, 76),
)


class Figures(NamedTuple):
    ratio: float
    megabytes: float
    locked_loss: float
    ev_error: float


def spot_of(board: str, ranges: tuple[str, str, float], stack: float) -> SolverSpot:
    keys = dict(zip(("oop_range", "ip_range", "pot"), ranges, strict=True))
    sizes = {
        "bets": {"flop": "40%", "turn": "66%", "river": "66%"},
        "raises": {"flop": "50%", "turn": "50%", "river": "50%"},
    }
    return spot_from_document({"board": board, "stack": stack, "raise_cap": 1, **keys, **sizes})


def flop_paths(node: Choice, path: str = "") -> list[str]:
    below = [
        (child, f"{path}, {action}".lstrip(", "))
        for action, child in zip(node.actions, node.children, strict=True)
    ]
    return [
        path,
        *(found for child, at in below if isinstance(child, Choice) for found in flop_paths(child, at)),
    ]


def locked_loss(spot: SolverSpot, quick: Solution) -> float:
    """The two losses add up to the pot less the two locked EVs, so the game's value need not be known."""
    nodes, total = [quick.node(path) for path in flop_paths(build_tree(spot).root)], 0.0
    symmetries = lay_out(spot).boards[0].symmetries
    for number, player in enumerate(PLAYERS):
        locks = [
            Lock(node.path, play.strategy, hands=Range(name))
            for node in nodes
            if node.to_act == player
            for name, play in node.hands.items()
        ]
        # Twin hands have the same strategy, so their locks leave the suits' symmetry whole.
        layout = Layout(build_tree(replace(spot, locks=tuple(locks))), symmetries)
        _, outcome = iterate(layout, Settings(target=LOCKED_TARGET, threads=1))
        total += (outcome.oop_ev, outcome.ip_ev)[number]
    return (1 - total / float(spot.pot)) / 2


def ev_error(spot: SolverSpot, quick: Solution, exact: Solution) -> float:
    """The mean over hands, actions in use and decisions, by how often each is reached."""
    errors, weights = [], []
    for path in flop_paths(build_tree(spot).root):
        ours, theirs = quick.node(path), exact.node(path)
        used = [action for action, share in theirs.frequencies.items() if share >= IN_USE and action != "f"]
        combos = sum(play.weight for play in theirs.hands.values())
        for name, play in theirs.hands.items():
            for action in used if play.weight and play.ev is not None else ():
                errors.append(abs(ours.hands[name].evs[action] - play.evs[action]) / float(theirs.pot))
                weights.append(theirs.reach * play.weight / combos / len(used))
    return float(np.average(errors, weights=weights))


def timed(spot: SolverSpot, *, quick: bool) -> tuple[Solution, float]:
    """On one thread, in processor time."""
    started, layout = time.process_time(), lay_out(spot, quick=quick)
    settings = Settings(target=TARGET, threads=1)
    solution = Solution(*(iterate_quickly if quick else iterate)(layout, settings))
    return solution, time.process_time() - started


def measure(spot: SolverSpot) -> Figures:
    (quick, short), (exact, long) = timed(spot, quick=True), timed(spot, quick=False)
    print(f"  quick {short:.2f} s, exact {long:.1f} s in {exact.outcome.iterations} iterations", flush=True)
    error = ev_error(spot, quick, exact)
    del exact
    return Figures(long / short, quick.outcome.memory_mb, locked_loss(spot, quick), error)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--part", default="1/1", metavar="N/M")
    part, parts = map(int, parser.parse_args().part.split("/"))
    warm_up()
    rows = []
    for board, ranges, stack in FLOPS[part - 1 :: parts]:
        print(f"{board}: {ranges[0]} against {ranges[1]}, {stack:g} behind")
        rows.append(row := measure(spot_of(board, ranges, stack)))
        print(f"  {row.ratio:.0f} times, {row.megabytes:.0f} MB, ", end="")
        print(f"locked loss {row.locked_loss:.2%}, EV error {row.ev_error:.2%}", flush=True)
    losses, errors = [row.locked_loss for row in rows], [row.ev_error for row in rows]
    print(f"Locked loss: mean {np.mean(losses):.2%}, worst {max(losses):.2%}")
    print(f"EV error: mean {np.mean(errors):.2%}, worst {max(errors):.2%}")


if __name__ == "__main__":
    main()
