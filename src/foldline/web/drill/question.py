"""One question: its clock, its spot, the ways to answer it, and then the working."""

import math
import time
from collections.abc import Awaitable, Callable

from nicegui import events, ui

from foldline.core.errors import FoldlineError
from foldline.render.views.drill_question import verdict
from foldline.study.drills.drill import KINDS, Marked, Question
from foldline.web.felt import Felt
from foldline.web.figures import Markup
from foldline.web.frame import link
from foldline.web.messages import Mistake

_TICK_SECONDS = 0.25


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
            with ui.element("div").classes("spread"):
                ui.label(f"{question.number}. {KINDS[question.kind]}").classes("card-title")
                self._clock = ui.label().classes("drill-clock").props("role=timer")
            self._bar = ui.linear_progress(1, show_value=False, size="6px").props("rounded aria-hidden=true")
            with ui.element("div").classes("drill-stage"):
                with ui.element("div").classes("stack"):
                    ui.label(question.prompt).classes("drill-prompt").props("role=heading aria-level=1")
                    with ui.element("div").classes("stack") as self._answering:
                        self._mistake = Mistake("answer")
                        self._choices() if question.choices else self._keypad()
                    self._marking = ui.element("div").classes("stack").props("role=status")
                _spot(question)
            self._source()
            self._timer = ui.timer(_TICK_SECONDS, self._tick)
        self._tick()

    def _choices(self) -> None:
        choices = self._question.choices or ()
        numbered_buttons(dict(zip(choices, choices, strict=True)), self._answer)

    def _keypad(self) -> None:
        with ui.element("div").classes("drill-typed"):
            box = ui.input("Your answer", suffix=self._question.unit)
            box.props("outlined stack-label autofocus inputmode=decimal autocomplete=off")
            box.on("keydown.enter", lambda: self._answer(box.value or ""), [])
            ui.button("Answer", on_click=lambda: self._answer(box.value or "")).props("unelevated")
        with ui.element("div").classes("drill-keypad"):
            for digit in "1234567890.":
                key = ui.button(digit, color=None).props("flat tabindex=-1")
                key.on_click(lambda _, digit=digit: box.set_value((box.value or "") + digit))
            rub = ui.button(icon="backspace", color=None).props("flat tabindex=-1 aria-label=Delete")
            rub.on_click(lambda: box.set_value((box.value or "")[:-1]))

    def _source(self) -> None:
        question = self._question
        with ui.element("div").classes("drill-source"):
            ui.label(question.source).classes("muted")
            if question.stored:
                ui.link("See the hand", link("/hands", row=question.row, stored=question.stored))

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
            with ui.element("div").classes("drill-verdict").props(f"data-correct={int(marked.correct)}"):
                ui.label(verdict(marked))
                ui.label(f"You said {typed}.").classes("muted")
            with ui.element("div").classes("drill-working"):
                for step in marked.working:
                    ui.label(step)
            next_button("Next question", self._on_next)


def numbered_buttons(options: dict[str, str], choose: Callable[[str], Awaitable[None]]) -> None:
    """A button for the words of each option. The key of its number presses it too."""
    by_key = {str(number): option for number, option in enumerate(options, 1)}

    async def pressed(event: events.KeyEventArguments) -> None:
        held = event.modifiers.ctrl or event.modifiers.alt or event.modifiers.meta
        if event.action.keydown and not held and event.key.name in by_key:
            await choose(by_key[event.key.name])

    with ui.element("div").classes("drill-choices"):
        for key, option in by_key.items():
            with ui.element("button").on("click", lambda option=option: choose(option), []):
                Markup().set_content(f"<kbd>{key}</kbd>")
                ui.label(options[option])
    ui.keyboard(pressed, repeating=False, ignore=["input", "select", "textarea"])


def next_button(words: str, on_next: Callable[[], object]) -> None:
    """It takes the focus, so that Enter goes on."""
    button = ui.button(words, on_click=on_next).props("unelevated size=lg icon-right=keyboard_return")
    button.client.run_javascript(f"setTimeout(() => getHtmlElement({button.id})?.focus(), 50)")


def _spot(question: Question) -> None:
    table = question.line.table()
    cards = {table.hero: question.hand, table.opponent(): question.villain_hand}
    Felt().show(table, cards=cards, bottom=table.hero)
