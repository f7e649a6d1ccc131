"""What the profile offers at the end of a typed line."""

import asyncio
from collections.abc import Callable, Mapping
from decimal import Decimal
from html import escape

from nicegui import ui

from foldline.core.amounts import format_amount
from foldline.core.errors import FoldlineError
from foldline.profile.entries import Profile
from foldline.study.playing.profiles import ProfileReport, apply_profile
from foldline.web.frame import div
from foldline.web.messages import Mistake, page_text

_EXAMPLE = "2max 1/2: SB r5, BB c | Kh7d2c x"


class Preview:
    def __init__(self, profile: Callable[[], Profile]) -> None:
        self._profile = profile
        self._lock = asyncio.Lock()
        with div("field"):
            self._line = ui.input("Try a line", value=_EXAMPLE, on_change=self.refresh)
            self._line.props("debounce=150")
            self._mistake = Mistake("profile-line")
        self._shown = div("pe-preview")

    async def refresh(self) -> None:
        async with self._lock:
            try:
                report = await asyncio.to_thread(apply_profile, self._profile(), self._line.value or "")
            except FoldlineError as error:
                self._mistake.show(error)
                self._shown.classes("stale")
                return
            if not self._shown.is_deleted:
                self._mistake.text = ""
                with self._shown.classes(remove="stale").clear():
                    _draw(report)


def _draw(report: ProfileReport) -> None:
    with _row("Bet box"):
        if report.betbox is None:
            ui.label(f"{report.to_act} can only call or fold").classes("muted")
        else:
            ui.label(format_amount(report.betbox)).classes("pe-betbox")
            ui.label(f"for {report.to_act}, by {report.rule or 'no rule'}").classes("muted")
    _sizes("Hotkeys", report.hotkeys, "kbd")
    _sizes("Buttons", report.buttons, "span")
    if report.panels:
        with _row("Panels"):
            for text in report.panels:
                ui.label(text).classes("pe-chip")
    if frame := report.display.highlight:
        with _row("Frame"):
            chip = ui.label(f"{frame.color}, by {frame.name}").classes("pe-chip")
            chip.style(f"border: 2px solid {frame.color}")
    if report.warnings:
        with _row("Notes") as row:
            for warning in report.warnings:
                ui.label(page_text(warning, row)).classes("muted pe-notes")


def _sizes(title: str, sizes: Mapping[str, Decimal | None], tag: str) -> None:
    if sizes:
        with _row(title):
            for label, amount in sizes.items():
                with div("pe-chip"):
                    ui.html(escape(label), tag=tag, sanitize=False).classes("muted")
                    ui.label("fails" if amount is None else format_amount(amount))


def _row(title: str) -> ui.element:
    ui.label(title).classes("muted")
    return div("buttons")
