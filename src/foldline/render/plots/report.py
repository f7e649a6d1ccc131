"""The folds seen at each size, over the curve of the folds that MDF allows."""

from collections.abc import Iterator, Sequence
from functools import partial

from matplotlib.axes import Axes

from foldline.odds import Wager
from foldline.render.blocks import AMBER, BLUE, GREEN
from foldline.render.plots.canvas import INK, Panel, panels, percent
from foldline.render.views.report import spot_name
from foldline.study.leaks.report import Report
from foldline.study.leaks.report_rows import Figures, Row

MAX_PANELS = 6
MAX_LABELS = 12  # more numbers than this hide the points
WIDEST = 3.0  # pots: a larger size is drawn at the edge

_STEPS = 120
_LOOKS = {"hero": (BLUE, "o"), "pool": (AMBER, "s"), "player": (GREEN, "D")}


@panels.register
def _report(report: Report) -> Iterator[Panel]:
    groups: dict[str, list[Row]] = {}
    by_size = "size" in report.by and report.tested is None
    for row in report.rows:
        rest = {key: value for key, value in row.keys.items() if key not in ("size", "who")}
        groups.setdefault(f": {spot_name(rest)}" if by_size and rest else "", []).append(row)
    what = "Bluffs shown down" if report.selection.bettors else "Folds"
    for number, (name, rows) in enumerate(list(groups.items())[:MAX_PANELS], 1):
        some = f" ({number} of {len(groups)})" if len(groups) > MAX_PANELS else ""
        if not by_size and len(rows) <= MAX_LABELS:
            some = ", numbered by row"
        yield Panel(f"{what} against size{name}{some}", partial(_paint, rows, not by_size))


def _paint(rows: Sequence[Row], numbered: bool, axes: Axes) -> None:
    bluffs, widest, drawn = rows[0].selection.bettors, 1.5, set()
    for number, row in enumerate(rows, 1):
        for who, figures in _sides(row):
            if (place := _place(figures)) is None:
                continue
            (size, rate, (low, high)), (colour, marker) = place, _LOOKS[who]
            axes.errorbar(
                size,
                rate,
                [[rate - low], [high - rate]],
                marker=marker,
                color=colour,
                markerfacecolor="white" if row.marks and not bluffs else colour,
                linestyle="none",
                elinewidth=1.2,
                capsize=3,
                clip_on=False,
            )
            if numbered and len(rows) <= MAX_LABELS:
                axes.annotate(str(number), (size, rate), (6, 0), textcoords="offset points", va="center")
            widest = max(widest, size)
            drawn.add(who)
    for who in sorted(drawn):
        axes.plot([], [], _LOOKS[who][1], color=_LOOKS[who][0], label=f"{who.title()}, 95% interval")
    if not bluffs and any(row.marks for row in rows):
        axes.plot([], [], "o", color=INK, markerfacecolor="white", label="MDF is not the benchmark")
    _curve(axes, widest * 1.08, bluffs)


def _sides(row: Row) -> list[tuple[str, Figures]]:
    if "player" in row.keys:
        return [("player", row)]
    sides = (
        ("hero", row.hero),
        ("pool", row.pool),
        ("player", row if "player" in row.selection.chosen else None),
    )
    return [(who, figures) for who, figures in sides if figures]


def _place(figures: Figures) -> tuple[float, float, tuple[float, float]] | None:
    """At the size of the bet that has its mean benchmark, so that its height over the curve is its gap."""
    if (bluffs := figures.bluffs) is None:
        needed = figures.folds_needed
        return needed / max(1 - needed, needed / WIDEST), figures.fold_rate, figures.interval
    if bluffs.share is None or not bluffs.balanced:
        return None
    return (
        bluffs.balanced / max(1 - 2 * bluffs.balanced, bluffs.balanced / WIDEST),
        bluffs.share,
        bluffs.interval,
    )


def _curve(axes: Axes, widest: float, bluffs: bool) -> None:
    sizes = [round(widest * step / _STEPS, 4) for step in range(1, _STEPS + 1)]
    wagers = [Wager.bet(1, size) for size in sizes]
    heights = [wager.bluff_share if bluffs else wager.folds_needed for wager in wagers]
    axes.plot(sizes, heights, color=INK, linewidth=1.4, label="Balanced share" if bluffs else "Folds at MDF")
    axes.set(xlim=(0, widest), ylim=(0, 1), xlabel="Bet with the same price, as a share of the pot")
    axes.xaxis.set_major_formatter(percent())
    axes.yaxis.set_major_formatter(percent())
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=3)
