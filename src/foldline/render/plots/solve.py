"""A solve: the strategy at its node, and how the exploitability fell."""

from collections.abc import Iterator
from functools import partial

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from foldline.render.blocks import BLUE
from foldline.render.plots.canvas import Panel, panels
from foldline.render.plots.grid import grid_panels
from foldline.study.game.solver import pot_percent
from foldline.study.solving.solve import SolveReport

_FLOOR = 1e-7  # a logarithmic axis has no zero


@panels.register
def _solve(report: SolveReport) -> Iterator[Panel]:
    yield from grid_panels(report.node or report.solution.node())
    if report.exploitability is not None:
        title = f"Exploitability: {pot_percent(report.exploitability)} of the pot"
        yield Panel(title, partial(_convergence, report), 3.2)


def _convergence(report: SolveReport, axes: Axes) -> None:
    history = report.solution.outcome.history
    axes.semilogy([at for at, _ in history], [max(gain, _FLOOR) for _, gain in history], "o-", color=BLUE)
    percents = FuncFormatter(lambda share, _: pot_percent(share))
    low, high = axes.get_ylim()
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 1000 * low else (1,)))
    axes.yaxis.set_major_formatter(percents)
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.set_xlim(left=0)
    axes.set_xlabel("Iterations")
