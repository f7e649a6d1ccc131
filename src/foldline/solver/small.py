"""The small form of a solution: the streets before the river, and rivers solved again on request."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from foldline.compiled.vector import Floats, Stored
from foldline.core.cards import Card, Street
from foldline.ranges import Range
from foldline.ranges.combos import COMBOS, blocked_by
from foldline.solver.boards import SAME_SUITS, Board
from foldline.solver.engine import Numbers
from foldline.solver.iteration import Settings, iterate
from foldline.solver.layout import Layout
from foldline.solver.paths import format_path, parse_path
from foldline.solver.spot import Lock
from foldline.solver.tree import Choice, Path, Tree
from foldline.solver.walk import Recent, Walker, matchups

RESOLVED = (
    "This small file keeps no rivers. This one was solved again from the ranges that arrive, so"
    " hands may mix differently than in the first solve."
)

_TARGET = 0.0005  # of the river's pot
_MOST_ITERATIONS = 3000
_LEAST_WEIGHT = 1e-6  # hands that never arrive still get a strategy


def held_on(layout: Layout, board: Board, player: int) -> NDArray[np.int64]:
    """The player's combos that a board leaves, in ascending order."""
    return np.flatnonzero((layout.weights[player] > 0) & ~blocked_by(board.cards))


class KeptStreets:
    """Stands in for an `Engine`, with no storage for rivers. Columns are in the order of `held_on`."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.weights: Numbers = layout.weights / layout.weights.max(axis=1, keepdims=True)
        self.strategies: dict[tuple[Board, int], Floats] = {}
        self.evs: dict[tuple[Board, int], Floats] = {}  # by exit: chips from the root for each matchup

    def combos(self, board: Board, player: int) -> NDArray[np.int64]:
        return held_on(self.layout, board, player)

    def rows(self, board: Board, player: int) -> Stored:
        return self.strategies[board, player]

    def read(self, stored: Stored) -> Floats:
        return stored.view(np.float32)

    def dealt_values(self, board: Board, hero: int, reach: Numbers) -> Numbers:
        evs = np.zeros((len(reach), COMBOS))
        evs[:, self.combos(board, hero)] = self.evs[board, hero]
        evs *= [matchups(opposing) for opposing in reach]
        return evs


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
        oop, ip = map(Range.from_weights, np.maximum(reach, _LEAST_WEIGHT) * held)
        spot = replace(
            self._spot,
            board=board.cards,
            pot=entry.decision.pot,
            stack=self._spot.stack - entry.situation.before,
            ranges=(oop, ip),
            locks=tuple(self._locks_on(board, entry)),
        )
        tree = Tree(spot, lambda _turn, _decision, path: _amounts_at(entry, path))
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


def _amounts_at(node: Choice, path: Path) -> tuple[Decimal, ...]:
    for action in path:
        child = node.children[node.actions.index(action)]
        assert isinstance(child, Choice)
        node = child
    return node.amounts
