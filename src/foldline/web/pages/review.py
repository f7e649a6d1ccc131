"""Review: each of your decisions in a hand, beside the solver's."""

import asyncio
from dataclasses import dataclass

from nicegui import background_tasks, ui

from foldline.core.cards import format_cards
from foldline.core.errors import FoldlineError
from foldline.study.game.hand import is_history
from foldline.study.leaks.report import report_row
from foldline.study.reviews.review import Review, review
from foldline.table import Line
from foldline.web.card_field import cards_field
from foldline.web.form import Form, Values, about_field, filled
from foldline.web.frame import Query, page
from foldline.web.jobs import Job
from foldline.web.prizes import PRIZE_FIELDS, prize_fields
from foldline.web.range_field import PICKED, range_field
from foldline.web.review.hand import ReviewView
from foldline.web.review.links import DecisionLinks, decision_links
from foldline.web.solving_page import METHODS, NARROWINGS, SolvingPage
from foldline.web.table.deals import latest_hands

# Narrow ranges and a short stack, so that the first answer comes in a moment.
_EXAMPLE = {
    "line": "6max 0.5/1 100bb: BTN r2.5, BB r11, BTN c | Kh7h2c b7.5, c | 5d x, b25, c | 9s x, b56.5, f",
    "seat": "BB",
    "hand": "KsJs",
    "from": "turn",
}
_STARTS = {"preflop": "Preflop", "": "Flop", "turn": "Turn", "river": "River"}
_ARGUMENTS = ("line", "stored", "seat", "hand", "hero_range", "villain_range", "narrow", *PRIZE_FIELDS)


@dataclass(frozen=True)
class _Reviewed:
    review: Review
    links: list[DecisionLinks]


@page("/review", "Review")
def review_page(query: Query) -> None:
    _ReviewPage(query if query.get("line") or query.get("stored") else {**_EXAMPLE, **query})


class _ReviewPage:
    def __init__(self, query: Query) -> None:
        self._form = form = Form("review", query)
        solving = SolvingPage(
            form, _reviewed, lambda found: ReviewView(found.review, found.links, form), ["decision"]
        )
        with solving.fields("Hand", "Review", "Press Review to see what each of your decisions cost."):
            self._fields(query.get("stored", ""))
        form.watch(self._line_changed, ["line"])
        form.watch(self._stored_changed, ["stored"])
        background_tasks.create(self._list_stored())
        if query.get("stored") and query.get("decision"):
            ui.timer(0, solving.run, once=True)

    def _fields(self, stored: str) -> None:
        form = self._form
        form.text("line", lines=True, label="Line, or paste a hand history")
        self._stored = form.choice(
            "stored", {"": "None", stored: stored or "None"}, "", label="Or a stored hand"
        )
        with ui.element("div").classes("fields"):
            form.text("seat", hint="The hand's hero")
            cards_field(form, "hand", most=2).props["placeholder"] = "As dealt"
        for name in ("hero_range", "villain_range"):
            range_field(form, name, hint=PICKED)
        prize_fields(form)
        with ui.element("div").classes("fields"):
            form.choice("from", _STARTS, "")
            form.choice("exact", METHODS, "no")
        form.choice("narrow", NARROWINGS, "solve")
        for name in ("row", "decision"):
            form.hidden(name)

    async def _list_stored(self) -> None:
        try:
            latest = await asyncio.to_thread(latest_hands)
        except FoldlineError as error:
            self._form.show_mistake(error)
        else:
            self._stored.set_options(dict(self._stored.options) | latest)

    def _line_changed(self) -> None:
        if line := self._form["line"]:
            self._form.fill(stored="", decision="")
            if is_history(line):
                self._leave_to_history()

    def _stored_changed(self) -> None:
        if self._form["stored"]:
            self._form.fill(line="", decision="")
            self._leave_to_history()

    def _leave_to_history(self) -> None:
        """A history names its own hero and cards, which those of the last hand would override."""
        self._form.fill(seat="", hand="", **{"from": ""})


def _reviewed(values: Values, job: Job) -> _Reviewed:
    with about_field("row"):
        row = report_row(values["row"]) if values["row"] else None
    found = review(
        from_street=values["from"] or None,
        exact=values["exact"] == "yes",
        progress=job.progress,
        stop=job.stop,
        **filled(values, *_ARGUMENTS),
    )
    line, hand = Line.parse(found.line), format_cards(found.hand)
    return _Reviewed(found, [decision_links(decision, line, hand, row) for decision in found.decisions])
