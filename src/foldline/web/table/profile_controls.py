"""A profile's buttons, hotkeys and panels at one turn."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeAlias

from nicegui import ui
from nicegui.events import GenericEventArguments

from foldline.profile.display import Offer, ShownPanel
from foldline.render.practice import Units
from foldline.table import Size

Place: TypeAlias = tuple[float, float]

_PER_COLUMN = 12  # of panels that have no place of their own


class Buttons(ui.element):
    def __init__(self, take: Callable[[Offer], object]) -> None:
        super().__init__("div")
        self._take = take
        self._offers: Mapping[str, Offer] = {}
        self._amounts: dict[str, tuple[ui.element, ui.label]] = {}
        self.classes("table-buttons once").props('role=group aria-label="Bet buttons"')

    def show(self, offers: Mapping[str, Offer], units: Units) -> None:
        """Buttons outlive a change of size, so that the keyboard's focus stays on them."""
        self._offers = offers
        if list(offers) != list(self._amounts):
            self.clear()
            self._amounts = {label: self._button(label) for label in offers}
        for label, offer in offers.items():
            button, amount = self._amounts[label]
            amount.text = _words(offer, units)
            button.props.update(disabled=offer.size is None, title=offer.entry.sizing.formula.text)

    def _button(self, label: str) -> tuple[ui.element, ui.label]:
        with self, ui.element("button").on("click", partial(self._clicked, label), []) as button:
            button.props["data-button"] = label
            ui.label(label)
            return button, ui.label()

    def _clicked(self, label: str) -> None:
        if offer := self._offers.get(label):
            self._take(offer)


class Hotkeys(ui.element, component="hotkeys.js"):
    """Lists the keys that apply, and listens for them anywhere on the page but in a field."""

    def __init__(self, take: Callable[[Offer], object], on_enter: Callable[[], object]) -> None:
        super().__init__()
        self._offers: Mapping[str, Offer] = {}
        self.on("press", lambda key: take(offer) if (offer := self._offers.get(key.args)) else None)
        self.on("enter", on_enter, [])

    def show(self, offers: Mapping[str, Offer], units: Units) -> None:
        self._offers = offers
        self.props["hotkeys"] = [
            {
                "key": key,
                "words": _words(offer, units),
                "formula": offer.entry.sizing.formula.text,
                "failed": offer.size is None,
            }
            for key, offer in offers.items()
        ]


def _words(offer: Offer, units: Units) -> str:
    if offer.size is None:
        return offer.error.cause if offer.error else ""
    return units(offer.size.amount) + ", at once" * offer.entry.bet


class Panels(ui.element, component="panels.js"):
    def __init__(
        self, on_size: Callable[[Size, str], object], on_move: Callable[[str, Place], object]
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
        x, y = (min(1.0, max(0.0, round(share, 3))) for share in event.args["at"])
        self._on_move(str(event.args["name"]), (x, y))


def _spare_place(number: int) -> Place:
    column, row = divmod(number, _PER_COLUMN)
    return min(1.0, 0.02 + 0.2 * column), 0.03 + 0.06 * row
