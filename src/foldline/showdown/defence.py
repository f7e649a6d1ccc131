"""Which hands continue: the best by equity against the betting range, until a share is filled."""

from dataclasses import dataclass

import numpy as np

from foldline.core.cards import Cards
from foldline.ranges import Range
from foldline.ranges.combos import COMBOS, Weights
from foldline.showdown.headsup import matchup

TIE = 1e-9  # equities this close differ only by rounding


@dataclass(frozen=True)
class Ranking:
    """A range ordered by equity against a bettor. It is worked out once, and cut at any share."""

    weights: Weights  # without the hands that leave the bettor no hand to hold
    equities: Weights  # NaN outside `weights`

    @classmethod
    def of(cls, defender: Range, bettor: Range, board: Cards, threads: int | None = None) -> "Ranking":
        equities = matchup(defender, bettor, board, threads=threads).by_combo[0]
        return cls(np.where(np.isnan(equities), 0.0, defender.weights), equities)

    def defend(self, share: float) -> Weights:
        """How often each combo continues, when `share` of the range's weight does."""
        held = np.flatnonzero(self.weights)
        order = held[np.argsort(-self.equities[held], kind="stable")]
        level = np.concatenate(([0], np.cumsum(-np.diff(self.equities[order]) > TIE)))
        level_weight = np.bincount(level, self.weights[order])
        left = share * level_weight.sum() - (np.cumsum(level_weight) - level_weight)
        continues = np.zeros(COMBOS)
        continues[order] = np.clip(left / level_weight, 0, 1).round(12)[level]
        return continues

    def continuing(self, share: float) -> Range:
        return Range.from_weights(self.weights * self.defend(share))
