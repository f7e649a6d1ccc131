"""What each player won or lost in a hand."""

from collections.abc import Set
from decimal import Decimal
from operator import sub
from typing import TypeAlias

from foldline.core.amounts import ZERO, format_exact
from foldline.core.errors import HandError, quoted
from foldline.history.hand import Hand, Uncalled
from foldline.history.raking import MOST_RAKE
from foldline.history.seating import Order
from foldline.table import Table

# Each seat's gain or loss, what the house took from the pot where the winnings show that, and notes.
Winnings: TypeAlias = tuple[tuple[Decimal, ...] | None, Decimal | None, tuple[str, ...]]

_OUT, _IN, _USUALLY_IN = Uncalled.OUT, Uncalled.IN, Uncalled.USUALLY_IN
_GAVE_UP = -1  # below the strength of any hand


def winnings(hand: Hand, order: Order, table: Table, put_in: Decimal, leaving: Set[int]) -> Winnings:
    """`put_in` is the pot with every uncalled bet. `leaving` are seats that folded while all-in."""
    won = list(map(sub, table.stacks, table.setup.stacks))  # the table has given back uncalled bets
    try:
        if hand.results is not None:
            return _as_given(hand, hand.results, order, table, won)
        if not (hand.collected or hand.cash_outs):
            return _by_the_cards(hand, order, table, leaving, won)
        taken = _pay_collected(hand, order, table, put_in, won)
        for name, paid in hand.cash_outs.items():
            if paid is None or name not in order or abs(paid) > put_in:
                raise HandError("the sum of a cash-out is not given, or cannot be right.")
            won[order.index(name)] += paid
    except HandError as fault:
        return None, None, ("What each player won is not known: " + fault.cause,)
    return tuple(won), None if hand.cash_outs else taken, ()


def _pay_collected(hand: Hand, order: Order, table: Table, put_in: Decimal, won: list[Decimal]) -> Decimal:
    """Adds to `won`, and gives the part of the pot that nobody collected."""
    taken = table.pot
    for name, amount in hand.collected.items():
        won[order.index(name)] += amount
        taken -= amount
    uncalled = hand.collected_uncalled
    if uncalled is not _OUT and (back := put_in - table.pot) and (taken != hand.fees or uncalled is _IN):
        returned = _returned(table, back)
        holds = all(hand.collected.get(order[seat] or "", ZERO) >= own for seat, own in returned.items())
        if holds and _is_inside(hand, table.pot, taken, back):
            taken += back
            for seat, own in returned.items():
                won[seat] -= own
    if taken != hand.fees and not _is_plausible(hand, table.pot, taken):
        collected, pot = format_exact(table.pot - taken), format_exact(table.pot)
        raise HandError(f"{collected} is collected from a pot of {pot}.")
    return taken


def _returned(table: Table, back: Decimal) -> dict[int, Decimal]:
    """The uncalled chips, by seat."""
    pushed = list(map(sub, table.setup.stacks, Table(table.setup).stacks))
    for action in table.actions:
        pushed[action.seat] += action.added
    seats = zip(pushed, table.setup.stacks, table.stacks, strict=True)
    returned = {seat: own for seat, (out, had, has) in enumerate(seats) if (own := out - had + has) > 0}
    # A site lets the last player with chips push in more than anyone can match, which the table does not.
    if more := back - sum(returned.values()):
        deepest = max(table.live, key=table.stacks.__getitem__)
        returned[deepest] = returned.get(deepest, ZERO) + more
    return returned


def _is_inside(hand: Hand, pot: Decimal, taken: Decimal, back: Decimal) -> bool:
    """Whether the winnings hold the uncalled bet. If they do not, the house took `taken`."""
    if hand.collected_uncalled is _IN:
        return True
    if hand.cash_outs:  # part of the pot may have gone to nobody
        return taken < (hand.fees or ZERO)
    if hand.fees is not None or hand.tournament:
        fees = hand.fees or ZERO
        return abs(taken + back - fees) < abs(taken - fees)
    if hand.collected_uncalled is _USUALLY_IN:
        return _is_plausible(hand, pot, taken + back)
    return taken < 0


def _is_plausible(hand: Hand, pot: Decimal, taken: Decimal) -> bool:
    """Not every fee is printed, and some sites round."""
    rounding = max((total.tolerance for total in hand.totals), default=ZERO)
    unprinted = pot if hand.cash_outs else ZERO if hand.tournament else MOST_RAKE * pot
    return -rounding <= taken <= (hand.fees or ZERO) + unprinted + rounding


def _as_given(
    hand: Hand, results: dict[str, Decimal], order: Order, table: Table, lost: list[Decimal]
) -> Winnings:
    won = tuple([results.get(name or "", ZERO) for name in order])
    for seat, (result, least) in enumerate(zip(won, lost, strict=True)):
        if result != least and (result < least or seat not in table.live):
            name, given = quoted(order[seat] or ""), format_exact(result)
            raise HandError(f"{name} puts in {format_exact(-least)}, and cannot have a result of {given}.")
    if not ZERO <= (taken := -sum(won, ZERO)) <= MOST_RAKE * table.pot:
        raise HandError(f"the results add up to {format_exact(-taken)}.")
    return won, taken, ()


def _by_the_cards(hand: Hand, order: Order, table: Table, leaving: Set[int], lost: list[Decimal]) -> Winnings:
    if hand.fees and len(table.live) == 1:
        lost[table.live[0]] += table.pot - hand.fees
        return tuple(lost), hand.fees, ()
    if hand.fees:
        raise HandError("the pot is raked, and no winnings are given.")
    if not table.is_over or not hand.run_once:
        raise HandError("no winnings are given, and no one board decides the pot.")
    showing = [seat for seat in table.live if seat not in leaving and order[seat] not in hand.mucked]
    strengths = dict.fromkeys(table.live, _GAVE_UP)
    for seat in showing:
        strengths[seat] = _strength(hand, order[seat] or "") if len(showing) > 1 else 0
    if any(len(pot.eligible) > 1 and set(showing).isdisjoint(pot.eligible) for pot in table.pots()):
        raise HandError("no winnings are given, and nobody shows a hand.")
    payouts = table.payouts(strengths)
    if unpaid := [name for name in hand.winners if not payouts[order.index(name)]]:
        raise HandError(f"{quoted(min(unpaid))} is said to win, with no sum and not by the cards.")
    return tuple(put + paid for put, paid in zip(lost, payouts, strict=True)), None, ()


def _strength(hand: Hand, name: str) -> int:
    if name not in hand.cards:
        raise HandError(f"no winnings are given, nor the cards of {quoted(name)}.")
    from foldline.showdown.evaluator import strength  # it loads Numba

    return strength(hand.cards[name] + hand.board)
