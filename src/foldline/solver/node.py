"""What a solution says about one decision. A figure is None where no opposing hand is left to give one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from foldline.core.cards import Cards, Street
from foldline.core.results import IF_KNOWN, Result


class Follows(StrEnum):
    """What comes after an action."""

    DECISION = "decision"
    CARD = "card"
    END = "end"  # a fold, a showdown, or an all-in that is called


@dataclass(frozen=True, slots=True)
class HandPlay:
    weight: float  # 0 for a hand of the first range that does not come this way
    equity: float | None
    strategy: Mapping[str, float]
    evs: Mapping[str, float | None]
    ev: float | None
    prize_evs: Mapping[str, float | None] | None = field(default=None, metadata=IF_KNOWN)  # a fold is 0


@dataclass(frozen=True, slots=True)
class ClassPlay:
    combos: float
    equity: float | None
    ev: float | None
    frequencies: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class WagerPlay:
    amount: Decimal  # the total for the street
    pot_share: float
    all_in: bool
    bluff_share: float  # the textbook's, for a polar river range
    bluffs: float | None  # the solver's: the part with under half the equity against the hands that continue


@dataclass(frozen=True, kw_only=True)
class NodeReport(Result):
    path: str
    board: Cards
    street: Street
    to_act: str  # oop or ip
    pot: Decimal  # this street's wagers included
    stack: Decimal  # of the player to act
    call: Decimal
    actions: tuple[str, ...]
    follows: Mapping[str, Follows]
    frequencies: Mapping[str, float]
    mdf: float | None = field(default=None, metadata=IF_KNOWN)
    defence: float | None = field(default=None, metadata=IF_KNOWN)
    wagers: Mapping[str, WagerPlay]
    ev: Mapping[str, float | None]  # by player, counted from here
    prize_ev: Mapping[str, float | None] | None = field(default=None, metadata=IF_KNOWN)
    equity: Mapping[str, float | None]
    reach: float  # how often play comes here, given the cards
    classes: Mapping[str, ClassPlay]  # made hands, best first; each combo is in one
    draws: Mapping[str, ClassPlay]  # the same combos again, by draw
    hands: Mapping[str, HandPlay]
    warnings: tuple[str, ...] = ()
