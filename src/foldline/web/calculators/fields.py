"""Each tab's fields, filled with an example, and the controls that the tabs share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from nicegui import ui

from foldline.web.card_field import cards_field
from foldline.web.form import Form
from foldline.web.frame import Query, div
from foldline.web.range_field import range_field

_RAISES = {"Min": "min", "2x": "2x", "2.5x": "2.5x", "3x": "3x", "4x": "4x", "5x": "5x", "Pot": "100%"}
_FACED = {"25%": "25%", "33%": "33%", "50%": "50%", "75%": "75%", "Pot": "100%", "150%": "150%"}
_PLANNED = {"Geo": "geo", "⅓": "x(1/3)", "½": "50%", "¾": "75%", "Pot": "100%", "150%": "150%"}
_DRAWS = {4: "gutshot", 6: "two overcards", 8: "open-ended", 9: "flush draw", 15: "flush and open-ended"}
_OUTS = {str(outs): f"{outs}: {_DRAWS[outs]}" if outs in _DRAWS else str(outs) for outs in range(1, 26)}
_STREETS_LEFT = {"4": "Preflop", "3": "Flop", "2": "Turn", "1": "River"}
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
        form.text(name, default, hint=hint, label=label).classes("calc-large")
        self._slider = _Slider(min=_LEAST, max=_MOST, value=_LEAST, on_change=self._dragged)
        self._slider.classes("calc-slider").props(
            'thumb-size=24px track-size=6px aria-label="Per cent of the pot"'
        )
        with div("quick").props('role=group aria-label="Quick sizes"'):
            self._buttons = {size: ui.button(words, color=None) for words, size in quick.items()}
        for size, button in self._buttons.items():
            button.props("flat dense").on_click(partial(self._set, size))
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
    toggle.props["aria-label"] = label
    form.add(name, toggle, first, allowed=options)
    panels = {option: div("stack") for option in options}

    def reveal() -> None:
        for option, panel in panels.items():
            panel.visible = option == form[name]

    form.watch(reveal, [name])
    reveal()
    return panels


def row() -> ui.element:
    return div("fields")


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
    form.text("stack", hint="no limit")
    form.text("bb")
    form.text("rake", hint="5%")
    form.text("rake_cap")


def opponents_option(form: Form) -> None:
    form.choice("opponents", {str(count): str(count) for count in range(1, 10)}, "1")


def bluff(form: Form, given: Query) -> SizeControl:
    size = _pot_and_bet(form)
    form.text("folds", hint="your read, such as 45%")
    _bet_options(form, given)
    return size


def semi_bluff(form: Form, given: Query) -> SizeControl:
    size = _pot_and_bet(form, "100%")
    panels = switch(form, "source", "Your equity comes from", {"typed": "Type equity", "cards": "From cards"})
    with panels["typed"]:
        form.text("equity", "20%")
    with panels["cards"]:
        cards_field(form, "hand", "Ah5h", most=2, taken=lambda: form.values.get("board", ""))
        cards_field(form, "board", "Kh9h4c2s", taken=lambda: form["hand"])
        range_field(form, "calls", "99+,44,AK,KQ,KJ,KTs", board=lambda: form["board"])
    form.text("folds", "40%")
    _bet_options(form, given)
    return size


def raising(form: Form, given: Query) -> SizeControl:
    with row():
        _pot(form, "Pot before their bet")
        form.text("facing", "50%").classes("calc-large")
    size = SizeControl(form, "size", "Raise to", "3x", _RAISES, "150, 3x, 75%")
    with row():
        form.choice("street", STREETS, "flop")
        form.text("villain_equity", hint="such as 30%")
        form.text("equity", hint="none")
        form.text("folds", hint="such as 55%")
    with more_options(form, given):
        table_options(form)
        _invested(form)
        opponents_option(form)
        _prizes(form)
    return size


def calling(form: Form, given: Query) -> SizeControl:
    _pot(form, "Pot before their bet")
    size = SizeControl(form, "facing", "Their bet", "50%", _FACED, "40, 75%")
    panels = switch(
        form, "source", "You have", {"equity": "Equity", "outs": "A draw", "bluffs": "Bluff-catcher"}
    )
    with panels["equity"]:
        form.text("equity", "30%")
    with panels["outs"], row():
        form.choice("outs", _OUTS, "9")
        form.choice("street", {"flop": "Flop", "turn": "Turn"}, "flop")
    with panels["bluffs"]:
        form.text("bluffs", "20%")
    with more_options(form, given):
        table_options(form)
        _invested(form)
        _prizes(form)
    return size


def chart(form: Form, given: Query) -> SizeControl:
    size = _pot_and_bet(form)
    form.text("sizes", hint="such as 33%, 75%, 150%", lines=True, label="Sizes in the table")
    with more_options(form, given):
        table_options(form)
    return size


def plan(form: Form, given: Query) -> SizeControl:
    with row():
        _pot(form)
        form.text("stack", "1300").classes("calc-large")
    size = SizeControl(form, "size", "First bet", "geo", _PLANNED, "geo, 75%, x(2/3)")
    ui.label("geo bets the same share on each street, to be all-in on the river.").classes("muted")
    form.choice("streets", _STREETS_LEFT, "3")
    form.text("sizes", hint="the same again", lines=True, label="Later bets")
    with more_options(form, given):
        form.text("bb")
    return size


def icm(form: Form, given: Query) -> None:
    form.text("stacks", "5000\n3000\n1500\n500", lines=True, label="Stacks")
    form.text("prizes", "50/30/20", lines=True, label="Prizes")
    ui.label(
        "One to a line, or split by slashes. Give the prizes still to be won, first place first."
    ).classes("muted")


def _prizes(form: Form) -> None:
    form.text("prizes", hint="50/30/20", lines=True, label="Prizes")
    form.text("stacks", hint="yours/theirs/rest", lines=True, label="Stacks behind")


def _pot(form: Form, label: str = "") -> None:
    form.text("pot", "100", label=label).classes("calc-large")


def _pot_and_bet(form: Form, size: str = "50%") -> SizeControl:
    _pot(form)
    return SizeControl(form, "size", "Your bet", size, BETS, "40, 75%, pot*2/3")


def _bet_options(form: Form, given: Query) -> None:
    with more_options(form, given):
        table_options(form)
        form.choice("street", {"": "Any", **STREETS}, "")
        opponents_option(form)
        _prizes(form)


def _invested(form: Form) -> None:
    form.text("invested", hint="on this street")
    form.text("villain_invested", hint="before this bet")
