"""Ranges in and out of the editor: the named ones, and text for other tools."""

import asyncio
from collections.abc import Awaitable, Callable

from nicegui import background_tasks, ui

from foldline.core.cards import Cards
from foldline.core.errors import FoldlineError
from foldline.ranges.names import SHIPPED_CAVEAT, as_name, saved_names, shipped
from foldline.study.cards.named_ranges import save_range
from foldline.study.cards.range_editing import whole_range
from foldline.web.frame import confirm, copy_button, div
from foldline.web.messages import Mistake, page_text

_DIALECTS = {
    "foldline": "Foldline",
    "pio": "PioSOLVER",
    "pio-weights": "PioSOLVER weights",
    "gto+": "GTO+",
    "flopzilla": "Flopzilla",
    "gto-wizard": "GTO Wizard",
    "equilab": "Equilab",
}


class NamedRanges:
    """Load a named range, or save this one under a name."""

    def __init__(
        self, settled: Callable[[], Awaitable[str]], board: Callable[[], Cards], load: Callable[[str], None]
    ) -> None:
        self._settled, self._board = settled, board
        self._marked: str | None = None
        with ui.element("section").classes("range-panel"):
            ui.label("Named ranges").classes("card-title")
            self._menu = ui.select({}, label="Load", with_input=True)
            self._menu.on_value_change(
                lambda pick: None if pick.value in (None, self._marked) else load(pick.value)
            )
            ui.label(f"Those that come with Foldline are {SHIPPED_CAVEAT}.").classes("muted")
            with div("range-row"):
                self._name = ui.input("Save as", placeholder="my-btn-open", on_change=self.forget_saving)
                self._name.on("keydown.enter", self._save)
                ui.button("Save", on_click=self._save).classes("once").props("outline")
            self._mistake = Mistake("save-as")
            self._status = ui.label().classes("muted").props("role=status")
        self._saving = asyncio.Lock()
        background_tasks.create(self._list())

    def mark(self, name: str | None) -> None:
        """Show which named range the text is, if any. The player's own is offered to be saved again."""
        is_new, self._marked = name != self._menu.value, name
        self._menu.value = name if name in self._menu.options else None
        if self._menu.value and name not in shipped() and is_new:
            self._name.value = name

    async def _list(self) -> None:
        try:
            saved = await asyncio.to_thread(saved_names)
        except FoldlineError as error:
            saved = []
            self._mistake.show(error)
        if not self._menu.is_deleted:
            options = {name: f"{name} (yours)" for name in saved}
            options |= {name: f"{name}: {entry.about}" for name, entry in shipped().items()}
            self._menu.set_options(options)
            self.mark(self._marked)

    def forget_saving(self) -> None:
        self._mistake.text = self._status.text = ""

    async def _save(self) -> None:
        if self._saving.locked():
            return
        self.forget_saving()
        async with self._saving:
            name, text = self._name.value or "", await self._settled()
            try:
                hands = await asyncio.to_thread(whole_range, text, self._board())
                is_taken = as_name(name) in await asyncio.to_thread(saved_names)
                if is_taken and not await confirm(f"A range is already saved as {as_name(name)}.", "Replace"):
                    return
                saved = await asyncio.to_thread(save_range, hands, name, force=is_taken)
            except FoldlineError as error:
                self._mistake.show(error)
                return
        if text == await self._settled():
            self._status.text = f"Saved. Type {saved.name} wherever a range is taken."
        await self._list()


class Exporter:
    """The range as another tool writes it."""

    def __init__(self, current: Callable[[], tuple[str, Cards]]) -> None:
        self._current = current
        self._lock = asyncio.Lock()
        with ui.element("section").classes("range-panel"):
            ui.label("Copy").classes("card-title")
            with div("range-row") as row:
                self._dialect = ui.select(_DIALECTS, label="Dialect", value="pio", on_change=self.refresh)
            self._text = ui.textarea().props('readonly rows=4 aria-label="Text to copy"')
            with row:
                self._button = copy_button("Copy", self._text).props("outline")
            self._mistake = Mistake("dialect")

    async def refresh(self) -> None:
        async with self._lock:
            try:
                text, mistake = await asyncio.to_thread(_export, *self._current(), self._dialect.value), ""
            except FoldlineError as error:
                text, mistake = "", page_text(error, self._mistake)
            if not self._text.is_deleted:
                self._text.value, self._mistake.text = text, mistake
                self._button.enabled = bool(text)


def _export(text: str, board: Cards, dialect: str) -> str:
    hands = whole_range(text, board)
    return hands.text if dialect == "foldline" else hands.export(dialect)
