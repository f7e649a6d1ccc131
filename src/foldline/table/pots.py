"""Main and side pots, and how they are shared out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from foldline.core.amounts import ZERO, round_to
from foldline.core.errors import LineError
from foldline.table.setup import Setup


@dataclass(frozen=True, slots=True)
class Pot:
    """Chips, and the seats that can win them."""

    amount: Decimal
    eligible: tuple[int, ...]


def pot_up_to(level: Decimal, paid: Sequence[Decimal], dead: Decimal) -> Decimal:
    """All that a player can win after paying `level` over the whole hand."""
    return sum((min(chips, level) for chips in paid), dead)


def split_pots(
    paid: Sequence[Decimal], dead: Decimal, live: Sequence[int], stacks: Sequence[Decimal]
) -> Iterator[Pot]:
    """The main pot, which has the `dead` money, then a side pot above each all-in."""
    below = ZERO
    for level in sorted({paid[seat] for seat in live if not stacks[seat]} | {max(paid)}):
        amount = pot_up_to(level, paid, dead) - below
        below += amount
        yield Pot(amount, tuple(seat for seat in live if stacks[seat] or paid[seat] >= level))


def share_out(
    pots: Sequence[Pot], strengths: Mapping[int, int], setup: Setup, order: Sequence[int]
) -> tuple[Decimal, ...]:
    """What each seat wins. The rake comes from the main pot first, and odd chips go out in `order`."""
    won = [ZERO] * len(order)
    total = raked = ZERO
    for pot in pots:
        total += pot.amount
        rake = min(pot.amount, _rake(total, setup) - raked)
        raked += rake
        best = _best(pot, strengths, setup)
        chips, odd = divmod(pot.amount - rake, setup.chip * len(best))
        for seat in sorted(best, key=order.index):
            extra = min(odd, setup.chip)
            odd -= extra
            won[seat] += chips * setup.chip + extra
    return tuple(won)


def _rake(pot: Decimal, setup: Setup) -> Decimal:
    rake = round_to(setup.rake.of(pot), setup.chip)
    return rake if setup.rake.cap is None else min(rake, setup.rake.cap)


def _best(pot: Pot, strengths: Mapping[int, int], setup: Setup) -> Sequence[int]:
    if len(pot.eligible) == 1:
        return pot.eligible
    if missing := [setup.seats[seat] for seat in pot.eligible if seat not in strengths]:
        raise LineError(f"The showdown needs the hand strength of {', '.join(missing)}.")
    top = max(strengths[seat] for seat in pot.eligible)
    return [seat for seat in pot.eligible if strengths[seat] == top]
