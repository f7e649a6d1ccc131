"""The preflop solver beside one exact flop solve, on all cores.

python benchmarks/preflop.py FLOP.json

With a folder of histories, it is the quick walk on one core instead: its time, its error beside the full
walk, and what the player Pluribus loses by it.

python benchmarks/preflop.py FOLDER
"""

import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from timing import report, seconds

from foldline import solve, solve_preflop
from foldline.core.cards import Street
from foldline.history.pipeline import PlayedText, read_hand
from foldline.history.sources import find_hands
from foldline.history.splitting import HandText
from foldline.preflop.classes import CLASSES, COUNTS, Numbers
from foldline.preflop.tree import Rules, kind_of
from foldline.preflop.walk import MOST_PLAYERS, Walk, Work, solve_chart
from foldline.ranges.combos import CELL_NAMES, CELL_OF, combo_index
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
TIMED, COMPARED = 150, 24  # hands from each of Pluribus's and the others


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


class Hand(NamedTuple):
    line: Line  # up to the flop
    seat: int
    held: int | None  # its class


class Decision(NamedTuple):
    losses: Numbers  # by class, in big blinds, of the action played
    weights: Numbers  # the seat's range before it, summing to 1
    taking: Numbers
    tolerance: float


def hands_in(folder: Path) -> Iterator[tuple[bool, Hand]]:
    """Whether Pluribus plays, and the hand from its seat, or hero's, or the big blind's."""
    for text in find_hands([folder]):
        found = read_hand(text) if isinstance(text, HandText) else None
        if isinstance(found, PlayedText) and found.line.setup.players <= MOST_PLAYERS:
            name = "Pluribus" if "Pluribus" in found.players else found.hand.hero
            seat = found.players.index(name) if name and name in found.players else len(found.players) - 1
            cards = found.hand.cards.get(found.players[seat] or "")
            actions = tuple(action for action in found.line.actions if action.street is Street.PREFLOP)
            held = int(CELL_OF[combo_index(cards)]) if cards else None
            yield name == "Pluribus", Hand(Line(found.line.setup, actions), seat, held)


def follow(hand: Hand, *, quick: bool = True, to_the_end: bool = True) -> tuple[list[Decision], Walk]:
    walk, decisions = Walk(hand.line.setup, Rules(), Work(1), borrow=True, quick=quick), []
    actions = hand.line.actions
    for at, action in enumerate(actions):
        if not to_the_end and all(later.seat != hand.seat for later in actions[at:]):
            break
        if action.seat == hand.seat:
            play, weights = walk.play(actions[at:]), walk.reach[hand.seat] * COUNTS
            row = play.kinds.index(kind_of(action, walk.table))
            losses = play.evs.max(axis=0) - play.evs[row]
            decisions.append(Decision(losses, weights / weights.sum(), play.strategy[row], play.tolerance))
        walk.take(actions[at:])
    return decisions, walk


def time_walks(name: str, hands: list[Hand]) -> None:
    times = []
    for hand in hands:
        start = time.process_time()
        follow(hand)
        times.append(time.process_time() - start)
    measured = (
        f"mean {np.mean(times):.2f} s, 95% under {np.quantile(times, 0.95):.2f} s, worst {max(times):.2f} s"
    )
    report(f"{name}, {len(hands)} hands", measured, "0.15 s", bool(np.mean(times) <= 0.15))


def compare_walks(name: str, hands: list[Hand]) -> None:
    """An error of EV lost is the mean over the hands that take the action in either walk."""
    errors, tolerances, widths, moved = [], [], [], []
    for hand in hands:
        (quick, walk), (full, other) = follow(hand), follow(hand, quick=False)
        if walk.rare or other.rare:  # the two force different ranges by design
            continue
        for one, two in zip(quick, full, strict=True):
            weights = one.weights * one.taking + two.weights * two.taking
            errors.append(np.average(np.abs(one.losses - two.losses), weights=weights + 1e-12))
            tolerances.append(one.tolerance)
        for seat in walk.table.live:
            mine, theirs = walk.reach[seat] * COUNTS, other.reach[seat] * COUNTS
            widths.append(abs(mine.sum() - theirs.sum()) / COUNTS.sum())
            moved.append(np.abs(mine / mine.sum() - theirs / theirs.sum()).sum() / 2)
    print(
        f"{name}, {len(errors)} decisions: EV lost is off by {np.mean(errors):.3f}bb, at worst"
        f" {max(errors):.3f}bb, and within the tolerance in {np.mean(np.less(errors, tolerances)):.0%}."
        f" A range's width is off by {100 * np.mean(widths):.1f} points, and {np.mean(moved):.0%} differs."
    )


def pluribus_losses(hands: list[Hand]) -> None:
    losses = [
        (
            float(decision.losses[hand.held]),
            f"{hand.line.setup.seats[hand.seat]} {CELL_NAMES[hand.held]}, {hand.line}",
        )
        for hand in hands
        if hand.held is not None
        for decision in follow(hand, to_the_end=False)[0]
    ]
    total = sum(loss for loss, _ in losses)
    print(f"Pluribus loses {100 * total / len(hands):.1f}bb/100 in {len(losses):,} decisions. The largest:")
    for loss, where in sorted(losses, reverse=True)[:10]:
        print(f"{loss:6.2f}bb  {where}")


def quick_walks(folder: Path) -> None:
    from_nothing("3max 0.5/1 10bb:", Rules(), 1)
    found = list(hands_in(folder))
    Random(0).shuffle(found)
    pluribus, others = ([hand for plays, hand in found if plays is wanted] for wanted in (True, False))
    groups = {name: hands for name, hands in (("Pluribus", pluribus), ("Other tables", others)) if hands}
    for name, hands in groups.items():
        time_walks(name, hands[:TIMED])
    if pluribus:
        pluribus_losses(pluribus)
    for name, hands in groups.items():  # the full walk takes minutes at a larger table
        compare_walks(name, [hand for hand in hands if hand.line.setup.players <= 6][:COMPARED])


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("foldline.preflop.charts.cache_folder", lambda: Path(folder)),
    ):
        if Path(sys.argv[1]).is_dir():
            quick_walks(Path(sys.argv[1]))
        else:
            main(sys.argv[1])
