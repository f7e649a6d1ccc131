"""The strip of a hand's actions. Each one is a way back to its decision."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from foldline.core.amounts import format_amount
from foldline.core.cards import Street
from foldline.table import Action, Line, Move
from foldline.web.figures import Markup
from foldline.web.frame import div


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
            with div("spot-street"):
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
