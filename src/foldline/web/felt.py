"""A hand in progress, drawn as an oval table."""

import math
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import partial
from html import escape

from nicegui import ui

from foldline.core.amounts import format_amount
from foldline.core.cards import Cards, Street
from foldline.table import Table
from foldline.web.figures import Markup, cards_html
from foldline.web.frame import div

_SQUARENESS = 0.72  # 1 is an ellipse; less pushes the seats towards the corners, where there is room
_BACKS = '<span class="faces"><span class="face felt-back"></span><span class="face felt-back"></span></span>'


class Felt(ui.element):
    """It fills its parent's width. Whatever is put in `overlay` lies over it, placed by its own CSS."""

    def __init__(
        self,
        amount: Callable[[Decimal], str] = format_amount,
        on_seat: Callable[[int], object] | None = None,
    ) -> None:
        super().__init__("div")
        self.amount, self._on_seat = amount, on_seat
        self._seats: list[tuple[ui.element, Markup]] = []
        with self.classes("felt"), div("felt-room"):
            self._cloth = Markup()
            self._ring = div()
            self.overlay = div("felt-overlay")

    def show(
        self,
        table: Table,
        *,
        cards: Mapping[int, Cards] | None = None,
        names: Mapping[int, str] | None = None,
        bottom: int | None = None,
        won: Sequence[Decimal] | None = None,
    ) -> None:
        """`cards`, `names` and `won` are by seat. The seat `bottom`, or else the big blind, sits nearest."""
        count = len(table.stacks)
        if count != len(self._seats):
            self._lay(count)
        chips = []
        for seat, (place, face) in enumerate(self._seats):
            position = _position(seat - (-1 if bottom is None else bottom), count)
            state = _state(table, seat)
            place.style(replace=position)
            place.props.update({"data-seat": table.setup.seats[seat], "data-state": state})
            face.content = self._seat(table, seat, (cards or {}).get(seat, ()), (names or {}).get(seat, ""))
            if bet := won[seat] if won else table.bets[seat]:
                words = ("Wins " if won else "") + self._chips(bet)
                chips.append(f'<div class="felt-bet" style="{position}"><i></i>{words}</div>')
        self._cloth.content = f'<div class="felt-cloth"></div>{self._middle(table)}{"".join(chips)}'

    def tint(self, colour: str | None) -> None:
        """Give the rail a CSS colour, or with None its usual one."""
        self.style(replace=f"--rail: {colour}" if colour else "")

    def _lay(self, count: int) -> None:
        """Seats outlive a change of state, so that the keyboard's focus stays on them."""
        self._ring.clear()
        self._seats = []
        for seat in range(count):
            with self._ring, ui.element("button" if self._on_seat else "div") as place:
                self._seats.append((place.classes("felt-seat"), Markup()))
            if self._on_seat:
                place.on("click", partial(self._on_seat, seat), [])

    def _seat(self, table: Table, seat: int, cards: Cards, name: str) -> str:
        held = cards_html(cards) if cards else "" if table.folded[seat] else _BACKS
        state, players = _state(table, seat), len(table.stacks)
        stack = {"empty": "Empty", "all-in": "All-in"}.get(state) or self._chips(table.stacks[seat])
        tag = {"to-act": "To act", "folded": "Fold"}.get(state) or _last_move(table, seat)
        return (
            f'<span class="felt-hole">{held}</span><span class="felt-plate">'
            f"<b>{table.setup.seats[seat]}</b><span>{stack}</span>"
            + (f"<small>{escape(name)}</small>" if name else "")
            + ('<span class="felt-button" aria-label="Dealer">D</span>' * (seat == max(0, players - 3)))
            + f'</span><span class="felt-tag">{tag}</span>'
        )

    def _middle(self, table: Table) -> str:
        slots = '<span class="face felt-slot"></span>' * (Street.RIVER.board_size - len(table.board))
        return (
            f'<div class="felt-middle"><div class="felt-pot">Pot <b>{self._chips(table.pot)}</b></div>'
            f'<div class="felt-board">{cards_html(table.board)}{slots}</div>{self._side_pots(table)}</div>'
        )

    def _side_pots(self, table: Table) -> str:
        """Only once the bets are gathered in: until then the split is not settled."""
        pots = table.pots()
        if len(pots) == 1 or any(table.bets):
            return ""
        main, *sides = (self._chips(pot.amount) for pot in pots)
        return f'<div class="felt-pots">Main {main} · Side {", ".join(sides)}</div>'

    def _chips(self, amount: Decimal) -> str:
        return escape(self.amount(amount))


def _position(place: int, count: int) -> str:
    """Clockwise from the bottom, as offsets from the middle between -1 and 1."""
    angle = math.tau * place / count
    x, y = (math.copysign(abs(part) ** _SQUARENESS, part) for part in (-math.sin(angle), math.cos(angle)))
    return f"--x: {x:.3f}; --y: {y:.3f}"


def _state(table: Table, seat: int) -> str:
    if not table.setup.stacks[seat]:
        return "empty"
    if table.folded[seat]:
        return "folded"
    if seat == table.to_act:
        return "to-act"
    return "waiting" if table.stacks[seat] else "all-in"


def _last_move(table: Table, seat: int) -> str:
    moves = [action.kind for action in table.actions if action.seat == seat and action.street is table.street]
    return moves[-1].name.title() if moves else ""
