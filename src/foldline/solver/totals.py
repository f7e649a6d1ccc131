"""Making a range play given frequencies by moving the hands that lose least.

Each action gets a price, the same for every hand, and a hand takes the action that is best after prices.
Hands whose EVs differ by less than a solve can tell keep their usual mix, and move together.
"""

import numpy as np

from foldline.solver.engine import Numbers

_BLUR = 0.005  # of the pot
_NEVER = 1e-3  # the frequency at which an action that a hand never takes starts
_CLOSE_ENOUGH = 1e-5
_MAX_ROUNDS = 100
_HALVINGS = 50


class Shift:
    def __init__(self, evs: Numbers, usual: Numbers, wanted: Numbers) -> None:
        """`evs` (shares of the pot) and `usual` are by action and hand. Actions wanted NaN share the rest."""
        self._appeal = evs / _BLUR + np.log(usual + _NEVER)
        named = [
            (np.arange(len(wanted)) == action, share) for action, share in enumerate(wanted) if share >= 0
        ]
        groups = [*named, (np.isnan(wanted), 1 - np.nansum(wanted))]
        self._groups = [
            (actions, share) for actions, share in groups if actions.any() and share > _CLOSE_ENOUGH
        ]
        self._appeal[~np.any([actions for actions, _ in self._groups], axis=0)] = -np.inf

    def strategy(self, weights: Numbers) -> Numbers:
        """By action and hand, for hands that arrive with these weights, which sum to 1."""
        for _ in range(_MAX_ROUNDS):
            strategy: Numbers = np.exp(self._appeal - np.logaddexp.reduce(self._appeal))
            played = strategy @ weights
            if all(
                abs(played[actions].sum() - share) <= _CLOSE_ENOUGH * len(played)
                for actions, share in self._groups
            ):
                break
            for actions, share in self._groups:
                lead = np.logaddexp.reduce(self._appeal[actions]) - np.logaddexp.reduce(
                    self._appeal[~actions]
                )
                self._appeal[actions] += _price(lead, weights, share)
        return strategy


def _price(lead: Numbers, weights: Numbers, share: float) -> float:
    """What to add to the log-odds of every hand, so that the weighted frequency is `share`."""
    margin = -np.log(_CLOSE_ENOUGH)
    low, high = -lead.max() - margin, -lead.min() + margin
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (
            (middle, high) if (1 + np.tanh((lead + middle) / 2)) @ weights / 2 < share else (low, middle)
        )
    return float(low)
