"""Who won a finished hand, and how much."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from foldline.core.cards import Cards
from foldline.showdown.evaluator import category, strength
from foldline.table import Pot, Table


@dataclass(frozen=True)
class WonPot:
    amount: Decimal  # before rake
    eligible: tuple[int, ...]
    winners: tuple[int, ...]  # empty when a hand that could win it is unknown


@dataclass(frozen=True)
class Outcome:
    """Seats are numbers. Where the result is unknown, `note` says why, and the figures are None."""

    pots: tuple[WonPot, ...]  # the main pot first
    categories: Mapping[int, str]  # of the hands at the showdown
    won: tuple[Decimal, ...] | None = None  # what each seat takes from the middle
    net: tuple[Decimal, ...] | None = None
    rake: Decimal | None = None
    note: str = ""


def outcome_of(table: Table, cards: Mapping[int, Cards]) -> Outcome:
    if not table.is_over:
        pots = tuple(WonPot(pot.amount, pot.eligible, ()) for pot in table.pots())
        return Outcome(pots, {}, note="The record stops before the hand is over, so its result is unknown.")
    showing = table.live if len(table.live) > 1 else ()
    strengths = {seat: strength(cards[seat] + table.board) for seat in showing if seat in cards}
    categories = {seat: str(category(held)) for seat, held in strengths.items()}
    pots = tuple(WonPot(pot.amount, pot.eligible, _winners(pot, strengths)) for pot in table.pots())
    if unknown := ", ".join(table.setup.seats[seat] for seat in showing if seat not in cards):
        return Outcome(pots, categories, note=f"The cards of {unknown} are unknown, and so is the result.")
    won = table.payouts(strengths)
    seats = zip(table.stacks, won, table.setup.stacks, strict=True)
    net = tuple(behind + taken - start for behind, taken, start in seats)
    return Outcome(pots, categories, won, net, table.pot - sum(won))


def _winners(pot: Pot, strengths: Mapping[int, int]) -> tuple[int, ...]:
    if len(pot.eligible) == 1:
        return pot.eligible
    if any(seat not in strengths for seat in pot.eligible):
        return ()
    best = max(strengths[seat] for seat in pot.eligible)
    return tuple(seat for seat in pot.eligible if strengths[seat] == best)
