"""A plan: how the pot grows, and how both ranges narrow."""

from collections.abc import Iterator
from functools import partial

from matplotlib.axes import Axes

from foldline.core.amounts import format_amount, format_rate
from foldline.render.blocks import AMBER, BLUE, GREEN, GREY
from foldline.render.plots.canvas import PAPER, Panel, panels, percent
from foldline.render.views.plan import headline
from foldline.study.calculators.plan import Plan

_BAR = 0.26
_HATCHES = ("", "//", "..")


@panels.register
def _plan(plan: Plan) -> Iterator[Panel]:
    yield Panel(headline(plan), partial(_chips, plan), 3.6)
    yield Panel("Your polar range, and their defence", partial(_ranges, plan), 3.6)


def _chips(plan: Plan, axes: Axes) -> None:
    series = (("Bet", "bet", AMBER), ("Pot after", "pot", GREEN), ("Stack after", "stack", GREY))
    for place, (words, name, colour) in enumerate(series):
        amounts = [float(getattr(step, name)) for step in plan.streets]
        _bars(axes, place, amounts, list(map(format_amount, amounts)), words, colour)
    _streets(plan, axes)


def _ranges(plan: Plan, axes: Axes) -> None:
    series = (
        ("Value", "value_share", GREEN),
        ("Bluffs", "bluff_share", AMBER),
        ("Still defending", "defending", BLUE),
    )
    for place, (words, name, colour) in enumerate(series):
        shares = [getattr(step, name) for step in plan.streets]
        _bars(axes, place, shares, list(map(format_rate, shares)), words, colour)
    axes.yaxis.set_major_formatter(percent())
    _streets(plan, axes)


def _bars(axes: Axes, place: int, heights: list[float], texts: list[str], words: str, colour: str) -> None:
    across = [street + (place - 1) * _BAR for street in range(len(heights))]
    bars = axes.bar(across, heights, _BAR, color=colour, edgecolor=PAPER, hatch=_HATCHES[place], label=words)
    axes.bar_label(bars, texts, padding=2, fontsize=9)


def _streets(plan: Plan, axes: Axes) -> None:
    axes.set_xticks(range(len(plan.streets)), [str(step.street).title() for step in plan.streets])
    axes.grid(axis="x", visible=False)
    axes.margins(y=0.12)
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.1), ncols=3)
