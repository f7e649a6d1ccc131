"""The controls that the tabs share: a size, a switch between ways to give a figure, and folded options."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from nicegui import ui

from foldline.web.form import Form

BETS = {"¼": "25%", "⅓": "x(1/3)", "½": "50%", "⅔": "x(2/3)", "¾": "75%", "Pot": "100%", "150%": "150%"}
STREETS = {"preflop": "Preflop", "flop": "Flop", "turn": "Turn", "river": "River"}

_LEAST, _MOST = 5, 300  # per cent of the pot; a formula may go beyond them


class _Slider(ui.slider):
    LOOPBACK = False  # an echo from the server would pull the thumb back while it moves


class SizeControl:
    """A formula box, a slider and quick sizes. The box holds the size, and the others write to it."""

    def __init__(
        self, form: Form, name: str, label: str, default: str, quick: Mapping[str, str], hint: str
    ) -> None:
        self._form, self._name, self._following = form, name, False
        form.text(name, label, default, hint=hint, called=("size", "The formula")).classes("calc-large")
        self._slider = _Slider(min=_LEAST, max=_MOST, value=_LEAST, on_change=self._dragged)
        self._slider.classes("calc-slider").props(
            'thumb-size=24px track-size=6px aria-label="Per cent of the pot"'
        )
        with ui.element("div").classes("quick").props('role=group aria-label="Quick sizes"'):
            self._buttons = {
                formula: ui.button(words, color=None, on_click=partial(self._set, formula)).props(
                    "flat dense"
                )
                for words, formula in quick.items()
            }
        ui.label(f"Type any size: {hint}").classes("muted")

    def follow(self, pot_share: float) -> None:
        """Move the slider to what the formula came to."""
        typed = self._form[self._name]
        for formula, button in self._buttons.items():
            if button.props.get("aria-pressed") != (pressed := str(formula == typed).lower()):
                button.props["aria-pressed"] = pressed
        if typed != self._slid():
            self._following = True
            self._slider.value = min(_MOST, max(_LEAST, round(pot_share * 100)))
            self._following = False

    def _slid(self) -> str:
        return f"{self._slider.value:g}%"

    def _dragged(self) -> None:
        if not self._following:
            self._set(self._slid())

    def _set(self, formula: str) -> None:
        self._form[self._name] = formula


def switch(form: Form, name: str, label: str, options: Mapping[str, str]) -> dict[str, ui.element]:
    """A row of choices, and for each a panel that shows while it is chosen."""
    first = next(iter(options))
    toggle = ui.toggle(dict(options), value=first).props("spread unelevated no-caps dense role=group")
    toggle.classes("switch").props["aria-label"] = label
    form.add(name, toggle, first, allowed=options)
    panels = {option: ui.element("div").classes("calc-panel") for option in options}

    def reveal() -> None:
        for option, panel in panels.items():
            panel.visible = option == form[name]

    form.watch(reveal, [name])
    reveal()
    return panels


def row() -> ui.element:
    return ui.element("div").classes("fields")


@contextmanager
def more_options(form: Form, given: Mapping[str, str]) -> Iterator[None]:
    """Folded away, unless the address has set one of them. The style sheet opens it at a mistake."""
    before = set(form.values)
    with ui.expansion("More options").props("dense").classes("calc-fold") as fold, row():
        yield
    folded = set(form.values) - before
    fold.value = any(name in given for name in folded)
    form.labels.update({name: f"More options: {form.labels[name]}" for name in folded})


def table_options(form: Form) -> None:
    form.text("stack", "Stack behind", hint="no limit")
    form.text("bb", "Big blind")
    form.text("rake", "Rake", hint="5%")
    form.text("rake_cap", "Rake cap")


def opponents_option(form: Form) -> None:
    form.choice("opponents", "Opponents", {str(count): str(count) for count in range(1, 10)}, "1")
