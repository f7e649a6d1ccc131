"""What each end of the betting is worth to each seat, in chips and in prizes.

An end is one or more *contests* among one, two or three players. With more players it is the mean of every
three of them, the rest finishing last. A contest has six outcomes: the orders of three players, or of two the
first's win, the second's win and a tie.
"""

from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from foldline.preflop.classes import Numbers
from foldline.preflop.flop_model import final_pots
from foldline.preflop.prizes import seat_equities
from foldline.preflop.tree import Node
from foldline.table import Setup, Table

ORDERS = tuple(permutations(range(3)))
CONTEST = np.dtype(
    [
        ("players", np.int32),
        ("seats", np.int32, 3),  # the last to act after the flop comes first
        ("share", np.float32),  # of its end
        ("depth", np.int32),  # among the stack-to-pot ratios; -1 with no flop to play
        ("flop", np.int32, 3),  # 1 for each player who has chips for it
    ]
)
_DEPTH_STEP = 0.1  # ratios within a tenth of each other share one table of the model


@dataclass(frozen=True)
class Contests:
    starts: NDArray[np.int32]  # by node
    records: NDArray[np.void]
    ratios: list[float]
    chips: Numbers  # by contest, outcome and seat: chips won
    prizes: Numbers | None  # the same as prize equity after the hand


def list_contests(nodes: list[Node], setup: Setup) -> Contests:
    starts, records, stacks, chances, weights = [0], [], [], [], []
    levels: dict[int, int] = {}
    for node in nodes:
        if table := node.table:
            live = sorted(
                table.live, key=lambda seat: sum(table.in_position(other, seat) for other in table.live)
            )
            behind = sorted(float(table.stacks[seat]) for seat in live if table.stacks[seat])
            ratio = behind[-2] / float(table.pot) if len(behind) > 1 else 0
            depth = levels.setdefault(round(np.log(ratio) / _DEPTH_STEP), len(levels)) if ratio else -1
            groups = list(combinations(live, min(3, len(live))))
            ends = final_pots(ratio) if ratio and (setup.rake or setup.prizes) else [(1.0, 0.0)]
            for group in groups:
                seats = (*group, 0, 0)[:3]
                records.append(
                    (len(group), seats, 1 / len(groups), depth, [table.stacks[seat] > 0 for seat in seats])
                )
                for chance, growth in ends:
                    outcomes, weight = _stacks_after(table, group, growth)
                    stacks.append(outcomes)
                    chances.append((len(records) - 1, len(group)))
                    weights.append((chance, weight))
        starts.append(len(records))
    after, parts = np.array(stacks), (np.array(chances), np.array(weights), len(records))
    prizes = None
    if setup.prizes:
        flat = np.maximum(0, after.reshape(-1, len(setup.stacks)).round(6))
        prizes = _mixed(seat_equities(setup, flat).reshape(after.shape), *parts)
    ratios = [float(np.exp(level * _DEPTH_STEP)) for level in levels]
    chips = _mixed(after - np.array(setup.stacks, float), *parts)
    return Contests(np.array(starts, np.int32), np.array(records, CONTEST), ratios, chips, prizes)


def _stacks_after(table: Table, group: tuple[int, ...], growth: float) -> tuple[list[list[float]], float]:
    """By outcome, when each player adds `growth` pots later. Also the pot's share of that final pot."""
    setup, pot = table.setup, float(table.pot)
    if not pot:  # with no small blind, the big blind's own bet comes back when all fold
        return [list(map(float, table.stacks))] * len(ORDERS), 1.0
    pots = table.pots()
    stacks, amounts = list(map(float, table.stacks)), [float(each.amount) for each in pots]
    eligible = [each.eligible for each in pots]
    playing = [seat for seat in group if stacks[seat]] if growth else []
    added = min([growth * pot, *(stacks[seat] for seat in playing)]) if len(playing) > 1 else 0
    for seat in playing:
        stacks[seat] -= added
    amounts[-1] += added * len(playing)
    final = sum(amounts)
    if setup.rake and (len(group) > 1 or not setup.nfnd):
        rake = min(final * float(setup.rake.rate), final if setup.rake.cap is None else float(setup.rake.cap))
        amounts = [amount * (1 - rake / final) for amount in amounts]
    outcomes = []
    for order in permutations(group):
        paid, ranked = stacks[:], (*order, *table.live)
        for amount, seats in zip(amounts, eligible, strict=True):
            paid[next(seat for seat in ranked if seat in seats)] += amount
        outcomes.append(paid)
    if len(group) == 2:
        outcomes.append([(one + other) / 2 for one, other in zip(*outcomes, strict=True)])
    return (outcomes * len(ORDERS))[: len(ORDERS)], pot / final


def _mixed(values: Numbers, owners: NDArray[np.int64], weights: Numbers, count: int) -> Numbers:
    """A share of this pot is a smaller edge in a larger final one, so outcomes move towards their mean."""
    two = owners[:, 1, None, None] == 2
    mean = np.where(two, values[:, :2].mean(axis=1, keepdims=True), values.mean(axis=1, keepdims=True))
    mixed = np.zeros((count, *values.shape[1:]))
    np.add.at(
        mixed, owners[:, 0], weights[:, 0, None, None] * (mean + weights[:, 1, None, None] * (values - mean))
    )
    return mixed
