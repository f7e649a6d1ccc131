"""What `spot` and `review` cost, and how far solving street by street is from one solve of the whole tree.

    python benchmarks/review.py [speed] [error] [--keep FOLDER]

The whole-tree solves take minutes. `--keep` saves their figures, and reads them the next time.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
from timing import seconds

from foldline import Range
from foldline.core.cards import Street
from foldline.solver.iteration import Settings, iterate
from foldline.solver.layout import matchups
from foldline.solver.presets import Preset, review_preset
from foldline.solver.sizing import lay_out
from foldline.solver.solution import Solution, plays_at
from foldline.solver.spot import Lock, Sizes
from foldline.study.game.line_ranges import LineRanges
from foldline.study.game.solved_street import FORCED, for_solving
from foldline.study.game.solver import line_solver
from foldline.study.game.street_game import street_game
from foldline.table import Line

DEEP, SHALLOW = "6max 0.5/1 100bb: BTN r2.5, BB c", "6max 0.5/1 25bb: BTN r4, BB c"
LINE = f"{DEEP} | 6s4d2h x, b1.5, c | 2c x, b4.5, c | 7h x, b13.5"
BTN, BB = 3, 5
FULL_TARGET, FULL_ITERATIONS = 0.0005, 600
IN_USE = 0.05  # of the range. Equilibria disagree about the EV of an action that none of them takes.
USUAL = 0.005  # of deals
NEVER = 1e-4  # of deals: the whole-tree solve has no answer to measure against

# Narrow ranges and low stacks where a line starts on the flop, or the whole tree would not fit.
NARROW = ("TT-88,AQs,KQs,QJs,JTs,98s", "QQ+,AKs,AJs,KJs,A5s")
WIDER = (
    "TT-22,AQs-A2s,KQs-K9s,QJs,JTs,T9s,98s,87s,76s,65s,AJo,KQo",
    "55+,A8s+,A5s,KTs+,QTs+,JTs,T9s,76s,AJo+,KQo",
)
CASES = (
    (f"{SHALLOW} | Qs9s4s x, b2.8, c | 2d x, x | 7h x, b10.5", "flop", NARROW),
    (f"{SHALLOW} | Jh8h3h x, b2.8, c | Kd x, b4.7, c | 4c x, a", "flop", NARROW),
    (f"{SHALLOW} | Qs9s4s x, b2.8, c | 2d x, b10.5, c | 7h x, a", "flop", NARROW),
    (f"{SHALLOW} | Jh8h3h x, x | Kd b2.8, c | 4c x, b10.5", "flop", NARROW),
    (LINE, "turn", WIDER),
    (f"{DEEP} | Kh9h5c x, b4, c | Td x, x | 3s b6.75, r27", "turn", WIDER),
    (f"{DEEP} | Ks7d2c x, b2, c | Qd b14, c | 5s x, b20", "turn", WIDER),
    (f"{DEEP} | 6s4d2h x, b1.5, c | 2c x, b40, c | 7h x, a", "turn", WIDER),
    # The ranges that the line itself gives.
    (LINE, "turn", None),
    (f"{DEEP} | Kh9h5c x, b4, c | Td x, x | 3s b6.75, r27", "turn", None),
    (f"{DEEP} | Ks7d2c x, b2, c | Qd b14, c | 5s x, b20", "turn", None),
)


def speed() -> None:
    """Each command in a process of its own, as a player runs it."""

    def run(*arguments: str) -> float:
        command = [sys.executable, "-m", "foldline", *arguments, LINE, "--hand", "Kh4h"]
        return seconds(lambda: subprocess.run(command, check=True, capture_output=True))

    def forget() -> None:
        for name in ("solves", "answers"):
            shutil.rmtree(Path(os.environ["FOLDLINE_CACHE"], name))

    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, FOLDLINE_CACHE=folder):
        run("spot")  # compiles the kernels
        forget()
        exact = run("review", "--exact")
        print(f"review --exact: {exact:.1f} s")
        for name in ("spot", "review"):
            times = [(forget(), run(name), run(name))[1:] for _ in range(3)]
            first, again = map(min, zip(*times, strict=True))
            print(
                f"{name}: {first:.1f} s, {first / exact:.2f} of that; asked again, {again:.1f} s", flush=True
            )


def whole_tree(start: Street) -> Preset:
    """Every street as rich as a review makes it when its turn comes."""
    presets = {street: review_preset(street) for street in Street if street >= start}
    return Preset(
        Sizes(
            {street: preset.sizes.bets[street] for street, preset in presets.items()},
            {street: preset.sizes.raises[street] for street, preset in presets.items()},
        ),
        {street: preset.leads[street] for street, preset in presets.items()},
        only_played=True,
    )


def whole_solve(worked: LineRanges, start: Street) -> dict[str, np.ndarray]:
    """By each of the big blind's decisions: its share of deals, and each combo's weight, EVs and mix."""
    ranges = {seat: for_solving(hands) for seat, hands in worked.at_start(start).items()}
    game = street_game(worked.line, start, ranges, whole_tree(start))
    locks = [
        Lock(path, {str(each): FORCED}, at_least=True) for each, path in game.paths if each in worked.rare
    ]
    settings = Settings(target=FULL_TARGET, iterations=FULL_ITERATIONS)
    full, figures = Solution(*iterate(lay_out(replace(game.spot, locks=tuple(locks))), settings)), {}
    for number, path in enumerate([*(path for each, path in game.paths if each.seat == BB), game.path]):
        plays, own, other = (
            plays_at(full, path),
            *(full.range_at(path, each).weights for each in ("oop", "ip")),
        )
        weights = own * matchups(other)
        figures[f"reach{number}"], figures[f"weights{number}"] = np.array(full.node(path).reach), weights
        figures[f"evs{number}"], figures[f"shares{number}"] = plays.evs, plays.strategy @ weights
    return figures


def errors(
    worked: LineRanges, start: Street, full: dict[str, np.ndarray]
) -> Iterator[tuple[str, np.ndarray]]:
    """For each kind of decision and action: each hand's weight, and its error in EV lost."""
    line = worked.line
    turns = [at for at, each in enumerate(line.actions) if each.seat == BB and each.street >= start]
    for number, before in enumerate(line.up_to(at) for at in (*turns, len(line.actions))):
        reach, weights, evs, shares = (
            full[f"{name}{number}"] for name in ("reach", "weights", "evs", "shares")
        )
        if reach < NEVER:
            continue
        street = worked.street(Street.of(before.board))
        path = street.paths[sum(each.street is street.solution.spot.street for each in before.actions)]
        ours = plays_at(street.solution, path).evs
        error = np.abs(ours.max(axis=0) - ours - (evs.max(axis=0) - evs)) / float(before.table().pot)
        held = (street.solution.spot.ranges[0].weights > 0) & ~np.isnan(error).any(axis=0)
        is_usual = reach >= USUAL and not set(worked.rare) & set(before.actions)
        kind = f"{street.solution.spot.street}, {'usual' if is_usual else 'rare'} lines"
        for each, share in zip(error, shares / weights.sum(), strict=True):
            rows = np.array([weights[held] / weights.sum() / len(error), each[held]])
            yield f"{kind}, every action", rows
            if share >= IN_USE:
                yield f"{kind}, actions in use", rows


