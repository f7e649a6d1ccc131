"""One player's turn."""

from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from foldline.core.amounts import ZERO, format_exact
from foldline.core.cards import Street


class Move(StrEnum):
    FOLD = "f"
    CHECK = "x"
    CALL = "c"
    BET = "b"
    RAISE = "r"


_WAGERS = (Move.BET, Move.RAISE)


class Action(NamedTuple):
    """A move as it was played. It prints as `x`, `c`, `b4.5` or `r9`."""

    seat: int
    street: Street
    kind: Move
    total: Decimal  # the seat's total on the street afterwards
    added: Decimal
    all_in: bool
    owed: Decimal = ZERO  # what a call would have added
    faced: tuple[Decimal, Decimal] | None = None  # the pot and the risk of the wager that it answers

    @property
    def is_wager(self) -> bool:
        return self.kind in _WAGERS

    def __str__(self) -> str:
        return self.kind + format_exact(self.total) if self.kind in _WAGERS else str(self.kind)


def action_words(action: str) -> str:
    """`b4.5` as `bet 4.5`."""
    return {"f": "fold", "x": "check", "c": "call", "b": "bet ", "r": "raise to "}[action[0]] + action[1:]
