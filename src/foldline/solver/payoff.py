"""What each end of a hand is worth: in chips less the rake, or in prizes."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from foldline.core.amounts import ZERO
from foldline.core.errors import TreeError
from foldline.solver.prizes import equities_after
from foldline.solver.tree import Tree

_LEAST_WORTH = 1e-7  # of the first prize


class Ends(NamedTuple):
    """One player's value, counted from giving the pot up at the root. A fold is a loss or a win."""

    loss: float
    tie: float
    win: float

    @property
    def tie_bonus(self) -> float:
        """Half a pot for sure is worth more in prizes than an even chance of it all."""
        return self.tie - (self.loss + self.win) / 2


class Payoff:
    def __init__(self, tree: Tree, *, in_prizes: bool = False) -> None:
        self._spot = spot = tree.spot
        self.in_prizes, self.is_constant_sum = in_prizes, not (in_prizes or spot.rake)
        self.origin, self.pot_worth = (0.0, 0.0), float(spot.pot)
        self._in_prizes: dict[Decimal, list[list[float]]] = {}
        if in_prizes and (icm := spot.icm):
            amounts = sorted({ZERO, *_amounts_paid(tree)})
            gains = np.array([[self._chips(paid), self._chips(paid)[::-1]] for paid in amounts])
            stacks = np.maximum(0, gains.transpose(0, 2, 1) + np.array(icm.stacks[:2], float)).reshape(-1, 2)
            values = equities_after(stacks, icm.stacks[2:], icm.prizes, icm.stacks[:2]).reshape(-1, 3, 2)
            values = np.stack([values[:, :, 0], values[:, ::-1, 1]], axis=1)
            self.origin = (float(values[0, 0, 0]), float(values[0, 1, 0]))
            self._in_prizes = dict(zip(amounts, (values - values[0, :, :1]).tolist(), strict=True))
            self.pot_worth = (self.of(0, ZERO).win + self.of(1, ZERO).win) / 2
            if self.pot_worth < _LEAST_WORTH * float(icm.prizes[0]):
                cause = "With these prizes and stacks the pot is worth nothing, so no play is better."
                raise TreeError(cause, fix="Check the prizes, and add the stacks that are not in this hand.")

    def of(self, player: int, paid: Decimal) -> Ends:
        """When each player has put in `paid` from the root on."""
        return Ends(*self._in_prizes[paid][player]) if self.in_prizes else self._chips(paid)

    def _chips(self, paid: Decimal) -> Ends:
        prize = self._spot.rake.net(self._spot.pot + 2 * paid)
        return Ends(float(-paid), float(prize / 2 - paid), float(prize - paid))


def _amounts_paid(tree: Tree) -> Iterator[Decimal]:
    for node in tree.choices():
        yield from (node.situation.before + amount for amount in (node.situation.mine, node.situation.theirs))
