"""The `raise` calculator: both sides of each size, the draws that it lets in, and the raise that denies."""

from bisect import bisect_left
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import TYPE_CHECKING

from foldline.core.amounts import ZERO, AmountLike, RateLike, format_amount, format_exact, parse_rate, tidy
from foldline.core.cards import CardsLike, Street
from foldline.core.errors import IllegalActionError
from foldline.core.messages import advice
from foldline.core.results import IF_KNOWN, Result
from foldline.odds import Rake
from foldline.odds.draws import Draw, denying_call, draws_priced_in, has_draws
from foldline.odds.icm import AmountsLike
from foldline.odds.prize_price import Tournament
from foldline.study.calculators.calculator import (
    OpponentRead,
    WagerReport,
    against,
    ladder,
    read_sizes,
    wager_report,
)
from foldline.study.facing import Stakes, optional_amount
from foldline.study.pricing import PricedSize, SizesLike
from foldline.table import Decision, Size

if TYPE_CHECKING:
    from foldline.ranges import RangeLike

USUAL_RAISES = ("2.5x", "3x", "4x", "x1", "x1.5")

_CENT = Decimal("0.01")
_AS_FLOP = advice("The draws are priced as on the flop: {street} or {board} sets it.")


@dataclass(frozen=True)
class Denial(Result):
    """The smallest raise that a hand with `equity` cannot call at a profit."""

    equity: float
    amount: Decimal | None  # a total for the street; None when no raise of any size does it
    possible: bool  # there is such a raise, and the stack covers it


@dataclass(frozen=True)
class RaiseReport(WagerReport):
    facing: Decimal
    invested: Decimal
    min_raise: Decimal
    denial: Denial | None = field(metadata=IF_KNOWN)


def raise_to(
    sizes: SizesLike = (),
    *,
    facing: AmountLike,
    pot: AmountLike = 1,
    invested: AmountLike = 0,
    villain_invested: AmountLike = 0,
    villain_equity: RateLike | None = None,
    equity: RateLike | None = None,
    folds: RateLike | None = None,
    opponents: int = 1,
    hand: CardsLike | None = None,
    board: CardsLike = "",
    calls: "RangeLike | None" = None,
    villain_range: "RangeLike | None" = None,
    street: Street | str | None = None,
    stack: AmountLike | None = None,
    bb: AmountLike | None = None,
    rake: RateLike | None = None,
    rake_cap: AmountLike | None = None,
    prizes: AmountsLike | None = None,
    stacks: AmountsLike | None = None,
    seed: int | None = None,
    threads: int | None = None,
    explain: bool = False,
) -> RaiseReport:
    """Price a raise over `facing` to each of `sizes`; with none, a ladder from the minimum raise up.

    With `villain_equity`, also find the smallest raise that such a hand cannot call at a profit.
    """
    stakes = Stakes.read(pot, facing, invested, villain_invested, stack, Rake.parse(rake, rake_cap))
    stakes = stakes.with_prizes(prizes, stacks)
    read = OpponentRead.of(
        equity=equity,
        folds=folds,
        opponents=opponents,
        hand=hand,
        board=board,
        street=street,
        calls=calls,
        villain_range=villain_range,
        threads=threads,
    )
    decision = against(_decision(stakes, optional_amount(bb, "bb"), read.street), read)
    report = wager_report(
        RaiseReport,
        decision,
        read_sizes(decision, sizes, read.street, seed) or _ladder(decision),
        read,
        explain=explain,
        pot=stakes.pot,
        facing=stakes.facing,
        invested=stakes.invested,
        min_raise=tidy(decision.min_wager),
        denial=None if villain_equity is None else _denial(decision, villain_equity),
    )
    return replace(
        report,
        sizes=tuple(_with_draws(size, decision.street) for size in report.sizes),
        notes=(_AS_FLOP, *report.notes) if read.street is None else report.notes,
        warnings=(*report.warnings, *stakes.warnings),
    )


def _decision(stakes: Stakes, bb: Decimal | None, street: Street | None) -> Decision:
    if stakes.stack is not None and stakes.invested + stakes.stack <= stakes.facing:
        raise IllegalActionError(
            f"A stack of {format_amount(stakes.stack)} cannot raise over {format_amount(stakes.facing)}.",
            fix="You can only call or fold: use the call calculator.",
            argument="stacks" if stakes.tournament else "stack",
        )
    blind = bb or ZERO
    raised_from = max(stakes.invested, stakes.villain_invested, blind * (street is Street.PREFLOP))
    return Decision(
        pot=stakes.pot + stakes.invested + stakes.facing,
        bet=stakes.facing,
        hbet=stakes.invested,
        stack=stakes.stack,
        bb=bb,
        min_wager=stakes.facing + max(stakes.facing - raised_from, blind),
        rake=stakes.rake,
        facing=stakes.wager(),
        tournament=stakes.tournament,
    )


def _ladder(decision: Decision) -> list[Size]:
    least = format_exact(decision.min_wager)
    rungs = ladder(decision, [least, *USUAL_RAISES, *(() if decision.stack is None else ("allin",))])
    return [replace(size, formula="min", warnings=()) if size.formula == least else size for size in rungs]


def _with_draws(size: PricedSize, street: Street) -> PricedSize:
    if not has_draws(street):
        return size
    calling = draws_priced_in(size.icm.twin if size.icm else size.wager, street, all_in=size.all_in)
    return replace(size, flush_draw_calls=Draw.FLUSH in calling, open_ended_calls=Draw.OPEN_ENDED in calling)


def _denial(decision: Decision, typed: RateLike) -> Denial:
    equity = parse_rate(typed, "villain-equity")
    least = decision.legal(decision.min_wager) - decision.bet
    if decision.tournament and decision.all_in:
        return _denial_in_prizes(decision, decision.tournament, equity, decision.all_in)
    call = denying_call(decision.pot + decision.call, equity, decision.rake, least)
    if call is None:
        return Denial(equity, None, possible=False)
    total = tidy(decision.bet + call)
    return Denial(equity, total, possible=decision.all_in is None or total <= decision.all_in)


def _denial_in_prizes(decision: Decision, tournament: Tournament, equity: float, all_in: Decimal) -> Denial:
    """Found by halving, to a hundredth of a chip. Past the stacks, a raise has no price in prizes."""

    def denies(total: Decimal) -> bool:
        return tournament.wagering(decision.wager(total)).call_equity >= equity

    least = decision.legal(decision.min_wager)
    if not denies(all_in):
        return Denial(equity, None, possible=False)
    steps = bisect_left(
        range(int((all_in - least) / _CENT) + 1), True, key=lambda n: denies(least + n * _CENT)
    )
    return Denial(equity, tidy(min(all_in, least + steps * _CENT)), possible=True)
