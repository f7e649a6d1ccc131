"""The wager that hero faces, from amounts as the calculators take them, and how far to trust its MDF."""

from dataclasses import dataclass, field
from decimal import Decimal

from foldline.core.amounts import AmountLike, format_amount, parse_amount
from foldline.core.cards import Street
from foldline.core.errors import AmountError
from foldline.core.messages import advice
from foldline.core.results import HIDDEN, Result
from foldline.odds import NO_RAKE, Rake, Wager

NEEDS_BLUFFS = "MDF is a benchmark, not a verdict: it does not apply against a player who does not bluff."


@dataclass(frozen=True)
class Price(Result):
    """The figures of a wager that need no cards and no read."""

    pot_before: Decimal
    risk: Decimal
    to_call: Decimal
    final_pot: Decimal
    folds_needed: float
    mdf: float
    call_equity: float
    pot_odds: float
    bluff_share: float
    wager: Wager = field(metadata=HIDDEN)

    @classmethod
    def of(cls, wager: Wager) -> "Price":
        return cls(
            pot_before=wager.pot,
            risk=wager.risk,
            to_call=wager.call,
            final_pot=wager.final_pot,
            folds_needed=wager.folds_needed,
            mdf=wager.mdf,
            call_equity=wager.call_equity,
            pot_odds=wager.pot_odds,
            bluff_share=wager.bluff_share,
            wager=wager,
        )


@dataclass(frozen=True)
class Stakes:
    """A street as the calculators see it: the pot, and the two players' totals beside it."""

    pot: Decimal
    facing: Decimal
    invested: Decimal
    villain_invested: Decimal
    stack: Decimal | None
    rake: Rake
    in_shares: bool  # facing was typed as a share of the pot

    @classmethod
    def read(
        cls,
        pot: AmountLike,
        facing: AmountLike,
        invested: AmountLike = 0,
        villain_invested: AmountLike = 0,
        stack: AmountLike | None = None,
        rake: Rake = NO_RAKE,
    ) -> "Stakes":
        mine, before = parse_amount(invested, "invested"), parse_amount(villain_invested, "villain-invested")
        # Blind against blind there is nothing in the middle but the two players' bets.
        middle = parse_amount(pot, "pot", positive=not mine)
        theirs = _read_facing(facing, middle, mine)
        if theirs <= mine:
            raise AmountError(
                f"facing ({format_amount(theirs)}) must be more than invested ({format_amount(mine)}).",
                fix="Give the opponent's total on this street, not what is left to call.",
                argument="facing",
            )
        if before >= theirs:
            raise AmountError(
                f"villain-invested must be less than facing ({format_amount(theirs)}).",
                fix="Give what they had in on this street before this wager.",
                argument="villain_invested",
            )
        return cls(middle, theirs, mine, before, optional_amount(stack, "stack"), rake, _is_share(facing))

    @property
    def matched(self) -> Decimal:
        """The part of the opponent's total that hero can match."""
        return self.facing if self.stack is None else min(self.facing, self.invested + self.stack)

    @property
    def warnings(self) -> tuple[str, ...]:
        said = cap_warnings(self.pot, self.rake) if self.in_shares else ()
        if self.matched == self.facing:
            return said
        matched = format_amount(self.matched)
        return (*said, f"Your stack matches only {matched} of their wager, so the rest is left out.")

    def wager(self) -> Wager:
        if self.matched <= self.villain_invested:
            raise AmountError(
                "stack is too short to match any of this wager.",
                fix=advice("Check {villain_invested}."),
                argument="stack",
            )
        before = self.pot + self.invested + self.villain_invested
        return Wager(
            before, self.matched - self.villain_invested, self.matched - self.invested, rake=self.rake
        )


def optional_amount(typed: AmountLike | None, name: str) -> Decimal | None:
    return None if typed is None else parse_amount(typed, name, positive=True)


def cap_warnings(pot: Decimal, rake: Rake) -> tuple[str, ...]:
    """A pot of 1 is the default, and stands for any pot. Beside it, a cap in chips is never reached."""
    if rake.cap is None or pot != 1:
        return ()
    return ("The rake cap is an amount, and the pot is 1. Give the pot in the same unit.",)


def mdf_cautions(
    street: Street | None, *, out_of_position: bool | None = None, multiway: bool = False
) -> list[str]:
    """Where MDF misleads. What is None is not known, so its caution is given as a condition."""
    cautions = [NEEDS_BLUFFS]
    if street == Street.FLOP and out_of_position is not False:
        cautions.append("Out of position against a flop bet, defending to MDF loses money.")
    if multiway:
        cautions.append("Multiway, the defence is shared: each player may continue less than MDF.")
    if street != Street.RIVER:
        when = "Preflop most of all" if street == Street.PREFLOP else "Before the river"
        cautions.append(f"{when}, bluffs have equity, so sound play often folds more than MDF says.")
    return cautions


def _is_share(facing: AmountLike) -> bool:
    return isinstance(facing, str) and facing.strip().endswith("%")


def _read_facing(facing: AmountLike, pot: Decimal, invested: Decimal) -> Decimal:
    """An amount, or a pot share as in a formula: they call first, then add that share of the pot."""
    if _is_share(facing):
        share = parse_amount(str(facing).strip()[:-1], "facing", positive=True) / 100
        return invested + share * (pot + 2 * invested)
    return parse_amount(facing, "facing", positive=True)
