"""Walking a solution."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from nicegui import ui

from foldline.core.errors import FoldlineError
from foldline.render.blocks import Text
from foldline.solver.node import NodeReport
from foldline.solver.paths import format_path, parse_path
from foldline.solver.spot import PLAYERS
from foldline.web.figures import Markup
from foldline.web.form import Form
from foldline.web.solver.node_view import POSITIONS, NodeView
from foldline.web.solver.strip import Strip

if TYPE_CHECKING:  # it loads Numba
    from foldline.solver.solution import Solution

_NODES_KEPT = 32


class Explorer(ui.element):
    def __init__(self, form: Form, lock: Callable[[NodeReport, str], None]) -> None:
        super().__init__("div")
        self._form, self._visits = form, 0
        self._names: Mapping[str, str] = POSITIONS
        self._notes: Sequence[Text] = ()
        with self.classes("stack"):
            self._strip = Strip(self.go)
            form.unseen("node")
            with ui.element("div").classes("spread"):
                self._title = ui.label().classes("headline").props("role=heading aria-level=2")
                with ui.element("div").classes("buttons"):
                    self._copiers = {
                        player: ui.button(icon="content_copy").props("flat dense") for player in PLAYERS
                    }
                    locker = ui.button("Lock node", icon="lock").props("outline dense padding='2px 10px'")
            self._view, self._remarks = NodeView(), Markup()
        locker.on_click(lambda: lock(self._node, self._names[self._node.to_act]))
        for player, button in self._copiers.items():
            button.on_click(lambda _, player=player: self._copy(player))
        self.visible = False

    async def open(
        self,
        solution: "Solution",
        path: str,
        names: Mapping[str, str] = POSITIONS,
        notes: Sequence[Text] = (),
    ) -> FoldlineError | None:
        """Show the node at `path`. If there is none, show the root and say why."""
        self._solution, self._names, self._notes = solution, names, notes
        self._report = lru_cache(_NODES_KEPT)(solution.node)
        for player, button in self._copiers.items():
            button.text = f"{names[player]} range"
            button.props["aria-label"] = f"Copy {names[player]}'s range"
        try:
            await self.go(path)
        except FoldlineError as error:
            await self.go("")
            return error
        return None

    async def go(self, path: str) -> None:
        self._visits = visit = self._visits + 1
        trail = await asyncio.to_thread(_trail, self._report, path)
        if visit != self._visits or self.is_deleted:
            return
        self._node = node = trail[-1]
        self._form["node"] = node.path or "root"
        self._title.text = f"{self._names[node.to_act]} to act on the {node.street}"
        self._strip.show(trail, self._names, {lock.node for lock in self._solution.spot.locks})
        self._view.show(node, self._names)
        self._remarks.blocks([*(Text(warning, "warning") for warning in node.warnings), *self._notes])
        self.visible = True

    async def _copy(self, player: str) -> None:
        held = await asyncio.to_thread(self._solution.range_at, self._node.path, player)
        ui.clipboard.write(held.export("pio"))
        ui.notify(f"Copied {self._names[player]}'s range.")


def _trail(report: Callable[[str], NodeReport], path: str) -> list[NodeReport]:
    """Each decision from the root to the end of `path`."""
    last = report(path)
    steps = parse_path(last.path)
    earlier = (format_path(steps[:number]) for number, step in enumerate(steps) if isinstance(step, str))
    return [*map(report, earlier), last]
