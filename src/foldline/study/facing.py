"""The wager that hero faces, from amounts as the calculators take them, and how far to trust its MDF."""

from dataclasses import dataclass, field, replace
from decimal import Decimal

from foldline.core.amounts import ZERO, AmountLike, format_amount, parse_amount
from foldline.core.cards import Street
from foldline.core.errors import AmountError
from foldline.core.messages import advice
from foldline.core.results import HIDDEN, IF_KNOWN, Result
from foldline.odds import NO_RAKE, Rake, Wager
from foldline.odds.icm import AmountsLike, parse_prizes, parse_stacks, unpaid_warnings
from foldline.odds.prize_price import PrizePrice, Tournament

NEEDS_BLUFFS = "MDF is a benchmark, not a verdict: it does not apply against a player who does not bluff."
ICM_SCOPE = "Prize figures are by ICM, which leaves out bounties, skill and the blinds to come."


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
    icm: PrizePrice | None = field(default=None, metadata=IF_KNOWN)

    @classmethod
    def of(cls, wager: Wager, icm: PrizePrice | None = None) -> "Price":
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
            icm=icm,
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
    tournament: Tournament | None = None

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

    def with_prizes(self, prizes: AmountsLike | None, stacks: AmountsLike | None) -> "Stakes":
        """In a tournament, where `stacks` give the effective stack."""
        found = read_tournament(prizes, stacks, self.stack, self.pot, self.invested, self.facing)
        if found is None:
            return self
        mine, theirs = found.behind
        return replace(
            self,
            stack=min(mine, theirs + self.facing - self.invested),
            tournament=replace(found, since=(ZERO, self.facing - self.villain_invested)),
        )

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


def read_tournament(
    prizes: AmountsLike | None,
    stacks: AmountsLike | None,
    stack: Decimal | None,
    pot: Decimal,
    invested: Decimal = ZERO,
    facing: Decimal = ZERO,
) -> Tournament | None:
    """A calculator's tournament. `stacks` are the chips behind: hero's, the opponent's, then the rest."""
    if prizes is None and stacks is None:
        return None
    if prizes is None:
        fix = advice("Add {prizes:50/30/20}, or use {stack} for a figure in chips.")
        raise AmountError("The stacks count only with prizes.", fix=fix, argument="prizes")
    paid, chips = parse_prizes(prizes), () if stacks is None else parse_stacks(stacks, may_be_zero=2)
    if len(chips) < 2:
        fix = advice("Give the chips behind as {stacks:5000/3000/2000}: yours, theirs, then everyone else's.")
        raise AmountError("Prizes need the stacks of all who are left.", fix=fix, argument="stacks")
    if stack is not None:
        fix = advice("Leave out {stack}.")
        raise AmountError("The stacks give the effective stack already.", fix=fix, argument="stack")
    if not chips[0] or not (chips[1] or facing):
        cause = "A stack must be more than zero, unless it is the opponent's and their wager is all-in."
        raise AmountError(cause, argument="stacks")
    return Tournament(
        prizes=paid,
        others=chips[2:],
        names=("you", "they"),
        began=(chips[0] + invested, chips[1] + facing),
        behind=chips[:2],
        paid=(invested, facing),
        since=(ZERO, facing),
        dead=pot,
        live=(0, 1),
        hero=0,
        opponent=1,
    )


def prize_warnings(tournament: Tournament | None) -> tuple[str, ...]:
    if tournament is None:
        return ()
    return unpaid_warnings(tournament.prizes, sum(map(bool, tournament.began)) + len(tournament.others))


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
