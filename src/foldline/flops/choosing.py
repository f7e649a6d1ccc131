"""Which flops to solve, and how many of the 22,100 each stands for."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foldline.core.cards import DECK, Cards, format_cards, scan_cards
from foldline.core.errors import CardError, quoted
from foldline.flops.texture import texture_of
from foldline.showdown.suits import Renaming
from foldline.solver.boards import renamed

ALL_FLOPS = 22_100
MAX_LIST_CHARACTERS = 200_000

_STIFFNESS = 4  # how much even weights count against a closer fit; it is divided among the flops
_ROUNDS = 50


class Flop(NamedTuple):
    board: Cards
    weight: float


def listed_flops(text: str) -> list[Flop]:
    """`Ks7d2c,Jh8h4h`, each with a weight of 1."""
    if len(text) > MAX_LIST_CHARACTERS:
        raise CardError(f"The list of flops is too long: the limit is {MAX_LIST_CHARACTERS:,} characters.")
    flops: dict[frozenset[int], Flop] = {}
    for item in filter(str.strip, re.split(r"[,;\n]", text)):
        cards, end = scan_cards(item)
        if len(cards) != 3 or end < len(item):
            fix = "Give all, a number, or flops such as Ks7d2c,Jh8h4h."
            raise CardError(f"flops: {quoted(item.strip())} is not a flop.", fix=fix)
        if frozenset(cards) in flops:
            raise CardError(f"flops: {format_cards(cards)} is listed twice.", fix="Keep one.")
        flops[frozenset(cards)] = Flop(cards, 1)
    if not flops:
        raise CardError(
            "flops: the list is empty.", fix="Give all, a number, or flops such as Ks7d2c,Jh8h4h."
        )
    return list(flops.values())


def distinct_flops(symmetries: Sequence[Renaming]) -> list[Flop]:
    """One flop for each set that these renamings of suits make alike: 1,755 when all suits are."""
    tables = [[renamed(card, renaming) for card in DECK] for renaming in symmetries]
    counts = Counter(
        max(tuple(sorted((table[a], table[b], table[c]), reverse=True)) for table in tables)
        for a, b, c in combinations(range(52), 3)
    )
    return [Flop(board, count) for board, count in sorted(counts.items(), reverse=True)]


def subset(flops: Sequence[Flop], count: int) -> list[Flop]:
    """Flops at even steps through the whole set in order of texture, then weighted to match it.

    The weights move as little as they can to give each rank, suit pattern and texture its true frequency.
    """
    if not 1 <= count <= len(flops):
        raise CardError(f"flops: the number must be from 1 to {len(flops):,}, not {count:,}.")
    if count == len(flops):
        return list(flops)
    ordered = sorted(flops, key=_texture_order)
    weights = np.array([flop.weight for flop in ordered]) / ALL_FLOPS
    chances = _chances(weights, count)
    picked = np.searchsorted(np.cumsum(chances), np.arange(count) + 0.5)
    features = np.array([_features(flop.board) for flop in ordered], float)
    fitted = _fitted(features[picked] - weights @ features, (weights / chances)[picked])
    chosen = [
        Flop(ordered[place].board, float(weight * ALL_FLOPS))
        for place, weight in zip(picked, fitted, strict=True)
    ]
    return sorted(chosen, reverse=True)


def _texture_order(flop: Flop) -> tuple[object, ...]:
    texture = texture_of(flop.board)
    return texture.paired, texture.suits, [card.rank for card in flop.board], flop.board


def _chances(weights: NDArray[np.float64], count: int) -> NDArray[np.float64]:
    """Each flop's chance of being picked: in proportion to its weight, but at most 1."""
    chances = weights * count
    while chances.max() > 1:
        sure = chances >= 1
        chances = np.where(sure, 1, weights * (count - sure.sum()) / weights[~sure].sum())
    return chances


def _features(board: Cards) -> list[float]:
    texture, ranks = texture_of(board), [card.rank for card in board]
    return [
        *(ranks.count(rank) for rank in range(13)),
        *(rank / 4 for rank in ranks),
        *(texture.suits == suits for suits in ("rainbow", "two-tone", "monotone")),
        *(texture.connected == kind for kind in ("connected", "draws")),
        texture.paired != "unpaired",
    ]


def _fitted(excess: NDArray[np.float64], start: NDArray[np.float64]) -> NDArray[np.float64]:
    """Positive weights near `start` that bring each feature's mean excess near zero, by Newton's method."""
    tilt, stiffness = np.zeros(excess.shape[1]), _STIFFNESS / len(start)
    for _ in range(_ROUNDS):
        weights = start * np.exp(excess @ tilt)
        weights /= weights.sum()
        mean = weights @ excess
        spread = (excess - mean).T * weights @ (excess - mean)
        tilt -= 0.3 * np.linalg.solve(spread + stiffness * np.eye(len(tilt)), mean + stiffness * tilt)
    return weights
