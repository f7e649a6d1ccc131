"""A push/fold chart: the deepest stack at which each hand goes all-in at one decision."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from threading import Event

from foldline.core.amounts import format_exact
from foldline.core.cards import Street
from foldline.core.errors import LineError, StoppedError
from foldline.core.work import Reporter
from foldline.preflop.tree import kind_of
from foldline.ranges.combos import CELL_NAMES
from foldline.study.preflop.preflop import solve_preflop
from foldline.table import Line, Move, Table

DEPTHS = (1, 1.5, 2, 2.5, *range(3, 21))  # in big blinds, before the blinds and antes


@dataclass(frozen=True)
class HandDepth:
    deepest: float | None  # None if it folds at every depth
    gaps: tuple[float, ...]  # shallower stacks at which it folds


@dataclass(frozen=True)
class DepthChart:
    to_act: str
    calls: bool  # or else it is first in
    depths: tuple[float, ...]  # those at which the decision arises
    hands: Mapping[str, HandDepth]


def depth_chart(
    line: Line,
    depths: Sequence[float] = DEPTHS,
    *,
    progress: Reporter | None = None,
    stop: Event | None = None,
) -> DepthChart:
    """Solve the line at each depth, with equal stacks. A hand plays if it folds half the time at most."""
    hero = _hero(line)
    playing: dict[float, set[str]] = {}

    def report(number: int, words: str, done: float, _: str = "") -> None:
        if progress:
            progress((number + done) / len(depths), words)

    for number, depth in enumerate(sorted(depths)):
        if stop and stop.is_set():
            raise StoppedError("Stopped before the chart was done.")
        table = _at_depth(line, Decimal(str(depth)))
        if table is None or table.to_act != hero or not table.to_call:
            continue
        step = partial(report, number, f"Solving {depth:g}bb")
        step(0)
        node = solve_preflop(Line.of(table), push_fold=True, progress=step, stop=stop).node
        assert node
        playing[depth] = {name for name, hand in node.hands.items() if hand.strategy["f"] <= 0.5}
    if not playing:
        raise LineError("With equal stacks this decision does not arise.", argument="line")

    def hand_depth(name: str) -> HandDepth:
        deepest = max((depth for depth, names in playing.items() if name in names), default=None)
        folds = (depth for depth, names in playing.items() if name not in names)
        return HandDepth(deepest, tuple(depth for depth in folds if depth < (deepest or 0)))

    return DepthChart(
        to_act=line.setup.seats[hero],
        calls=any(action.kind is not Move.FOLD for action in line.actions),
        depths=tuple(playing),
        hands={name: hand_depth(name) for name in CELL_NAMES},
    )


def _hero(line: Line) -> int:
    end = line.table()
    if end.to_act is None or end.street is not Street.PREFLOP:
        raise LineError("The chart needs a line that ends at a decision before the flop.", argument="line")
    for table, action in line.replay():
        if action.all_in or kind_of(action, table) == "a":
            break
        if action.kind is not Move.FOLD:
            seat, total = line.setup.seats[action.seat], format_exact(action.total)
            raise LineError(
                f"The chart is for folds and all-ins, but {seat} is in for only {total}.", argument="line"
            )
    return end.to_act


def _at_depth(line: Line, depth: Decimal) -> Table | None:
    """The same folds and all-ins; None if a blind or an ante has taken a player's turn away."""
    setup = line.setup
    table = Table(replace(setup, stacks=tuple(stack and depth * setup.bb for stack in setup.stacks)))
    for action in line.actions:
        if table.to_act != action.seat or not table.to_call:
            return None
        everything = table.bets[action.seat] + table.stacks[action.seat]
        if action.kind is Move.FOLD:
            table.act(Move.FOLD)
        elif table.why_not(Move.RAISE, everything) is None:
            table.act(Move.RAISE, everything)
        else:
            table.act(Move.CALL)
    return table
