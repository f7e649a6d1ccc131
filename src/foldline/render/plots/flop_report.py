"""A batch by texture: how often each size is bet, and the defence against it beside MDF."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle, groupby

from matplotlib.axes import Axes

from foldline.render.blocks import AMBER, BLUE, GREEN, GREY, RED
from foldline.render.plots.canvas import INK, PAPER, Panel, panels, percent
from foldline.render.views.flop_report import bet_name, texture_name
from foldline.study.batches.flop_report import FlopFigures, FlopReport

_LOOKS = ((GREEN, "", "o"), (AMBER, "//", "s"), (BLUE, "..", "D"), (RED, "xx", "^"), (GREY, "--", "v"))

_Columns = Sequence[tuple[int, str, FlopFigures]]  # a place across the axis, a name, and its figures


@panels.register
def _report(report: FlopReport) -> Iterator[Panel]:
    if (overall := report.overall) is None:
        return
    columns = [(0, "All", overall)]
    for _, rows in groupby(report.textures, key=lambda row: row.by):
        start = columns[-1][0] + 2
        columns += [(place, texture_name(row), row.figures) for place, row in enumerate(rows, start)]
    oop, ip = report.names
    yield Panel(f"{oop}'s equity", partial(_equity, columns), 2.8)
    for bettor, defender, to_act, after in ((oop, ip, "ip", ""), (ip, oop, "oop", " after a check")):
        if paths := {
            path: bet_name(report, path) for path, of in overall.answers.items() if of.to_act == to_act
        }:
            yield Panel(f"How often {bettor} bets{after}", partial(_bets, columns, paths), 3)
            yield Panel(f"{defender}'s defence, and MDF (dashed)", partial(_defence, columns, paths), 3)


def _equity(columns: _Columns, axes: Axes) -> None:
    axes.plot([place for place, _, _ in columns], [of.oop_equity for _, _, of in columns], "o", color=INK)
    axes.axhline(columns[0][2].oop_equity, color=GREY, linewidth=1)
    _frame(columns, axes)


def _bets(columns: _Columns, paths: dict[str, str], axes: Axes) -> None:
    places, below = [place for place, _, _ in columns], [0.0] * len(columns)
    for path, (colour, hatch, _) in zip(paths, cycle(_LOOKS)):
        heights, name = [of.frequency(path) for _, _, of in columns], paths[path]
        axes.bar(places, heights, bottom=below, color=colour, hatch=hatch, edgecolor=PAPER, label=name)
        below = [low + height for low, height in zip(below, heights, strict=True)]
    _shares(columns, axes)


def _defence(columns: _Columns, paths: dict[str, str], axes: Axes) -> None:
    overall = columns[0][2]
    for path, (colour, _, marker) in zip(paths, cycle(_LOOKS)):
        met = {place: of.answers[path].defence for place, _, of in columns if not of.answers[path].rare}
        axes.plot(list(met), list(met.values()), marker, color=colour, label=paths[path])
        axes.axhline(overall.answers[path].mdf, color=colour, linestyle="--", linewidth=1.2)
    _shares(columns, axes)


def _shares(columns: _Columns, axes: Axes) -> None:
    axes.set_ylim(0, 1.04)
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3, borderaxespad=0, columnspacing=0.8)
    _frame(columns, axes)


def _frame(columns: _Columns, axes: Axes) -> None:
    places, names = [place for place, _, _ in columns], [name for _, name, _ in columns]
    axes.set_xticks(places, names, rotation=45, ha="right", rotation_mode="anchor", fontsize=9)
    axes.set_xlim(-1, places[-1] + 1)
    axes.yaxis.set_major_formatter(percent())
    axes.grid(axis="x", visible=False)
