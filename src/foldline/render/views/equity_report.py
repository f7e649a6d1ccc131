"""Each range's equity."""

from collections.abc import Iterator

from foldline.core.amounts import format_amount, format_rate
from foldline.core.cards import format_cards
from foldline.render.blocks import Block, Table, Text
from foldline.render.views import view
from foldline.study.cards.equity_report import EquityReport

_SHOWN = 50  # characters of a range


@view.register
def _equity_report(report: EquityReport) -> Iterator[Block]:
    board = f"On {format_cards(report.board, ' ')}" if report.board else "Preflop"
    dead = f", with {format_cards(report.dead, ' ')} dead" if report.dead else ""
    method = "exact"
    if report.error is not None:
        method = f"{report.showdowns:,} showdowns sampled, within {format_rate(report.error, 3)} (95%)"
    yield Text(f"{board}{dead}: {method}", "strong")
    rows = [
        (text if len(text) <= _SHOWN else f"{text[: _SHOWN - 3]}...", format_amount(combos), f"{share:.2%}")
        for text, combos, share in zip(report.ranges, report.combos, report.equities, strict=True)
    ]
    yield Table(("Range", "Combos", "Equity"), rows)
