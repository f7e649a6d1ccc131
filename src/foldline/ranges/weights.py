"""Weights as they are typed and printed, and PioSOLVER's list of 1,326 of them."""

import re
from decimal import Decimal

import numpy as np

from foldline.core.errors import RangeError, quoted
from foldline.ranges.combos import COMBOS, Weights

NUMBER = r"(?:[0-9]{1,400}(?:\.[0-9]{0,400})?|\.[0-9]{1,400})(?:e[-+]?[0-9]{1,3})?"
ALMOST_ONE = Decimal("1.01")  # solvers export a full weight with noise, such as 1.004

_FEWEST_IN_A_LIST = 5
_ONLY_NUMBERS = re.compile(r"[-+0-9.e,;\s\[\]]*")
_SPACED = re.compile(r"[^\s\[\];]*[^\s\[\];,]")
_LISTED = re.compile(r"[^\s\[\];,]+")
_NUMBER = re.compile(NUMBER)
_HAND = re.compile(r"(?:10|[2-9]){2}(?![0-9.e])")


def number(typed: str) -> Decimal:
    return Decimal(typed.replace(",", "."))


def from_percent(typed: str) -> float:
    """`25.5` as 0.255."""
    percent = number(typed)
    if not 0 <= percent <= 100:
        fix = "Type a fraction such as AA:0.5, or a percent such as AA:50%."
        raise RangeError(f"A weight is from 0% to 100%, and {quoted(typed)} is not.", fix=fix)
    return float(abs(percent) / 100)


def from_fraction(typed: str) -> float | None:
    """`0.5` as it is, or None for a number that can only be a percent."""
    fraction = number(typed)
    return min(float(abs(fraction)), 1.0) if 0 <= fraction <= ALMOST_ONE else None


def format_weight(weight: float, *, percent: bool = False) -> str:
    """The fewest digits that read back as the same weight, with no exponent."""
    return f"{Decimal(repr(weight)).scaleb(2 if percent else 0).normalize():f}"


def read_weight_list(plain: str) -> Weights | None:
    """The weights of a text that is a list of numbers, or None when it names hands."""
    if not _ONLY_NUMBERS.fullmatch(plain):
        return None
    items = list(_LISTED.finditer(plain))
    if len(items) < _FEWEST_IN_A_LIST or _HAND.match(items[0][0]):
        return None
    if len(items) != COMBOS and len(spaced := list(_SPACED.finditer(plain.replace(",", ".")))) == COMBOS:
        items = spaced  # the commas were decimal commas
    if len(items) != COMBOS:
        cause = f"A list of weights has 1,326 numbers, one for each combo, but this has {len(items):,}."
        at = items[min(COMBOS, len(items) - 1)].start()
        raise RangeError(cause, at=at, fix="Copy the whole list again.")
    return np.array([_listed_weight(item) for item in items])


def _listed_weight(item: re.Match[str]) -> float:
    typed = item[0].removesuffix(".")
    weight = from_fraction(typed) if _NUMBER.fullmatch(typed) else None
    if weight is None:
        cause = f"{quoted(item[0])} is not a weight."
        raise RangeError(cause, at=item.start(), fix="Each of the 1,326 numbers is from 0 to 1.")
    return weight
