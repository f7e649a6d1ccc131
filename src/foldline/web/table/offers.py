"""A profile's buttons and hotkeys at one turn."""

from collections.abc import Callable, Mapping
from functools import partial

from nicegui import ui

from foldline.profile.display import Offer
from foldline.web.table.units import Units


class Buttons(ui.element):
    def __init__(self, take: Callable[[Offer], object]) -> None:
        super().__init__("div")
        self._take = take
        self._offers: Mapping[str, Offer] = {}
        self._amounts: dict[str, tuple[ui.element, ui.label]] = {}
        self.classes("table-buttons").props('role=group aria-label="Bet buttons"')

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

    def __init__(self, take: Callable[[Offer], object]) -> None:
        super().__init__()
        self._offers: Mapping[str, Offer] = {}
        self.on("press", lambda event: take(offer) if (offer := self._offers.get(event.args)) else None)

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
