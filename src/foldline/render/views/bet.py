"""Bets side by side."""

from collections.abc import Iterator

from foldline.core.amounts import format_amount
from foldline.render.blocks import Block
from foldline.render.views import calculator, notes, view
from foldline.render.views.pricing import EACH, READ, THEIR_PRICE, side_by_side, size_rows
from foldline.study.calculators.bet import BetReport


@view.register
def _bet(report: BetReport) -> Iterator[Block]:
    sizes, each = report.sizes, EACH if report.opponents > 1 else ()
    action = f"A bet into {format_amount(report.pot)}"
    yield calculator.title(action, report.stack, report.rake, report.opponents)
    rows = [
        *size_rows(sizes, "folds_needed", "bluff_share", "mdf", write=calculator.exact_rate),
        calculator.value_to_bluffs(sizes),
        *size_rows(sizes, *THEIR_PRICE, *each, *READ),
    ]
    yield side_by_side(sizes, "Bet", rows)
    yield from calculator.explanations(sizes, report.working)
    yield from notes(report.notes)
