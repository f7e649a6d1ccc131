"""A player's winnings hand by hand, as they fell and with all-ins paid by equity."""

from collections.abc import Iterator
from functools import partial

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from foldline.render.blocks import AMBER, GREEN
from foldline.render.plots.canvas import INK, Panel, label, panels
from foldline.study.leaks.stats import Stats


@panels.register
def _stats(stats: Stats) -> Iterator[Panel]:
    if stats.graph:
        games = "tournaments" if stats.tournament else "cash games"
        yield Panel(f"Results of {label(stats.player)} in {games}", partial(_paint, stats))


def _paint(stats: Stats, axes: Axes) -> None:
    hands = [point.hands for point in stats.graph]
    won, adjusted = [point.won_bb for point in stats.graph], [point.all_in_bb for point in stats.graph]
    axes.axhline(0, color=INK, linewidth=0.8)
    axes.plot(hands, won, color=GREEN, linewidth=1.8, zorder=3, label=f"Won: {won[-1]:+z,.1f}bb")
    axes.plot(
        hands, adjusted, "--", color=AMBER, linewidth=1.4, label=f"All-in adjusted: {adjusted[-1]:+z,.1f}bb"
    )
    axes.set(xlim=(0, hands[-1]), xlabel="Hands", ylabel="Big blinds")
    axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=2)
