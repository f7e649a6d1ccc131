"""The `bet` calculator: what a bet needs as a bluff or a semi-bluff, and the price that it lays."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from foldline.core.amounts import AmountLike, RateLike
from foldline.core.cards import CardsLike, Street
from foldline.odds import Rake
from foldline.odds.icm import AmountsLike
from foldline.study.calculators.calculator import (
    OpponentRead,
    WagerReport,
    against,
    first_to_bet,
    ladder,
    read_sizes,
    wager_report,
)
from foldline.study.facing import cap_warnings, read_tournament
from foldline.study.pricing import SizesLike

if TYPE_CHECKING:
    from foldline.ranges import RangeLike

USUAL_BETS = ("x(1/3)", "50%", "75%", "100%", "150%")


@dataclass(frozen=True)
class BetReport(WagerReport):
    """Each size as a first bet."""


def bet(
    sizes: SizesLike = (),
    *,
    pot: AmountLike = 1,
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
) -> BetReport:
    """Price each of `sizes` as a bet into `pot`; with none, a few usual ones.

    The equity when called is `equity`, or that of `hand` on `board` against `calls`.
    With `prizes`, `stacks` are the chips behind: yours, theirs, then everyone else's.
    """
    opening = first_to_bet(pot, stack, bb, Rake.parse(rake, rake_cap))
    if tournament := read_tournament(prizes, stacks, opening.stack, opening.pot):
        opening = replace(opening, stack=min(tournament.behind), tournament=tournament)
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
    decision = against(opening, read)
    legal = (
        read_sizes(decision, sizes, read.street, seed)
        or ladder(decision, USUAL_BETS)
        or [decision.size("1bb")]  # the pot is so small that every usual bet is under the minimum
    )
    report = wager_report(BetReport, decision, legal, read, explain=explain, pot=decision.pot)
    return replace(report, warnings=(*report.warnings, *cap_warnings(decision.pot, decision.rake)))
