"""Building a hand by clicks: its table, the legal actions, and the strip of those so far."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from nicegui import ui

from foldline.core.amounts import format_amount, format_exact
from foldline.core.cards import Street, format_cards
from foldline.core.errors import FoldlineError
from foldline.study.game.hand import FoundHand, with_prizes
from foldline.study.line_building import after_deal, after_move, quick_sizes, turn_of
from foldline.study.pricing import typed_size
from foldline.table import Action, Line, Move, Setup, Table
from foldline.table.seats import MAX_SEATS, MIN_SEATS
from foldline.web.card_field import pick_cards
from foldline.web.felt import Felt
from foldline.web.figures import Markup
from foldline.web.focus import keep_focus, on_enter
from foldline.web.form import Form
from foldline.web.messages import Mistake
from foldline.web.spot.current_hand import CurrentHand

_LOOK = "outlined dense stack-label"


class Builder(ui.element):
    def __init__(self, form: Form, current: CurrentHand, strip: "Strip") -> None:
        super().__init__("div")
        self._form, self._current, self._strip = form, current, strip
        self._offered: Line | None = None
        new_hand = _NewHand(form, current.start)
        with self.classes("spot-builder"):
            with ui.element("div").classes("spread"):
                self._stakes = ui.label().classes("card-title")
                with ui.element("div").classes("buttons"):
                    self._undo = ui.button("Undo", icon="undo", on_click=current.undo).props("flat dense")
                    new = ui.button("New hand", icon="add", on_click=lambda: new_hand.ask(current.line.setup))
                    new.props("flat dense")
            self._felt = Felt(on_seat=self._seat_clicked)
            self._actions = ui.element("div").classes("spot-actions").props("role=group aria-label=Actions")
        keep_focus(self._actions, ".act-passive, [data-mark]")

    def follow(self, text: str, pasted: FoundHand) -> None:
        if not self._current.read(text, pasted):
            return
        current = self._current
        table, setup = current.line.table(), current.line.setup
        self._stakes.text = f"{len(setup.seats)}-max, {format_amount(setup.sb)}/{format_amount(setup.bb)}"
        self._stakes.text += ", bomb pot" * setup.bomb
        self._undo.enabled = current.can_undo
        self._felt.show(table, cards=current.cards, names=current.names)
        self._strip.show(current.line, current.whole)
        if current.line != self._offered:
            self._offered = current.line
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

        def query() -> None:
            said: tuple[str, ...] = ()
            with suppress(FoldlineError):  # half typed
                said = typed_size(self._current.line.table().decision(), box.value or "").warnings
            misread.remarks(said)

        with ui.element("div").classes("field"):
            with ui.element("div").classes("spot-formula"):
                box = ui.input(placeholder="Any size: 12, 60%, 3*raise", on_change=query).on(
                    "keydown.enter", wager
                )
                box.props('outlined dense spellcheck=false autocomplete=off aria-label="Size to play"')
                box.props("data-mark=size")
                _button(verb, "wager", wager, mark="typed")
            mistake, misread = Mistake("wager"), Markup()

    def _is_on_offer(self) -> bool:
        """A double click must not act for the next player, nor a quick one undo what was just typed."""
        return self._current.is_read and self._current.line == self._offered

    def _play(self, move: Move) -> None:
        if self._is_on_offer():
            self._current.go(after_move(self._current.line, move))

    def _wager(self, formula: str) -> None:
        if self._is_on_offer():
            line, table = self._current.line, self._current.line.table()
            self._current.go(after_move(line, table.wager_move, typed_size(table.decision(), formula).amount))

    async def _deal(self) -> None:
        if not self._is_on_offer():
            return
        line = self._current.line
        street = Street(Street.of(line.board) + 1)
        taken = sum(self._current.cards.values(), line.board)
        with self:
            cards = await pick_cards(street.board_size - len(line.board), taken, f"The {street}")
        if cards and line == self._current.line:
            self._current.go(after_deal(line, cards))

    async def _seat_clicked(self, seat: int) -> None:
        current = self._current
        if not current.is_read:
            return
        if seat != current.line.table().to_act:
            current.go(turn_of(current.line, seat))
            return
        others = (cards for holder, cards in current.cards.items() if holder != seat)
        title = f"{current.line.setup.seats[seat]}'s hand"
        with self:
            if cards := await pick_cards(2, sum(others, current.line.board), title):
                self._form["hand"] = format_cards(cards)


def _button(words: str, kind: str, act: Callable[[], object], mark: str = "") -> ui.button:
    return (
        ui.button(words, on_click=act, color=None)
        .props(f"unelevated data-mark={mark or kind}")
        .classes(f"act act-{kind}")
    )


class Strip(ui.element):
    def __init__(self, go: Callable[[Line], None]) -> None:
        super().__init__("div")
        self._go = go
        self._steps: list[ui.element] = []
        self._whole: Line | None = None
        self.classes("spot-strip").props('role=group aria-label="Actions so far"')

    def show(self, line: Line, whole: Line) -> None:
        """`line` is the point that has been reached in `whole`."""
        if whole != self._whole:
            self._whole, self._steps = whole, []
            self.clear()
            with self:
                self._lay(whole)
        for index, step in enumerate(self._steps):
            step.props["aria-current"] = "step" if index == len(line.actions) else "false"

    def _lay(self, whole: Line) -> None:
        table, seats = whole.table(), whole.setup.seats
        first = Street.FLOP if whole.setup.bomb and whole.board else Street.PREFLOP
        for street in list(Street)[first : table.street + 1]:
            with ui.element("div").classes("spot-street"):
                if street is not Street.PREFLOP:
                    Markup().cards(whole.board[Street(street - 1).board_size : street.board_size])
                for index, action in enumerate(whole.actions):
                    if action.street is street:
                        self._step(seats[action.seat], _words(action), action.kind, whole.up_to(index))
                if street is table.street and table.to_act is not None:
                    self._step(seats[table.to_act], "To act", None, whole)
                elif street is table.street:
                    self._step("Then", "End" if table.is_over else "Deal", None, whole)

    def _step(self, seat: str, words: str, move: Move | None, line: Line) -> None:
        with ui.element("button").classes("spot-step").on("click", partial(self._go, line), []) as step:
            ui.label(seat)
            ui.label(words)
        step.props["data-move"] = str(move or "")
        self._steps.append(step)


def _words(action: Action) -> str:
    verb = "All-in" if action.all_in and action.is_wager else action.kind.name.title()
    return f"{verb} {format_amount(action.total)}" if action.is_wager else verb


class _NewHand(ui.dialog):
    def __init__(self, form: Form, start: Callable[[Line], None]) -> None:
        super().__init__()
        self._form, self._start = form, start
        with self, ui.element("div").classes("card dialog") as fields:
            on_enter(fields, self._begin)
            ui.label("New hand").classes("card-title")
            with ui.element("div").classes("fields"):
                sizes = [f"{seats}max" for seats in range(MIN_SEATS, MAX_SEATS + 1)]
                self._seats = ui.select(sizes, label="Table").props(f"{_LOOK} options-dense")
                self._blinds = ui.input("Blinds").props(_LOOK)
            self._stacks = ui.input("Stacks").props(_LOOK)
            ui.label("Such as 100bb, or 40bb BTN=25bb ante 0.1 rake 5% cap 3").classes("muted")
            with ui.element("div").classes("fields"):
                self._prizes = ui.input("Prizes", placeholder="For ICM: 50/30/20").props(_LOOK)
                self._others = ui.input("Other stacks", placeholder="Not in this hand").props(_LOOK)
            self._mistake = Mistake("setup")
            with ui.element("div").classes("buttons"):
                ui.button("Start", on_click=self._begin)
                ui.button("Cancel", on_click=self.close).props("flat")

    def ask(self, like: Setup) -> None:
        in_chips = replace(like, prizes=(), others=())
        self._seats.value, self._blinds.value, self._stacks.value = str(in_chips).split(" ", 2)
        self._prizes.value = " ".join(self._form["prizes"].split()) or "/".join(
            map(format_exact, like.prizes)
        )
        self._others.value = " ".join(self._form["others"].split()) or "/".join(
            map(format_exact, like.others)
        )
        self._mistake.text = ""
        self.open()

    def _begin(self) -> None:
        if not self.value:  # a second press, while it closes
            return
        try:
            line = Line.parse(f"{self._seats.value} {self._blinds.value}, {self._stacks.value}")
            prizes, others = ((box.value or "").strip() or None for box in (self._prizes, self._others))
            line = with_prizes(FoundHand(line), prizes, others).line
        except FoldlineError as error:
            self._mistake.show(error)
            return
        self.close()
        self._start(line)
