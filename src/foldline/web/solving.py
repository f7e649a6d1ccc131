"""A question that takes a solve. Its answer is kept on the server, so it outlives a reload and Back."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, Generic, TypeAlias, TypeVar

from nicegui import background_tasks, ui

from foldline.core.errors import FoldlineError
from foldline.core.work import duration
from foldline.ranges.names import SAVED_RANGES
from foldline.web.focus import on_enter, reveal
from foldline.web.form import Form
from foldline.web.frame import card, confirm, div
from foldline.web.jobs import Job, Run
from foldline.web.messages import Mistake

Question: TypeAlias = Mapping[str, Any]
Result = TypeVar("Result")

LONG_SECONDS = 10  # work that took this long is never dropped without asking

_MOST_KEPT, _MOST_BULKY = 12, 2  # of the answers that took less, for each kind of work
_KEPT: defaultdict[Hashable, dict[Hashable, Run[Any]]] = defaultdict(dict)  # by work, oldest first


class Solving(Generic[Result]):
    """`ask` gives the question that the form puts now, or None. `work` answers it in a thread.

    Work that a button started goes on when the question changes. Work that started `unasked` stops.
    """

    def __init__(
        self,
        form: Form,
        ask: Callable[[], Question | None],
        work: Callable[[Question, Run[Any]], Result],
        show: Callable[[Result], object],
        *,
        unasked: Callable[[Question], bool] = lambda _: False,
        bulky: bool = False,
    ) -> None:
        """Answers are `bulky` if they can fill the memory. `work` must hold on to no page."""
        self._form, self._ask, self._work, self._show = form, ask, work, show
        self._unasked, self._bulky, self._kept = unasked, bulky, _KEPT[work]
        self.shown: Question | None = None
        self._seen: Question | None = None
        self._wanted: Question | None = None
        self._mistake: Mistake | None = None
        self._turn = asyncio.Lock()
        self.meanwhile: Callable[[Any], object] = lambda _: None  # given what the work has so far
        form.watch(self._follow)

    def button(self, verb: str, go: Callable[[], Awaitable[object]] | None = None) -> None:
        ui.button(verb, icon="play_arrow", on_click=go or self.run).props("unelevated data-go").classes(
            "once"
        )
        self.progress_bar()

    def progress_bar(self, *, can_stop: bool = True) -> None:
        self._job, self._can_stop = Job(can_stop=can_stop), can_stop

    def place(self, invitation: str = "") -> ui.element:
        """Where the answer goes. It fades while it is not the answer to the form."""
        with div("stack answer") as self.answer:
            if invitation:
                with card():
                    ui.label(invitation).classes("invitation")
        return self.answer

    @contextmanager
    def fields(
        self, title: str, verb: str, invitation: str, go: Callable[[], Awaitable[object]] | None = None
    ) -> Iterator[None]:
        """The usual layout, round the fields that are added inside."""
        with div("split"):
            with card(title) as inputs:
                yield
                self.button(verb, go)
            with div("stack") as self.beside:
                self.place(invitation)
        on_enter(inputs, go or self.run)

    @property
    def is_current(self) -> bool:
        return self.shown is not None and self.shown == self._seen

    async def run(self) -> FoldlineError | None:
        """Answer the question afresh, unless that is under way. Gives the mistake that it showed."""
        self._follow()
        question, running = self._seen, self._job.running
        if question is None or (question == self._wanted and running and not running.stop.is_set()):
            return None
        if not await self.make_room():
            return None
        self._wanted = dict(question)
        return await self._solve(self._wanted, asked=True)

    async def make_room(self) -> bool:
        """Stop the work under way and drop bulky answers. It asks first if they took long."""
        running = self._job.running
        dropped = [run for run in self._kept.values() if run is running or (self._bulky and run.task.done())]
        if seconds := sum(run.seconds for run in dropped if _is_dear(run)):
            lost, verb = (
                ("Stop the solve", "Stop it") if running else ("Drop the unsaved solution", "Drop it")
            )
            with self.answer:
                if not await confirm(f"{lost}? It took {duration(seconds)}.", verb):
                    return False
        self._leave()
        for key in [key for key, run in self._kept.items() if run in dropped]:
            del self._kept[key]
        return True

    def start(self) -> None:
        """Answer it unasked, unless there is other work."""
        if self._wanted is None and self._seen is not None and not self.is_current:
            self._wanted = dict(self._seen)
            background_tasks.create(self._solve(self._wanted, asked=False))

    def release(self) -> None:
        """The answer on show is safe elsewhere."""
        self._shown_run.outlives = False

    def _follow(self) -> None:
        if (question := self._ask()) == self._seen:
            return
        self._seen, running = question, self._job.running
        self._clear_mistake()
        if not (running and running.outlives):
            self._leave()
        self._fade()
        if question is not None and not self.is_current:
            kept = self._find(question)
            if kept and kept.task.done():
                self._present(question, kept)
            elif kept or self._unasked(question):
                self.start()

    async def _solve(self, question: Question, *, asked: bool) -> FoldlineError | None:
        async with self._turn:  # the last work has to stop first
            if self._wanted is not question:
                return None
            self._clear_mistake()
            run = (not asked and self._find(question)) or self._begin(question, asked)
            failure = None
            try:
                await self._job.follow(run, partial(self._tick, run))
            except FoldlineError as error:
                failure = error
            if self._wanted is not question or self.answer.is_deleted:
                return None
            self._wanted = None
            if failure:
                self._mistake = self._form.show_mistake(failure, self._job.mistake)
            elif not self.is_current or question == self._seen:
                self._present(question, run)
                if asked:
                    reveal(self.answer)
            if self._seen is not None and self._seen != question and self._unasked(self._seen):
                self.start()
            return failure

    def _tick(self, run: Run[Result]) -> None:
        """Work that the player has let run for long counts as asked for."""
        run.outlives |= self._can_stop and run.seconds >= LONG_SECONDS
        self.meanwhile(run.so_far)

    def _begin(self, question: Question, asked: bool) -> Run[Result]:
        cheap = [key for key, run in self._kept.items() if run.task.done() and not _is_dear(run)]
        for key in cheap[: 1 - (_MOST_BULKY if self._bulky else _MOST_KEPT)]:
            del self._kept[key]
        run = self._kept[_key(question)] = Run(partial(self._work, question), outlives=asked)
        return run

    def _find(self, question: Question) -> Run[Result] | None:
        run = self._kept.get(_key(question))
        return None if run is None or _has_failed(run) else run

    def _leave(self) -> None:
        """What a stopped solve has so far is no answer to come back to."""
        if self._wanted is not None and (run := self._job.running) and not run.task.done():
            run.stop.set()
            self._kept.pop(_key(self._wanted), None)
        self._wanted = None

    def _present(self, question: Question, run: Run[Result]) -> None:
        self.shown, self._shown_run = question, run
        with self.answer.clear():
            self._show(run.task.result())
        self._fade()

    def _fade(self) -> None:
        is_stale = self.shown is not None and not self.is_current
        self.answer.classes(**{"add" if is_stale else "remove": "stale"})

    def _clear_mistake(self) -> None:
        if self._mistake:
            self._mistake.text, self._mistake = "", None


def _has_failed(run: Run[Any]) -> bool:
    return run.task.done() and run.task.exception() is not None


def _is_dear(run: Run[Any]) -> bool:
    return run.outlives and run.seconds >= LONG_SECONDS and not _has_failed(run)


def _key(question: Question) -> Hashable:
    """A range's name means something else once that range is saved again."""
    texts = " ".join(str(value) for name, value in question.items() if name.endswith(("range", "calls")))
    return frozenset(question.items()), SAVED_RANGES.versions(texts)
