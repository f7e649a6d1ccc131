"""Raises side by side, from both seats."""

from collections.abc import Iterator
from decimal import ROUND_CEILING, Decimal

from foldline.core.amounts import format_amount, format_rate, format_ratio
from foldline.render.blocks import Block, Table, Text
from foldline.render.views import calculator, notes, view
from foldline.render.views.pricing import Row, size_notes, size_rows
from foldline.study.raising import Denial, RaiseReport


def _draw(calls: bool) -> str:
    return "CALLS" if calls else "folds"


_MINE: list[Row] = [
    ("You risk", "risk", format_amount),
    ("Folds needed", "folds_needed", format_rate),
    ("Bluff share", "bluff_share", format_rate),
    calculator.VALUE_TO_BLUFFS,
]
_THEIRS: list[Row] = [
    ("They must add", "to_call", format_amount),
    ("Their pot odds", "pot_odds", format_ratio),
    ("Equity they need", "call_equity", format_rate),
    ("Their MDF", "mdf", format_rate),
    ("Flush draw", "flush_draw_calls", _draw),
    ("Open-ended draw", "open_ended_calls", _draw),
]
_DRAWS = (
    "CALLS marks a draw that calls at a profit on direct odds: 9 or 8 outs and one card to come,"
    " or two cards against an all-in on the flop. Implied odds may keep in a draw that folds here."
)


@view.register
def _raise(report: RaiseReport) -> Iterator[Block]:
    sizes, each = report.sizes, calculator.EACH if report.opponents > 1 else []
    action = f"A raise over {format_amount(report.facing)}, pot {format_amount(report.pot)}"
    yield calculator.title(action, report.stack, report.rake, report.opponents)
    mine = calculator.side_by_side("Size", "Raise to", sizes, [*calculator.AMOUNTS, *_MINE, *calculator.READ])
    yield Table(mine.columns, [*mine.rows, [""] * len(mine.columns), *size_rows(sizes, [*_THEIRS, *each])])
    if report.denial:
        yield Text(_denial(report.denial, report), "strong")
    yield calculator.meanings(sizes)
    yield calculator.reminders(sizes)
    yield from calculator.workings(sizes, report.working)
    yield from size_notes(sizes)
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
