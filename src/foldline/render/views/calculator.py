"""Bets and raises side by side, and what the other calculators' views share with them."""

from collections.abc import Iterator, Sequence
from decimal import ROUND_CEILING, Decimal
from fractions import Fraction

from foldline.core.amounts import format_amount, format_rate, format_ratio, simple_fraction
from foldline.odds import Rake, Wager
from foldline.render.blocks import Block, Facts, Heading, Table, Text
from foldline.render.views import notes, view
from foldline.render.views.pricing import EACH, READ, THEIR_PRICE, side_by_side, size_notes, size_rows
from foldline.study.calculators.bet import BetReport
from foldline.study.calculators.raising import Denial, RaiseReport
from foldline.study.calculators.working import Step
from foldline.study.pricing import PricedSize

_MEMORABLE = 10  # the largest small side of a ratio that a player would keep in mind
_DRAWS = (
    "CALLS marks a draw that calls at a profit on direct odds: 9 or 8 outs and one card to come,"
    " or two cards against an all-in on the flop. Implied odds may keep in a draw that folds here."
)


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
    if not sizes[0].icm:  # a rule of thumb in chips would mislead
        yield _reminders(sizes)
    for size, own in zip(sizes, steps or (), strict=False):
        yield from working(f"The sums for {size.formula}", own)
    yield from size_notes(sizes)


@view.register
def _bet(report: BetReport) -> Iterator[Block]:
    sizes, each = report.sizes, EACH if report.opponents > 1 else ()
    action = f"A bet into {format_amount(report.pot)}"
    yield title(action, report.stack, report.rake, report.opponents)
    rows = [
        *size_rows(sizes, "folds_needed", "bluff_share", "mdf", write=exact_rate),
        value_to_bluffs(sizes),
        *size_rows(sizes, *THEIR_PRICE, *each, *READ),
    ]
    yield side_by_side(sizes, "Bet", rows)
    yield from explanations(sizes, report.working)
    yield from notes(report.notes)


@view.register
def _raise(report: RaiseReport) -> Iterator[Block]:
    sizes, each = report.sizes, EACH if report.opponents > 1 else ()
    action = f"A raise over {format_amount(report.facing)}, pot {format_amount(report.pot)}"
    yield title(action, report.stack, report.rake, report.opponents)
    rows = [
        *size_rows(sizes, "risk", "folds_needed", "bluff_share"),
        value_to_bluffs(sizes),
        *size_rows(sizes, *READ),
        [""] * (1 + len(sizes)),
        *size_rows(sizes, "to_call", *THEIR_PRICE, "mdf", "flush_draw_calls", "open_ended_calls", *each),
    ]
    yield side_by_side(sizes, "Raise to", rows)
    if report.denial:
        yield Text(_denial(report.denial, report), "strong")
    yield from explanations(sizes, report.working)
    yield from notes([_DRAWS] * (sizes[0].flush_draw_calls is not None))
    yield from notes(report.notes)


def _denial(denial: Denial, report: RaiseReport) -> str:
    equity = f"{format_rate(denial.equity, 2)} equity"
    if report.sizes[0].icm:
        equity += " in prizes"
        if denial.amount is None:
            return f"Your stack cannot deny {equity}: it calls even an all-in at a profit."
    if denial.amount is None:
        return f"No raise denies {equity}: it calls any size at a profit."
    if denial.possible and denial.amount <= report.min_raise:
        return f"Any raise denies {equity}, even the smallest, to {format_amount(denial.amount)}."
    # Rounded up, since a cent less would let the hand in.
    step = Decimal(1).scaleb(min(-2, denial.amount.adjusted() - 2))
    amount = format_amount(denial.amount.quantize(step, ROUND_CEILING))
    if denial.possible:
        return f"The smallest raise that denies {equity} is to {amount}."
    return f"Your stack cannot deny {equity}: that takes a raise to {amount}."
