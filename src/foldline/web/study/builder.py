"""Building a hand by clicks: its table, and the legal actions."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from nicegui import ui

from foldline.core.amounts import format_amount, format_exact
from foldline.core.cards import Street, format_cards
from foldline.core.errors import FoldlineError
from foldline.study.calculators.calculator import size_warnings
from foldline.study.game.hand import FoundHand, with_prizes
from foldline.study.line_building import after_deal, after_move, quick_sizes, turn_of
from foldline.study.pricing import typed_size
from foldline.table import Line, Move, Setup, Table
from foldline.table.seats import MAX_SEATS, MIN_SEATS
from foldline.web.card_field import pick_cards
from foldline.web.felt import Felt
from foldline.web.figures import Markup
from foldline.web.focus import keep_focus, on_enter
from foldline.web.form import Form
from foldline.web.frame import div, link
from foldline.web.messages import Mistake
from foldline.web.study.hand import Hand


class Builder:
    """The table, and beside it the actions and the line."""

    def __init__(self, form: Form, hand: Hand) -> None:
        self._form, self._hand = form, hand
        self._offered: Line | None = None
        new_hand = _NewHand(form, hand.start)
        self._felt = Felt(on_seat=self._seat_clicked)
        with div("study-column"):
            with div("buttons study-tools"):
                self._undo = ui.button("Undo", icon="undo", on_click=hand.undo).props("flat dense")
                new = ui.button("New hand", icon="add", on_click=lambda: new_hand.ask(hand.line.setup))
                new.props("flat dense")
                self._drill = ui.button("Drill it", icon="school").props("flat dense data-drill-hand")
            self._actions = div("spot-actions").props("role=group aria-label=Actions")
            hint = "6max 0.5/1: CO r3, BTN"
            form.text("line", lines=True, hint=hint, label="Line, or paste a hand history")
        keep_focus(self._actions, ".act-passive, [data-mark]")
        form.watch(self._follow)

    def _follow(self) -> None:
        form, hand = self._form, self._hand
        self._undo.enabled = hand.can_undo
        for part in (self._felt, self._actions):
            part.classes(**{"remove" if hand.is_read else "add": "unread"})
        if not hand.is_read:
            return
        table, setup = hand.line.table(), hand.line.setup
        self._drill.props["href"] = link("/drill", line=hand.priced(hand.whole), row=form["row"] or None)
        names = {seat: form[f"name_{name}"] for seat, name in enumerate(setup.seats)}
        self._felt.show(table, cards=hand.cards, names=names)
        if hand.line != self._offered:
            self._offered = hand.line
            with self._actions.clear():
                self._offer(table)

    def _offer(self, table: Table) -> None:
        if table.is_over:
            over = ui.label("The hand is over. Click an action above to study that decision.")
            over.classes("muted").props("tabindex=-1 data-mark=over")
            return
        if table.needs_cards:
            _button(f"Deal the {Street(table.street + 1)}", "passive", self._deal)
            return
        with div("spot-moves"):
            if table.to_call:
                _button("Fold", "fold", partial(self._play, Move.FOLD))
                _button(f"Call {format_amount(table.to_call)}", "passive", partial(self._play, Move.CALL))
            else:
                _button("Check", "passive", partial(self._play, Move.CHECK))
        if sizes := quick_sizes(table):
            with div("spot-moves spot-sizes"):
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
            said = []
            with suppress(FoldlineError):  # half typed
                said = size_warnings([typed_size(self._hand.line.table().decision(), box.value or "")])
            misread.remarks(said)

        with div("field"):
            with div("spot-formula"):
                box = ui.input(placeholder="Any size: 12, 60%, 3*raise", on_change=query).on(
                    "keydown.enter", wager
                )
                box.props('aria-label="Size to play"')
                box.props("data-mark=size")
                _button(verb, "wager", wager, mark="typed")
            mistake, misread = Mistake("wager"), Markup()

    def _is_on_offer(self) -> bool:
        """A double click must not act for the next player, nor a quick one undo what was just typed."""
        return self._hand.is_read and self._hand.line == self._offered

    def _play(self, move: Move) -> None:
        if self._is_on_offer():
            self._hand.go(after_move(self._hand.line, move))

    def _wager(self, formula: str) -> None:
        if self._is_on_offer():
            line, table = self._hand.line, self._hand.line.table()
            size = typed_size(table.decision(), formula)
            if size.lifted:
                ui.notify(size_warnings([size])[-1])
            self._hand.go(after_move(line, table.wager_move, size.amount))

    async def _deal(self) -> None:
        if not self._is_on_offer():
            return
        line = self._hand.line
        street = Street(Street.of(line.board) + 1)
        taken = sum(self._hand.cards.values(), line.board)
        cards = await pick_cards(street.board_size - len(line.board), taken, f"The {street}")
        if cards and line == self._hand.line:
            self._hand.go(after_deal(line, cards))

    async def _seat_clicked(self, seat: int) -> None:
        hand = self._hand
        if not hand.is_read:
            return
        if seat != hand.line.table().to_act:
            hand.go(turn_of(hand.line, seat))
            return
        others = (cards for holder, cards in hand.cards.items() if holder != seat)
        name = hand.line.setup.seats[seat]
        if cards := await pick_cards(2, sum(others, hand.line.board), f"{name}'s hand"):
            hand.remember()
            self._form[f"cards_{name}"] = format_cards(cards)


def _button(words: str, kind: str, act: Callable[[], object], mark: str = "") -> ui.button:
    return (
        ui.button(words, on_click=act, color=None)
        .props(f"unelevated data-mark={mark or kind}")
        .classes(f"act act-{kind}")
    )


class _NewHand(ui.dialog):
    def __init__(self, form: Form, start: Callable[[Line], None]) -> None:
        super().__init__()
        self._form, self._start = form, start
        with self, div("card dialog") as fields:
            on_enter(fields, self._begin)
            ui.label("New hand").classes("card-title")
            with div("fields"):
                sizes = [f"{seats}max" for seats in range(MIN_SEATS, MAX_SEATS + 1)]
                self._seats = ui.select(sizes, label="Table")
                self._blinds = ui.input("Blinds")
            self._stacks = ui.input("Stacks")
            ui.label("Such as 100bb, or 40bb BTN=25bb ante 0.1 rake 5% cap 3").classes("muted")
            with div("fields"):
                self._prizes = ui.input("Prizes", placeholder="For ICM: 50/30/20")
                self._others = ui.input("Other stacks", placeholder="Not in this hand")
            self._mistake = Mistake("setup")
            with div("buttons"):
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
