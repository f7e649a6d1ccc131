"""A range as a field of a form: its text, a thumbnail of its grid, and the editor in a dialog."""

import asyncio
from collections.abc import Callable

from nicegui import background_tasks, ui

from foldline.core.cards import Cards
from foldline.core.errors import FoldlineError
from foldline.ranges import Range
from foldline.study.cards.range_editing import cell_weights
from foldline.web.figures import Markup
from foldline.web.form import MAX_FIELD_CHARACTERS, Form
from foldline.web.frame import div
from foldline.web.messages import Mistake
from foldline.web.range_editor.editor import RangeEditor, board_if_valid

RANGE_HINT = "QQ+,AKs:0.5 or 15% or btn-open"
NARROWINGS = {"solve": "Solving the line", "mdf": "MDF at each call"}


def range_field(
    form: Form, name: str, default: str = "", board: Callable[[], str] = lambda: "", hint: str = RANGE_HINT
) -> ui.input:
    """A range in any dialect, or a name. `board` gives the cards on which it is counted and filtered."""
    box = form.text(name, default, hint=hint)

    async def edit() -> None:
        before = form[name]
        with ui.context.client.content:
            after = await _edited(form.label(name), before, board())
        if after != before:
            box.value = after  # as if typed, so that Undo takes it back

    with box.add_slot("append"):
        preview = _Preview(lambda: (form[name], board_if_valid(board())))
    preview.props.update({"aria-label": "Open the editor", "title": "Open the editor", "data-edit": name})
    preview.on("click.prevent", edit, [])
    form.watch(preview.refresh)
    preview.refresh()
    return box


def range_text(label: str, text: str = "") -> ui.textarea:
    """The large box above the editor."""
    box = ui.textarea(label, value=text, placeholder=RANGE_HINT).classes("range-text")
    box.props["maxlength"] = MAX_FIELD_CHARACTERS
    return box.props("rows=2")


async def _edited(title: str, text: str, board: str) -> str:
    """The text when the dialog closes. Only Cancel discards edits, so a stray click loses nothing."""
    with ui.dialog().props("transition-duration=100") as dialog, ui.element().classes("card range-dialog"):
        with div("range-bar"):
            ui.label(title).classes("card-title").props("role=heading aria-level=2")
            Markup().classes("grow").cards(board_if_valid(board))
            ui.button("Cancel", on_click=lambda: dialog.submit("cancel")).props("flat")
            ui.button("Done", on_click=dialog.close)
        with div("field"):
            box = range_text("Hands", text)
            mistake = Mistake("editor")
        editor = RangeEditor(box, lambda: board, mistake.show)
    cancelled = await dialog
    edited = await editor.settled()
    if not dialog.is_deleted:
        dialog.delete()
    return text if cancelled else edited


class _Preview(ui.html):
    """A button that shows the range's count and shape. The page reports mistakes, so this stays quiet."""

    def __init__(self, current: Callable[[], tuple[str, Cards]]) -> None:
        super().__init__(_thumbnail("", ()), sanitize=False, tag="button")
        self.classes("range-preview once").props("type=button tabindex=0")
        self._current = current
        self._shown: tuple[str, Cards] = ("", ())
        self._lock = asyncio.Lock()

    def refresh(self) -> None:
        background_tasks.create(self._follow())

    async def _follow(self) -> None:
        async with self._lock:
            if (wanted := self._current()) != self._shown:
                content, self._shown = await asyncio.to_thread(_thumbnail, *wanted), wanted
                if not self.is_deleted:
                    self.content = content


def _thumbnail(text: str, board: Cards) -> str:
    try:
        hands = Range(text, board)
    except FoldlineError:
        hands = Range()
    cells = "".join(
        f'<rect x="{cell % 13}" y="{cell // 13}" width="1" height="1" opacity="{weight:.2f}"/>'
        for cell, weight in enumerate(cell_weights(hands, board))
        if weight
    )
    count = f"<b>{round(hands.combos, 1):,g}</b>combos" if hands else "Edit"
    return f'<span>{count}</span><svg viewBox="0 0 13 13" aria-hidden="true">{cells}</svg>'
