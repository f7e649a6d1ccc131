"""One player's turn."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from foldline.core.amounts import format_exact
from foldline.core.cards import Street


class Move(StrEnum):
    FOLD = "f"
    CHECK = "x"
    CALL = "c"
    BET = "b"
    RAISE = "r"


@dataclass(frozen=True, slots=True)
class Action:
    """A move as it was played. It prints as `x`, `c`, `b4.5` or `r9`."""

    seat: int
    street: Street
    kind: Move
    total: Decimal  # the seat's total on the street afterwards
    added: Decimal
    all_in: bool

    @property
    def is_wager(self) -> bool:
        return self.kind in (Move.BET, Move.RAISE)

    def __str__(self) -> str:
        return f"{self.kind}{format_exact(self.total)}" if self.is_wager else str(self.kind)
