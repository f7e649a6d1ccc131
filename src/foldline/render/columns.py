"""Fitting a table's columns to a width. Widths are in terminal cells, of which a Chinese letter takes two.

Rich's own table takes about 40 times as long on a report of 5,000 rows.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from rich.cells import cell_len, chop_cells

GAP = 2

_NARROWEST = 12  # words are not wrapped tighter than this
_LONGEST_WORD = 30  # a longer one may be broken


@dataclass(frozen=True)
class Column:
    heading: str
    cells: Sequence[str]
    words: bool  # words wrap and align left; figures align right, and are never broken

    @cached_property
    def body_width(self) -> int:
        return max(map(cell_len, self.cells), default=0)

    @cached_property
    def least_width(self) -> int:
        body = self.body_width
        if self.words:
            body = min(body, max(_NARROWEST, _longest_word(self.cells)))
        return max(body, _longest_word([self.heading]))


def split_to_fit(columns: Sequence[Column], width: int) -> list[list[Column]]:
    """One table, or several that repeat the first column."""
    first, *rest = columns
    room = width - first.least_width
    parts, used = [[first]], 0
    for column in rest:
        needed = GAP + column.least_width
        if used and used + needed > room:
            parts.append([first])
            used = 0
        parts[-1].append(column)
        used += needed
    return parts


def widths_of(columns: Sequence[Column], width: int) -> list[int]:
    """What is spare goes to the words first, shared evenly, and then to the headings that it can unwrap."""
    widths = [column.least_width for column in columns]
    spare = max(0, width - sum(widths) - GAP * (len(columns) - 1))
    wants = sorted((max(0, column.body_width - widths[n]), n) for n, column in enumerate(columns))
    for served, (wanted, number) in enumerate(wants):
        given = min(wanted, spare // (len(wants) - served))
        widths[number] += given
        spare -= given
    for wanted, number in sorted((cell_len(each.heading) - widths[n], n) for n, each in enumerate(columns)):
        if 0 < wanted <= spare:
            widths[number] += wanted
            spare -= wanted
    return widths


def body_lines(columns: Sequence[Column], widths: Sequence[int]) -> Iterator[Sequence[str]]:
    """The padded cells of each line under the headings."""
    sized = list(zip(columns, widths, strict=True))
    if all(column.body_width <= width for column, width in sized):  # nothing wraps: quick for long reports
        padded = ([_padded(text, column, width) for text in column.cells] for column, width in sized)
        yield from zip(*padded, strict=True)
    else:
        for row in zip(*(column.cells for column in columns), strict=True):
            yield from row_lines(row, columns, widths)


def row_lines(
    texts: Sequence[str], columns: Sequence[Column], widths: Sequence[int], *, heading: bool = False
) -> Iterator[list[str]]:
    """The padded cells of each line that a row takes. A heading stands on the last of its lines."""
    wrapped = [_wrapped(text, width) for text, width in zip(texts, widths, strict=True)]
    height = max(map(len, wrapped))
    blanks = ([""] * (height - len(lines)) for lines in wrapped)
    filled = (
        blank + lines if heading else lines + blank for lines, blank in zip(wrapped, blanks, strict=True)
    )
    for line in zip(*filled, strict=True):
        yield list(map(_padded, line, columns, widths))


def _longest_word(texts: Sequence[str]) -> int:
    return min(_LONGEST_WORD, max((cell_len(word) for text in texts for word in text.split()), default=0))


def _wrapped(text: str, width: int) -> list[str]:
    if cell_len(text) <= width:
        return [text]
    lines: list[str] = []
    for word in text.split():
        if lines and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, width)
    return lines or [""]


def _padded(text: str, column: Column, width: int) -> str:
    padding = " " * (width - cell_len(text))
    return text + padding if column.words else padding + text
