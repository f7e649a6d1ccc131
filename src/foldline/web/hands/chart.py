"""Folds against size, for hero and the pool, over the curve that MDF allows."""

from collections.abc import Callable
from typing import Any

from foldline.core.amounts import format_rate
from foldline.history.filters import HERO, POOL
from foldline.study.leaks.fold_curve import FoldCurve
from foldline.study.leaks.report_rows import Row
from foldline.web.figures import SERIES, Chart

_LINEAR_UP_TO = 3  # pots; beyond it, a linear axis would crowd the usual sizes into a corner
_MARKED = (1, 5, 10, 25, 50, 75, 100, 150, 200, 300, 500, 1000, 5000)
_STYLES = {HERO: ("circle", SERIES[0], 3), POOL: ("diamond", SERIES[1], 1.5)}


class FoldChart(Chart):
    def __init__(self, pick: Callable[[str], None]) -> None:
        super().__init__(
            "Folds against the size of the wager, over the MDF curve. The table has the figures."
        )
        self.on("componentClick", lambda event: pick(event.args["data"]["row"]), ["data"])

    def show(self, folds: FoldCurve) -> None:
        curve = {
            "name": "Folds that MDF allows",
            "type": "line",
            "data": [_percent(*point) for point in folds.curve],
            "symbol": "none",
            "silent": True,
            "color": SERIES[2],
            "areaStyle": {"opacity": 0.08},
        }
        sides = {who: [each for each in folds.points if each[1].keys["who"] == who] for who in _STYLES}
        low, high = _percent(folds.curve[0][0], folds.curve[-1][0])
        scale = {"type": "log", "logBase": 10, "min": low} if high > 100 * _LINEAR_UP_TO else {"min": 0}
        self.draw(
            [curve, *(_series(who, points) for who, points in sides.items() if points)],
            {"name": "Wager, as a share of the pot", "unit": "%", "max": high, **scale},
            {"name": "Folds", "unit": "%", "min": 0, "max": 100},
        )
        self.options["xAxis"]["axisLabel"].update(showMaxLabel=False)
        if "type" in scale:  # left alone, it marks only 10%, 100% and 1000%
            marks = {"customValues": [size for size in _MARKED if low <= size <= high]}
            self.options["xAxis"]["axisLabel"].update(marks, showMinLabel=True, showMaxLabel=True)
            self.options["xAxis"]["axisTick"] = marks
        self.options["tooltip"].update(trigger="item", formatter="{a}, {b}")


def _series(who: str, points: list[tuple[float, Row]]) -> dict[str, Any]:
    symbol, colour, width = _STYLES[who]
    return {
        "name": who.capitalize(),
        "type": "scatter",
        "symbol": symbol,
        "symbolSize": 13,
        "color": colour,
        "itemStyle": {"opacity": 1},
        "z": 6,
        "data": [
            {"value": _percent(at, row.fold_rate), "name": _words(row), "row": row.id} for at, row in points
        ],
        "markLine": {
            "silent": True,
            "symbol": "none",
            "label": {"show": False},
            "lineStyle": {"type": "solid", "width": width, "opacity": 0.6},
            "data": [[{"coord": _percent(at, end)} for end in row.interval] for at, row in points],
        },
    }


def _words(row: Row) -> str:
    seen, needed = format_rate(row.fold_rate), format_rate(row.folds_needed)
    return f"{row.keys['size']}\n{seen} folds in {row.count:,}\n{needed} needed"


def _percent(*shares: float) -> list[float]:
    return [round(share * 100, 2) for share in shares]
