"""The price of a wager in prizes: the stacks after each way that it can end, and what they are worth."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import NamedTuple

from foldline.core.amounts import ZERO
from foldline.core.errors import AmountError
from foldline.core.results import HIDDEN, IF_KNOWN, Result
from foldline.odds.icm import prize_equities
from foldline.odds.wager import Wager

_NOISE = 1e-11  # of the first prize


@dataclass(frozen=True)
class Outcome(Result):
    """The seats in the hand, once the pot is paid."""

    name: str
    stacks: Mapping[str, Decimal]
    equities: Mapping[str, float]


class Worth(NamedTuple):
    """One player's prize equity if they give up, take the pot uncalled, and win or lose a showdown."""

    yields: float
    steals: float
    wins: float
    loses: float

    def showdown(self, equity: float) -> float:
        """The gain over giving up."""
        return equity * self.wins + (1 - equity) * self.loses - self.yields


@dataclass(frozen=True)
class PrizePrice(Result):
    call_equity: float
    risk_premium: float  # that, less the equity needed in chips
    folds_needed: float
    mdf: float
    caller: Worth = field(metadata=HIDDEN)
    bettor: Worth = field(metadata=HIDDEN)
    outcomes: tuple[Outcome, ...] = field(metadata=HIDDEN)
    # In prizes, and where the same EV is known in chips.
    ev_called: float | None = field(default=None, metadata=IF_KNOWN)
    folds_needed_semi_bluff: float | None = field(default=None, metadata=IF_KNOWN)
    ev: float | None = field(default=None, metadata=IF_KNOWN)

    def as_bet(self, folds: float | None, equity: float | None, opponents: int = 1) -> "PrizePrice":
        """With the bettor's gains over giving the pot up."""
        called, reward = self.bettor.showdown(equity or 0), self.bettor.steals - self.bettor.yields
        needed = 0.0 if called >= 0 else -called / (max(0.0, reward) - called)
        return replace(
            self,
            ev_called=None if equity is None else called,
            folds_needed_semi_bluff=None if equity is None else needed,
            ev=None if folds is None else called + folds**opponents * (reward - called),
        )

    def as_call(self, equity: float | None) -> "PrizePrice":
        """With the caller's gain over folding."""
        return replace(self, ev=None if equity is None else self.caller.showdown(equity))

    @property
    def twin(self) -> Wager:
        """A wager in chips with this MDF and this equity needed, for choosing the hands that defend."""
        pot, risk, call = (
            Decimal(max(_NOISE, rate)) for rate in (self.mdf, self.folds_needed, self.call_equity)
        )
        return Wager(pot, risk, call, 1 - pot - risk - call)


