"""A rate and a cap for a line, from the rake that one hand paid."""

from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from foldline.core.amounts import round_to
from foldline.odds import Rake
from foldline.table import Setup

MOST_RAKE = Decimal("0.35")  # at the lowest stakes, a site's least rake is a large share of a small pot

_USUAL_RATE = Decimal("0.05")
# 3% to 10% by halves, the nearest to the usual first.
_RATES = sorted((Decimal(half) / 200 for half in range(6, 21)), key=lambda rate: abs(rate - _USUAL_RATE))
_USUAL_CAP = Decimal(3)  # in big blinds at low stakes, and in money above them


def with_rake(setup: Setup, taken: Decimal, pot: Decimal, *, flop: bool) -> Setup:
    """A hand that was raked with no flop shows that the table has no rule against that."""
    return replace(setup, rake=_rake(taken, pot, setup.bb, setup.chip), nfnd=flop)


@lru_cache(maxsize=4096)
def _rake(taken: Decimal, pot: Decimal, bb: Decimal, chip: Decimal) -> Rake:
    # Below its cap a hand shows only that the cap is no lower, and bigger pots in a solve need one.
    unseen_cap = max(taken, _USUAL_CAP * min(bb, Decimal(1)))
    for rate in _RATES:
        if round_to(rate * pot, chip) == taken:
            return Rake(rate, unseen_cap)
    for rate in _RATES:
        if rate * pot >= taken:
            return Rake(rate, taken)
    return Rake(_USUAL_RATE, unseen_cap)  # a site's least charge, which says nothing of its rate
