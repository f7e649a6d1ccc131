"""A seat's situation, in its turn or out of it, as a profile's filters see it."""

from dataclasses import dataclass, replace
from random import Random

from foldline.core.amounts import ZERO, AmountLike
from foldline.core.cards import Street
from foldline.formula import Formula
from foldline.table import Decision, Move, Table
from foldline.table.seats import seats_called

FACINGS = ("nothing", "limp", "bet", "raise", "3bet", "4bet+")
RELATIVES = ("ip", "oop")

_BY_WAGERS = ("nothing", "bet", "raise", "3bet", "4bet+")


@dataclass(frozen=True)
class Situation:
    decision: Decision
    positions: frozenset[str]  # every name that hero's seat goes by
    relative: str
    facing: str

    @classmethod
    def of(cls, table: Table, betbox: AmountLike | None = None) -> "Situation":
        hero, aggressor = table.hero, table.last_aggressor
        opponents = [seat for seat in table.live if seat != hero]
        against = [aggressor] if aggressor is not None and aggressor in opponents else opponents
        relative = "ip" if all(table.in_position(hero, seat) for seat in against) else "oop"
        return cls(table.decision(betbox), seats_called(hero, table.setup.seats), relative, _facing(table))


@dataclass(frozen=True)
class Filters:
    """When an entry applies. What is left empty always holds."""

    street: frozenset[Street] = frozenset()
    position: frozenset[str] = frozenset()
    relative: frozenset[str] = frozenset()
    facing: frozenset[str] = frozenset()
    when: Formula | None = None

    def hold(self, situation: Situation, rng: Random | None) -> bool:
        """Raises FormulaError when `when` has no value here."""
        return (
            (not self.street or situation.decision.street in self.street)
            and (not self.position or not self.position.isdisjoint(situation.positions))
            and (not self.relative or situation.relative in self.relative)
            and (not self.facing or situation.facing in self.facing)
            and (self.when is None or self.when.evaluate(situation.decision.variables, rng) != 0)
        )


def _facing(table: Table) -> str:
    actions = [action for action in table.actions if action.street is table.street]
    wagers = sum(action.is_wager for action in actions)
    if table.street is not Street.PREFLOP:
        return _BY_WAGERS[min(wagers, 4)]
    if wagers:  # the blinds are the bet, so an open is a raise
        return _BY_WAGERS[min(wagers + 1, 4)]
    return "limp" if any(action.kind is Move.CALL for action in actions) else "nothing"


def situation_of_seat(table: Table, seat: int) -> Situation:
    """What a seat's panels see, in turn or out of it. Only a seat with a bet to answer has a price."""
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
        nfnd=setup.nfnd and table.street is Street.PREFLOP,
        hero_acts=False,
        can_wager=bool(effective) and seat in table.live and not table.is_over and not any(table.bets),
        why_no_wager=f"It is not {setup.seats[seat]}'s turn.",
    )
