"""Saving a solution under a name, reopening one, and downloading."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from nicegui import ui

from foldline.core.cards import format_cards
from foldline.core.errors import FoldlineError
from foldline.solver.spot_file import to_document
from foldline.study.solving.saved_solutions import SUFFIX, NameTakenError, save_solution, saved_solutions
from foldline.web.frame import link
from foldline.web.messages import Mistake

if TYPE_CHECKING:  # it loads Numba
    from foldline.solver.solution import Solution


class SavedSolutions:
    def __init__(self, saved: Callable[[str], None], reopen: Callable[[str], Awaitable[None]]) -> None:
        self._saved, self._reopen = saved, reopen
        self._solution: Solution | None = None
        with ui.element("div").classes("stack") as self._keeping:
            with ui.element("div").classes("sv-save"):
                self._name = ui.input("Name", placeholder="btn-bb-k72").props("outlined dense stack-label")
                self._name.on("keydown.enter", lambda: self._save(replace=False))
                ui.button("Save", on_click=lambda: self._save(replace=False)).props("outline")
                self._replace = ui.button("Replace", on_click=lambda: self._save(replace=True))
            with ui.element("div").classes("buttons"):
                ui.button("Solution", icon="download", on_click=self._download).props("flat dense")
                ui.button("Spot file", icon="download", on_click=self._download_spot).props("flat dense")
        self._drill = ui.button("Drill this solution", icon="school").props("outline dense data-drill")
        self._mistake = Mistake("name")
        self._status = ui.label().classes("muted").props("role=status")
        self._names = ui.element("div").classes("buttons")
        self._replace.props("unelevated color=negative")
        self._keeping.visible = self._replace.visible = self._drill.visible = False
        self._name.on_value_change(lambda: self._replace.set_visibility(False))

    def hold(self, solution: "Solution") -> None:
        self._solution, self._keeping.visible, self._status.text = solution, True, ""

    def offer_drill(self, name: str) -> None:
        """`name` is that of the solution on show, or empty if it is not saved."""
        self._drill.visible, self._drill.props["href"] = bool(name), link("/drill", saved=name)

    async def list_saved(self) -> None:
        try:
            names = await asyncio.to_thread(saved_solutions)
        except FoldlineError as error:
            self._mistake.show(error)
            return
        with self._names.clear():
            if not names:
                ui.label("None yet.").classes("muted")
            for name in names:
                button = ui.button(name, icon="folder_open", color=None).props("flat dense")
                button.classes("sv-saved").on_click(lambda _, name=name: self._reopen(name))

    async def _save(self, *, replace: bool) -> None:
        solution = self._solution
        assert solution
        self._mistake.text, self._status.text, self._replace.visible = "", "Saving", False
        try:
            name = await asyncio.to_thread(save_solution, solution, self._name.value or "", replace=replace)
        except FoldlineError as error:
            self._mistake.show(error)
            self._status.text = ""
            self._replace.visible = isinstance(error, NameTakenError)
            return
        self._status.text = f"Saved as {name}."
        if solution is self._solution:
            self._saved(name)
        await self.list_saved()

    async def _download(self) -> None:
        solution, folder = self._solution, TemporaryDirectory(ignore_cleanup_errors=True)
        assert solution
        self._names.client.on_delete(lambda: folder.cleanup())
        path = Path(folder.name) / f"{format_cards(solution.spot.board)}{SUFFIX}"
        try:
            await asyncio.to_thread(solution.save, path, solution.is_small)
        except FoldlineError as error:
            self._mistake.show(error)
        else:
            ui.download.file(path, path.name)

    def _download_spot(self) -> None:
        assert self._solution
        document = to_document(self._solution.spot)
        ui.download.content(json.dumps(document, indent=2), f"{document['board']}.json")
