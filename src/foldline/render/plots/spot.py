"""A spot's defence and its sizes, or else the price of a call."""

from collections.abc import Iterator

from foldline.render.plots.canvas import Panel, panels
from foldline.render.plots.curves import call_panel, size_panels
from foldline.render.plots.grid import grid_panels
from foldline.study.spots.spot import SpotReport


@panels.register
def _spot(result: SpotReport) -> Iterator[Panel]:
    yield from grid_panels(result)
    yield from size_panels(result.sizes)
    if result.facing and not (result.defence or result.sizes):
        yield call_panel(result.facing.wager, result.hand.equity if result.hand else None)
