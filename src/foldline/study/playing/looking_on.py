"""What a seat's panels see while it is not that seat's turn."""

from dataclasses import replace

from foldline.core.amounts import ZERO
from foldline.profile.situation import Situation
from foldline.table import Decision, Table
from foldline.table.seats import seats_called


def looking_on(table: Table, seat: int) -> Situation:
    """A seat with a bet to answer sees the price as it stands. Any other has nothing to call."""
    if table.to_act == seat:
        return Situation.of(table)
    if seat in table.live and table.stacks[seat] and table.bets[seat] < max(table.bets):
        early = table.copy()
        early.to_act = seat
        situation = Situation.of(early)
        return replace(situation, decision=replace(situation.decision, hero_acts=False))
    others = [other for other in table.live if other != seat]
    against = [other for other in others if other == table.last_aggressor] or others
    relative = "ip" if all(table.in_position(seat, other) for other in against) else "oop"
    return Situation(
        _with_nothing_to_call(table, seat), seats_called(seat, table.setup.seats), relative, "nothing"
    )


def _with_nothing_to_call(table: Table, seat: int) -> Decision:
    setup, start = table.setup, Table(table.setup)
    stack, hbet = table.stacks[seat], table.bets[seat]
    reaches = [table.bets[other] + table.stacks[other] for other in table.live if other != seat]
    effective = max(ZERO, min(stack, max(reaches, default=hbet + stack) - hbet))
    return Decision(
        pot=table.pot,
        street_pot=table.pot - sum(table.bets),
        antes=start.pot - sum(start.bets),
        bet=hbet,
        stack=stack,
        eff_stack=effective,
        hbet=hbet,
        sb=setup.sb,
        bb=setup.bb,
        min_wager=hbet + min(setup.bb, stack),
        chip=setup.chip,
        street=table.street,
        players=setup.players,
        players_in_hand=len(table.live),
        rake=setup.rake,
        hero_acts=False,
        can_wager=bool(effective) and seat in table.live and not table.is_over and not any(table.bets),
        why_no_wager=f"It is not {setup.seats[seat]}'s turn.",
    )
