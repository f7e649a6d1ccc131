"""The table of sizes, to read and to export."""

from collections.abc import Iterator

from foldline.core.amounts import format_amount, format_rate, format_ratio, simple_fraction
from foldline.render.blocks import Block, Facts, Table, Text
from foldline.render.views import notes, sheet, view
from foldline.render.views.pricing import chips, size_notes
from foldline.study.calculators.chart import USUAL_SIZES, Chart
from foldline.study.pricing import PricedSize

_RATES = ("pot_share", "folds_needed", "mdf", "call_equity", "pot_odds", "bluff_share")


def chart_table(chart: Chart) -> Table:
    """Each rate beside its exact fraction."""
    columns = ["Size", "Bet", "Folds needed", "MDF", "Bluff share", "Pot odds"]
    rows = [
        [
            _name(size),
            chips(size),
            *map(_with_fraction, (size.folds_needed, size.mdf, size.bluff_share)),
            format_ratio(size.pot_odds),
        ]
        for size in chart.sizes
    ]
    return Table(columns, rows)


@sheet.register
def chart_data(chart: Chart) -> Table:
    """Plain numbers under their JSON names, since a spreadsheet reads 1/3 as a date and 3:1 as a time."""
    rows = [
        [
            size.formula,
            format_amount(size.amount, 10),
            *(format_amount(getattr(size, key), 10) for key in _RATES),
        ]
        for size in chart.sizes
    ]
    return Table(["formula", "amount", *_RATES], rows)


def _name(size: PricedSize) -> str:
    if size.formula in USUAL_SIZES and not size.notes:
        return format_rate(size.pot_share)
    return size.formula


def _with_fraction(rate: float) -> str:
    exact = simple_fraction(rate, 999)
    return f"{rate:6.1%} {'' if exact is None else f'({exact})':>6}"


@view.register
def _chart(chart: Chart) -> Iterator[Block]:
    rake = f", with rake of {chart.rake}" if chart.rake else ""
    yield Text(f"Bets into a pot of {format_amount(chart.pot)}{rake}", "strong")
    yield chart_table(chart)
    yield Facts(
        [
            ("Folds needed", "", "for a pure bluff to break even"),
            ("MDF", "", "the share of their range that must continue to stop that"),
            ("Bluff share", "", "of a polar river range; also the equity that a call needs"),
            ("Pot odds", "", "the caller's price; also your value bets to bluffs"),
        ]
    )
    yield from size_notes(chart.sizes)
    yield from notes(chart.notes)
