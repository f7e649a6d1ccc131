"""What seeing a flop is worth, as a model that scripts/fit_flop_model.py fits to our own quick solves.

For each class in position against each class out of it, the model gives the share of the pot that the first
gains over its equity, and the second loses. A hand's value is the mean over the opposing range, so it
depends on both ranges through the hands that meet, and the game stays zero-sum.
"""

import json
from functools import cache

import numpy as np

from foldline.preflop.classes import CLASSES, COUNTS, DATA, RANKS, Numbers, pairings

MODEL_FILE = "flop_model.json"
DEEPEST = 40  # stack-to-pot ratio: the fit has none deeper


@cache
def traits() -> Numbers:
    """By class: what makes a hand play better or worse than its equity."""
    met, equity, _ = pairings()
    high, low = RANKS.T
    strength, pair, gap = 4 * ((met * equity).sum(axis=1) - 0.5), high == low, high - low
    straights = sum((low >= first) & (high <= first + 4) for first in range(9)) + (high == 12) * (low <= 3)
    columns = (
        np.ones(CLASSES),
        strength,
        strength**2,
        pair,
        pair * (high - 6) / 6,
        pair * np.maximum(0, high - 8) ** 2 / 16,
        COUNTS == 4,
        (COUNTS == 4) * strength,
        ~pair * straights / 4,
        ~pair * (gap == 1),
        ~pair * (high == 12),
        ~pair * (high - 6) / 6,
        ~pair * (low - 6) / 6,
        ~pair * np.maximum(0, low - 7) / 4,
    )
    return np.array(columns, float).T


def depth_terms(spr: float) -> Numbers:
    """All are 0 with no chips behind, where a hand gets exactly its equity."""
    return np.array([min(spr, DEEPEST) / (min(spr, DEEPEST) + half) for half in (0.7, 4, 20)])


@cache
def pair_terms() -> Numbers:
    """By term, the class in position, and the class out of it."""
    each, lead = traits(), 2 * pairings()[1] - 1
    mine, theirs = each.T[:, :, None] * np.ones(CLASSES), each.T[:, None] * np.ones((CLASSES, 1))
    strength = 1
    crossed = [*(mine[1:] * theirs[strength]), *(theirs[2:] * mine[strength])]
    return np.array([*mine, *theirs[1:], *(mine * lead), *(theirs[1:] * lead), *crossed, lead**2, lead**3])


@cache
def fitted() -> dict[str, Numbers]:
    return {name: np.array(part) for name, part in json.loads((DATA / MODEL_FILE).read_text("utf-8")).items()}


@cache
def _by_depth_term() -> Numbers:
    return np.asarray(np.einsum("dt,tio->dio", fitted()["weights"], pair_terms()))


def surplus(spr: float) -> Numbers:
    """By the class in position and the class out of it."""
    return np.asarray(np.einsum("d,dio->io", depth_terms(spr), _by_depth_term()))


def growths(spr: float) -> list[float]:
    """What each player adds after the flop, in pots: nothing, a bet or two, or the stacks."""
    return [0.0, min(1.0, spr), spr]


def final_pots(spr: float) -> list[tuple[float, float]]:
    """Each growth with its chance. Rake and prizes depend on how large the pot gets."""
    some, stacks = fitted()["growth"].tolist()
    return list(zip((1 - some - stacks, some, stacks), growths(spr), strict=True))
