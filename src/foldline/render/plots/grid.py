"""Any grid block: a range, a defence or the next cards."""

from functools import partial

from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle

from foldline.render.blocks import GRID_COLUMNS, Cell, Grid, Heading, Text
from foldline.render.plots.canvas import PAPER, WIDTH, Panel
from foldline.render.views import blocks_of

_SIDE = 0.94  # of a cell, leaving a gap


def grid_panels(result: object) -> list[Panel]:
    """Each grid in a result's view, under the heading that it has there."""
    found, title = [], ""
    for block in blocks_of(result):
        if isinstance(block, Heading) or (isinstance(block, Text) and block.tone == "strong"):
            title = block.text
        elif isinstance(block, Grid):
            found.append(grid_panel(title, block))
    return found


def grid_panel(title: str, grid: Grid) -> Panel:
    return Panel(title, partial(_paint, grid), 1.3 + WIDTH * len(grid.cells) / GRID_COLUMNS**2)


def _paint(grid: Grid, axes: Axes) -> None:
    for number, cell in enumerate(grid.cells):
        row, column = divmod(number, GRID_COLUMNS)
        _paint_cell(axes, grid, cell, column, row)
    axes.set(xlim=(0, GRID_COLUMNS), ylim=(len(grid.cells) / GRID_COLUMNS + 0.7, 0), aspect="equal")
    axes.set_axis_off()
    keys = [Patch(color=key.colour, label=key.label) for key in grid.keys]
    axes.legend(handles=keys, loc="lower left", ncols=len(keys), borderpad=0, handlelength=1, columnspacing=1)
    axes.annotate(grid.legend, (0, 0), (5, -4), "axes fraction", "offset points", va="top", fontsize=9)


def _paint_cell(axes: Axes, grid: Grid, cell: Cell, x: float, y: float) -> None:
    axes.add_artist(Rectangle((x, y), _SIDE, _SIDE, facecolor="#2a303b" if cell.presence else "#eef0f3"))
    if not cell.presence:
        axes.text(x + 0.08, y + 0.1, cell.name, va="top", color="#98a0ac")
        return
    left, height = x, _SIDE * cell.height
    for key, share in zip(grid.keys, cell.shares, strict=True):
        if share:
            axes.add_artist(
                Rectangle((left, y + _SIDE - height), _SIDE * share, height, facecolor=key.colour)
            )
            left += _SIDE * share
    axes.text(x + 0.08, y + 0.1, cell.name, va="top", color=PAPER, weight="bold")
    mark = cell.mark.replace(" ", "\n")
    axes.text(x + _SIDE - 0.06, y + _SIDE - 0.04, mark, ha="right", va="bottom", color=PAPER, size=9)
