"""The profile editor: the text, where it is kept, and what it does."""

import asyncio
from collections.abc import Callable, Iterable

import tomlkit
from nicegui import background_tasks, ui
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Table

from foldline.core.errors import FileError, FoldlineError
from foldline.profile.entries import Profile
from foldline.profile.file import SHIPPED, parse_profile, shipped_text
from foldline.web.frame import div
from foldline.web.profile_editor.audit import Audit
from foldline.web.profile_editor.code import Code
from foldline.web.profile_editor.files import Opened, ProfileFiles
from foldline.web.profile_editor.preview import Preview

_FALLBACK = SHIPPED[0]


class ProfileEditor(ui.element):
    """`profile` is the last sound one. `on_change` is called when it changes, and when `name` does."""

    def __init__(self, name: str, on_change: Callable[[Profile], None]) -> None:
        super().__init__("div")
        self._on_change = on_change
        self._moving = asyncio.Lock()
        opened, self.profile, notice = _first(name or _FALLBACK)
        self._in_force = opened.text
        with self.classes("stack profile-editor"):
            self._files: ProfileFiles = ProfileFiles(
                opened, lambda: self._code.text, lambda text: self._code.box.set_value(text), self._announce
            )
            with div("pair"):
                self._code: Code = Code(opened.text, self._adopt)
                with div("stack"):
                    self._preview = Preview(lambda: self.profile)
                    self._audit = Audit(lambda: self.profile, self._code.check)
        self._files.say(notice)
        self._code.box.on_value_change(self._files.edited)
        self._code.box.map_key("Mod-s", self._files.save)
        background_tasks.create(self._start())

    @property
    def name(self) -> str:
        return self._files.opened.name

    def move_panel(self, entry_name: str, at: tuple[float, float]) -> None:
        """Write a panel's place into the text. The new profile arrives through `on_change`."""
        index = [panel.name for panel in self.profile.panels].index(entry_name)
        background_tasks.create(self._move(index, at))

    async def _start(self) -> None:
        await self._files.list_names()
        await self._preview.refresh()
        await self._code.check()

    async def _move(self, index: int, at: tuple[float, float]) -> None:
        async with self._moving:
            text = self._code.text
            try:
                moved = await asyncio.to_thread(_moved, text, index, at)
            except FoldlineError as error:
                self._files.say("The panel stays where it was. " + error.cause)
                moved = None
            if moved and text == self._code.text:
                self._code.box.value = moved[0]
                self._adopt(*moved)
            elif not self.is_deleted:
                self._announce()

    def _adopt(self, text: str, profile: Profile) -> None:
        if text != self._in_force:
            self._in_force, self.profile = text, profile
            self._announce()
            self._audit.outdate()
            background_tasks.create(self._preview.refresh())

    def _announce(self) -> None:
        with self:
            self._on_change(self.profile)


def _first(name: str) -> tuple[Opened, Profile, str]:
    """A broken file opens all the same, to be mended."""
    fallback = Opened(_FALLBACK, shipped_text(_FALLBACK))
    try:
        opened, notice = Opened.read(name), ""
    except FoldlineError as error:
        opened, notice = fallback, error.cause + f" This is {_FALLBACK}. " + error.fix
    try:
        return opened, parse_profile(opened.text), notice
    except FoldlineError:
        notice = f"Until {opened.name} is mended, {_FALLBACK} is in force."
        return opened, parse_profile(fallback.text), notice


def _moved(text: str, index: int, at: tuple[float, float]) -> tuple[str, Profile]:
    parse_profile(text)  # in a broken text, the panels may not be those on the table
    text = with_panel_at(text, index, at)
    return text, parse_profile(text)


def with_panel_at(text: str, index: int, at: tuple[float, float]) -> str:
    """The text of a sound profile with one panel's `at` set, and all else as it was."""
    try:
        document = tomlkit.parse(text)
        panel = document[_spelling(document, "panel")][index]
    except (TOMLKitError, IndexError):
        raise FileError("The panel's place could not be written into this text.") from None
    key = _spelling(panel, "at")
    if key in panel or not isinstance(panel, Table):
        panel[key] = list(at)
    else:
        # Appended to the table, it would land below the comments that introduce the next entry.
        last = [item for name, item in panel.value.body if name is not None][-1].trivia
        last.trail = f"{last.trail.rstrip()}\n{last.indent}{tomlkit.dumps({key: list(at)})}"
    return tomlkit.dumps(document)


def _spelling(keys: Iterable[str], name: str) -> str:
    return next((key for key in keys if key.lower() == name), name)
