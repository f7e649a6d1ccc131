"""Bets side by side."""

from collections.abc import Iterator

from foldline.core.amounts import format_amount, format_rate, format_ratio
from foldline.render.blocks import Block
from foldline.render.views import calculator, notes, view
from foldline.render.views.pricing import Row, size_notes
from foldline.study.bet import BetReport

_FIGURES: list[Row] = [
    ("Folds needed", "folds_needed", calculator.exact_rate),
    ("Bluff share", "bluff_share", calculator.exact_rate),
    ("Their MDF", "mdf", calculator.exact_rate),
    calculator.VALUE_TO_BLUFFS,
    ("Their pot odds", "pot_odds", format_ratio),
    ("Equity to call", "call_equity", format_rate),
]


@view.register
def _bet(report: BetReport) -> Iterator[Block]:
    sizes, each = report.sizes, calculator.EACH if report.opponents > 1 else []
    action = f"A bet into {format_amount(report.pot)}"
    yield calculator.title(action, report.stack, report.rake, report.opponents)
    rows = [*calculator.AMOUNTS, *_FIGURES, *each, *calculator.READ]
    yield calculator.side_by_side("Size", "Bet", sizes, rows)
    yield calculator.meanings(sizes)
    yield calculator.reminders(sizes)
    yield from calculator.workings(sizes, report.working)
    yield from size_notes(sizes)
    yield from notes(report.notes)
