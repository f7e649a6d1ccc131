"""The next-card map, and the equity that each out leaves."""

from collections.abc import Iterator
from dataclasses import replace

from foldline.core.amounts import format_amount
from foldline.render.plots.canvas import Panel, panels
from foldline.render.plots.grid import grid_panel
from foldline.render.views.outs import card_map, headline
from foldline.study.cards.outs import Outs


@panels.register
def _outs(outs: Outs) -> Iterator[Panel]:
    grid = card_map(outs)
    cells = [
        replace(cell, mark=f"{cell.mark.strip()}{card.equity * 100:.0f}")
        if (card := outs.cards.get(cell.name)) and card.equity is not None
        else cell
        for cell in grid.cells
    ]
    legend = f"{grid.legend} The number is your equity on that card, in percent."
    title = f"{headline(outs)}. Outs: {outs.nominal_outs}, worth {format_amount(outs.effective_outs, 1)}"
    yield grid_panel(title, replace(grid, cells=cells, legend=legend))
