"""The `call` calculator: the price of a call, and whether a hand, a draw or a bluff-catcher pays it."""

from dataclasses import dataclass, field
from decimal import Decimal

from foldline.core.amounts import AmountLike, RateLike, format_amount, parse_rate
from foldline.core.cards import Street
from foldline.core.errors import AmountError, concerning
from foldline.core.results import HIDDEN, IF_KNOWN, Result
from foldline.odds import Rake, Wager
from foldline.odds.draws import cards_bought, hit_chance, rule_of_two_and_four
from foldline.odds.icm import AmountsLike
from foldline.odds.prize_price import PrizePrice
from foldline.study.calculators.working import Step, call_steps, prize_steps
from foldline.study.facing import ICM_SCOPE, Stakes, mdf_cautions, optional_amount, prize_warnings

_EVEN = 1e-12  # an equity this near to the one needed breaks even


@dataclass(frozen=True)
class CallReport(Result):
    pot: Decimal
    facing: Decimal
    street: Street | None = field(metadata=IF_KNOWN)
    rake: Rake | None = field(metadata=IF_KNOWN)
    to_call: Decimal
    big_blinds: float | None = field(metadata=IF_KNOWN)  # to call
    all_in: bool
    final_pot: Decimal
    folds_needed: float
    mdf: float
    call_equity: float
    pot_odds: float
    bluff_share: float
    outs: int | None = field(metadata=IF_KNOWN)
    hit_next: float | None = field(metadata=IF_KNOWN)
    hit_by_river: float | None = field(metadata=IF_KNOWN)
    rule_next: float | None = field(metadata=IF_KNOWN)  # the same two by the rule of 2 and 4
    rule_by_river: float | None = field(metadata=IF_KNOWN)
    bluffs: float | None = field(metadata=IF_KNOWN)
    equity: float | None = field(metadata=IF_KNOWN)  # the one that the EV uses
    ev: float | None = field(metadata=IF_KNOWN)
    implied_needed: float | None = field(metadata=IF_KNOWN)
    verdict: str | None = field(metadata=IF_KNOWN)  # call, fold or indifferent, on direct odds
    working: tuple[Step, ...] | None = field(metadata=IF_KNOWN)
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    wager: Wager = field(metadata=HIDDEN)
    icm: PrizePrice | None = field(default=None, metadata=IF_KNOWN)


def call(
    facing: AmountLike,
    *,
    pot: AmountLike = 1,
    invested: AmountLike = 0,
    villain_invested: AmountLike = 0,
    equity: RateLike | None = None,
    bluffs: RateLike | None = None,
    outs: int | None = None,
    street: Street | str | None = None,
    stack: AmountLike | None = None,
    bb: AmountLike | None = None,
    rake: RateLike | None = None,
    rake_cap: AmountLike | None = None,
    prizes: AmountsLike | None = None,
    stacks: AmountsLike | None = None,
    explain: bool = False,
) -> CallReport:
    """Price a call of `facing`, an amount or a pot share.

    The EV uses `equity`, or a bluff-catcher's against `bluffs`, or else the chance to hit `outs`.
    """
    stakes = Stakes.read(pot, facing, invested, villain_invested, stack, Rake.parse(rake, rake_cap))
    stakes = stakes.with_prizes(prizes, stacks)
    wager, warnings = stakes.wager(), [*stakes.warnings, *prize_warnings(stakes.tournament)]
    behind = None if stakes.stack is None else stakes.stack - wager.call
    with concerning(argument="street"):
        known = None if street is None else Street.parse(street)
    blind = optional_amount(bb, "bb")
    share, notes = _typed_equity(equity, bluffs)
    hits: list[float | None] = [None, None]
    rules: list[float | None] = [None, None]
    if outs is not None:
        if known is None:
            known = Street.FLOP
            warnings.append("No street was given, so the outs are counted on the flop.")
        to_come = (1, Street.RIVER - known)
        hits = [hit_chance(outs, known, cards) for cards in to_come]
        rules = [rule_of_two_and_four(outs, cards) for cards in to_come]
        bought = cards_bought(known, all_in=behind == 0)
        notes.append(_outs_note(known, bought) if share is None else "The EV does not use the outs.")
        share = hits[bought - 1] if share is None else share
    implied = None if share is None else wager.implied_needed(share)
    if implied and behind is not None and implied > behind:
        notes.append(f"Implied odds cannot save this call: only {format_amount(behind)} is left to win.")
    icm = stakes.tournament.facing(wager).as_call(share) if stakes.tournament else None
    if icm:
        notes.append(ICM_SCOPE)
    return CallReport(
        pot=stakes.pot,
        facing=stakes.facing,
        street=known,
        rake=stakes.rake or None,
        to_call=wager.call,
        big_blinds=float(wager.call / blind) if blind else None,
        all_in=stakes.tournament.behind[0] == wager.call if stakes.tournament else behind == 0,
        final_pot=wager.final_pot,
        folds_needed=wager.folds_needed,
        mdf=wager.mdf,
        call_equity=wager.call_equity,
        pot_odds=wager.pot_odds,
        bluff_share=wager.bluff_share,
        outs=outs,
        hit_next=hits[0],
        hit_by_river=hits[1],
        rule_next=rules[0],
        rule_by_river=rules[1],
        bluffs=None if bluffs is None else share,
        equity=share,
        ev=None if share is None else wager.call_ev(share),
        implied_needed=implied,
        verdict=None if share is None else _verdict(share - (icm or wager).call_equity),
        working=(*call_steps(wager, share), *prize_steps(icm)) if explain else None,
        notes=(*notes, *mdf_cautions(known)),
        warnings=tuple(warnings),
        wager=wager,
        icm=icm,
    )


def _typed_equity(equity: RateLike | None, bluffs: RateLike | None) -> tuple[float | None, list[str]]:
    if bluffs is None:
        return None if equity is None else parse_rate(equity, "equity"), []
    if equity is not None:
        raise AmountError(
            "equity and bluffs both set your equity: a bluff-catcher's is their share of bluffs.",
            fix="Leave out one of them.",
            argument="bluffs",
        )
    return parse_rate(bluffs, "bluffs"), ["A bluff-catcher beats every bluff and loses to every value bet."]


def _outs_note(street: Street, cards: int) -> str:
    if cards == 2:
        chance = "by the river, since the call is all-in"
    elif street is Street.FLOP:
        chance = "on the next card, since the river may cost another bet"
    else:
        chance = "on the river"
    return f"The EV uses the chance to hit {chance}. Every out is taken to win."


def _verdict(edge: float) -> str:
    if abs(edge) < _EVEN:
        return "indifferent"
    return "call" if edge > 0 else "fold"
