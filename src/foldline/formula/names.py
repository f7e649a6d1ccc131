"""The variables and tags that a formula may name, each with its unit."""

from enum import Enum, auto


class Unit(Enum):
    AMOUNT = auto()  # money or chips
    BLINDS = auto()  # an amount counted in big blinds
    NUMBER = auto()
    PERCENT = auto()  # 75% as the number 0.75
    SCORE = auto()  # a rate on a scale of 0 to 100
    TRUTH = auto()  # 1 or 0
    OTHER = auto()  # such as an amount squared; nothing is checked against it


AMOUNTS = ("pot", "spot", "antes", "raise", "stack", "effStack", "hbet", "call", "sb", "bb", "betbox")
UNITS = {
    **dict.fromkeys(AMOUNTS, Unit.AMOUNT),
    **dict.fromkeys(("nc", ":", "spr", "m", "nplayers", "playersInHand"), Unit.NUMBER),
    **dict.fromkeys(("%", "p%", "mdf", "bluffEquity", "riskPremium", "rng"), Unit.SCORE),
    **dict.fromkeys(("heroAct", "preflop", "postflop"), Unit.TRUTH),
}
IN_BLINDS = {f"{amount}_bb": amount for amount in AMOUNTS}
STREETS_LEFT = "streets_left"  # supplied for `geo`; it cannot be typed

_SPELLINGS = {name.lower(): name for name in (*UNITS, *IN_BLINDS)}


def canonical(name: str) -> str | None:
    """The proper spelling of a variable or tag typed in any letter case, or None if there is none."""
    return _SPELLINGS.get(name.strip().lower())
