"""Ranges in and out of the editor: the named ones, and text for other tools."""

import asyncio
from collections.abc import Awaitable, Callable

from nicegui import background_tasks, ui

from foldline.core.cards import Cards
from foldline.core.errors import FoldlineError
from foldline.ranges.names import SHIPPED_CAVEAT, as_name, saved_names, shipped
from foldline.study.cards.named_ranges import save_range
from foldline.study.cards.range_editing import whole_range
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
_BOX = "outlined dense stack-label"
# Browsers allow copying only within the click, so it cannot wait for the server.
_COPY = """(event) => {
  const box = event.currentTarget.closest("section").querySelector("textarea");
  box.select();
  navigator.clipboard.writeText(box.value).then(() => emit(), () => {});
}"""


class NamedRanges:
    """Load a named range, or save this one under a name."""

    def __init__(
        self, settled: Callable[[], Awaitable[str]], board: Callable[[], Cards], load: Callable[[str], None]
    ) -> None:
        self._settled, self._board = settled, board
        self._marked: str | None = None
        with ui.element("section").classes("range-panel"):
            ui.label("Named ranges").classes("card-title")
            self._menu = ui.select({}, label="Load", with_input=True).props(f"{_BOX} options-dense")
            self._menu.on_value_change(
                lambda pick: None if pick.value in (None, self._marked) else load(pick.value)
            )
            ui.label(f"Those that come with Foldline are {SHIPPED_CAVEAT}.").classes("muted")
            with ui.element("div").classes("range-row"):
                self._name = ui.input("Save as", placeholder="my-btn-open", on_change=self._renamed)
                self._name.props(f"{_BOX} autocomplete=off").on("keydown.enter", self._save)
                self._button = ui.button("Save", on_click=self._save).props("outline")
            self._mistake = Mistake("save-as")
            self._status = ui.label().classes("muted").props("role=status")
        self._asked = False
        background_tasks.create(self._list())

    def mark(self, name: str | None) -> None:
        """Show which named range the text is, if any."""
        self._marked = name
        self._menu.value = name if name in self._menu.options else None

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

    def _renamed(self) -> None:
        self._asked, self._button.text = False, "Save"
        self._mistake.text = self._status.text = ""

    async def _save(self) -> None:
        name, replace, board = self._name.value or "", self._asked, self._board()
        self._renamed()
        text = await self._settled()
        try:
            if not replace and as_name(name) in await asyncio.to_thread(saved_names):
                self._asked, self._button.text = True, "Replace"
                self._status.text = f"A range is already saved as {as_name(name)}."
                return
            saved = await asyncio.to_thread(lambda: save_range(whole_range(text, board), name, force=replace))
        except FoldlineError as error:
            self._mistake.show(error)
            return
        self._status.text = f"Saved. Type {saved.name} wherever a range is taken."
        await self._list()


class Exporter:
    """The range as another tool writes it."""

    def __init__(self, current: Callable[[], tuple[str, Cards]]) -> None:
        self._current = current
        self._lock = asyncio.Lock()
        with ui.element("section").classes("range-panel"):
            ui.label("Copy").classes("card-title")
            with ui.element("div").classes("range-row"):
                self._dialect = ui.select(_DIALECTS, label="Dialect", value="pio", on_change=self.refresh)
                self._dialect.props(f"{_BOX} options-dense")
                self._button = ui.button("Copy").props("outline")
                self._button.on("click", lambda: self._button.set_text("Copied"), js_handler=_COPY)
            self._text = ui.textarea().props('outlined dense readonly rows=3 aria-label="Text to copy"')
            self._mistake = Mistake("dialect")

    async def refresh(self) -> None:
        async with self._lock:
            try:
                text, mistake = await asyncio.to_thread(_export, *self._current(), self._dialect.value), ""
            except FoldlineError as error:
                text, mistake = "", page_text(error, self._mistake)
            if not self._text.is_deleted:
                self._text.value, self._mistake.text = text, mistake
                self._button.text, self._button.enabled = "Copy", bool(text)


def _export(text: str, board: Cards, dialect: str) -> str:
    hands = whole_range(text, board)
    return hands.text if dialect == "foldline" else hands.export(dialect)
