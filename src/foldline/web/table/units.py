"""Amounts as the table shows them: in chips or in big blinds."""

import re
from dataclasses import dataclass
from decimal import Decimal

from foldline.core.amounts import format_amount, format_exact
from foldline.table import Action, Move

_NUMBER = re.compile(r"\d*[.,]?\d+")


@dataclass(frozen=True)
class Units:
    bb: Decimal | None = None  # None: chips

    def __call__(self, amount: Decimal) -> str:
        return f"{format_amount(amount / self.bb)}bb" if self.bb else format_exact(amount)

    def formula(self, typed: str) -> str:
        """A plain number is in the units on show."""
        return f"{typed.replace(',', '.')}bb" if self.bb and _NUMBER.fullmatch(typed) else typed

    def wager(self, move: Move, total: Decimal) -> str:
        return f"{'Bet' if move is Move.BET else 'Raise to'} {self(total)}"

    def action(self, action: Action) -> str:
        if action.is_wager:
            return self.wager(action.kind, action.total)
        return f"Call {self(action.added)}" if action.kind is Move.CALL else action.kind.name.title()
