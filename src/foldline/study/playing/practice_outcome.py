"""Who won a finished hand, and how much."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from foldline.core.amounts import ZERO
from foldline.core.cards import Cards
from foldline.showdown.evaluator import category, strength
from foldline.study.game.hand import RealResult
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
    cashed_out: tuple[int, ...] = ()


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


def as_it_fell(by_cards: Outcome, table: Table, result: RealResult) -> Outcome:
    """A history's result, which knows of a second run, a mucked hand, the real rake and a cash-out."""
    seats, pots, categories = table.setup.seats, by_cards.pots, by_cards.categories
    paid = {seats.index(name) for name in result.winners}
    if paid and paid != {seat for pot in pots for seat in pot.winners}:
        pots = tuple(replace(pot, winners=_paid_from(pot, paid, len(pots))) for pot in pots)
        categories = {}  # they are those of the first run
    if result.won is None:
        return Outcome(pots, categories, note="The history does not tell what each player won.")
    net = tuple(result.won.get(name, ZERO) for name in seats)
    chips = zip(net, table.setup.stacks, table.stacks, strict=True)
    won = tuple(gain + start - behind for gain, start, behind in chips)
    cashed_out = tuple(sorted(map(seats.index, result.cashed_out)))
    rake = result.rake if cashed_out else max(ZERO, table.pot - sum(won))
    return Outcome(pots, categories, won, net, rake, cashed_out=cashed_out)


def _paid_from(pot: WonPot, paid: set[int], pots: int) -> tuple[int, ...]:
    """With side pots, several who were paid need not have shared this one."""
    winners = tuple(seat for seat in pot.eligible if seat in paid)
    return winners if len(winners) == 1 or pots == 1 else ()


def _winners(pot: Pot, strengths: Mapping[int, int]) -> tuple[int, ...]:
    if len(pot.eligible) == 1:
        return pot.eligible
    if any(seat not in strengths for seat in pot.eligible):
        return ()
    best = max(strengths[seat] for seat in pot.eligible)
    return tuple(seat for seat in pot.eligible if strengths[seat] == best)
