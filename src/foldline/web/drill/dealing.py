"""The bar that shows while a question waits for a solve."""

from collections.abc import Callable
from typing import TypeVar

from nicegui import ui

from foldline.core.work import Reporter, at_low_priority

_Made = TypeVar("_Made")
_POLL_SECONDS = 0.2


class Dealing(ui.element):
    def __init__(self) -> None:
        super().__init__("div")
        self._status: tuple[float, str] | None = None
        with self.classes("stack drill-dealing"):
            self._bar = ui.linear_progress(0, show_value=False, size="8px").props("rounded instant-feedback")
            self._words = ui.label().classes("muted")
            ui.timer(_POLL_SECONDS, self._show)
        self._show()

    def follow(self, work: Callable[[Reporter], _Made]) -> _Made:
        """Call it in a thread. Work that reports nothing shows nothing."""
        try:
            return at_low_priority(lambda: work(self._report))
        finally:
            self._status = None

    def _report(self, done: float, step: str) -> None:
        self._status = done, step

    def _show(self) -> None:
        status = self._status
        self.visible = status is not None
        if status:
            self._bar.value, self._words.text = status[0], f"Solving for the next question. {status[1]}"
