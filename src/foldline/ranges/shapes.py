"""What one item of a range stands for: `AKs`, `77+`, `T9s-65s`, `AhKh` or `Axs`."""

from functools import cache
from typing import NamedTuple

from foldline.core.cards import RANKS, SUITS
from foldline.core.errors import RangeError
from foldline.ranges.combos import ACE, index_of


class Shape(NamedTuple):
    """Two ranks and their suits: any (``), `s`, `o`, or one letter for each card, `x` being any."""

    high: int
    low: int
    suits: str = ""

    @property
    def is_pair(self) -> bool:
        return self.high == self.low

    def __str__(self) -> str:
        high, low = RANKS[self.high], RANKS[self.low]
        return high + self.suits[0] + low + self.suits[1] if len(self.suits) == 2 else high + low + self.suits


def shape_of(first: int, second: int, suits: str) -> Shape:
    """The shape of two ranks typed in either order."""
    shape = Shape(first, second, suits) if first >= second else Shape(second, first, suits[::-1])
    if shape.is_pair and suits == "s":
        raise RangeError(f"{shape} cannot be dealt: a pair is never suited.", fix=f"Type {str(shape)[:2]}.")
    if not combos_of(shape):
        raise RangeError(f"{str(shape)[:2]} is there twice, and a deck has one.", fix="Change one suit.")
    return shape


def and_better(shape: Shape) -> list[Shape]:
    """What `+` means: every higher pair, or every higher kicker."""
    if shape.is_pair:
        return [Shape(rank, rank, shape.suits) for rank in range(shape.low, ACE + 1)]
    return [Shape(shape.high, kicker, shape.suits) for kicker in range(shape.low, shape.high)]


def span(first: Shape, last: Shape) -> list[Shape]:
    """What `-` means: the hands between two that share their top card, or the gap between their cards."""
    bottom, top = sorted((first, last))
    kickers = range(bottom.low, top.low + 1)
    if first.suits != last.suits:
        fix = f"Give both ends the same suits, or list them apart: {first},{last}."
        raise RangeError(f"{first}-{last} is not a span: its ends differ in suits.", fix=fix)
    if (gap := top.high - top.low) == bottom.high - bottom.low:
        return [Shape(low + gap, low, top.suits) for low in kickers]
    if top.high == bottom.high and not top.is_pair:
        return [Shape(top.high, low, top.suits) for low in kickers]
    fix = "Span pairs (JJ-77), one top card (A5s-A2s) or one gap (T9s-65s)."
    raise RangeError(f"{first}-{last} is not a span: no line of the grid joins its ends.", fix=fix)


@cache
def combos_of(shape: Shape) -> tuple[int, ...]:
    cards = [
        (4 * shape.high + first, 4 * shape.low + second)
        for first in range(4)
        for second in range(4)
        if _fits(shape.suits, SUITS[first], SUITS[second])
    ]
    return tuple({index_of(high, low) for high, low in cards if high != low})


def _fits(suits: str, first: str, second: str) -> bool:
    if len(suits) == 2:
        return suits[0] in (first, "x") and suits[1] in (second, "x")
    return not suits or (first == second) == (suits == "s")
