"""Dealing a hand to every seat at random, so that each deal counts by the product of its weights.

Drawing all hands at once and throwing away each deal with a conflict does that. When ranges overlap so much
that few deals survive, hands are drawn in turn from those still free, and each deal carries the weight that
undoes the favour which this shows to the earlier seats.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from foldline.compiled.jit import inline, kernel
from foldline.showdown.seating import Numbers, Reals, Seating

# From a seed and a count: up to that many deals [deal, seat], and their weights.
Dealer: TypeAlias = Callable[[int, int], tuple[Numbers, Reals]]

_TRIAL_DEALS = 16_384
_LEAST_SURVIVING = 1 / 200
_STEP = np.uint64(0x9E3779B97F4A7C15)
FRACTION_BITS = 52


def dealer(seating: Seating) -> tuple[Dealer, float]:
    """The way to deal that suits these ranges, and its work for a deal, counted in draws of all hands."""
    limits, aliases = _alias_table(seating)

    def at_once(seed: int, count: int, tries: int = 1 << 62) -> tuple[Numbers, Reals]:
        deals = np.empty((count, seating.players), np.int64)
        dealt = _deal_at_once(seed, tries, seating.starts, seating.masks, limits, aliases, deals)
        return deals[:dealt], np.ones(dealt)

    # Half of each draw is even, so that a light hand which frees heavy ones for other seats is still seen.
    sizes = np.diff(seating.starts)
    odds = (seating.weights + np.repeat(1 / sizes, sizes)) / 2

    def in_turn(seed: int, count: int) -> tuple[Numbers, Reals]:
        deals, weights = np.empty((count, seating.players), np.int64), np.ones(count)
        hands = seating.starts, seating.masks, odds, seating.weights / odds
        _deal_in_turn(seed, *hands, np.empty(len(odds)), deals, weights)
        return deals[weights > 0], weights[weights > 0]

    surviving = len(at_once(0, _TRIAL_DEALS, _TRIAL_DEALS)[0]) / _TRIAL_DEALS
    if surviving >= _LEAST_SURVIVING:
        return at_once, 1 / surviving
    return in_turn, 10 + len(odds) / 10


def _alias_table(seating: Seating) -> tuple[Numbers, Numbers]:
    """Walker's method: pick a hand evenly, keep it if a fraction is under its limit, else take its alias."""
    limits: list[float] = []
    aliases = list(range(len(seating.keys)))
    for seat in range(seating.players):
        weights = seating.weights[seating.hands_of(seat)]
        hands = range(len(limits), len(limits) + len(weights))
        limits += (weights * len(weights)).tolist()
        short, tall = (
            [hand for hand in hands if limits[hand] < 1],
            [hand for hand in hands if limits[hand] >= 1],
        )
        while short and tall:
            taker, giver = short.pop(), tall.pop()
            aliases[taker] = giver
            limits[giver] -= 1 - limits[taker]
            (short if limits[giver] < 1 else tall).append(giver)
    return (np.array(limits) * 2.0**FRACTION_BITS).astype(np.int64), np.array(aliases, np.int64)


@inline
def draw(state: np.uint64) -> tuple[np.uint64, int]:
    """The SplitMix64 generator: its next state, and a random fraction of FRACTION_BITS bits."""
    state += _STEP
    bits = (state ^ state >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return state, np.int64((bits ^ bits >> np.uint64(31)) >> np.uint64(64 - FRACTION_BITS))  # type: ignore[return-value]


@inline
def pick(fraction: int, count: int) -> tuple[int, int]:
    """One of `count` choices, and what is left of the fraction, which is still random."""
    scaled = fraction * count
    return scaled >> FRACTION_BITS, scaled & (1 << FRACTION_BITS) - 1


@kernel
def _deal_at_once(
    seed: int, tries: int, starts: Numbers, masks: Numbers, limits: Numbers, aliases: Numbers, deals: Numbers
) -> int:
    state, dealt = np.uint64(seed), 0
    while tries and dealt < len(deals):
        gone = shared = 0
        for seat in range(deals.shape[1]):
            state, fraction = draw(state)
            place, fraction = pick(fraction, starts[seat + 1] - starts[seat])
            hand = np.uint64(starts[seat] + place)
            if fraction >= limits[hand]:
                hand = np.uint64(aliases[hand])
            deals[np.uint64(dealt), seat] = hand
            shared |= gone & masks[hand]
            gone |= masks[hand]
        dealt += shared == 0
        tries -= 1
    return dealt


@kernel
def _deal_in_turn(
    seed: int,
    starts: Numbers,
    masks: Numbers,
    odds: Reals,
    corrections: Reals,
    running: Reals,
    deals: Numbers,
    weights: Reals,
) -> None:
    state = np.uint64(seed)
    for deal in range(len(deals)):
        gone = 0
        for seat in range(deals.shape[1]):
            free = 0.0
            for other in range(np.uint64(starts[seat]), np.uint64(starts[seat + 1])):
                free += odds[other] * (masks[other] & gone == 0)
                running[other] = free
            if not free:
                weights[deal] = 0
                break
            state, fraction = draw(state)
            target, hand = free * (fraction / (1 << FRACTION_BITS)), starts[seat]
            while running[hand] <= target and running[hand] < free:
                hand += 1
            deals[deal, seat] = hand
            weights[deal] *= free * corrections[hand]
            gone |= masks[hand]
