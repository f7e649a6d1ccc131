"""A preflop solution: the strategy where its line ends, and each hand's EV there."""

from collections.abc import Iterator

from foldline.render.blocks import BLUE, GREEN, Cell, Grid, Key
from foldline.render.plots.canvas import Panel, panels
from foldline.render.plots.grid import grid_panel, grid_panels
from foldline.render.views.preflop import playing_evs, short_ev
from foldline.study.preflop.preflop import PreflopReport


@panels.register
def _preflop(report: PreflopReport) -> Iterator[Panel]:
    yield from grid_panels(report)
    if report.node:
        title, evs = playing_evs(report, report.node)
        cells = [
            Cell(name, short_ev(evs[name]), 1, (evs[name] >= 0, evs[name] < 0))
            if name in evs
            else Cell(name, "", 0, ())
            for name in report.node.hands
        ]
        keys = [Key("gains", GREEN), Key("loses", BLUE)]
        yield grid_panel(title, Grid(cells, keys, "The best action other than a fold, where a fold is 0."))