def error(folder: Path) -> None:
    rows = defaultdict(list)
    for number, (text, street, ranges) in enumerate(CASES):
        start, typed = Street.parse(street), dict(zip((BB, BTN), map(Range, ranges or ()), strict=False))
        worked = LineRanges(Line.parse(text), line_solver(), typed=typed, start=start)
        worked.held()
        if not (path := folder / f"{number}.npz").exists():
            np.savez(path, **whole_solve(worked, start))
        for kind, figures in errors(worked, start, np.load(path)):
            rows[f"{'typed' if ranges else 'solved'} ranges, {kind}"].append(figures)
    print("Error in EV lost against whole-tree solves, as a share of the pot at the decision")
    for kind, figures in sorted(rows.items()):
        weight, lost = np.concatenate(figures, axis=1)
        order = lost.argsort()
        tail = lost[order][np.searchsorted(weight[order].cumsum(), 0.95 * weight.sum())]
        print(f"{kind}: mean {np.average(lost, weights=weight):.1%}, 95% under {tail:.1%}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["speed", "error"])
    parser.add_argument("--keep", type=Path)
    asked = parser.parse_args()
    if "speed" in asked.parts:
        speed()
    if "error" in asked.parts:
        with (
            tempfile.TemporaryDirectory() as scratch,
            patch("foldline.study.game.solver.cache_folder", lambda: Path(scratch)),
        ):
            error(asked.keep or Path(scratch))
