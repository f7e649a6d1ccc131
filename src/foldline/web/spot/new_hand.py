"""The dialog that sets a table: its size, blinds and stacks."""

from collections.abc import Callable

from nicegui import ui

from foldline.core.errors import FoldlineError
from foldline.table import Line, Setup
from foldline.table.seats import MAX_SEATS, MIN_SEATS
from foldline.web.attention import on_enter
from foldline.web.mistakes import Mistake

_LOOK = "outlined dense stack-label"


class NewHand(ui.dialog):
    def __init__(self, start: Callable[[Line], None]) -> None:
        super().__init__()
        self._start = start
        with self, ui.element("div").classes("card dialog") as fields:
            on_enter(fields, self._begin)
            ui.label("New hand").classes("card-title")
            with ui.element("div").classes("fields"):
                sizes = [f"{seats}max" for seats in range(MIN_SEATS, MAX_SEATS + 1)]
                self._seats = ui.select(sizes, label="Table").props(f"{_LOOK} options-dense")
                self._blinds = ui.input("Blinds").props(_LOOK)
            self._stacks = ui.input("Stacks").props(_LOOK)
            ui.label("Such as 100bb, or 40bb BTN=25bb ante 0.1 rake 5% cap 3").classes("muted")
            self._mistake = Mistake("setup")
            with ui.element("div").classes("buttons"):
                ui.button("Start", on_click=self._begin)
                ui.button("Cancel", on_click=self.close).props("flat")

    def ask(self, like: Setup) -> None:
        self._seats.value, self._blinds.value, self._stacks.value = str(like).split(" ", 2)
        self._mistake.text = ""
        self.open()

    def _begin(self) -> None:
        if not self.value:  # a second press, while it closes
            return
        try:
            line = Line.parse(f"{self._seats.value} {self._blinds.value}, {self._stacks.value}")
        except FoldlineError as error:
            self._mistake.show(error)
            return
        self.close()
        self._start(line)
