"""The `bet` calculator: what a bet needs as a bluff or a semi-bluff, and the price that it lays."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING

from foldline.core.amounts import ZERO, AmountLike, RateLike, parse_amount
from foldline.core.cards import CardsLike, Street
from foldline.core.results import IF_KNOWN, Result
from foldline.odds import Rake
from foldline.study.calculator import (
    Read,
    TypedSizes,
    ladder,
    optional_amount,
    price_all,
    read_sizes,
    size_warnings,
)
from foldline.study.facing import mdf_cautions
from foldline.study.pricing import PricedSize
from foldline.study.working import Step, wager_steps
from foldline.table import Decision

if TYPE_CHECKING:
    from foldline.ranges import RangeLike

USUAL_BETS = ("x(1/3)", "50%", "75%", "100%", "150%")


@dataclass(frozen=True)
class BetReport(Result):
    pot: Decimal
    stack: Decimal | None = field(metadata=IF_KNOWN)
    street: Street | None = field(metadata=IF_KNOWN)
    rake: Rake | None = field(metadata=IF_KNOWN)
    opponents: int
    sizes: tuple[PricedSize, ...]
    working: tuple[tuple[Step, ...], ...] | None = field(metadata=IF_KNOWN)  # by size
    notes: tuple[str, ...]
    warnings: tuple[str, ...]


def bet(
    sizes: TypedSizes = (),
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
    seed: int | None = None,
    threads: int | None = None,
    explain: bool = False,
) -> BetReport:
    """Price each of `sizes` as a bet into `pot`; with none, a few usual ones.

    The equity when called is `equity`, or that of `hand` on `board` against `calls`.
    """
    middle, blind = parse_amount(pot, "pot", positive=True), optional_amount(bb, "bb")
    read = Read.of(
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
    decision = Decision(
        pot=middle,
        stack=optional_amount(stack, "stack"),
        bb=blind,
        min_wager=blind or ZERO,
        street=Street.FLOP if read.street is None else read.street,
        players=opponents + 1,
        players_in_hand=opponents + 1,
        rake=Rake.parse(rake, rake_cap),
    )
    legal = (
        read_sizes(decision, sizes, read.street, seed)
        or ladder(decision, USUAL_BETS)
        or [decision.size("1bb")]  # the pot is so small that every usual bet is under the minimum
    )
    priced = price_all(decision, legal, read)
    return BetReport(
        pot=middle,
        stack=decision.stack,
        street=read.street,
        rake=decision.rake or None,
        opponents=opponents,
        sizes=priced,
        working=tuple(wager_steps(size, opponents) for size in priced) if explain else None,
        notes=(*read.assumptions(priced), *mdf_cautions(read.street, multiway=opponents > 1)),
        warnings=(*read.warnings, *size_warnings(legal)),
    )
