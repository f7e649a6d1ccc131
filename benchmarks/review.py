"""What a review costs, and how far solving street by street is from one solve of the whole tree."""

import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np
from timing import report, seconds

from foldline.core.cards import Street
from foldline.solver.presets import Preset, review_preset
from foldline.solver.solution import Solution
from foldline.solver.spot import Sizes
from foldline.study.game.game import Request, resolve
from foldline.study.reviews.review import review
from foldline.study.reviews.review_decision import ReviewedDecision
from foldline.study.solving.solve import solve

FLOP = "6max 0.5/1 100bb: BTN r2.5, BB c | 6s4d2h"
LINE = f"{FLOP} x, b1.5, c | 2c x, b4.5, c | 7h x, b13.5"
FULL_TARGET = 0.001
IN_USE = 0.05  # of the range. Equilibria disagree about the EV of an action that none of them takes.
USUAL = 0.005  # of deals. A full solve settles slowly where play seldom comes, so it is a rough guide there.

# Narrow ranges and low stacks where a line starts on the flop, or the whole tree would not fit.
NARROW = ("TT-88,AQs,KQs,QJs,JTs,98s", "QQ+,AKs,AJs,KJs,A5s")
WIDER = (
    "TT-22,AQs-A2s,KQs-K9s,QJs,JTs,T9s,98s,87s,76s,65s,AJo,KQo",
    "55+,A8s+,A5s,KTs+,QTs+,JTs,T9s,76s,AJo+,KQo",
)
SHALLOW = "6max 0.5/1 25bb: BTN r4, BB c"
CASES = (
    (f"{SHALLOW} | Qs9s4s x, b2.8, c | 2d x, x | 7h x, b10.5", "flop", "KhQh", NARROW),
    (f"{SHALLOW} | Jh8h3h x, b2.8, c | Kd x, b4.7, c | 4c x, a", "flop", "JsTs", NARROW),
    (f"{SHALLOW} | Qs9s4s x, b2.8, c | 2d x, b10.5, c | 7h x, a", "flop", "KhQh", NARROW),
    (f"{SHALLOW} | Jh8h3h x, x | Kd b2.8, c | 4c x, b10.5", "flop", "JsTs", NARROW),
    (LINE, "turn", "8s8d", WIDER),
    ("6max 0.5/1: BTN r2.5, BB c | Kh9h5c x, b4, c | Td x, x | 3s b6.75, r27", "turn", "KsQs", WIDER),
)


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Wall and processor seconds."""
    before = time.process_time()
    return seconds(work), time.process_time() - before


def speed() -> None:
    review(LINE, hand="Kh4h", from_street="turn", target="20%")  # compiles the kernels
    wall, cpu = timed(lambda: review(LINE, hand="Kh4h"))
    plain_wall, plain_cpu = timed(lambda: solve(line=FLOP, tree="small"))
    print(f"One flop solve, small tree: {plain_wall:.0f} s, {plain_cpu:.0f} s of CPU")
    measured = f"{wall:.0f} s, {cpu:.0f} s of CPU, {cpu / plain_cpu:.1f} times the flop solve's"
    report("Review of a 100bb single-raised pot", measured, "about 60 s", wall <= 75)


def whole_tree(start: Street) -> Preset:
    """Every street as rich as a review makes it when its turn comes."""
    presets = {street: review_preset(street) for street in Street if street >= start}
    return Preset(
        Sizes(
            {street: preset.sizes.bets[street] for street, preset in presets.items()},
            {street: preset.sizes.raises[street] for street, preset in presets.items()},
        ),
        {street: preset.leads[street] for street, preset in presets.items()},
        presets[start].near,
    )


def errors(
    decision: ReviewedDecision, full: Solution, path: str, least: float
) -> Iterator[tuple[float, ...]]:
    """For each action of each hand: its weight, the errors in EV and in EV lost, and the stated accuracy."""
    ours, theirs, pot = decision.node, full.node(path), float(decision.pot)
    for combo, exact in theirs.hands.items():
        play = ours.hands.get(combo)
        if play and None not in (*play.evs.values(), *exact.evs.values()):
            shift = max(play.evs.values()) - max(exact.evs.values())
            weight = exact.weight / sum(hand.weight for hand in theirs.hands.values()) / len(exact.evs)
            for action, ev in exact.evs.items():
                error = play.evs[action] - ev
                if theirs.frequencies[action] >= least:
                    yield weight, abs(error) / pot, abs(shift - error) / pot, decision.accuracy / pot


def accuracy() -> None:
    rows = defaultdict(list)
    for line, start, hand, (hero, villain) in CASES:
        tree = whole_tree(Street.parse(start))
        found = resolve(Request(line=line, oop_range=hero, ip_range=villain, tree=tree, from_street=start))
        full = solve(found.spot, target=FULL_TARGET).solution
        paths = [path for action, path in found.paths if action.seat == found.paths[0][0].seat]
        reviewed = review(line, hand=hand, hero_range=hero, villain_range=villain, from_street=start)
        for decision, path in zip(reviewed.decisions, [*paths, found.path], strict=True):
            lines = f"{decision.street}, {'usual' if full.node(path).reach >= USUAL else 'rare'} lines"
            rows[f"{lines}, every action"] += errors(decision, full, path, 0)
            rows[f"{lines}, actions in use"] += errors(decision, full, path, IN_USE)
    print("Error against full solves, as a share of the pot at the decision")
    for street, figures in sorted(rows.items()):
        weight, ev, lost, stated = np.array(figures).T
        order = lost.argsort()
        tail = lost[order][np.searchsorted(weight[order].cumsum(), 0.95 * weight.sum())]
        print(
            f"{street}: {len(figures)} actions; mean in EV {np.average(ev, weights=weight):.2%};"
            f" in EV lost {np.average(lost, weights=weight):.2%}, 95% under {tail:.2%};"
            f" within the stated accuracy {np.average(lost <= stated, weights=weight):.0%}",
            flush=True,
        )


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("foldline.study.game.solver.cache_folder", lambda: Path(folder)),
    ):
        speed()
        accuracy()
