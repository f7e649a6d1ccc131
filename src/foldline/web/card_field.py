"""Choosing cards: a text field with a deck beside it, and a dialog that deals a street."""

from collections.abc import Callable
from contextlib import suppress

from nicegui import ui

from foldline.core.cards import DECK, RANKS, SUIT_SIGNS, SUITS, Card, Cards, format_cards, scan_cards
from foldline.core.errors import CardError
from foldline.web.form import Form
from foldline.web.frame import div


def cards_field(
    form: Form, name: str, default: str = "", most: int = 5, taken: Callable[[], str] = lambda: ""
) -> ui.input:
    """Up to `most` cards, typed or picked. `taken` gives the cards that are dealt elsewhere."""
    box = form.text(name, default)

    async def pick() -> None:
        gone = _leading_cards(taken())
        held = tuple(card for card in _leading_cards(form[name]) if card not in gone)[:most]
        with ui.context.client.content:
            deck = _Deck(form.label(name), most, gone, held, fewer=True)
        if (cards := await deck.ask()) is not None:
            box.value = format_cards(cards)  # as if typed, so that Undo takes it back

    with box.add_slot("append"):
        button = ui.button(icon="style", on_click=pick).classes("once").props("flat dense round")
        button.props.update({"aria-label": "Pick cards", "data-pick": name})
    return box


async def pick_cards(count: int, taken: Cards, title: str) -> Cards | None:
    """Ask for exactly `count` cards. The dialog closes on the last one; None if it is dismissed."""
    # The caller's own container may be redrawn while the dialog is open.
    with ui.context.client.content:
        deck = _Deck(title, count, taken, (), fewer=False)
    return await deck.ask()


class _Deck(ui.dialog):
    """The 52 cards, a row for each suit. With `fewer`, Done accepts less than `most`."""

    def __init__(self, title: str, most: int, taken: Cards, held: Cards, *, fewer: bool) -> None:
        super().__init__()
        self._most, self._held = most, list(held)
        self._cards: dict[Card, ui.element] = {}
        with self.props("transition-duration=100"), div("card deck-dialog"):
            ui.label(title).classes("card-title").props("role=heading aria-level=2")
            with div("deck").props("data-arrows"):
                for card in sorted(DECK, key=lambda card: (card.suit, card.rank), reverse=True):
                    self._cards[card] = self._face(card, taken=card in taken)
            with div("buttons"):
                self._status = ui.label().classes("muted grow").props("role=status")
                ui.button("Clear", on_click=lambda: self._hold([])).props("flat")
                ui.button("Cancel", on_click=lambda: self.submit(None)).props("flat")
                if fewer:
                    ui.button("Done", on_click=lambda: self.submit(tuple(self._held)))
        self._hold(self._held)
        self.on("hide", self.delete)

    async def ask(self) -> Cards | None:
        cards: Cards | None = await self
        return cards

    def _face(self, card: Card, *, taken: bool) -> ui.element:
        face = ui.html(f"{RANKS[card.rank]}<br>{SUIT_SIGNS[card.suit]}", sanitize=False, tag="button")
        face.classes(f"suit-{SUITS[card.suit]}").props(f"type=button aria-label={card} data-card={card}")
        return face.props("disabled") if taken else face.on("click", lambda: self._toggle(card), [])

    def _toggle(self, card: Card) -> None:
        if card in self._held:
            self._hold([other for other in self._held if other != card])
            return
        # A full hand starts again: whoever opens it and picks a card wants other cards.
        self._hold([*self._held, card] if len(self._held) < self._most else [card])
        if len(self._held) == self._most:
            self.submit(tuple(self._held))

    def _hold(self, cards: list[Card]) -> None:
        self._held = cards
        self._status.text = format_cards(cards, " ") or "No cards yet"
        for card, face in self._cards.items():
            if face.props.get("aria-pressed") != (pressed := "true" if card in cards else "false"):
                face.props["aria-pressed"] = pressed


def _leading_cards(text: str) -> Cards:
    """The cards that half-typed text starts with."""
    with suppress(CardError):
        return scan_cards(text)[0]
    return ()
