"""The review of the filtered hands: its button, what it has found so far, and the list of hands."""

from collections.abc import Callable
from threading import Event, Lock
from typing import Any

from nicegui import ui

from foldline.render.views.session import breakdown, summary
from foldline.study.reviews.session import SessionReview, review_all
from foldline.web.figures import Markup, remarks
from foldline.web.form import Form, Values, filled
from foldline.web.frame import card
from foldline.web.hands.filters import HAND_FILTERS
from foldline.web.hands.hand_list import HandList
from foldline.web.jobs import Job

# A review takes every core, and may outlive a reload of its tab. So a new one takes over from the last.
_TURN = Lock()
_STOPS: set[Event] = set()


class Session:
    def __init__(self, form: Form) -> None:
        self._form = form
        self._refresh: Callable[[], None] = lambda: None
        with card("Review") as self._card:
            with ui.element("div").classes("buttons"):
                self._button = ui.button("Review these hands", icon="play_arrow", on_click=self._review)
                self._button.props("unelevated no-caps").disable()
            self._job = Job()
            self._failures = Markup()
            self._summary = Markup().classes("session")
            with ui.expansion("By street, seat, pot and mistake").props("dense") as self._more:
                self._breakdown = Markup().classes("session")
        self._more.visible = self._failures.visible = False
        self._list = HandList(form)

    def follow(self) -> Callable[[], None]:
        """Keep up with the form. The function returned reads the store again."""
        self._refresh = self._form.live(_stored, self._show, self._card, HAND_FILTERS)
        return self._refresh

    def _show(self, found: tuple[Values, SessionReview]) -> None:
        values, review = found
        self._summary.blocks([*summary(review), *remarks(review.warnings, review.notes)])
        self._breakdown.blocks(breakdown(review))
        self._more.visible, self._button.enabled = bool(review.leaks), bool(review.left)
        self._list.show(values, review)

    async def _review(self) -> None:
        if self._job.running:
            return
        filters = filled(self._form.values, *HAND_FILTERS)
        self._failures.visible = False
        done = await self._job.run(lambda: self._work(filters), self._say_stopping)
        if done and done.left and not self._job.stop.is_set():
            self._failures.remarks(done.warnings)
            self._failures.visible = True
        self._refresh()  # even a review that failed has stored some hands

    def _say_stopping(self) -> None:
        if self._job.stop.is_set():
            self._job.say("Stopping when the hands in progress end")

    def _work(self, filters: dict[str, Any]) -> SessionReview:
        stop = self._job.stop
        for other in list(_STOPS):
            other.set()
        _STOPS.add(stop)
        try:
            with _TURN:
                return review_all(limit=1, progress=self._job.progress, stop=stop, **filters)
        finally:
            _STOPS.discard(stop)


def _stored(values: Values) -> tuple[Values, SessionReview]:
    return values, review_all(stored_only=True, **filled(values, *HAND_FILTERS))
