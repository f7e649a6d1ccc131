"""Raises side by side, from both seats."""

from collections.abc import Iterator
from decimal import ROUND_CEILING, Decimal

from foldline.core.amounts import format_amount, format_rate
from foldline.render.blocks import Block, Text
from foldline.render.views import calculator, notes, view
from foldline.render.views.pricing import EACH, READ, THEIR_PRICE, side_by_side, size_rows
from foldline.study.calculators.raising import Denial, RaiseReport

_DRAWS = (
    "CALLS marks a draw that calls at a profit on direct odds: 9 or 8 outs and one card to come,"
    " or two cards against an all-in on the flop. Implied odds may keep in a draw that folds here."
)


@view.register
def _raise(report: RaiseReport) -> Iterator[Block]:
    sizes, each = report.sizes, EACH if report.opponents > 1 else ()
    action = f"A raise over {format_amount(report.facing)}, pot {format_amount(report.pot)}"
    yield calculator.title(action, report.stack, report.rake, report.opponents)
    rows = [
        *size_rows(sizes, "risk", "folds_needed", "bluff_share"),
        calculator.value_to_bluffs(sizes),
        *size_rows(sizes, *READ),
        [""] * (1 + len(sizes)),
        *size_rows(sizes, "to_call", *THEIR_PRICE, "mdf", "flush_draw_calls", "open_ended_calls", *each),
    ]
    yield side_by_side(sizes, "Raise to", rows)
    if report.denial:
        yield Text(_denial(report.denial, report), "strong")
    yield from calculator.explanations(sizes, report.working)
    yield from notes([_DRAWS] * (sizes[0].flush_draw_calls is not None))
    yield from notes(report.notes)


def _denial(denial: Denial, report: RaiseReport) -> str:
    equity = f"{format_rate(denial.equity, 2)} equity"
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
