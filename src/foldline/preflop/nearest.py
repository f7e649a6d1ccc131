"""Which shipped solution is like a table, and whether it is like enough."""

from decimal import Decimal

import numpy as np

from foldline.preflop import charts
from foldline.preflop.charts import Play
from foldline.table import Setup, Table

NEAR_DEPTH = 1.25
_DEEP_BB = 40  # from here on, an open's range hardly depends on the stacks


def first_in(table: Table) -> tuple[Play, bool] | None:
    """The same seat's first decision at a shipped table that is like this one, and whether it is deep."""
    setup, behind = charts.in_big_blinds(table.setup), len(table.live)
    own = setup.stacks[table.hero]
    depths = np.array([float(min(own, setup.stacks[seat])) for seat in table.live if seat != table.hero])
    like = {
        name: other
        for name, other in charts.shipped_setups().items()
        if is_same_game(setup, other)
        and other.players >= behind
        and (other.players == 2) == (len(setup.seats) == 2)
    }
    if not like:
        return None
    name = min(like, key=lambda name: abs(np.log(np.median(depths) / float(like[name].stacks[0]))))
    is_deep = bool(depths.min() >= _DEEP_BB)
    if not is_deep and np.abs(np.log(depths / float(like[name].stacks[0]))).max() > np.log(NEAR_DEPTH):
        return None
    play = charts.shipped_chart(name).plays.get("f" * (like[name].players - behind))
    return (play, is_deep) if play else None


def _antes(setup: Setup) -> float:
    return float(setup.ante * setup.players + setup.bb_ante)


def distance(setup: Setup, other: Setup) -> tuple[bool, bool, bool, float]:
    depth = float(np.median([float(stack) for stack in setup.stacks if stack]) / float(other.stacks[0]))
    apart = (
        abs(np.log(depth))
        + 0.1 * (bool(setup.rake) != bool(other.rake))
        + 0.01 * abs(setup.players - other.players)
    )
    return (
        (setup.players == 2) != (other.players == 2),
        abs(_antes(setup) - _antes(other)) > 0.5,
        setup.players > other.players + 3,
        apart + (other.players < min(6, setup.players)),
    )


def is_same_game(setup: Setup, other: Setup) -> bool:
    """Apart from the stacks, the number of seats and the size of the rake."""
    plain = not (setup.prizes or setup.straddle or setup.extras or setup.house) and all(setup.stacks[-2:])
    return (
        plain
        and abs(_antes(setup) - _antes(other)) <= 0.25
        and abs(setup.sb - other.sb) <= Decimal("0.1")
        and bool(setup.rake) == bool(other.rake)
    )
