"""The betting tree as flat lists of steps, for one pass in which `hero` is valued.

Each exit of a street owns a scratch row. Going down the tree it holds the opponent's reach, and coming
back it holds hero's values; a decision uses the row of the exit that checks and calls lead to. Each exit
also has a row of *matchups*: the opposing reach that each of hero's hands can be dealt with.

Folds need no row. Hero's fold is a constant times the matchups. Below an opponent who faces a wager,
values are counted less what hero wins by a fold, so that the fold is worth zero; the decision above adds
that back. This halves the sweeps.
"""

from collections.abc import Sequence

import numpy as np

from foldline.compiled.lanes import LANES
from foldline.core.cards import Street
from foldline.solver.kernels.records import EDGE, NO_ROW, ROUND, STEP, Program
from foldline.solver.layout import Layout
from foldline.solver.payoff import Payoff
from foldline.solver.tree import Choice, Exit, Fold, Node, passive_exit


def compile_program(layout: Layout, payoff: Payoff, hero: int, unit: float) -> Program:
    """`unit` is the amount that counts as 1 in the kernels' values."""
    compiler = _Compiler(layout, payoff, hero, unit)
    rounds = [compiler.add_round(depth) for depth in range(len(layout.rounds))]
    return Program(
        hero,
        layout.stride,
        np.array(rounds, ROUND),
        np.array(compiler.steps, STEP),
        np.array(compiler.edges, EDGE),
        np.array(compiler.entries, np.int32),
        np.array(compiler.prizes, np.float32),
        np.array(compiler.stakes, np.float32),
        np.array(compiler.ties if payoff.in_prizes else [], np.float32),
        np.array(compiler.wants_matchups, np.int32).reshape(-1, LANES).max(axis=1),
    )


class _Compiler:
    def __init__(self, layout: Layout, payoff: Payoff, hero: int, unit: float) -> None:
        self._layout, self._payoff, self._hero, self._unit = layout, payoff, hero, unit
        self.steps: list[tuple[float, ...]] = []
        self.edges: list[tuple[int, float]] = []
        self.entries: list[int] = []
        self.prizes: list[float] = []
        self.stakes: list[float] = []
        self.ties: list[float] = []
        self.wants_matchups: list[bool] = []
        self._first_exit = self._zeros = 0

    def add_round(self, depth: int) -> Sequence[int]:
        entries, batches = self._layout.rounds[depth].entries, self._layout.batches(depth)
        first_step, first_entry, self._first_exit = len(self.steps), len(self.entries), len(self.prizes)
        matchups = batches * LANES * self._layout.stride
        self._zeros = 2 * matchups
        self.prizes += [0.0] * (batches * LANES)
        self.stakes += [0.0] * (batches * LANES)
        self.ties += [0.0] * (batches * LANES)
        self.wants_matchups += [False] * (batches * LANES)
        for entry in entries:
            self._add(entry, self._row(entry), 0.0, wants_matchups=False)
        self.entries += [*map(self._row, entries), *[self._zeros] * (-len(entries) % LANES)]
        entry_batches = (len(self.entries) - first_entry) // LANES
        steps = len(self.steps) - first_step
        return first_step, steps, first_entry, entry_batches, self._first_exit, batches, matchups

    def _add(self, node: Node, source: int, baseline: float, *, wants_matchups: bool) -> None:
        if isinstance(node, Exit):
            place, showdown = self._first_exit + node.number, node.street is Street.RIVER
            ends = self._payoff.of(self._hero, node.paid)
            self.prizes[place] = self._scaled((ends.win - ends.loss) / 2)
            self.stakes[place] = self._scaled(baseline - (ends.loss if showdown else 0))
            self.ties[place] = 2 * ends.tie_bonus / (ends.win - ends.loss or 1)
            self.wants_matchups[place] = wants_matchups
        elif isinstance(node, Choice) and len(node.children) == 1:
            self._add(node.children[0], source, baseline, wants_matchups=wants_matchups)
        elif isinstance(node, Choice) and node.player == self._hero:
            self._add_step(node, source, baseline, [self._bonus(child) for child in node.children], False)
            for place, child in reversed(list(enumerate(node.children))):
                self._add(child, source, 0.0, wants_matchups=place == node.passive)
        elif isinstance(node, Choice):
            self._add_step(node, source, 0.0, [0.0] * len(node.children), wants_matchups)
            for child in reversed(node.children):
                if not isinstance(child, Fold):
                    self._add(child, self._row(child), self._bonus(node), wants_matchups=wants_matchups)

    def _add_step(
        self, node: Choice, source: int, baseline: float, bonuses: list[float], sums_matchups: bool
    ) -> None:
        is_heros, first_edge = node.player == self._hero, len(self.edges)
        for child, bonus in zip(node.children, bonuses, strict=True):
            row = self._row(child) if not isinstance(child, Fold) else self._zeros if is_heros else NO_ROW
            self.edges.append((row, self._scaled(bonus)))
        actions = len(node.children)
        self.steps.append(
            (
                is_heros,
                actions,
                first_edge,
                node.passive,
                source,
                node.row,
                sums_matchups,
                self._scaled(baseline),
            )
        )

    def _bonus(self, node: Node) -> float:
        """Hero's gain when the player at this node folds, or has folded."""
        if isinstance(node, Fold):
            ends = self._payoff.of(self._hero, node.paid)
            return ends.loss if node.player == self._hero else ends.win
        return self._bonus(node.children[0]) if isinstance(node, Choice) and node.situation.wagers else 0.0

    def _row(self, node: Choice | Exit) -> int:
        return passive_exit(node).number * self._layout.stride

    def _scaled(self, amount: float) -> float:
        return amount / self._unit
