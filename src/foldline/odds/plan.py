"""A line of bets over several streets, when the bettor holds only the nuts or nothing."""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul

from foldline.odds.wager import Wager


def still_defending(bets: Sequence[Wager]) -> list[float]:
    """The share of the defender's starting range that is left after each bet."""
    return list(accumulate((bet.mdf for bet in bets), mul))


def value_shares(bets: Sequence[Wager]) -> list[float]:
    """The share of each street's betting range that is value.

    A bluff-catcher gains nothing from facing the next bet, so every hand that will bet again
    does the work of a value hand now. That is why the shares multiply, from the last street back.
    """
    return list(accumulate((1 - bet.bluff_share for bet in reversed(bets)), mul))[::-1]
