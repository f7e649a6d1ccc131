"""The table of bet sizes, and what each asks of both players."""

from dataclasses import dataclass, field
from decimal import Decimal
from random import Random

from foldline.core.amounts import ZERO, AmountLike, RateLike, parse_amount
from foldline.core.errors import concerning
from foldline.core.results import IF_KNOWN, Result
from foldline.odds import Rake
from foldline.study.facing import NEEDS_BLUFFS
from foldline.study.pricing import PricedSize, Response, SizesLike, listed, price
from foldline.table import Decision

USUAL_SIZES = ("25%", "pot/3", "40%", "50%", "2*pot/3", "75%", "100%", "125%", "150%", "200%", "300%")


@dataclass(frozen=True)
class Chart(Result):
    pot: Decimal
    rake: str | None = field(metadata=IF_KNOWN)
    sizes: tuple[PricedSize, ...]
    notes: tuple[str, ...]
    warnings: tuple[str, ...]


def chart(
    sizes: SizesLike = (),
    *,
    pot: AmountLike = 1,
    bb: AmountLike | None = None,
    stack: AmountLike | None = None,
    rake: RateLike | None = None,
    rake_cap: AmountLike | None = None,
    seed: int | None = None,
) -> Chart:
    """Folds needed, MDF, bluff share and pot odds for each size: by default, 25% to 300% of the pot."""
    blind = None if bb is None else parse_amount(bb, "bb", positive=True)
    decision = Decision(
        pot=parse_amount(pot, "pot", positive=True),
        stack=None if stack is None else parse_amount(stack, "stack", positive=True),
        bb=blind,
        min_wager=blind or ZERO,
        rake=Rake.parse(rake, rake_cap),
    )
    typed, rng = listed(sizes), Random(seed)
    with concerning("size"):
        bets = [decision.size(formula, rng) for formula in typed or USUAL_SIZES]
    if not typed:  # a short stack turns several of the usual sizes into one
        bets = [bet for place, bet in enumerate(bets) if not place or bet.amount != bets[place - 1].amount]
    warnings = [warning for bet in bets for warning in bet.warnings]
    if rake_cap is not None and decision.pot == 1:
        warnings.append("The rake cap is an amount, and the pot is 1. Give the pot in the same unit.")
    return Chart(
        pot=decision.pot,
        rake=str(decision.rake) if decision.rake else None,
        sizes=tuple(price(decision, bet, Response()) for bet in bets),
        notes=(NEEDS_BLUFFS,),
        warnings=tuple(warnings),
    )
