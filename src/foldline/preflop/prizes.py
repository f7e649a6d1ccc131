"""Prize equities by seat, at a table that may have empty ones."""

import numpy as np

from foldline.preflop.classes import Numbers
from foldline.solver.prizes import equities_after
from foldline.table import Setup, Table


def seat_equities(setup: Setup, stacks: Numbers) -> Numbers:
    """`stacks` and the answer are by outcome and seat. An empty seat has 0."""
    seated, equities = np.flatnonzero(np.array(setup.stacks, float)), np.zeros(stacks.shape)
    began = [setup.stacks[seat] for seat in seated]
    equities[:, seated] = equities_after(stacks[:, seated], setup.others, setup.prizes, began)
    return equities


def big_blind_worth(setup: Setup) -> tuple[Numbers, Numbers]:
    """Each seat's prize equity before the hand, and what a big blind won from the others adds to it."""
    stacks = np.array(setup.stacks, float)
    seated = np.flatnonzero(stacks)
    step, count = min(float(setup.bb), stacks[seated].min() / 2), len(seated)
    moves = np.zeros((len(stacks), len(stacks)))
    moves[np.ix_(seated, seated)] = step * (np.eye(count) * count - 1) / (count - 1)
    equities = seat_equities(setup, np.vstack([stacks, stacks + moves]))
    return equities[0], (equities[1:].diagonal() - equities[0]) * float(setup.bb) / step


def giving_up(table: Table) -> tuple[float, float]:
    """Where a check is free there is no fold, so this is the worth of leaving the pot to the opponent."""
    setup, hero = table.setup, table.hero
    stacks = np.array(table.stacks, float)
    stacks[table.opponent()] += float(table.pot)
    prizes = seat_equities(setup, stacks[None])[0, hero] if setup.prizes else 0
    return float(table.stacks[hero] - setup.stacks[hero]), float(prizes)
