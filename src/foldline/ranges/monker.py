"""MonkerSolver's `.rng` text: a hand on one line, then its `weight;EV` on the next."""

import re

import numpy as np

from foldline.core.cards import RANKS
from foldline.core.errors import RangeError, quoted
from foldline.ranges.combos import COMBOS, Weights
from foldline.ranges.shapes import combos_of, shape_of
from foldline.ranges.weights import NUMBER, from_fraction

_CELLS = 169
# No hand starts as these weights do, so `AA` above `22;33` is still three pairs.
_START = re.compile(r"\s*+[\w()]{2,12}[ \t]*+[\r\n]\s*+(?:[01]|[0-9][.,][0-9e-]++)[ \t]*+(?:[;\r\n]|\Z)")
_LINE = re.compile(r"\S[^\r\n]*")
_CELL = re.compile(r"([2-9tjqka])([2-9tjqka])([so]?)")
_COMBO = re.compile(r"([2-9tjqka])([cdhs])([2-9tjqka])([cdhs])")
_WEIGHT = re.compile(rf"({NUMBER})\s*(?:;\s*(?:[-+]?(?:{NUMBER}|nan|infinity))?)?")
_AGAIN = "Export the range again from MonkerSolver."


def read_monker(plain: str) -> tuple[Weights, tuple[str, ...]] | None:
    """The weights and warnings of lower-case `.rng` text, or None when it is other text."""
    if not _START.match(plain):
        return None
    weights, named, hands = np.zeros(COMBOS), set[int](), 0
    lines = _LINE.finditer(plain)
    for hand in lines:
        combos = _combos(hand)
        if named.intersection(combos):
            raise RangeError(f"{quoted(hand[0].strip())} is listed twice.", at=hand.start(), fix=_AGAIN)
        named.update(combos)
        weights[combos] = _weight(hand, next(lines, None))
        hands += 1
    # A list of combos leaves out those that a board blocks, but a list of cells is always whole.
    if hands < len(named) < COMBOS:
        return weights, (f"MonkerSolver lists {_CELLS} hands, and this has {hands}. The rest are left out.",)
    return weights, ()


def _combos(line: re.Match[str]) -> list[int]:
    hand = line[0].strip()
    if found := _CELL.fullmatch(hand):
        first, second, suits = found.groups()
    elif found := _COMBO.fullmatch(hand):
        first, second, suits = found[1], found[3], found[2] + found[4]
    else:
        fix = "A .rng file has a hand on one line, and its weight on the next."
        raise RangeError(f"{quoted(hand)} is not a hold'em hand.", at=line.start(), fix=fix)
    try:
        return list(combos_of(shape_of(RANKS.index(first.upper()), RANKS.index(second.upper()), suits)))
    except RangeError as error:
        error.at = line.start()
        raise


def _weight(hand: re.Match[str], line: re.Match[str] | None) -> float:
    if line is None:
        raise RangeError(f"{quoted(hand[0].strip())} has no weight after it.", at=hand.start(), fix=_AGAIN)
    found = _WEIGHT.fullmatch(line[0].strip().replace(",", "."))
    if not found or (weight := from_fraction(found[1])) is None:
        cause = f"{quoted(line[0].strip())} is not a weight from 0 to 1 and an EV, such as 0.5;120."
        raise RangeError(cause, at=line.start(), fix=_AGAIN)
    return weight
