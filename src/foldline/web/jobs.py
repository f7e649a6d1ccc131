"""Long work for one tab: off the event loop, with progress and a way to stop."""

import asyncio
from collections.abc import Callable
from threading import Event
from typing import TypeVar

from nicegui import app, ui

from foldline.core.errors import FoldlineError
from foldline.core.work import at_low_priority
from foldline.web.messages import Mistake

Result = TypeVar("Result")

_POLL_SECONDS = 0.2
_RUNNING: set[Event] = set()


def _stop_all() -> None:
    for stop in list(_RUNNING):
        stop.set()


app.on_shutdown(_stop_all)


class Job(ui.element):
    """A progress bar that is there while its work runs. Closing the tab stops the work."""

    def __init__(self, *, can_stop: bool = True) -> None:
        super().__init__("div")
        self.stop = Event()
        self.running = False
        self._status = (0.0, "")
        with self.classes("job"):
            with ui.element("div").classes("job-bar") as self._panel:
                self._bar = ui.linear_progress(0, show_value=False, size="8px").props(
                    "rounded instant-feedback"
                )
                self._words = ui.label().classes("muted").props("role=status")
                if can_stop:
                    ui.button("Stop", on_click=lambda: self.stop.set()).props("outline dense no-caps")
            self._mistake = Mistake()
        self._panel.visible = False
        self.client.on_delete(lambda: self.stop.set())

    def progress(self, done: float, detail: str = "") -> None:
        """For the work to call, from its own thread."""
        self._status = (done, detail)

    def say(self, detail: str) -> None:
        """New words, with the bar where it is."""
        self.progress(self._status[0], detail)

    async def run(
        self, work: Callable[[], Result], meanwhile: Callable[[], object] | None = None
    ) -> Result | None:
        """The work's answer; None if the job is busy, its tab has gone, or it shows a mistake."""
        if self.running:
            return None
        self._mistake.text, self._panel.visible = "", True
        try:
            answer = await self.attempt(work, meanwhile)
        except FoldlineError as error:
            self._mistake.show(error)
            return None
        except (OSError, MemoryError) as error:
            self._mistake.text = str(error) or "There is not enough memory."
            return None
        return None if self.is_deleted else answer

    async def attempt(self, work: Callable[[], Result], meanwhile: Callable[[], object] | None) -> Result:
        """The work's answer or its error. Work that takes no time shows no bar, and has no `meanwhile`."""
        self.running, self.stop, self._status = True, Event(), (0.0, "Starting")
        self._bar.value, self._words.text = self._status
        _RUNNING.add(self.stop)
        task = asyncio.ensure_future(asyncio.to_thread(at_low_priority, work))
        try:
            while not (await asyncio.wait([task], timeout=_POLL_SECONDS))[0]:
                if not self.is_deleted:
                    self._panel.visible = True
                    self._bar.value, self._words.text = self._status
                    if meanwhile:
                        meanwhile()
            return task.result()
        finally:
            _RUNNING.discard(self.stop)
            self.running = self._panel.visible = False
