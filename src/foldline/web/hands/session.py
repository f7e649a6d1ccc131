"""The review of the filtered hands: its button, what it has found so far, and the list of hands."""

from collections.abc import Callable
from functools import partial
from threading import Event, Lock

from nicegui import ui

from foldline.render.views.session import breakdown, summary
from foldline.study.reviews.session import SessionReview, review_all
from foldline.web.figures import Markup, remarks
from foldline.web.form import Form, Values
from foldline.web.frame import card
from foldline.web.hands.filters import HAND_FILTERS
from foldline.web.hands.hand_list import HandList
from foldline.web.hands.source import Source
from foldline.web.jobs import Job

# A review takes every core, and may outlive a reload of its tab. So a new one takes over from the last.
_TURN = Lock()
_STOPS: set[Event] = set()


class Session:
    def __init__(self, form: Form, source: Source) -> None:
        self._form, self._source = form, source
        self._refresh: Callable[[], None] = lambda: None
        with card("Review") as self._card:
            self._button = ui.button("Review these hands", icon="play_arrow", on_click=self._review)
            self._button.props("unelevated").classes("self-start")
            self._job = Job()
            self._failures = Markup()
            self._summary = Markup().classes("session")
            with ui.expansion("By street, seat, pot and mistake").props("dense") as self._more:
                self._breakdown = Markup().classes("session")
        self._button.visible = self._more.visible = self._failures.visible = False
        self._list = HandList(form, source)

    def follow(self) -> Callable[[], None]:
        """Keep up with the form. The function returned reads the store again."""
        self._refresh = self._form.live(self._stored, self._show, self._card, HAND_FILTERS)
        return self._refresh

    def _stored(self, values: Values) -> tuple[Values, SessionReview]:
        return values, review_all(stored_only=True, **self._source.chosen(values, HAND_FILTERS))

    def _show(self, found: tuple[Values, SessionReview]) -> None:
        values, review = found
        self._summary.blocks([*summary(review), *remarks(review.warnings, review.notes)])
        self._breakdown.blocks(breakdown(review))
        self._more.visible, self._button.visible = bool(review.leaks), bool(review.left)
        self._list.show(values, review)

    async def _review(self) -> None:
        if self._job.running:
            return
        self._failures.visible = False
        done = await self._job.run(partial(self._work, self._form.values), self._say_stopping)
        if done and done.left and not self._job.stop.is_set():
            self._failures.remarks(done.warnings)
            self._failures.visible = True
        self._refresh()  # even a review that failed has stored some hands

    def _say_stopping(self) -> None:
        if self._job.stop.is_set():
            self._job.say("Stopping when the hands in progress end")

    def _work(self, values: Values) -> SessionReview:
        stop, filters = self._job.stop, self._source.chosen(values, HAND_FILTERS)
        for other in list(_STOPS):
            other.set()
        _STOPS.add(stop)
        try:
            with _TURN:
                return review_all(limit=1, progress=self._job.progress, stop=stop, **filters)
        finally:
            _STOPS.discard(stop)
