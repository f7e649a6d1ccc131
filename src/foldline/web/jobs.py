"""Long work: off the event loop, with progress and a way to stop."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from threading import Event
from typing import Any, Generic, TypeVar

from nicegui import app, ui

from foldline.core.errors import FoldlineError, explained
from foldline.core.work import at_low_priority
from foldline.web.frame import div
from foldline.web.messages import Mistake

Result = TypeVar("Result")

_POLL_SECONDS = 0.2


class Run(Generic[Result]):
    """Work in a thread. It is no page's own, so a page that is loaded again can follow it."""

    def __init__(self, work: Callable[["Run[Any]"], Result], *, outlives: bool = False) -> None:
        self.stop, self.status = Event(), (0.0, "Starting")
        self.outlives = outlives  # its page's closing does not stop it
        self.follower = 0  # the id of the last job to follow it
        self.so_far: Any = None  # what the work can show before it ends
        self._started, self._ended = time.monotonic(), 0.0
        self.task = asyncio.ensure_future(asyncio.to_thread(at_low_priority, partial(work, self)))
        self.task.add_done_callback(self._end)
        _RUNNING.add(self)

    @property
    def seconds(self) -> float:
        return (self._ended or time.monotonic()) - self._started

    def progress(self, done: float, detail: str = "") -> None:
        """For the work to call, from its own thread."""
        self.status = (done, detail)

    def _end(self, _: object) -> None:
        self._ended = time.monotonic()
        _RUNNING.discard(self)


_RUNNING: set[Run[Any]] = set()


@app.on_shutdown
def _stop_all() -> None:
    for run in _RUNNING:
        run.stop.set()


class Job(ui.element):
    """A progress bar that is there while its work runs. Closing the tab stops the work."""

    def __init__(self, *, can_stop: bool = True) -> None:
        super().__init__("div")
        self.stop = Event()
        self.running: Run[Any] | None = None
        with self.classes("job"):
            with div("job-bar") as self._panel:
                self._bar = ui.linear_progress(0, show_value=False, size="8px")
                self._words = ui.label().classes("muted").props("role=status")
                if can_stop:
                    ui.button("Stop", on_click=lambda: self.stop.set()).props("outline dense no-caps")
            self.mistake = Mistake()
        self._bar.props("rounded instant-feedback")
        self._panel.visible = False
        self.client.on_delete(self._close)

    def progress(self, done: float, detail: str = "") -> None:
        """For the work to call, from its own thread."""
        if run := self.running:
            run.progress(done, detail)

    def say(self, detail: str) -> None:
        """New words, with the bar where it is."""
        self.progress(self.running.status[0] if self.running else 0, detail)

    async def run(
        self, work: Callable[[], Result], meanwhile: Callable[[], object] | None = None
    ) -> Result | None:
        """The work's answer; None if the job is busy, its tab has gone, or it shows a mistake."""
        if self.running:
            return None
        self.mistake.text, self._panel.visible = "", True
        try:
            answer = await self.attempt(work, meanwhile)
        except FoldlineError as error:
            self.mistake.show(error)
            return None
        return None if self.is_deleted else answer

    async def attempt(self, work: Callable[[], Result], meanwhile: Callable[[], object] | None) -> Result:
        return await self.follow(Run(lambda _: work()), meanwhile)

    async def follow(self, run: Run[Result], meanwhile: Callable[[], object] | None) -> Result:
        """The work's answer or its error. Work that takes no time shows no bar, and has no `meanwhile`."""
        self.running, self.stop, run.follower = run, run.stop, id(self)
        self._bar.value, self._words.text = run.status
        try:
            while not (await asyncio.wait([run.task], timeout=_POLL_SECONDS))[0]:
                if not self.is_deleted:
                    self._panel.visible = True
                    self._bar.value, self._words.text = run.status
                    if meanwhile:
                        meanwhile()
            return run.task.result()
        except (OSError, MemoryError) as error:
            raise explained(error) from None
        finally:
            if self.running is run:
                self.running, self._panel.visible = None, False

    def _close(self) -> None:
        if (run := self.running) and run.follower == id(self) and not run.outlives:
            run.stop.set()
