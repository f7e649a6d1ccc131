"""Making a range take an action at least so often, with the hands that lose least by it.

After each pass the action is paid a bonus, the same for every hand, just large enough to meet the floor.
So the hands are chosen against the answer that they meet, and both settle in one solve.
"""

from dataclasses import dataclass, field

import numpy as np

from foldline.compiled.shortfloat import SMALLEST
from foldline.solver.boards import Board
from foldline.solver.engine import Engine, Numbers
from foldline.solver.layout import matchups
from foldline.solver.tree import Choice
from foldline.solver.walk import Walker

_HALVINGS = 18
_FEWEST_MATCHUPS = 1e-3  # of the most that a hand has; a hand that blocks more would set the bonus's scale
_HELD_UP = 1.5  # times the floor: a frequency under this owes itself to the bonus


@dataclass
class Floor:
    engine: Engine
    path: str
    board: Board
    node: Choice
    action: int
    share: float
    binds: bool = False
    _met: Numbers = field(init=False)  # by column: the opposing reach
    _arriving: Numbers = field(init=False)  # by column, and summing to 1

    def weigh(self, walker: Walker) -> None:
        """Note the ranges that come to the node."""
        reach, player = walker.follow(self.path).reach, self.node.player
        combos, met = self.engine.combos(self.board, player), matchups(reach[1 - player])
        self._met = np.maximum(met / (met.max() or 1), _FEWEST_MATCHUPS)[combos]
        arriving = np.maximum(reach[player, combos] * self._met, np.finfo(float).tiny)
        self._arriving = arriving / arriving.sum()
        taken = walker.strategy(self.board, self.node)[self.action, combos] @ self._arriving
        self.binds = bool(taken < _HELD_UP * self.share)

    def lift(self) -> None:
        engine, node, met = self.engine, self.node, self._met
        rows = engine.rows(self.board, node.player, regrets=True)
        stored = rows[node.row : node.row + len(node.actions), : len(met)]
        regrets = stored.astype(float)
        others = np.maximum(np.delete(regrets, self.action, axis=0), SMALLEST).sum(axis=0)

        def taking(bonus: float) -> Numbers:
            own: Numbers = np.maximum(regrets[self.action] + bonus * met, SMALLEST)
            return np.asarray(own / (own + others))

        if (now := taking(0)) @ self._arriving >= self.share:
            return
        low, high = 0.0, float(((others * self.share / (1 - self.share) - regrets[self.action]) / met).max())
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            low, high = (middle, high) if taking(middle) @ self._arriving < self.share else (low, middle)
        regrets[self.action] += high * met
        regrets -= now * high * met  # a hand that takes the action has the bonus in its value already
        stored[:] = regrets
