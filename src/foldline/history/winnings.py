"""What each player won or lost in a hand."""

from decimal import Decimal

from foldline.core.amounts import ZERO
from foldline.history.hand import Hand
from foldline.history.seating import Order
from foldline.table import Table


def winnings(hand: Hand, order: Order, table: Table) -> tuple[Decimal, ...] | None:
    if hand.results is not None:
        return tuple(hand.results.get(name or "", ZERO) for name in order)
    if not hand.collected or sum(hand.collected.values()) > table.pot:
        return None
    return tuple(
        hand.collected.get(name or "", ZERO) + after - before
        for name, before, after in zip(order, table.setup.stacks, table.stacks, strict=True)
    )
