"""The Library: what the user has saved, to open, rename and delete."""

import asyncio
from functools import partial

from nicegui import background_tasks, ui

from foldline.core.errors import FoldlineError
from foldline.core.saved import NameTakenError
from foldline.study.library import Item, Kind, delete_saved, rename_saved, saved_items
from foldline.web.figures import Markup
from foldline.web.focus import keep_focus, on_enter
from foldline.web.frame import Query, card, confirm, div, link, page
from foldline.web.messages import Mistake

# Where one is opened, the key that names it there, and how to make one.
_KINDS: dict[Kind, tuple[str, dict[str, str], str, str]] = {
    "solution": ("/study", {"tab": "solver"}, "saved", "Solve a hand in Study, and press Save"),
    "range": ("/ranges", {}, "range", "Paint or paste one in the range editor, and press Save"),
    "flop report": ("/flops", {}, "batch", "Start one from a hand, to solve it on many flops"),
    "profile": ("/table", {}, "profile", "Edit a profile at the table, and press Save as"),
}


@page("/library", "Library")
def library(_: Query) -> None:
    with div("pair library"):
        for kind in _KINDS:
            background_tasks.create(_Shelf(kind).list())


class _Shelf:
    def __init__(self, kind: Kind) -> None:
        self._kind = kind
        with card(f"{kind}s".capitalize()) as self._card:
            self._mistake, self._rows = Mistake(kind), div()
        keep_focus(self._rows, "a")

    async def list(self, mistake: FoldlineError | None = None) -> None:
        try:
            items = await asyncio.to_thread(saved_items, self._kind)
        except FoldlineError as error:
            items, mistake = [], error
        path, query, key, how = _KINDS[self._kind]
        self._mistake.show(mistake)
        with self._rows.clear():
            for item in items:
                self._row(item, link(path, **query, **{key: item.name}))
            if not items:
                ui.label(f"No {self._kind}s are saved yet.").classes("muted")
                ui.link(how, link(path, **query))

    def _row(self, item: Item, address: str) -> None:
        about = item.about
        with div("saved").props(f"role=group aria-label={item.name}"):
            with div("buttons"):
                (ui.label(item.name) if about.fault else ui.link(item.name, address)).classes("saved-name")
                Markup().cards(about.board)
                with div("buttons once"):
                    if item.kind == "solution" and not about.fault:
                        ui.link("Drill", link("/drill", saved=item.name)).classes("q-px-xs")
                    for words, act in (("Rename", self._rename), ("Delete", self._delete)):
                        ui.button(words, on_click=partial(act, item)).props("flat dense")
            ui.label(about.fault or about.text).classes("mistake" if about.fault else "saved-text")
            ui.label(item.caption).classes("muted")

    async def _delete(self, item: Item) -> None:
        rest = f"Its files stay in {item.kept_in}." if item.kept_in else "This cannot be undone."
        if await confirm(f"Delete the {item.kind} {item.name}? {rest}", "Delete"):
            try:
                await asyncio.to_thread(delete_saved, item.kind, item.name)
            except FoldlineError as error:
                await self.list(error)
            else:
                await self.list()

    def _rename(self, item: Item) -> None:
        async def rename(replace: bool = False) -> None:
            try:
                await asyncio.to_thread(rename_saved, item.kind, item.name, box.value or "", replace=replace)
            except NameTakenError as taken:
                if await confirm(f"{taken.cause} Replace it with {item.name}?", "Replace"):
                    await rename(replace=True)
            except FoldlineError as error:
                mistake.show(error)
            else:
                dialog.close()
                await self.list()

        with self._card, ui.dialog(value=True) as dialog, card(f"Rename the {item.kind}") as form:
            box = ui.input("Name", value=item.name).props("autofocus")
            mistake = Mistake("name")
            with div("buttons"):
                ui.button("Rename", on_click=lambda: rename()).props("unelevated").classes("once")
                ui.button("Cancel", on_click=dialog.close).props("flat")
        box.on("focus", js_handler="(event) => event.target.select?.()")
        on_enter(form.classes("dialog"), lambda: rename())
        dialog.on("hide", dialog.delete)
