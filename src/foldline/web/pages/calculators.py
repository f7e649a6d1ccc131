"""The Calculators page. Only the open tab is built, so that a key redraws little."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from nicegui import ui

from foldline.web.calculators import answers, fields
from foldline.web.calculators.display import Calculation, CalculationView
from foldline.web.calculators.fields import SizeControl
from foldline.web.form import Form, Values
from foldline.web.frame import Query, card, div, link, page


@dataclass(frozen=True)
class _Calculator:
    name: str
    command: str
    question: str
    fields: Callable[[Form, Query], SizeControl | None]
    answer: Callable[[Values], Calculation]
    drawings: int = 2


_FIRST = "bluff"
_TABS = {
    _FIRST: _Calculator("Bluff", "bet", "How often must they fold?", fields.bluff, answers.bluff),
    "semi-bluff": _Calculator(
        "Semi-bluff", "bet", "How often must they fold to your draw?", fields.semi_bluff, answers.semi_bluff
    ),
    "raise": _Calculator(
        "Raise", "raise", "How often must they fold to a raise?", fields.raising, answers.raising
    ),
    "call": _Calculator("Call", "call", "How much equity does a call need?", fields.calling, answers.calling),
    "chart": _Calculator(
        "Chart", "chart", "What does each size ask?", fields.chart, answers.sizes_chart, drawings=1
    ),
    "plan": _Calculator("Plan", "plan", "What do you bet on each street?", fields.plan, answers.planning),
    "icm": _Calculator(
        "ICM", "icm", "What is each stack worth?", fields.icm, answers.prize_shares, drawings=0
    ),
}


@page("/", "Calculators")
def calculators(query: Query) -> None:
    _Tabs(query)


class _Tabs:
    """A tab that is left keeps what was typed in it."""

    def __init__(self, query: Query) -> None:
        self._open = query["tab"] if query.get("tab") in _TABS else _FIRST
        self._kept = {self._open: {**query, "tab": self._open}}
        with div("tabs").props("role=tablist"):
            self._tabs = {key: ui.html(tab.name, sanitize=False, tag="button") for key, tab in _TABS.items()}
        for key, tab in self._tabs.items():
            tab.props("role=tab").on("click", partial(self._switch, key), [])
        self._body = div("calc").props("role=tabpanel")
        self._build()

    def _switch(self, tab: str) -> None:
        pot = self._kept[self._open].get("pot")
        # A plan's example needs its own pot, since its stack is in chips.
        fresh = {"pot": pot} if pot and tab not in ("plan", "icm") else {}
        self._open = tab
        ui.navigate.history.replace(link("/", **self._kept.setdefault(tab, {"tab": tab} | fresh)))
        self._build()

    def _build(self) -> None:
        calculator, kept = _TABS[self._open], self._kept[self._open]
        for key, tab in self._tabs.items():
            tab.props["aria-selected"] = str(key == self._open).lower()
        with self._body.clear():
            form = Form(calculator.command, dict(kept))
            with card("", "calc-inputs"):
                size = calculator.fields(form, kept)
                form.foot()
                form.hidden("tab", _FIRST)
            view = CalculationView(calculator.question, calculator.drawings)
        start = form.values

        def keep() -> None:
            kept.update(
                (name, value) for name, value in form.values.items() if name in kept or value != start[name]
            )

        def show(answer: Calculation) -> None:
            view.show(answer)
            if size:
                size.follow(answer.pot_share)

        form.watch(keep)
        form.live(calculator.answer, show, view.element)
