"""The Preflop page: set a table, and click through its seats."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from nicegui import ui

from foldline.study.preflop.preflop import PreflopNode, PreflopReport, solve_preflop
from foldline.table import Line
from foldline.web.figures import Markup
from foldline.web.focus import keep_focus
from foldline.web.form import Form
from foldline.web.frame import Query, card, headline, page
from foldline.web.jobs import Job, Run
from foldline.web.preflop.decision import decision, range_text
from foldline.web.preflop.depth_card import depth_card
from foldline.web.preflop.strip import strip
from foldline.web.preflop.table_fields import TableFields
from foldline.web.solving import Question, Solving

USUAL = "6max 0.5/1 100bb"

_GAMES = {"no": "All sizes", "yes": "Push/fold"}
# Each step is an entry of the browser's history, and its address says all that the page shows.
_FOLLOW_HISTORY = '<script>addEventListener("popstate", () => location.reload());</script>'


@dataclass(frozen=True)
class _Answer:
    report: PreflopReport
    nodes: list[PreflopNode]  # each decision on the way, and the last
    push_fold: bool


@page("/preflop", "Preflop")
def preflop_page(query: Query) -> None:
    _Page(query)


class _Page:
    def __init__(self, query: Query) -> None:
        ui.add_head_html(_FOLLOW_HISTORY)
        self._form = form = Form("preflop", query)
        self._charting: Job | None = None
        self._solving = Solving(form, lambda: form.values if form["push_fold"] else None, _solved, self._show)
        with self._solving.fields(
            "The table", "Solve", "The strategy shows here once the table is solved.", self._solve
        ):
            self._table = TableFields(form, USUAL)
            game = ui.toggle(_GAMES, value="no")
            form.labels["push_fold"] = _GAMES["yes"]
            form.add("push_fold", game, "no", allowed=_GAMES)
            form.text("line", USUAL, lines=True, label="Line, or paste a hand history")
        game.on_value_change(self._solve)
        keep_focus(self._solving.answer, ".sv-stop:last-child button")
        ui.timer(0, self._solve, once=True)

    async def _solve(self) -> None:
        if self._table.check():
            await self._solving.run()

    async def _go(self, line: Line) -> None:
        if str(line) != self._form["line"]:
            self._form.new_entry()
            self._form["line"] = str(line)
        await self._solve()

    def _show(self, answer: _Answer) -> None:
        report, node = answer.report, answer.report.node
        if self._charting:
            self._charting.stop.set()
        with card():
            strip(report.played, answer.nodes, self._go)
            title = f"{node.to_act} to act" if node else "The preflop betting is over"
            headline(title).props("data-title")
            if node:
                decision(node)
            else:
                for seat, held in report.ranges.items():
                    range_text(seat, held)
            ui.label(f"From {report.source}.").classes("muted").props("data-source")
            Markup().remarks(report.warnings, report.notes)
        self._charting = depth_card(report.played) if node and answer.push_fold else None


def _solved(values: Question, run: Run[Any]) -> _Answer:
    """The table is solved whole, so that every decision on the way is of one solution."""
    push_fold = values["push_fold"] == "yes"
    solve = partial(solve_preflop, push_fold=push_fold, whole=True, progress=run.progress, stop=run.stop)
    report = solve(values["line"])
    earlier = [solve(report.played.up_to(number)) for number in range(len(report.played.actions))]
    return _Answer(report, [each.node for each in (*earlier, report) if each.node], push_fold)
