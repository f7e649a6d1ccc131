"""The table of bet sizes, and what each asks of both players."""

from dataclasses import dataclass, field
from decimal import Decimal

from foldline.core.amounts import AmountLike, RateLike
from foldline.core.errors import concerning
from foldline.core.results import IF_KNOWN, Result
from foldline.odds import Rake
from foldline.study.calculators.calculator import first_to_bet, read_sizes, size_warnings
from foldline.study.facing import NEEDS_BLUFFS, cap_warnings
from foldline.study.pricing import PricedSize, Response, SizesLike, price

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
    decision = first_to_bet(pot, stack, bb, Rake.parse(rake, rake_cap))
    with concerning("size"):
        bets = read_sizes(decision, sizes, None, seed)
    warnings = (*size_warnings(bets), *cap_warnings(decision.pot, decision.rake))
    if not bets:  # a short stack turns several of the usual sizes into one
        usual = [decision.size(formula) for formula in USUAL_SIZES]
        bets = [bet for place, bet in enumerate(usual) if not place or bet.amount != usual[place - 1].amount]
    return Chart(
        pot=decision.pot,
        rake=str(decision.rake) if decision.rake else None,
        sizes=tuple(price(decision, bet, Response()) for bet in bets),
        notes=(NEEDS_BLUFFS,),
        warnings=warnings,
    )
