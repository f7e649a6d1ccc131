"""Sizes side by side."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

from foldline.core.amounts import format_amount, format_rate, format_ratio
from foldline.render.blocks import Block, Table
from foldline.render.views import notes, view
from foldline.study.pricing import PricedSize

Row: TypeAlias = tuple[str, str, Callable[[Any], str]]  # a label, the field it shows, and how


def signed(ev: float) -> str:
    """An EV, with its sign, and without the noise of floating point."""
    text = format_amount(round(ev, 9))
    return text if text == "0" or text.startswith("-") else f"+{text}"


_ROWS: list[Row] = [
    ("Big blinds", "big_blinds", format_amount),
    ("Pot share", "pot_share", format_rate),
    ("Folds needed", "folds_needed", format_rate),
    ("Their MDF", "mdf", format_rate),
    ("Bluff share", "bluff_share", format_rate),
    ("Price laid", "pot_odds", format_ratio),
    ("Equity they need", "call_equity", format_rate),
    ("They fold", "folds", format_rate),
    ("Equity when called", "equity_when_called", format_rate),
    ("EV when called", "ev_called", signed),
    ("Folds needed with that equity", "folds_needed_semi_bluff", format_rate),
    ("EV", "ev", signed),
]
_EACH: list[Row] = [
    ("Folds needed from each", "folds_each", format_rate),
    ("MDF of each", "mdf_each", format_rate),
]


def chips(size: PricedSize) -> str:
    return format_amount(size.amount) + (" all-in" if size.all_in else "")


def size_rows(sizes: Sequence[PricedSize], rows: Sequence[Row]) -> list[list[str]]:
    """The rows that at least one size has a figure for."""
    table = []
    for label, name, show in rows:
        figures = [getattr(size, name) for size in sizes]
        if any(figure is not None for figure in figures):
            table.append([label, *("-" if figure is None else show(figure) for figure in figures)])
    return table


def size_notes(sizes: Sequence[PricedSize]) -> list[Block]:
    lines = []
    for size in sizes:
        lines += [f"{size.formula}: {note}" for note in size.notes]
        if size.low is not None and size.high is not None:
            lines.append(
                f"{size.formula}: one draw from {format_amount(size.low)} to {format_amount(size.high)}."
            )
    return notes(lines)


def sizes_table(sizes: Sequence[PricedSize]) -> Table:
    multiway = any(abs(size.folds_each - size.folds_needed) > 1e-12 for size in sizes)
    rows = size_rows(sizes, [*_ROWS[:4], *(_EACH if multiway else ()), *_ROWS[4:]])
    return Table(["Size", *(size.formula for size in sizes)], [["Chips", *map(chips, sizes)], *rows])


@view.register
def _priced_size(size: PricedSize) -> Iterator[Block]:
    yield sizes_table([size])
    yield from size_notes([size])
