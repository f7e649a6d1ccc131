"""Blocks in a terminal, within 80 columns, and readable without colour."""

from collections.abc import Iterable
from itertools import accumulate

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text as RichText

from foldline.core.errors import printable
from foldline.render.blocks import GRID_COLUMNS, Block, Cell, Facts, Grid, Heading, Paste, Table, Text

_STYLES = {"plain": "", "strong": "bold", "note": "dim", "warning": "yellow", "good": "green", "bad": "red"}
_CELL_WIDTH = 5
_MANY_ROWS = 100  # Rich takes a millisecond to lay out each row


def show(blocks: Iterable[Block], console: Console) -> None:
    previous: Block | None = None
    for block in blocks:
        if previous is not None and _needs_gap(previous, block):
            console.print()
        match block:
            case Heading(text):
                console.print(_plain(text, "bold cyan"))
            case Text(spans=spans) if spans:
                console.print(RichText.assemble(*(_plain(text, colour or "") for text, colour in spans)))
            case Text(text, tone):
                console.print(_plain(text, _STYLES[tone]))
            case Paste(text):
                console.print(_plain(text), soft_wrap=True)
            case Facts():
                console.print(_facts(block))
            case Table(rows=rows) if len(rows) > _MANY_ROWS:
                _show_long_table(block, console)
            case Table():
                for part in _tables(block, console.width):
                    console.print(part)
            case Grid():
                _show_grid(block, console)
        previous = block


def _needs_gap(previous: Block, block: Block) -> bool:
    if isinstance(previous, Text) and isinstance(block, Text):
        return block.tone in ("note", "warning") and previous.tone not in ("note", "warning")
    return not (isinstance(previous, Heading) or isinstance(block, Paste))


def _plain(text: str, style: str = "") -> RichText:
    return RichText(printable(text), style)


def _facts(facts: Facts) -> RichTable:
    table = RichTable.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(justify="right", style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for row in facts.rows:
        table.add_row(*map(_plain, row))
    return table


def _show_long_table(table: Table, console: Console) -> None:
    """One line a row, never wrapped: at this length it is read in a pager or searched."""
    rows = [[printable(text) for text in row] for row in (table.columns, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    layout = "  ".join(f"{{:{'<' if n in table.words else '>'}{width}}}" for n, width in enumerate(widths))
    console.file.write("".join(layout.format(*row).rstrip() + "\n" for row in rows))


def _tables(table: Table, width: int) -> list[RichTable]:
    """The table, cut into several that repeat the first column when its figures cannot fit in one."""
    columns = list(zip(table.columns, *table.rows, strict=True))
    needs = [2 + max(len(word) for text in column for word in (*text.split(), "")) for column in columns]
    for number, column in enumerate(columns):
        if number not in table.words:
            needs[number] = max([needs[number], *(2 + len(text) for text in column[1:])])
    groups, used = [[0]], needs[0]
    for number in range(1, len(columns)):
        if used + needs[number] > width + 2 and len(groups[-1]) > 1:
            groups.append([0])
            used = needs[0]
        groups[-1].append(number)
        used += needs[number]
    return [_table(table, group, needs) for group in groups]


def _table(table: Table, numbers: list[int], needs: list[int]) -> RichTable:
    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for number in numbers:
        if number in table.words:
            drawn.add_column(_plain(table.columns[number]), overflow="fold")
        else:
            drawn.add_column(_plain(table.columns[number]), justify="right", width=needs[number] - 2)
    for row in table.rows:
        drawn.add_row(*(_plain(row[number]) for number in numbers))
    return drawn


def _show_grid(grid: Grid, console: Console) -> None:
    for start in range(0, len(grid.cells), GRID_COLUMNS):
        row = [_cell(cell, grid) for cell in grid.cells[start : start + GRID_COLUMNS]]
        console.print(RichText(" ").join(row), soft_wrap=True)
    legend = RichText()
    if console.color_system and not console.no_color:
        for key in grid.keys:
            legend.append(f" {key.label} ", f"white on {key.colour}").append(" ")
    console.print(legend.append(grid.legend, "dim"))


def _cell(cell: Cell, grid: Grid) -> RichText:
    if not cell.presence:
        return RichText(" .".ljust(_CELL_WIDTH), "dim")
    text = RichText(f"{cell.name:<3}{cell.mark:>2}")
    # Each character takes the colour of the bar that covers its middle.
    edges = list(accumulate(cell.shares))
    for place in range(_CELL_WIDTH):
        bar = min(sum(edge < (place + 0.5) / _CELL_WIDTH for edge in edges), len(edges) - 1)
        text.stylize(f"bright_white on {_faded(grid.keys[bar].colour, cell.presence)}", place, place + 1)
    return text


def _faded(colour: str, presence: float) -> str:
    """Darker for less weight, but never so dark that a rare hand vanishes."""
    return "#" + "".join(
        f"{round(part * (0.45 + 0.55 * presence)):02x}" for part in bytes.fromhex(colour[1:])
    )
