"""What a call earns at each equity."""

from collections.abc import Iterator

from foldline.render.plots.canvas import Panel, panels
from foldline.render.plots.curves import call_panel
from foldline.study.calculators.call import CallReport


@panels.register
def _call(result: CallReport) -> Iterator[Panel]:
    yield call_panel(result.wager, result.equity)
