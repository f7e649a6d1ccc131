"""The look that every picture shares, and the page that holds its panels."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import singledispatch
from typing import Any, BinaryIO

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from foldline.core.errors import printable

INK, FAINT, PAPER = "#1f2530", "#e4e7ec", "#ffffff"
WIDTH = 8.0  # inches

_LONGEST_LABEL = 24
_STYLE: Any = {
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,  # a $ is money
    "text.usetex": False,
    "axes.edgecolor": "#aab1bc",
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 13,
    "axes.titleweight": "bold",
    "axes.titlepad": 12,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "xtick.color": "#4b5563",
    "ytick.color": "#4b5563",
    "lines.linewidth": 2.2,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "foldline",  # the same result makes the same file
}


@dataclass(frozen=True)
class Panel:
    title: str
    paint: Callable[[Axes], None]
    height: float = 4.4  # inches


@singledispatch
def panels(result: object) -> Iterator[Panel]:
    """A result's pictures, from the top of the page down."""
    return iter(())


def draw(parts: Sequence[Panel], file: BinaryIO, extension: str) -> None:
    heights = [part.height for part in parts]
    with rc_context(_STYLE):
        figure = Figure(figsize=(WIDTH, sum(heights)), layout="constrained", facecolor=PAPER)
        rows = figure.subfigures(len(parts), squeeze=False, height_ratios=heights)
        for part, row in zip(parts, rows.flat, strict=True):
            axes = row.add_subplot()
            axes.set_title(printable(part.title))
            part.paint(axes)
        with warnings.catch_warnings():
            # A letter of a name that the font lacks is a box in a PNG. An SVG keeps it as text.
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
            figure.savefig(
                file, format=extension, dpi=150, metadata={"Date": None} if extension == "svg" else None
            )


def percent() -> PercentFormatter:
    return PercentFormatter(xmax=1, decimals=0)


def label(text: str) -> str:
    """A user's text, short enough for a legend."""
    return printable(text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 3]}...")


def point(axes: Axes, x: float, y: float, text: str, colour: str, *, above: bool = True) -> None:
    """A dot with words beside it, on the side where a rising line leaves room."""
    axes.plot(x, y, "o", color=colour, markeredgecolor=PAPER, markersize=8, zorder=4, clip_on=False)
    if text:
        axes.annotate(
            text,
            (x, y),
            (-5, 7) if above else (5, -7),
            textcoords="offset points",
            ha="right" if above else "left",
            va="bottom" if above else "top",
            fontsize=9,
            bbox={"facecolor": PAPER, "edgecolor": "none", "alpha": 0.8, "pad": 1},
        )
