"""The library's curves as ECharts options. Lines differ by dash and marks by shape, as well as by colour."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from foldline.core.amounts import format_amount, format_rate
from foldline.odds import Wager
from foldline.render.views.pricing import signed
from foldline.study.calculators.curves import EvCurve, Point, against_size, pot_share
from foldline.study.calculators.plan import Plan
from foldline.web.figures import SERIES

Options: TypeAlias = dict[str, Any]

GREEN, AMBER, BLUE = SERIES[:3]

_GREY = "#8a94a3"
_STEPS = 36  # smooth enough, and small enough to send at every key
_FIGURES = (
    ("folds_needed", "Folds needed", GREEN, "solid"),
    ("mdf", "MDF", BLUE, "dashed"),
    ("bluff_share", "Bluff share", AMBER, "dotted"),
)
_RATE = {"unit": "%", "min": 0, "max": 100}
_TAG = {"show": True, "color": "#fff", "backgroundColor": "#39424f", "padding": [3, 6], "borderRadius": 4}


@dataclass(frozen=True)
class Drawing:
    title: str
    series: Sequence[Options]
    x: Options
    y: Options


def size_drawing(wager: Wager, action: str = "Bet") -> Drawing:
    """The three figures against size, with this wager marked."""
    curves, share = against_size([wager], at_least=3, steps=_STEPS), pot_share(wager)
    lines = [
        _line(words, _percents(curves.line(name)), colour, dashes) for name, words, colour, dashes in _FIGURES
    ]
    dots = [
        {"value": _percents([(share, getattr(wager, name))])[0], "itemStyle": {"color": colour}}
        for name, _, colour, _ in _FIGURES
    ]
    now = _marks(dots) | _rule({"xAxis": share * 100, "label": _TAG | {"formatter": format_rate(share)}})
    name = f"{action}, as a share of the pot"
    across = {"name": name, "unit": "%", "min": 0, "max": round(curves.widest * 100)}
    across["axisLabel"] = {
        "formatter": "{value}%",
        "color": _GREY,
        "hideOverlap": True,
        "showMaxLabel": False,
    }
    return Drawing("The three figures against size", [*lines, now], across, _RATE)


def ev_drawing(
    title: str,
    across: str,
    lines: Sequence[tuple[str, EvCurve]],
    rate: float | None = None,
    ev: float | None = None,
) -> Drawing:
    """The first line has its break-even point marked, and the player's own `rate` if there is one."""
    series = [
        _line(name, [[round(x * 100, 1), float(format_amount(y))] for x, y in curve.line], *look)
        for (name, curve), look in zip(lines, ((GREEN, "solid"), (_GREY, "dashed")), strict=False)
    ]
    marks, even = [], lines[0][1].break_even
    if even is not None:
        marks.append(_mark(even, 0, f"Breaks even at {format_rate(even)}", "circle", GREEN, above=False))
    if rate is not None and ev is not None:
        marks.append(_mark(rate, ev, f"EV {signed(ev)} at {format_rate(rate)}", "diamond", AMBER, above=True))
    zero = _rule({"yAxis": 0, "label": {"show": False}})
    x = _RATE | {"name": across, "axisLine": {"onZero": False}}
    return Drawing(title, [*series, _marks(marks) | zero], x, {"name": "EV against folding"})


def plan_drawings(plan: Plan) -> tuple[Drawing, Drawing]:
    streets = {"type": "category", "data": [str(step.street).title() for step in plan.streets]}
    chips = [
        _bars(words, [float(format_amount(getattr(step, name))) for step in plan.streets], colour, "")
        for name, words, colour in (
            ("bet", "Bet", AMBER),
            ("pot", "Pot after", GREEN),
            ("stack", "Stack after", _GREY),
        )
    ]
    ranges = [
        _bars(words, [round(getattr(step, name) * 100) for step in plan.streets], colour, "%")
        for name, words, colour in (
            ("value_share", "Value", GREEN),
            ("bluff_share", "Bluffs", AMBER),
            ("defending", "Still defending", BLUE),
        )
    ]
    return (
        Drawing("Chips by street", chips, streets, {}),
        Drawing("Your polar range, and their defence", ranges, streets, _RATE),
    )


def _percents(points: Iterable[Point]) -> list[list[float]]:
    return [[round(x * 100, 1), round(y * 100, 1)] for x, y in points]


def _line(name: str, points: list[list[float]], colour: str, dashes: str) -> Options:
    return {
        "type": "line",
        "name": name,
        "data": points,
        "color": colour,
        "symbol": "none",
        "itemStyle": {"opacity": 0},  # so that the legend shows the dashes
        "lineStyle": {"type": dashes, "width": 2.5},
    }


def _marks(points: Sequence[Options]) -> Options:
    look = {"symbolSize": 13, "itemStyle": {"opacity": 1}, "z": 5, "clip": False}
    return {"type": "scatter", "data": points, "silent": True, "tooltip": {"show": False}, **look}


def _mark(rate: float, ev: float, words: str, symbol: str, colour: str, *, above: bool) -> Options:
    # The line rises, so there is room above it on the left and below it on the right.
    align = "right" if rate > (0.22 if above else 0.6) else "left"
    label = _TAG | {
        "formatter": words,
        "position": "top" if above else "bottom",
        "align": align,
        "distance": 9,
    }
    return {"value": [rate * 100, ev], "symbol": symbol, "itemStyle": {"color": colour}, "label": label}


def _rule(where: Options) -> Options:
    line = {"color": _GREY, "type": "solid"}
    return {"markLine": {"silent": True, "symbol": "none", "lineStyle": line, "data": [where]}}


def _bars(name: str, heights: list[float], colour: str, unit: str) -> Options:
    label = {"show": True, "position": "top", "color": _GREY, "fontSize": 11, "formatter": "{c}" + unit}
    return {
        "type": "bar",
        "name": name,
        "data": heights,
        "color": colour,
        "label": label,
        "labelLayout": {"hideOverlap": True},
        "barMaxWidth": 48,
        "itemStyle": {"borderRadius": [3, 3, 0, 0]},
    }
