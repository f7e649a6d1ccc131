"""The EV that each size gives up, with the accuracy of its solves."""

from collections.abc import Iterator
from functools import partial

from matplotlib.axes import Axes

from foldline.render.blocks import AMBER, GREY
from foldline.render.plots.canvas import Panel, label, panels
from foldline.render.views.compare import amount_lost, loss, subject
from foldline.study.solving.compare import Comparison


@panels.register
def _comparison(comparison: Comparison) -> Iterator[Panel]:
    yield Panel(subject(comparison), partial(_losses, comparison), 1.6 + 0.5 * len(comparison.options))


def _losses(comparison: Comparison, axes: Axes) -> None:
    options, places = comparison.options, range(len(comparison.options))
    unit = "chips" if options[0].prize_ev is None else "prizes"
    lost = [amount_lost(option) for option in options]
    accuracy = [option.accuracy or 0 for option in options] if unit == "chips" else None
    bars = axes.barh(places, lost, 0.55, xerr=accuracy, color=AMBER, ecolor=GREY, capsize=3)
    axes.bar_label(bars, list(map(loss, options)), padding=6, fontsize=9)
    axes.set_yticks(places, [label(option.formula) for option in options])
    axes.invert_yaxis()
    axes.set_xlabel(f"EV lost by keeping only this size, in {unit}")
    axes.grid(axis="y", visible=False)
    axes.margins(x=0.35)
