"""What the pages that solve share: fields, a button that solves, and the answer beside them."""

import asyncio
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from nicegui import ui

from foldline.core.errors import FoldlineError, StoppedError
from foldline.web.focus import on_enter, reveal
from foldline.web.form import Form, Values
from foldline.web.frame import card
from foldline.web.jobs import Job

Result = TypeVar("Result")

METHODS = {"no": "Quick", "yes": "Solve exactly"}
NARROWINGS = {"solve": "Solving the line", "mdf": "MDF at each call"}
STARTS = {"": "This street", "flop": "Flop", "turn": "Turn", "river": "River"}
USUAL_SIZE = "75%"  # for a link to Exploit from a line that ends with no wager


class SolvingPage(Generic[Result]):
    """`work` runs in a thread. The answer fades when a field changes, unless it is one of `views`."""

    def __init__(
        self,
        form: Form,
        work: Callable[[Values, Job], Result],
        show: Callable[[Result], object],
        views: Collection[str] = (),
        ready: Callable[[], bool] = lambda: True,
    ) -> None:
        """Nothing is solved unless `ready`."""
        self._ready = ready
        self._form, self._work, self._show, self._views = form, work, show, views
        self._shown: Values | None = None
        self._wanted: Values | None = None
        self._lock = asyncio.Lock()

    @contextmanager
    def fields(self, title: str, verb: str, invitation: str) -> Iterator[None]:
        """Lay out the page round the fields that are added inside."""
        with ui.element("div").classes("split"):
            with card(title) as inputs:
                yield
                self._form.foot()
                ui.button(verb, icon="play_arrow", on_click=self.run).props("unelevated data-go")
                self._job = Job()
            with ui.element("div").classes("stack") as self.answer, card():
                ui.label(invitation).classes("invitation")
        on_enter(inputs, self.run)
        self._form.watch(self._fade)
        self._form.watch(self._form.clear_mistakes)

    def _question(self) -> Values:
        return {name: value for name, value in self._form.values.items() if name not in self._views}

    async def run(self) -> None:
        """A new question stops the solve of the last one. The same question lets it go on."""
        question = self._question()
        if not self._ready() or (question == self._wanted and not self._job.stop.is_set()):
            return
        self._wanted = question
        self._job.stop.set()
        async with self._lock:
            if self._wanted is not question:
                return
            try:
                await self._answer_to(question)
            finally:
                if self._wanted is question:
                    self._wanted = None

    async def _answer_to(self, question: Values) -> None:
        self._form.clear_mistakes()
        answer = await self._job.run(lambda: self._attempt(question))
        if isinstance(answer, FoldlineError):
            self._form.show_mistake(answer)
        elif answer is not None:
            self._shown = question
            with self.answer.clear():
                self._show(answer)
            self._fade()
            reveal(self.answer)

    def _attempt(self, question: Values) -> Result | FoldlineError:
        try:
            return self._work(question, self._job)
        except StoppedError:
            raise  # it is about no field, so it shows under the button
        except FoldlineError as error:
            return error

    def _fade(self) -> None:
        if self._shown in (None, self._question()):
            self.answer.classes(remove="stale")
        else:
            self.answer.classes("stale")
