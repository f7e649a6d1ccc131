"""Stacks beside their worth in prizes, and the bubble factors."""

from collections.abc import Iterator

from foldline.core.amounts import format_amount, format_rate
from foldline.render.blocks import Block, Heading, Table, Text
from foldline.render.views import counted, notes, view
from foldline.study.calculators.icm import IcmReport

_WIDEST = 10  # opponents in one table, so that it fits a terminal
_MEANING = (
    "A bubble factor is what the row's player loses over what they gain, all-in against the column's."
    " In chips it is 1. At 1.5, an even-money all-in needs 60%."
)


@view.register
def _icm(report: IcmReport) -> Iterator[Block]:
    pool = sum(report.prizes)
    paid = counted(len(report.prizes), "prize")
    yield Heading(f"{counted(len(report.stacks), 'stack')}, {paid}, {format_amount(pool)} to be won")
    figures = zip(report.stacks, report.chip_shares, report.equities, strict=True)
    yield Table(
        ["Player", "Stack", "Of the chips", "Prize equity", "Of the prizes"],
        [
            [
                str(n),
                format_amount(stack),
                format_rate(share),
                format_amount(worth),
                format_rate(worth / float(pool)),
            ]
            for n, (stack, share, worth) in enumerate(figures, 1)
        ],
    )
    yield Heading("Bubble factors")
    players = range(len(report.bubble_factors))
    for start in players[::_WIDEST]:
        against = players[start : start + _WIDEST]
        rows = [
            [str(n), *("-" if row[other] is None else f"{row[other]:.2f}" for other in against)]
            for n, row in enumerate(report.bubble_factors, 1)
        ]
        yield Table(["Player", *(f"v {other + 1}" for other in against)], rows)
    yield Text(_MEANING, "note")
    yield from notes(report.notes)
