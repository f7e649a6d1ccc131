"""A bet's figures and its EV."""

from collections.abc import Iterator

from foldline.render.plots.canvas import Panel, panels
from foldline.render.plots.curves import ev_panels, figures_panel
from foldline.study.calculators.bet import BetReport


@panels.register
def _bet(result: BetReport) -> Iterator[Panel]:
    yield figures_panel(result.sizes)
    yield from ev_panels(result.sizes)
