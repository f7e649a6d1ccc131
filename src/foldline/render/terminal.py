"""Blocks in a terminal, within 80 columns, and readable without colour."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, zip_longest

from rich.console import Console
from rich.text import Text as RichText

from foldline.core.errors import printable
from foldline.render.blocks import GRID_COLUMNS, Block, Cell, Facts, Grid, Heading, Paste, Table, Text
from foldline.render.columns import GAP, Column, body_lines, row_lines, split_to_fit, widths_of

_STYLES = {"plain": "", "strong": "bold", "note": "dim", "warning": "yellow", "good": "green", "bad": "red"}
_CELL_WIDTH = 5
_BETWEEN = " " * GAP
_STAND_INS = {"─": "-", "→": "->", "±": "+/-", "€": "EUR", "£": "GBP", "♣": "c", "♦": "d", "♥": "h", "♠": "s"}


def show(blocks: Iterable[Block], console: Console) -> None:
    lines: list[RichText] = []
    previous: Block | None = None
    for block in blocks:
        if previous is not None and _needs_gap(previous, block):
            lines.append(RichText())
        lines += _lines(block, console)
        previous = block
    console.print(RichText("\n").join(lines), soft_wrap=True)


def _needs_gap(previous: Block, block: Block) -> bool:
    if isinstance(previous, Text) and isinstance(block, Text):
        return block.tone in ("note", "warning") and previous.tone not in ("note", "warning")
    return not (isinstance(previous, Heading) or isinstance(block, Paste))


def _lines(block: Block, console: Console) -> Iterable[RichText]:
    match block:
        case Heading(text):
            return _paragraph([(text, "bold cyan")], console)
        case Text(text, tone, spans):
            return _paragraph(spans or [(text, _STYLES[tone])], console)
        case Paste(text):
            return [RichText(_legible(text, console))]
        case Facts():
            return _facts(block, console)
        case Table():
            return _table(block, console)
        case Grid():
            return _grid(block, console)


def _legible(text: str, console: Console) -> str:
    """Text that cannot steer the terminal, in letters that it has. Their widths count in the layout."""
    text = printable(text)
    if text.isascii():
        return text
    encoding = console.encoding
    return "".join(sign if sign.encode(encoding, "ignore") else _STAND_INS.get(sign, "?") for sign in text)


def _paragraph(runs: Iterable[tuple[str, str | None]], console: Console) -> Iterable[RichText]:
    whole = RichText.assemble(*((_legible(text, console), style or "") for text, style in runs))
    return map(_trimmed, [whole] if whole.cell_len <= console.width else whole.wrap(console, console.width))


def _trimmed(line: RichText) -> RichText:
    line.rstrip()
    return line


def _columns(table: Table, console: Console) -> list[Column]:
    texts = (
        [_legible(text, console) for text in each] for each in zip(table.columns, *table.rows, strict=True)
    )
    return [Column(heading, cells, number in table.words) for number, (heading, *cells) in enumerate(texts)]


def _facts(facts: Facts, console: Console) -> Iterator[RichText]:
    columns = _columns(Table(("", "", ""), facts.rows, words=(0, 2)), console)
    for name, figure, meaning in body_lines(columns, widths_of(columns, console.width)):
        yield _trimmed(RichText.assemble(name, _BETWEEN, (figure, "bold"), _BETWEEN, meaning))


def _table(table: Table, console: Console) -> Iterator[RichText]:
    for number, columns in enumerate(split_to_fit(_columns(table, console), console.width)):
        widths = widths_of(columns, console.width)
        if number:
            yield RichText()
        for cells in row_lines([column.heading for column in columns], columns, widths, heading=True):
            yield RichText(_BETWEEN.join(cells).rstrip(), "bold")
        yield RichText(_legible("─", console) * (sum(widths) + GAP * (len(widths) - 1)))
        yield from (RichText(_BETWEEN.join(cells).rstrip()) for cells in body_lines(columns, widths))


def _grid(grid: Grid, console: Console) -> Iterator[RichText]:
    for start in range(0, len(grid.cells), GRID_COLUMNS):
        row = grid.cells[start : start + GRID_COLUMNS]
        # A cell has its name on one line, and each word of its mark on another.
        words = ([cell.name, *cell.mark.split()] if cell.presence else [" ."] for cell in row)
        for line in zip_longest(*words, fillvalue=""):
            yield RichText(" ").join(_cell(word, cell, grid) for word, cell in zip(line, row, strict=True))
    legend = []
    if console.color_system and not console.no_color:
        for key in grid.keys:
            legend += [(f" {key.label} ", f"white on {key.colour}"), (" ", "")]
    if legend or grid.legend:
        yield from _paragraph([*legend, (grid.legend, "dim")], console)


def _cell(word: str, cell: Cell, grid: Grid) -> RichText:
    if not cell.presence:
        return RichText(word.ljust(_CELL_WIDTH), "dim")
    text = RichText(word.ljust(_CELL_WIDTH), "bold" if word == cell.name else "")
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
