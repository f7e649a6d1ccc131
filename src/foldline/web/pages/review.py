"""Review: each of your decisions in a hand, beside the solver's."""

import asyncio
from dataclasses import dataclass

from nicegui import background_tasks, ui

from foldline.core.cards import format_cards
from foldline.core.errors import FoldlineError
from foldline.study.hand_source import is_history
from foldline.study.report import report_row
from foldline.study.review import Review, review
from foldline.table import Line
from foldline.web.card_field import cards_field
from foldline.web.form import Form, Values, filled
from foldline.web.frame import Query, card, page
from foldline.web.jobs import Job
from foldline.web.range_field import range_field
from foldline.web.review.answer import Answer
from foldline.web.review.onward import Onward, onward
from foldline.web.table.deals import FieldError, latest_hands

_EXAMPLE = {
    "line": "6max 0.5/1 100bb: BTN r2.5, BB c | 6s4d2h x, b1.5, c | 2c x, b4.5, c | 7h x, b13.5",
    "seat": "BB",
    "hand": "Kh4h",
    "from": "turn",
}
_STARTS = {"": "Flop (about a minute)", "turn": "Turn (seconds)", "river": "River"}
_ARGUMENTS = ("line", "stored", "seat", "hand", "hero_range", "villain_range")


@dataclass(frozen=True)
class _Reviewed:
    review: Review
    onward: list[Onward]


@page("/review", "Review", order=8)
def review_page(query: Query) -> None:
    _ReviewPage(query if query.get("line") or query.get("stored") else {**_EXAMPLE, **query})


class _ReviewPage:
    def __init__(self, query: Query) -> None:
        self._form = form = Form(query)
        self._shown: Values | None = None
        with ui.element("div").classes("split"):
            with card("Hand"):
                self._fields(query.get("stored", ""))
                self._go = ui.button("Review", icon="play_arrow", on_click=self._review)
                self._go.props("unelevated data-go")
                self._job = Job()
            with ui.element("div").classes("stack") as self._answer, card():
                ui.label("Press Review to see what each of your decisions cost.").classes("sv-empty")
        form.watch(self._line_changed, ["line"])
        form.watch(self._stored_changed, ["stored"])
        form.watch(self._fade)
        background_tasks.create(self._list_stored())

    def _fields(self, stored: str) -> None:
        form = self._form
        form.text("line", "Line, or paste a hand history", lines=True).classes("review-line")
        self._stored = form.choice("stored", "Or a stored hand", {"": "None", stored: stored or "None"}, "")
        with ui.element("div").classes("fields"):
            form.text("seat", "Your seat", hint="The hand's hero")
            cards_field(form, "hand", "Your cards", most=2).props["placeholder"] = "As dealt"
        for name, label in (("hero_range", "Your range"), ("villain_range", "Their range")):
            range_field(form, name, label).props["placeholder"] = "Picked from the line"
        form.choice("from", "Start from", _STARTS, "")
        for name in ("row", "decision"):
            form.unseen(name)

    async def _list_stored(self) -> None:
        try:
            latest = await asyncio.to_thread(latest_hands)
        except FieldError as fault:
            self._form.blame(fault.error, "stored")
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

    def _fade(self) -> None:
        shown = self._shown
        if shown and any(self._form[name] != shown[name] for name in (*_ARGUMENTS, "from")):
            self._answer.classes("stale")
        else:
            self._answer.classes(remove="stale")

    async def _review(self) -> None:
        values = self._form.values
        self._form.forgive()
        self._go.enabled = False
        try:
            answer = await self._job.run(lambda: self._work(values))
        finally:
            self._go.enabled = True
        if isinstance(answer, FoldlineError):
            self._form.blame(answer)
        elif answer:
            self._shown = values
            with self._answer.clear():
                Answer(answer.review, answer.onward, self._form)
            self._fade()

    def _work(self, values: Values) -> _Reviewed | FoldlineError:
        try:
            row = report_row(values["row"]) if values["row"] else None
            found = review(
                from_street=values["from"] or None,
                progress=self._job.progress,
                stop=self._job.stop,
                **filled(values, *_ARGUMENTS),
            )
        except FoldlineError as error:
            if self._job.stop.is_set():
                raise  # no field is to blame, so it shows under the button
            return error
        line, hand = Line.parse(found.line), format_cards(found.hand)
        return _Reviewed(found, [onward(decision, line, hand, row) for decision in found.decisions])
