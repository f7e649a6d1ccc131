"""One question: its clock, its spot, the ways to answer it, and then the working."""

import math
import time
from collections.abc import Awaitable, Callable

from nicegui import events, ui

from foldline.core.cards import format_cards
from foldline.core.errors import FoldlineError
from foldline.render.views.drill_question import verdict
from foldline.study.drills.drill import KINDS, Marked, Question
from foldline.web.felt import Felt
from foldline.web.figures import Markup
from foldline.web.frame import div, link
from foldline.web.messages import Mistake

_TICK_SECONDS = 0.25
_FOCUS = """setTimeout(() => {{
  if (!document.activeElement.matches("[data-field]:read-write")) getHtmlElement({id})?.focus();
}}, 50)"""


class QuestionView(ui.element):
    """`mark` takes the answer and the seconds spent. `on_next` brings the next question."""

    def __init__(
        self,
        question: Question,
        mark: Callable[[str, float], Awaitable[Marked]],
        on_next: Callable[[], object],
    ) -> None:
        super().__init__("div")
        self._question, self._mark, self._on_next = question, mark, on_next
        self._started, self._answered = time.monotonic(), False
        with self.classes("stack").props(f"data-question={question.number}"):
            with div("spread"):
                ui.label(f"{question.number}. {KINDS[question.kind]}").classes("card-title")
                self._clock = ui.label().classes("drill-clock").props("role=timer")
            self._bar = ui.linear_progress(1, show_value=False, size="6px").props("rounded aria-hidden=true")
            with div("drill-stage"):
                with div("stack"):
                    asked, sign, aside = question.prompt.partition("?")
                    with div("drill-prompt"):
                        ui.label(asked + sign).props("role=heading aria-level=1")
                        ui.label(aside).classes("muted")
                    with div("stack") as self._answering:
                        self._mistake = Mistake("answer")
                        if question.choices:
                            numbered_buttons({choice: choice for choice in question.choices}, self._answer)
                        else:
                            self._keypad()
                    self._marking = div("stack").props("role=status")
                self._draw_spot()
            self._source()
            self._timer = ui.timer(_TICK_SECONDS, self._tick)
        self._tick()

    def _keypad(self) -> None:
        with div("drill-typed"):
            box = ui.input("Your answer", suffix=self._question.unit)
            box.props("outlined stack-label inputmode=decimal autocomplete=off")
            box.on("keydown.enter", lambda: self._answer(box.value or ""), [])
            ui.button("Answer", on_click=lambda: self._answer(box.value or "")).props("unelevated")
        _take_focus(box)
        with div("drill-keypad") as keypad:
            for digit in "1234567890.":
                with ui.element("button").props("tabindex=-1") as key:
                    ui.label(digit)
                key.on("click", lambda digit=digit: box.set_value((box.value or "") + digit), [])
            with ui.element("button").props("tabindex=-1 aria-label=Delete") as rub:
                ui.icon("backspace")
            rub.on("click", lambda: box.set_value((box.value or "")[:-1]), [])
        keypad.on("mousedown.prevent", js_handler="() => {}")  # the cursor stays in the box

    def _draw_spot(self) -> None:
        question, table = self._question, self._question.line.table()
        cards = {table.hero: question.hand, table.opponent(): question.villain_hand}
        Felt().show(table, cards=cards, bottom=table.hero)
        seats = table.setup.seats
        known = {f"cards_{seats[seat]}": format_cards(held) for seat, held in cards.items() if held}
        self._address = link("/study", line=question.line, **known)

    def _source(self) -> None:
        question = self._question
        with div("drill-source") as self._foot:
            ui.label(question.source).classes("muted")
            if question.stored:
                ui.link("See it in Hands", link("/hands", row=question.row, stored=question.stored))

    def _tick(self) -> None:
        left = self._question.seconds - (time.monotonic() - self._started)
        self._bar.value = max(0, left / self._question.seconds)
        self._clock.text = f"{math.ceil(left)} s" if left > 0 else "Time is up, but answer anyway"
        if left <= 0:
            self._timer.deactivate()

    async def _answer(self, typed: str) -> None:
        if self._answered or not typed.strip():
            return
        self._answered = True
        try:
            marked = await self._mark(typed, time.monotonic() - self._started)
        except FoldlineError as error:
            self._answered = False
            self._mistake.show(error)
            return
        if self.is_deleted:
            return
        self._timer.deactivate()
        self._answering.visible = False
        with self._marking:
            with div("drill-verdict").props(f"data-correct={int(marked.correct)}"):
                ui.label(verdict(marked))
                ui.label(f"You said {typed}.").classes("muted")
            with div("drill-working"):
                for step in marked.working:
                    ui.label(step)
            next_button("Next question", self._on_next)
        with self._foot:
            ui.link("Study this spot", self._address, new_tab=True)


def numbered_buttons(options: dict[str, str], choose: Callable[[str], Awaitable[None]]) -> None:
    """A button for the words of each option. The key of its number presses it too."""
    by_key = {str(number): option for number, option in enumerate(options, 1)}

    async def pressed(event: events.KeyEventArguments) -> None:
        held = event.modifiers.ctrl or event.modifiers.alt or event.modifiers.meta
        if event.action.keydown and not held and event.key.name in by_key:
            await choose(by_key[event.key.name])

    with div("drill-choices").props("tabindex=-1") as choices:
        for key, option in by_key.items():
            with ui.element("button").on("click", lambda option=option: choose(option), []):
                Markup().set_content(f"<kbd>{key}</kbd>")
                ui.label(options[option])
    ui.keyboard(pressed, repeating=False, ignore=["input", "select", "textarea"])
    _take_focus(choices)  # a menu that was used last would keep the keys


def next_button(words: str, on_next: Callable[[], object]) -> None:
    """It takes the focus, so that Enter goes on."""
    _take_focus(ui.button(words, on_click=on_next).props("unelevated size=lg icon-right=keyboard_return"))


def _take_focus(control: ui.element) -> None:
    """Unless the player is typing in one of the page's fields, where each key may bring a new question."""
    control.client.run_javascript(_FOCUS.format(id=control.id))
