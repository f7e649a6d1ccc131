"""The small form of a solution: the streets before the river, and rivers solved again on request."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

import numpy as np

from foldline.core.cards import Card, Cards, Street
from foldline.ranges import Range
from foldline.ranges.combos import blocked_by
from foldline.solver.boards import SAME_SUITS, Board
from foldline.solver.engine import Numbers
from foldline.solver.iteration import Settings, iterate
from foldline.solver.layout import Layout, matchups
from foldline.solver.paths import format_path, parse_path
from foldline.solver.spot import Lock, SolverSpot
from foldline.solver.tree import Choice, Exit, Path, Situation, Tree
from foldline.solver.walk import KeptStreets, Recent, Walker
from foldline.table import Decision

RESOLVED = (
    "This small file keeps no rivers. This one was solved again from the ranges that arrive, so"
    " hands may mix differently than in the first solve."
)

_TARGET = 0.0005  # of the river's pot
_MOST_ITERATIONS = 3000
LEAST_WEIGHT = 1e-6  # hands that never arrive still get a strategy


class SmallWalker(Walker):
    def __init__(self, kept: KeptStreets) -> None:
        super().__init__(kept, kept.dealt_values)
        self._rivers = Recent[dict[Choice, Numbers]](8)
        self._entries = kept.layout.tree.rounds[Street.RIVER].entries
        self._entry_of = {
            node: number
            for number, entry in enumerate(self._entries)
            if isinstance(entry, Choice)
            for node in _decisions(entry)
        }

    def strategy(self, board: Board, node: Choice) -> Numbers:
        if board.street < Street.RIVER or len(node.actions) == 1:
            return super().strategy(board, node)
        return self._rivers.get(self._solve_river, board, self._entry_of[node])[node]

    def _solve_river(self, board: Board, number: int) -> dict[Choice, Numbers]:
        entry = self._entries[number]
        assert isinstance(entry, Choice)
        held = (self._engine.weights > 0) & ~blocked_by(board.cards)
        if not held[0] @ matchups(held[1].astype(float)):  # the card leaves no game to solve
            return {
                node: np.tile(held[node.player] / len(node.actions), (len(node.actions), 1))
                for node in _decisions(entry)
            }
        assert board.parent
        reach = self.exit_reach(board.parent)[number] * held
        reach /= np.maximum(reach.max(axis=1, keepdims=True), np.finfo(float).tiny)
        tree = subgame(
            self._spot,
            entry,
            board.cards,
            np.maximum(reach, LEAST_WEIGHT) * held,
            self._locks_on(board, entry),
        )
        layout = Layout(tree, [SAME_SUITS])
        engine, _ = iterate(layout, Settings(target=_TARGET, iterations=_MOST_ITERATIONS, threads=1))
        solved = Walker(engine, self._dealt_values)
        return {
            node: solved.strategy(layout.boards[0], twin)
            for node, twin in zip(_decisions(entry), _decisions(tree.root), strict=True)
        }

    def _locks_on(self, board: Board, entry: Choice) -> Iterator[Lock]:
        """The locks on this river, with their paths from its start."""
        for lock in self._spot.locks:
            steps = parse_path(lock.node)
            dealt = [at for at, step in enumerate(steps, 1) if isinstance(step, Card)]
            if len(self._spot.board) + len(dealt) == len(board.cards):
                start = self.follow(format_path(steps[: dealt[-1]]))
                if start.board is board and start.node is entry:
                    yield replace(lock, node=format_path(steps[dealt[-1] :]))


def _decisions(node: Choice) -> Iterator[Choice]:
    yield node
    for child in node.children:
        if isinstance(child, Choice):
            yield from _decisions(child)


def subgame(
    whole: SolverSpot, entry: Choice, board: Cards, weights: Numbers, locks: Iterable[Lock] = ()
) -> Tree:
    """The part of a tree that starts a later street, as a game of its own."""
    oop, ip = map(Range.from_weights, weights)
    paid = entry.situation.before
    stack, icm = whole.stack - paid, whole.icm
    icm = icm and replace(icm, stacks=(icm.stacks[0] - paid, icm.stacks[1] - paid, *icm.stacks[2:]))
    spot = replace(
        whole, board=board, pot=entry.decision.pot, stack=stack, ranges=(oop, ip), locks=tuple(locks), icm=icm
    )

    def offer(_situation: Situation, _decision: Decision, path: Path) -> tuple[Decimal, ...]:
        node = entry
        for action in path:
            child = node.children[node.actions.index(action)]
            following = child.following if isinstance(child, Exit) else child
            assert isinstance(following, Choice)
            node = following
        return node.amounts

    return Tree(spot, offer)
