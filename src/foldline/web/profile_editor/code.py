"""The text of a profile, checked as it is typed."""

import asyncio
from collections.abc import Callable

from nicegui import ui

from foldline.core.errors import FoldlineError
from foldline.profile.entries import Profile
from foldline.profile.file import parse_profile
from foldline.web.frame import div
from foldline.web.messages import Mistake

_PAUSE_SECONDS = 0.15  # so that a word half typed is not called a mistake


class Code:
    def __init__(self, text: str, on_valid: Callable[[str, Profile], object]) -> None:
        self._on_valid = on_valid
        self._lock = asyncio.Lock()
        self._line = 1
        with div("pe-code"):
            self.box = ui.codemirror(text, language="TOML", line_wrapping=True, on_change=self.check)
            self.box.props[":theme"] = "Quasar.Dark.isActive ? 'githubDark' : 'githubLight'"
            self.box.props('role=group aria-label="Profile text"')
            with div("pe-fault") as self._fault:
                self._mistake = Mistake("profile-text")
                with div("buttons"):
                    self._show = ui.button(on_click=lambda: self.box.reveal_line(self._line))
                    self._show.props("flat dense")
                    ui.label("The last sound profile stays in force.").classes("muted")
        self._fault.visible = False

    @property
    def text(self) -> str:
        return str(self.box.value)

    async def check(self) -> None:
        text = self.text
        await asyncio.sleep(_PAUSE_SECONDS)
        async with self._lock:
            if text != self.text:
                return
            found = await asyncio.to_thread(_read, text)
            if text == self.text and not self.box.is_deleted:
                if isinstance(found, Profile):
                    self._point(None)
                    self._on_valid(text, found)
                else:
                    self._point(found)

    def _point(self, error: FoldlineError | None) -> None:
        self._mistake.show(error)
        self._fault.visible, line = bool(error), error.line if error else None
        self._line, self._show.visible, self._show.text = line or 1, bool(line), f"Show line {line}"
        # Setting `decorations` would send the text back too, over any keys typed meanwhile.
        self.box.run_method(
            "setDecorations", [{"kind": "line", "line": line, "class": "pe-wrong"}] if line else []
        )


def _read(text: str) -> Profile | FoldlineError:
    try:
        return parse_profile(text)
    except FoldlineError as error:
        return error
