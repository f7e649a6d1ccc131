"""A result on standard output, and its picture in a file."""

import json

from foldline.cli.streams import warn
from foldline.core.results import Result
from foldline.render.plots import save_plot


def emit(result: Result, as_json: bool, plot: str | None = None) -> None:
    draw(result, plot)
    if as_json:
        print(json.dumps(result.to_json(), indent=2, allow_nan=False))
    else:
        show(result)


def draw(result: Result, plot: str | None, *, empty: bool = False) -> None:
    """A report with no rows is an answer, not a mistake, so it only gets a warning."""
    if plot is not None and empty:
        warn(["There is no row to draw, so no plot was made."])
    elif plot is not None:
        save_plot(result, plot)


def show(result: object) -> None:
    from rich.console import Console

    from foldline.render import terminal
    from foldline.render.views import blocks_of

    terminal.show(blocks_of(result), Console(highlight=False))
