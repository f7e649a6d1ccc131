"""A range: its count, grid, text and hand classes."""

from collections.abc import Iterator

from foldline.core.amounts import format_amount, format_rate
from foldline.core.cards import format_cards
from foldline.render.blocks import Block, Paste, Table, Text
from foldline.render.grids import range_grid
from foldline.render.views import view
from foldline.study.cards.range_report import RangeReport


@view.register
def _range_report(report: RangeReport) -> Iterator[Block]:
    where = f" on {format_cards(report.board, ' ')}" if report.board else ""
    yield Text(
        f"{format_amount(report.combos)} combos, {format_rate(report.share)} of all hands{where}", "strong"
    )
    yield range_grid(report.range, report.board)
    yield Text("To paste:")
    yield Paste(report.text)
    if report.classes:
        rows = [
            (name, format_amount(combos), format_rate(combos / report.combos))
            for name, combos in report.classes.items()
        ]
        yield Table(("Class", "Combos", "Share"), rows)
