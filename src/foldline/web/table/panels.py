"""A profile's panels on the felt: they can be dragged, and clicked when they have a size."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from nicegui import ui
from nicegui.events import GenericEventArguments

from foldline.profile.display import ShownPanel
from foldline.table import Size

Place: TypeAlias = tuple[float, float]

_PER_COLUMN = 12  # of panels that have no place of their own


class Panels(ui.element, component="panels.js"):
    def __init__(
        self, on_size: Callable[[Size, str], object], on_move: Callable[[str, Place], object] | None
    ) -> None:
        super().__init__()
        self._on_size, self._on_move = on_size, on_move
        self._shown: dict[str, ShownPanel] = {}
        self.on("choose", self._chosen).on("move", self._moved)

    def show(self, panels: Sequence[ShownPanel]) -> None:
        self._shown = {panel.entry.name: panel for panel in panels}
        unplaced = [panel.entry.name for panel in panels if panel.entry.at is None]
        self.props["panels"] = [
            {
                "name": name,
                "at": panel.entry.at or _spare_place(unplaced.index(name)),
                "spans": [[f"{name}: {panel.text}", None]] if panel.error else list(map(list, panel.spans)),
                "click": panel.click is not None,
                "failed": panel.error is not None,
            }
            for name, panel in self._shown.items()
        ]

    def _chosen(self, event: GenericEventArguments) -> None:
        if (panel := self._shown.get(event.args)) and panel.click:
            self._on_size(panel.click, panel.entry.name.capitalize())

    def _moved(self, event: GenericEventArguments) -> None:
        x, y = (min(1.0, max(0.0, float(share))) for share in event.args["at"])
        if self._on_move:
            self._on_move(str(event.args["name"]), (x, y))


def _spare_place(number: int) -> Place:
    column, row = divmod(number, _PER_COLUMN)
    return min(1.0, 0.02 + 0.2 * column), 0.03 + 0.06 * row
