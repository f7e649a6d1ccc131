"""A table as text for other programs."""

import csv
import io
import re
from collections.abc import Iterable

from foldline.core.errors import printable
from foldline.render.blocks import Table

_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?(e[+-]?[0-9]+)?%?")
# A spreadsheet set to split at semicolons would start a new cell after one.
_FORMULA_START = re.compile(r"(^|;)(?=[ \"]*+[=+\-@])")
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$]")


def to_csv(table: Table) -> str:
    """Figures stay numbers. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_inert, table.columns))
    for row in table.rows:
        writer.writerow(
            cell if number not in table.words and _NUMBER.fullmatch(cell) else _inert(cell)
            for number, cell in enumerate(row)
        )
    return text.getvalue()


def to_markdown(table: Table) -> str:
    """A pipe table, padded so that it also reads as plain text."""
    rows = [
        [_MARKUP.sub(r"\\\g<0>", printable(cell)) for cell in row] for row in (table.columns, *table.rows)
    ]
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]

    def line(cells: Iterable[str]) -> str:
        padded = (
            cell.ljust(widths[number]) if number in table.words else cell.rjust(widths[number])
            for number, cell in enumerate(cells)
        )
        return f"| {' | '.join(padded)} |\n"

    rule = (
        "-" * (width - 1) + ("-" if number in table.words else ":") for number, width in enumerate(widths)
    )
    return "".join(map(line, (rows[0], rule, *rows[1:])))


def _inert(cell: str) -> str:
    return _FORMULA_START.sub(r"\1'", printable(cell))
