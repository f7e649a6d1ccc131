"""What the views of the calculators share."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

from foldline.core.amounts import format_amount, format_rate, format_ratio, simple_fraction
from foldline.odds import Rake, Wager
from foldline.render.blocks import Block, Facts, Heading, Table
from foldline.render.views.pricing import size_notes
from foldline.study.calculators.working import Step
from foldline.study.pricing import PricedSize

_MEMORABLE = 10  # the largest small side of a ratio that a player would keep in mind


def exact_rate(rate: float) -> str:
    """`33.3% 1/3`, or the percent alone where no small fraction is exact."""
    fraction = simple_fraction(rate)
    return format_rate(rate) + (f" ({fraction})" if fraction and fraction < 1 else "")


def title(action: str, stack: Decimal | None, rake: Rake | None, opponents: int = 1) -> Heading:
    parts = [action]
    if stack is not None:
        parts.append(f"{format_amount(stack)} behind")
    if opponents > 1:
        parts.append(f"{opponents} opponents")
    if rake:
        parts.append(f"rake {rake}")
    return Heading(", ".join(parts))


def value_to_bluffs(sizes: Sequence[PricedSize]) -> list[str]:
    return ["Value to bluffs", *(format_ratio(max(0.0, size.pot_odds)) for size in sizes)]


def _meanings(sizes: Sequence[PricedSize]) -> Facts:
    """The figures that players confuse, told apart."""
    rows = [
        ("Folds needed", "", "how often they must fold for a pure bluff to break even"),
        ("Bluff share", "", "how much of your polar river range may be bluffs"),
        ("MDF", "", "how much of their range must continue to stop any bluff"),
    ]
    if any(size.equity_when_called is not None for size in sizes):
        rows.append(("Folds with equity", "", "the folds that this hand needs as a semi-bluff"))
    return Facts(rows)


def reminder(wager: Wager) -> str:
    """`risk 1 to win 2: needs 1 fold in 3`."""
    odds = Fraction(wager.risk) / Fraction(wager.reward)
    larger = max(odds, 1 / odds)
    near = larger.limit_denominator(_MEMORABLE if larger < _MEMORABLE else 1)
    about = "" if abs(near / larger - 1) < 1e-9 else "about "
    risk, win = (near if odds >= 1 else 1 / near).as_integer_ratio()
    return f"risk {about}{risk} to win {win}: needs {about}{risk} fold{'s' * (risk > 1)} in {risk + win}"


def _reminders(sizes: Sequence[PricedSize]) -> Table:
    return Table(["Size", "To remember"], [[size.formula, reminder(size.wager)] for size in sizes], (0, 1))


def working(heading: str, steps: Sequence[Step]) -> Iterator[Block]:
    yield Heading(heading)
    yield Facts([(step.name, step.answer, f"= {step.sum}") for step in steps])


def explanations(sizes: Sequence[PricedSize], steps: Sequence[Sequence[Step]] | None) -> Iterator[Block]:
    """What follows the table of a bet or a raise."""
    yield _meanings(sizes)
    yield _reminders(sizes)
    for size, own in zip(sizes, steps or (), strict=False):
        yield from working(f"The sums for {size.formula}", own)
    yield from size_notes(sizes)
