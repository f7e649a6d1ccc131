"""Building a hand by clicks: the table, the legal actions, and the strip of those so far."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from foldline.core.amounts import format_amount
from foldline.core.cards import Street, format_cards
from foldline.core.errors import FoldlineError
from foldline.study.line_building import Pasted, after_deal, after_move, quick_sizes, turn_of
from foldline.study.pricing import typed_size
from foldline.table import Line, Move, Table
from foldline.web.attention import keep_focus
from foldline.web.card_field import pick_cards
from foldline.web.felt import Felt
from foldline.web.form import Form
from foldline.web.mistakes import Mistake
from foldline.web.spot.course import Course
from foldline.web.spot.new_hand import NewHand
from foldline.web.spot.strip import Strip


class Builder(ui.element):
    def __init__(self, form: Form, course: Course, strip: Strip) -> None:
        super().__init__("div")
        self._form, self._course, self._strip = form, course, strip
        self._offered: Line | None = None
        new_hand = NewHand(course.start)
        with self.classes("spot-builder"):
            with ui.element("div").classes("spread"):
                self._stakes = ui.label().classes("card-title")
                with ui.element("div").classes("buttons"):
                    self._undo = ui.button("Undo", icon="undo", on_click=course.undo).props("flat dense")
                    new = ui.button("New hand", icon="add", on_click=lambda: new_hand.ask(course.line.setup))
                    new.props("flat dense")
            self._felt = Felt(on_seat=self._seat_clicked)
            self._actions = ui.element("div").classes("spot-actions").props("role=group aria-label=Actions")
        keep_focus(self._actions, ".act-passive, [data-mark]")

    def follow(self, text: str, pasted: Pasted) -> None:
        if not self._course.read(text, pasted):
            return
        course = self._course
        table, setup = course.line.table(), course.line.setup
        self._stakes.text = f"{len(setup.seats)}-max, {format_amount(setup.sb)}/{format_amount(setup.bb)}"
        self._undo.enabled = course.can_undo
        self._felt.show(table, cards=course.cards, names=course.names)
        self._strip.show(course.line, course.whole)
        if course.line != self._offered:
            self._offered = course.line
            self._actions.clear()
            with self._actions:
                self._offer(table)

    def _offer(self, table: Table) -> None:
        if table.is_over:
            ui.label("The hand is over. Click an action above to study that decision.").classes(
                "muted"
            ).props("tabindex=-1 data-mark=over")
            return
        if table.needs_cards:
            _button(f"Deal the {Street(table.street + 1)}", "passive", self._deal)
            return
        with ui.element("div").classes("spot-moves"):
            if table.to_call:
                _button("Fold", "fold", partial(self._play, Move.FOLD))
                _button(f"Call {format_amount(table.to_call)}", "passive", partial(self._play, Move.CALL))
            else:
                _button("Check", "passive", partial(self._play, Move.CHECK))
        if sizes := quick_sizes(table):
            with ui.element("div").classes("spot-moves spot-sizes"):
                for name, size in sizes.items():
                    with _button(name, "wager", partial(self._wager, size.formula)):
                        ui.label(format_amount(size.amount))
            self._formula_box("Bet" if table.wager_move is Move.BET else "Raise to")

    def _formula_box(self, verb: str) -> None:
        def wager() -> None:
            try:
                self._wager(box.value or "")
            except FoldlineError as error:
                mistake.show(error)

        with ui.element("div").classes("field"):
            with ui.element("div").classes("spot-formula"):
                box = ui.input(placeholder="Any size: 12, 60%, 3*raise").on("keydown.enter", wager)
                box.props('outlined dense spellcheck=false autocomplete=off aria-label="Size to play"')
                box.props("data-mark=size")
                _button(verb, "wager", wager, mark="typed")
            mistake = Mistake("wager")

    def _is_on_offer(self) -> bool:
        """A double click must not act for the next player, nor a quick one undo what was just typed."""
        return self._course.is_read and self._course.line == self._offered

    def _play(self, move: Move) -> None:
        if self._is_on_offer():
            self._course.go(after_move(self._course.line, move))

    def _wager(self, formula: str) -> None:
        if self._is_on_offer():
            line, table = self._course.line, self._course.line.table()
            self._course.go(after_move(line, table.wager_move, typed_size(table.decision(), formula).amount))

    async def _deal(self) -> None:
        if not self._is_on_offer():
            return
        line = self._course.line
        street = Street(Street.of(line.board) + 1)
        taken = sum(self._course.cards.values(), line.board)
        with self:
            cards = await pick_cards(street.board_size - len(line.board), taken, f"The {street}")
        if cards and line == self._course.line:
            self._course.go(after_deal(line, cards))

    async def _seat_clicked(self, seat: int) -> None:
        course = self._course
        if not course.is_read:
            return
        if seat != course.line.table().to_act:
            course.go(turn_of(course.line, seat))
            return
        others = (cards for holder, cards in course.cards.items() if holder != seat)
        title = f"{course.line.setup.seats[seat]}'s hand"
        with self:
            if cards := await pick_cards(2, sum(others, course.line.board), title):
                self._form["hand"] = format_cards(cards)


def _button(words: str, kind: str, act: Callable[[], object], mark: str = "") -> ui.button:
    return (
        ui.button(words, on_click=act, color=None)
        .props(f"unelevated data-mark={mark or kind}")
        .classes(f"act act-{kind}")
    )
