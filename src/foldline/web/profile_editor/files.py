"""Profiles in and out of the editor: opening, saving, downloading and uploading."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from nicegui import ui
from nicegui.events import UploadEventArguments

from foldline.core.errors import FoldlineError, quoted
from foldline.core.files import MAX_TEXT_BYTES, decode
from foldline.core.saved import NameTakenError
from foldline.profile.file import SHIPPED
from foldline.study.playing.saved_profiles import profile_name, profile_text, save_profile, saved_profiles
from foldline.web.frame import confirm, div
from foldline.web.messages import Mistake, page_text

_TOO_LARGE = f"Choose a .toml file of at most {MAX_TEXT_BYTES:,} bytes."
_ASK_BEFORE_LEAVING = """<script>addEventListener("beforeunload", (event) => {
  if (document.querySelector(".pe-unsaved:not(.hidden)")) event.preventDefault();
});</script>"""


class Opened(NamedTuple):
    name: str
    text: str  # as it is in the file

    @classmethod
    def read(cls, name: str) -> "Opened":
        return cls(profile_name(name), profile_text(name))


class ProfileFiles:
    def __init__(
        self,
        opened: Opened,
        typed: Callable[[], str],
        put: Callable[[str], object],
        moved: Callable[[], None],
    ) -> None:
        """`typed` and `put` get and set the editor's text. `moved` is called when the name changes."""
        self.opened, self._typed, self._put, self._moved = opened, typed, put, moved
        self._saving = asyncio.Lock()
        with div("buttons pe-bar"):
            self._menu = ui.select([opened.name], label="Profile", value=opened.name, on_change=self._picked)
            self._menu.on("popup-show", self.list_names)
            ui.button("Save", on_click=self.save).props("unelevated")
            ui.button("Save as", on_click=self._ask_name).props("outline")
            with div("buttons"):
                _tool("Revert", "undo").on_click(lambda: self._open(self.opened.name))
                _tool("Download", "download").on_click(self._download)
                self._build_upload()
            self._unsaved = ui.label("Unsaved changes").classes("pe-unsaved")
        self._status = ui.label().classes("muted pe-status").props("role=status")
        self._mistake = Mistake("profile-file")
        self._unsaved.visible = False
        ui.add_head_html(_ASK_BEFORE_LEAVING)
        self._build_naming()

    def say(self, status: str = "", mistake: FoldlineError | str = "") -> None:
        self._status.text = page_text(status, self._status)
        self._mistake.show(mistake)

    def edited(self) -> None:
        self._unsaved.visible = self._typed() != self.opened.text
        if self._unsaved.visible:
            self._status.text = ""

    async def list_names(self) -> None:
        try:
            saved = await asyncio.to_thread(saved_profiles)
        except FoldlineError as error:
            self.say(mistake=error)
            saved = []
        names = dict.fromkeys([*SHIPPED, *saved, self.opened.name])
        options = {name: name if name in SHIPPED else f"{name} (yours)" for name in names}
        self._menu.set_options(options, value=self.opened.name)

    async def save(self) -> None:
        if self.opened.name in SHIPPED:
            self._ask_name()
            return
        async with self._saving:
            (name, loaded), text = self.opened, self._typed()
            try:
                await asyncio.to_thread(save_profile, text, name, loaded=loaded)
            except FoldlineError as error:
                self.say(mistake=f"Not saved. {page_text(error, self._mistake)}")
            else:
                await self._hold(Opened(name, text), f"Saved {name}.")

    def _build_upload(self) -> None:
        upload = ui.upload(auto_upload=True, max_file_size=MAX_TEXT_BYTES, on_upload=self._uploaded)
        upload.props("accept=.toml").classes("hidden").on_rejected(lambda: self.say(mistake=_TOO_LARGE))
        upload.on_upload(upload.reset)
        # Browsers open the file chooser only within the click, so it cannot wait for the server.
        _tool("Upload", "upload").on(
            "click", js_handler=f"() => getHtmlElement({upload.id}).querySelector('input').click()"
        )

    def _build_naming(self) -> None:
        with ui.dialog() as self._naming, ui.card().classes("card dialog once"):
            with div("field"):
                self._name = ui.input("Name", on_change=lambda: self._refuse_name(None))
                self._name.props("autofocus")
                self._name.on("keydown.enter.prevent", lambda: self._save_as(replace=False))
                self._refusal = Mistake("profile-name")
            with div("buttons"):
                ui.button("Cancel", on_click=self._naming.close).props("flat")
                self._replace = ui.button(
                    "Replace", color="negative", on_click=lambda: self._save_as(replace=True)
                )
                ui.button("Save", on_click=lambda: self._save_as(replace=False))

    async def _may_discard(self) -> bool:
        question = f"Discard your unsaved changes to {self.opened.name}?"
        return self._typed() == self.opened.text or await confirm(question, "Discard")

    async def _picked(self) -> None:
        if self._menu.value != self.opened.name:
            await self._open(self._menu.value)
            self._menu.value = self.opened.name

    async def _open(self, name: str) -> None:
        if not await self._may_discard():
            return
        try:
            opened = await asyncio.to_thread(Opened.read, name)
        except FoldlineError as error:
            self.say(mistake=error)
        else:
            self._put(opened.text)
            await self._hold(opened)

    async def _hold(self, opened: Opened, status: str = "") -> None:
        before, self.opened = self.opened, opened
        self.say(status)
        self.edited()
        if opened.name != before.name:
            self._moved()
            await self.list_names()

    def _ask_name(self) -> None:
        name = self.opened.name
        self._name.value = f"my-{name}" if name in SHIPPED else name
        self._refuse_name(None)
        self._naming.open()

    def _refuse_name(self, error: FoldlineError | None) -> None:
        self._refusal.show(error)
        self._replace.visible = isinstance(error, NameTakenError)

    async def _save_as(self, *, replace: bool) -> None:
        async with self._saving:
            text = self._typed()
            try:
                name = await asyncio.to_thread(save_profile, text, self._name.value or "", replace=replace)
            except FoldlineError as error:
                self._refuse_name(error)
            else:
                self._naming.close()
                await self._hold(Opened(name, text), f"Saved {name}.")

    def _download(self) -> None:
        ui.download.content(self._typed(), f"{self.opened.name}.toml")

    async def _uploaded(self, upload: UploadEventArguments) -> None:
        if upload.file.size() > MAX_TEXT_BYTES:
            self.say(mistake=_TOO_LARGE)
            return
        text = decode(await upload.file.read())
        if await self._may_discard():
            self._put(text)
            self.say(f"This is the text of {quoted(upload.file.name)}. Save as gives it a name of its own.")


def _tool(label: str, icon: str) -> ui.button:
    return ui.button(label, icon=icon).props("flat dense size=13px")
