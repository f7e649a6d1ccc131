"""The pictures of a bet, a raise, a call, a chart and a spot: lines from a wager's own arithmetic."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle

from matplotlib.axes import Axes

from foldline.core.amounts import format_rate
from foldline.odds import Wager
from foldline.render.blocks import AMBER, BLUE, GREEN, GREY, RED
from foldline.render.plots.canvas import INK, Panel, label, panels, percent, point
from foldline.render.plots.grid import grid_panels
from foldline.render.views.pricing import signed
from foldline.study.calculators.bet import BetReport
from foldline.study.calculators.call import CallReport
from foldline.study.calculators.chart import Chart
from foldline.study.calculators.curves import against_equity, against_folds, against_size, pot_share
from foldline.study.calculators.raising import RaiseReport
from foldline.study.pricing import PricedSize
from foldline.study.spots.spot import SpotReport

MAX_LINES = 8  # more sizes than this cannot be told apart

_FIGURES = (
    ("mdf", "MDF", BLUE, "-"),
    ("folds_needed", "Folds needed", RED, "--"),
    ("bluff_share", "Bluff share", GREEN, "-."),
)


@panels.register
def _wagers(result: BetReport | RaiseReport) -> Iterator[Panel]:
    yield _figures_panel(result.sizes)
    yield from _ev_panels(result.sizes)


@panels.register
def _chart(result: Chart) -> Iterator[Panel]:
    yield _figures_panel(result.sizes)


@panels.register
def _facing(result: CallReport) -> Iterator[Panel]:
    yield _call_panel(result.wager, result.equity)


@panels.register
def _spot(result: SpotReport) -> Iterator[Panel]:
    """The defence and the sizes, or else the price of a call."""
    yield from grid_panels(result)
    if result.sizes:
        yield _figures_panel(result.sizes)
    if any(size.folds is not None or size.equity_when_called is not None for size in result.sizes):
        yield from _ev_panels(result.sizes)
    if result.facing and not (result.defence or result.sizes):
        yield _call_panel(result.facing.wager, result.hand.equity if result.hand else None)


def _figures_panel(sizes: Sequence[PricedSize]) -> Panel:
    return Panel("The three figures against size", partial(_figures, sizes))


def _ev_panels(sizes: Sequence[PricedSize]) -> Iterator[Panel]:
    if sizes:
        some = f" (the first {MAX_LINES} sizes)" if len(sizes) > MAX_LINES else ""
        yield Panel(f"EV against fold rate{some}", partial(_ev, sizes[:MAX_LINES]))


def _call_panel(wager: Wager, equity: float | None) -> Panel:
    return Panel("EV of a call against equity", partial(_call, wager, equity))


def _figures(sizes: Sequence[PricedSize], axes: Axes) -> None:
    wagers = [size.wager for size in sizes]
    curves, shares = against_size(wagers), list(map(pot_share, wagers))
    for name, words, colour, dashes in _FIGURES:
        axes.plot(*zip(*curves.line(name), strict=True), color=colour, linestyle=dashes, label=words)
        for share, size in zip(shares, sizes, strict=True):
            figure = getattr(size, name)
            text = format_rate(figure) if len(sizes) <= 3 else ""
            point(axes, share, figure, text, colour, above=figure > min(size.mdf, size.bluff_share))
    for share, size in zip(shares, sizes, strict=True):
        axes.axvline(share, color=GREY, linewidth=0.7, linestyle=":")
        if len(sizes) <= MAX_LINES:
            axes.text(share, 0.99, label(size.formula), rotation=90, ha="right", va="top", fontsize=9)
    raising = wagers[0].risk != wagers[0].call
    size_axis = "Raise, as a share of the pot after a call" if raising else "Bet, as a share of the pot"
    axes.set(xlim=(0, curves.widest), ylim=(0, 1), xlabel=size_axis)
    axes.xaxis.set_major_formatter(percent())
    axes.yaxis.set_major_formatter(percent())
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=3, handlelength=3)


def _ev(sizes: Sequence[PricedSize], axes: Axes) -> None:
    looks = zip(cycle((BLUE, RED, GREEN, AMBER, GREY)), cycle(("-", "--", "-.", ":")))
    multiway = any(abs(size.folds_each - size.folds_needed) > 1e-12 for size in sizes)
    for size, (colour, dashes) in zip(sizes, looks, strict=False):
        curve = against_folds(size.wager, size.equity_when_called or 0)
        even = curve.break_even
        verdict = f"breaks even at {format_rate(even)}" if even else "needs no folds"
        line = zip(*curve.line, strict=True)
        axes.plot(*line, color=colour, linestyle=dashes, label=f" {label(size.formula)}: {verdict}")
        if even:
            point(axes, even, 0, "", colour)
        if size.folds is not None and size.ev is not None and not multiway:
            axes.plot(size.folds, size.ev, "D", color=colour, markeredgecolor=INK, zorder=4, clip_on=False)
    if not multiway and any(size.folds is not None for size in sizes):
        axes.plot([], [], "D", color=GREY, markeredgecolor=INK, label=" at their fold rate")
    _ev_axes(axes, "How often everyone folds" if multiway else "How often they fold")
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=2, handlelength=3)


def _call(wager: Wager, equity: float | None, axes: Axes) -> None:
    curve = against_equity(wager)
    axes.plot(*zip(*curve.line, strict=True), color=BLUE)
    if (even := curve.break_even) is not None:
        axes.fill_between((0, even), (wager.call_ev(0), 0), color=RED, alpha=0.12, linewidth=0)
        axes.fill_between((even, 1), (0, wager.call_ev(1)), color=GREEN, alpha=0.12, linewidth=0)
        point(axes, even, 0, f"breaks even at {format_rate(even)}", INK, above=False)
    if equity is not None:
        ev = wager.call_ev(equity)
        point(axes, equity, ev, f"you: {format_rate(equity)}, EV {signed(ev)}", BLUE)
    _ev_axes(axes, "Your equity")


def _ev_axes(axes: Axes, across: str) -> None:
    axes.axhline(0, color=INK, linewidth=0.9)
    axes.set(xlim=(0, 1), xlabel=across, ylabel="EV against folding")
    axes.xaxis.set_major_formatter(percent())
