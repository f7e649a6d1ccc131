"""What a result looks like, apart from where it is shown. All text in a block is plain, never markup."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

Tone: TypeAlias = Literal["plain", "strong", "note", "warning", "good", "bad"]


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Text:
    text: str
    tone: Tone = "plain"
    spans: Sequence[tuple[str, str | None]] = ()  # the same text in runs, each with a colour of the user's


@dataclass(frozen=True)
class Paste:
    """Text to copy into another program, so it is never wrapped."""

    text: str


@dataclass(frozen=True)
class Facts:
    """Rows of a name, a figure, and a few words on what it means."""

    rows: Sequence[tuple[str, str, str]]


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: Sequence[int] = (0,)  # the columns that hold words; the rest hold figures and align right


@dataclass(frozen=True)
class Key:
    """One colour of a grid, and what it stands for."""

    label: str
    colour: str


@dataclass(frozen=True)
class Cell:
    name: str
    mark: str  # what the bars say, in words of five letters at most, such as `check 70%`
    presence: float  # how much of the cell is in the range
    shares: Sequence[float]  # how that part divides among the grid's keys

    @property
    def height(self) -> float:
        """Of its bars, as a share of the cell: never so low that a rare hand vanishes."""
        return max(self.presence, 0.08)


@dataclass(frozen=True)
class Grid:
    """Rows of 13 cells: the 169 starting hands, or the 52 cards."""

    cells: Sequence[Cell]
    keys: Sequence[Key]
    legend: str = ""  # what a cell has no room for


Block: TypeAlias = Heading | Text | Paste | Facts | Table | Grid

GRID_COLUMNS = 13
GREEN, BLUE, AMBER, RED, GREY = "#2f8f5b", "#3f6fa8", "#b8791f", "#c9453d", "#6b7280"
