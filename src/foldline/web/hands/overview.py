"""The largest gaps, the chart and the rows."""

import asyncio
from collections.abc import Callable

from nicegui import ui

from foldline.render.export import to_csv
from foldline.render.views.report import report_data
from foldline.study.leaks.fold_curve import FoldCurve, fold_curve
from foldline.study.leaks.gaps import FEWEST_DECISIONS
from foldline.study.leaks.report import Report, report
from foldline.web.form import Form, Values
from foldline.web.frame import card, div
from foldline.web.hands.chart import FoldChart
from foldline.web.hands.filters import FILTERS, group_buttons, wager_filters
from foldline.web.hands.source import Source
from foldline.web.hands.tables import Picker, gaps_html, rows_html
from foldline.web.messages import page_text

MAX_ROWS = 300  # on the page; the CSV has them all

_LEGEND = (
    "Gap: folds seen less folds needed, in points; bold when the 95% interval clears the tick."
    " Bluff EV: a pure bluff, in big blinds. In a marked row, MDF is not the benchmark for every decision."
)
_SOLVER_LEGEND = (
    "Solver: how often it folds the same cards, and the gap to that, which is the better benchmark."
    " A count in brackets is of the decisions reviewed."
)


class Overview:
    def __init__(self, form: Form, source: Source, pick: Callable[[str], None]) -> None:
        self._form, self._source = form, source
        self._table: Report | None = None
        with card("The largest gaps"):
            self._gaps = Picker(pick)
            self._tested = ui.label().classes("muted")
        with card("Wagers faced"):
            wager_filters(form)
        with div("stack") as self._filtered:
            with card("Folds against bet size"):
                self._chart = FoldChart(pick)
                ui.label("Above the curve, any bluff profits. Bars are 95% intervals.").classes("muted")
            with card("Spot by spot"):
                group_buttons(form)
                self._rows = Picker(pick).classes("fl rows")
                with div("spread"):
                    self._count = ui.label().props("role=status")
                    self._csv = ui.button("Download CSV", on_click=self._download).props("outline")
                self._notes = ui.label().classes("muted")

    def follow(self) -> Callable[[], None]:
        """Keep up with the form. The function returned reads the store again."""
        return self._form.live(self._study, self._show, self._filtered, ["by", *FILTERS])

    def show_gaps(self, gaps: Report) -> None:
        self._gaps.content = gaps_html(gaps.rows)
        if gaps.tested:
            subject = "Each" if gaps.rows else "No gap"
            verdict = f"{subject} holds after correcting for the {gaps.tested} rows tested."
        else:
            verdict = f"No spot has the {FEWEST_DECISIONS} decisions that a test needs. Import more hands."
        self._tested.text = (
            f"Heads-up after the flop, in all {gaps.stored:,} hands."
            f" Gaps are to the solver where hands were reviewed, and else to MDF. {verdict}"
        )

    def _study(self, values: Values) -> tuple[Report, FoldCurve]:
        filters = self._source.chosen(values, FILTERS)
        return report(values["by"] or "who", **filters), fold_curve(report("who,size", **filters).rows)

    def _show(self, answer: tuple[Report, FoldCurve]) -> None:
        table, curve = answer
        rows, self._table = list(table.rows), table
        self._chart.show(curve)
        self._count.text = f"{sum(row.count for row in rows):,} decisions. Pick a row to see its hands."
        if not rows:
            self._count.text = "No decision matches. Loosen a filter."
        elif len(rows) > MAX_ROWS:
            self._count.text = f"The {MAX_ROWS} largest of {len(rows):,} rows. The CSV has them all."
            rows = sorted(rows, key=lambda row: -row.count)[:MAX_ROWS]
        self._rows.content = rows_html(rows, self._form["row"]) if rows else ""
        legend = [_LEGEND, *[_SOLVER_LEGEND] * any(row.solver for row in rows)]
        notes = [*legend, *(page_text(note, self._notes) for note in table.notes)]
        self._notes.text = " ".join(notes) if rows else ""
        self._csv.enabled = bool(rows)

    async def _download(self) -> None:
        if table := self._table:
            text = await asyncio.to_thread(lambda: to_csv(report_data(table)))
            # Without the mark, Excel garbles names that are not ASCII.
            ui.download.content(text.encode("utf-8-sig"), "foldline-report.csv", "text/csv")
