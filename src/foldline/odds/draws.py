"""A draw's chance to hit, and the prices that keep it in or shut it out."""

from decimal import Decimal
from enum import Enum
from math import comb

from foldline.core.cards import Street
from foldline.core.errors import AmountError, CardError
from foldline.odds.rake import Rake
from foldline.odds.wager import Wager

_UNSEEN = {Street.FLOP: 47, Street.TURN: 46}
_NOISE = 1e-12


class Draw(Enum):
    """The usual draws, by their outs."""

    FLUSH = 9
    OPEN_ENDED = 8


def has_draws(street: Street) -> bool:
    return street in _UNSEEN


def cards_bought(street: Street, *, all_in: bool) -> int:
    """The cards that a call is sure to see. With chips behind, the river may cost another bet."""
    return 2 if all_in and street is Street.FLOP else 1


def hit_chance(outs: int, street: Street, cards: int = 1) -> float:
    """The chance of at least one out among the next `cards` cards."""
    if not has_draws(street):
        raise CardError(
            f"outs count on the flop or the turn, not with street {street}.",
            fix="Use either.",
            argument="street",
        )
    unseen = _UNSEEN[street]
    if isinstance(outs, bool) or not isinstance(outs, int) or not 0 <= outs <= unseen:
        raise AmountError(
            f"outs must be a whole number from 0 to {unseen}, not {outs!r}.",
            fix="A flush draw has 9.",
            argument="outs",
        )
    deals = comb(unseen, cards)
    return (deals - comb(unseen - outs, cards)) / deals


def rule_of_two_and_four(outs: int, cards: int) -> float:
    """The table estimate of `hit_chance`: 2% an out for each card to come."""
    return min(100, 2 * cards * outs) / 100


def draws_priced_in(wager: Wager, street: Street, *, all_in: bool) -> tuple[Draw, ...]:
    """The draws that call this wager at a profit on direct odds."""
    if not has_draws(street):
        return ()
    cards = cards_bought(street, all_in=all_in)
    return tuple(draw for draw in Draw if hit_chance(draw.value, street, cards) > wager.call_equity + _NOISE)


def denying_call(pot: Decimal, equity: float, rake: Rake, least: Decimal) -> Decimal | None:
    """The least to call, from `least` up, at which `equity` shows no profit; None if there is none.

    `pot` is the pot once the two players are level, so a call of V plays for pot + 2V.
    """
    share = Decimal(str(equity))
    raked = share * (1 - rake.rate)
    # The winner gets the larger of the pot less the rate and the pot less the cap, so both must
    # fail to pay for the call. Each is a line: slope * V >= need.
    lines = [(1 - 2 * raked, raked * pot)]
    if rake.cap is not None:
        lines.append((1 - 2 * share, share * (pot - rake.cap)))
    call = max([least, *(need / slope for slope, need in lines if slope > 0)])
    return call if all(slope * call >= need for slope, need in lines if slope <= 0) else None