@dataclass(frozen=True, kw_only=True)
class Tournament:
    """A hand's chips as they lie at hero's turn, and the tournament round it. Tuples are by seat."""

    prizes: tuple[Decimal, ...]
    others: tuple[Decimal, ...]
    names: tuple[str, ...]
    began: tuple[Decimal, ...]
    behind: tuple[Decimal, ...]
    paid: tuple[Decimal, ...]
    since: tuple[Decimal, ...]  # the part of `paid` that is the wager faced, or came after it
    dead: Decimal
    live: tuple[int, ...]
    hero: int
    opponent: int

    def facing(self, wager: Wager) -> PrizePrice:
        """The price of the opponent's wager."""
        before = tuple(paid - since for paid, since in zip(self.paid, self.since, strict=True))
        return self._price(wager, self.opponent, self.hero, before, self.paid)

    def wagering(self, wager: Wager) -> PrizePrice:
        """The price of hero's wager, against the opponent or, if they are too short, the deepest one."""
        after = _added(self.paid, self.hero, wager.risk)
        covers = self._reach(self.opponent) >= after[self.hero]
        caller = self.opponent if covers else max((s for s in self.live if s != self.hero), key=self._reach)
        return self._price(wager, self.hero, caller, self.paid, after)

    def showdown(self, call: Decimal, rake: Decimal, equity: float) -> float:
        """Hero's gain over giving up, by a check or a limp and then a showdown with the opponent."""
        paid, hero, other = _added(self.paid, self.hero, call), self.hero, self.opponent
        ends = ((self.paid, other, hero), (paid, hero, other), (paid, other, hero))
        yields, wins, loses = (self._end("", *end, rake).equities[self.names[hero]] for end in ends)
        return Worth(yields, wins, wins, loses).showdown(equity)

    def _price(
        self, wager: Wager, bettor: int, caller: int, before: tuple[Decimal, ...], after: tuple[Decimal, ...]
    ) -> PrizePrice:
        b, c = self.names[bettor], self.names[caller]
        uncalled, shown = wager.pot - wager.reward, wager.final_pot - wager.prize
        bluffed, called = _added(before, bettor, wager.risk), _added(after, caller, wager.call)
        # As in chips, a bluff is priced as it was made: calls that came after it count only for the caller.
        ends = (
            self._end("Pot given up", before, caller, bettor, uncalled),
            self._end("Pot stolen", before, bettor, caller, uncalled),
            self._end("Bluff caught", bluffed, caller, bettor, shown),
            self._end("Fold", after, bettor, caller, uncalled),
            self._end("Call wins", called, caller, bettor, shown),
            self._end("Call loses", called, bettor, caller, shown),
        )
        given_up, stolen, caught, _, _, paid_off = (end.equities[b] for end in ends)
        folds, wins, loses = (end.equities[c] for end in ends[3:])
        if min(wins - loses, stolen - caught) <= _NOISE * float(self.prizes[0]):
            raise AmountError(
                "This pot cannot change what its players win, so it has no price in prizes.",
                fix="Check the prizes and the stacks: every player left may be sure of the same prize.",
                argument="prizes",
            )
        call_equity = (folds - loses) / (wins - loses)
        folds_needed = min(1.0, max(0.0, (given_up - caught) / (stolen - caught)))
        heads_up = ends[1].stacks == ends[3].stacks and ends[2].stacks == ends[4].stacks
        return PrizePrice(
            call_equity=call_equity,
            risk_premium=call_equity - wager.call_equity,
            folds_needed=folds_needed,
            mdf=1 - folds_needed,
            caller=Worth(folds, wins, wins, loses),
            bettor=Worth(given_up, stolen, paid_off, caught),
            outcomes=(ends[0], *ends[3:]) if heads_up else ends,
        )

    def _end(self, name: str, paid: tuple[Decimal, ...], winner: int, loser: int, rake: Decimal) -> Outcome:
        """What the winner is too short to win goes to the deepest of the rest, and last to the loser."""
        stacks = [self._reach(seat) - chips for seat, chips in enumerate(paid)]
        stacks[winner] += self.dead - rake
        rest = sorted(set(self.live) - {winner, loser}, key=self._reach, reverse=True)
        level = ZERO
        for seat in (winner, *rest, loser):
            reach = max(level, self._reach(seat))
            stacks[seat] += sum(min(chips, reach) - min(chips, level) for chips in paid)
            level = reach
        seats = [seat for seat, start in enumerate(self.began) if start]
        names, held = [self.names[seat] for seat in seats], [stacks[seat] for seat in seats]
        began = [*(self.began[seat] for seat in seats), *self.others]
        equities = prize_equities([*held, *self.others], self.prizes, began, first=len(seats))
        return Outcome(name, dict(zip(names, held, strict=True)), dict(zip(names, equities, strict=True)))

    def _reach(self, seat: int) -> Decimal:
        return self.paid[seat] + self.behind[seat]


def _added(paid: tuple[Decimal, ...], seat: int, chips: Decimal) -> tuple[Decimal, ...]:
    return (*paid[:seat], paid[seat] + chips, *paid[seat + 1 :])
