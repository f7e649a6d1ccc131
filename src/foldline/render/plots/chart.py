"""The chart's sizes on the curves of the three figures."""

from collections.abc import Iterator

from foldline.render.plots.canvas import Panel, panels
from foldline.render.plots.curves import figures_panel
from foldline.study.calculators.chart import Chart


@panels.register
def _chart(result: Chart) -> Iterator[Panel]:
    yield figures_panel(result.sizes)
