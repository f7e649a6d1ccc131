"""Saving a solution under a name, reopening one, and downloading."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from nicegui import background_tasks, ui

from foldline.core.cards import format_cards
from foldline.core.errors import FoldlineError
from foldline.solver.spot_file import to_document
from foldline.study.solving.saved_solutions import SUFFIX, NameTakenError, save_solution, saved_solutions
from foldline.web.frame import confirm, div, link
from foldline.web.messages import Mistake

if TYPE_CHECKING:  # it loads Numba
    from foldline.solver.solution import Solution

_NAMES: "WeakKeyDictionary[Solution, str]" = WeakKeyDictionary()  # so that a reload knows what is saved


class SavedSolutions:
    def __init__(self, reopen: Callable[[str], Awaitable[None]], saved: Callable[[], None]) -> None:
        self._reopen, self._saved = reopen, saved
        with div("stack") as self._keeping:
            with div("sv-save"):
                self._name = ui.input("Name", placeholder="btn-bb-k72")
                self._name.on("keydown.enter", self._save)
                ui.button("Save", on_click=self._save).props("outline").classes("once")
            with div("buttons"):
                ui.button("Solution", icon="download", on_click=self._download).props("flat dense")
                ui.button("Spot file", icon="download", on_click=self._download_spot).props("flat dense")
                self._drill = ui.button("Drill it", icon="school").props("flat dense data-drill")
        self._mistake = Mistake("name")
        self._status = ui.label().classes("muted").props("role=status")
        self._names = div("buttons")
        self._keeping.visible = False
        background_tasks.create(self._list())

    def hold(self, solution: "Solution", name: str = "") -> None:
        name = _NAMES[solution] = name or _NAMES.get(solution, "")
        self._solution, self._keeping.visible, self._status.text = (
            solution,
            True,
            f"Saved as {name}." * bool(name),
        )
        self._drill.visible, self._drill.props["href"] = bool(name), link("/drill", saved=name)
        if name:
            self._saved()

    async def _list(self) -> None:
        try:
            names = await asyncio.to_thread(saved_solutions)
        except FoldlineError as error:
            self._mistake.show(error)
            return
        with self._names.clear():
            if not names:
                ui.label("None yet.").classes("muted")
            for name in names:
                button = ui.button(name, icon="folder_open", color=None, on_click=partial(self._reopen, name))
                button.props("flat dense").classes("sv-saved")

    async def _save(self) -> None:
        solution, name = self._solution, self._name.value or ""
        self._mistake.text = ""
        try:
            try:
                name = await asyncio.to_thread(save_solution, solution, name)
            except NameTakenError:
                if not await confirm(
                    f"There is a solution called {name.strip().lower()} already.", "Replace it"
                ):
                    return
                name = await asyncio.to_thread(save_solution, solution, name, replace=True)
        except FoldlineError as error:
            self._mistake.show(error)
            return
        if solution is self._solution:
            self.hold(solution, name)
        await self._list()

    async def _download(self) -> None:
        solution, folder = self._solution, TemporaryDirectory(ignore_cleanup_errors=True)
        self._names.client.on_delete(lambda: folder.cleanup())
        path = Path(folder.name) / f"{format_cards(solution.spot.board)}{SUFFIX}"
        try:
            await asyncio.to_thread(solution.save, path, solution.is_small)
        except FoldlineError as error:
            self._mistake.show(error)
        else:
            ui.download.file(path, path.name)

    def _download_spot(self) -> None:
        document = to_document(self._solution.spot)
        ui.download.content(json.dumps(document, indent=2), f"{document['board']}.json")
