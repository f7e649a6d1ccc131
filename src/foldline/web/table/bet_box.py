"""The bet box and its slider, and beside them the price of the size that they hold."""

import math
from collections.abc import Callable
from decimal import Decimal

from nicegui import ui
from nicegui.events import GenericEventArguments

from foldline.core.amounts import ZERO, format_rate, format_ratio
from foldline.core.errors import FoldlineError
from foldline.render.practice import Units
from foldline.study.pricing import typed_size
from foldline.table import Decision
from foldline.web.figures import Markup
from foldline.web.frame import div
from foldline.web.messages import Mistake, page_text

# A held key must not bet for the next player.
_ENTER = "key => key.repeat || (key.target.select(), emit(key.target.value))"
_SELECT = "requestAnimationFrame(() => document.querySelector('.table-size input:focus')?.select())"
_MAX_NOTCHES = 2000
_FIGURES = ("Folds needed", "MDF", "Lays")


class BetBox(ui.element):
    """`amount` is the legal total in the box. It is None after a mistake, and when no wager is allowed."""

    def __init__(self, on_change: Callable[[], object], on_enter: Callable[[], object]) -> None:
        super().__init__("div")
        self.amount: Decimal | None = None
        self._on_change, self._on_enter = on_change, on_enter
        self._decision: Decision | None = None
        self._units = Units()
        self._writing = False
        with self.classes("table-box"):
            with div("field"):
                with div("table-size"):
                    self._box = ui.input("Bet box", on_change=self._typed)
                    self._box.on("keydown.enter", self._entered, js_handler=_ENTER)
                    self._box.on("focus", js_handler="event => event.target.select?.()")
                    self._box.on("keydown.esc", js_handler="event => event.target.blur()")
                    self._slider = ui.slider(min=0, max=1, value=0, on_change=self._slid)
                    self._slider.props("aria-label=Size")
                self._source = ui.label().classes("muted table-source")
                self._mistake = Mistake("size")
            self._price = Markup().classes("compact")

    def open(self, decision: Decision | None, units: Units, why_not: str = "") -> None:
        """Start a turn with an empty box. With no decision it is shut."""
        self._decision, self._units = decision, units
        self._slider.enabled = decision is not None
        self._box.props["readonly"] = decision is None  # a disabled box would lose the cursor
        if decision:
            self._slider.props["max"] = max(1, _notch_of(decision, decision.all_in or decision.min_wager))
        self._hold(None, why_not, text="")

    def fill(self, amount: Decimal, source: str, mistake: str = "") -> None:
        """The text may be rounded, in big blinds. The amount stays exact."""
        self._hold(amount, source, mistake, text=self._units(amount))
        self.client.run_javascript(_SELECT)  # so that the next size typed replaces this one
        self._on_change()

    def switch(self, units: Units) -> None:
        self._units = units
        if self.amount is not None:
            self.fill(self.amount, self._source.text, self._mistake.text)

    def _typed(self) -> None:
        if self._writing or not self._decision:
            return
        typed = self._units.formula((self._box.value or "").strip())
        try:
            size = typed_size(self._decision, typed) if typed else None
        except FoldlineError as error:
            self._hold(None, "", page_text(error, self))
        else:
            if size:
                self._hold(size.amount, " ".join(["Typed.", *size.notes, *size.warnings]))
            else:
                self._hold(None, "Type an amount or a formula, such as 75% or x1.")
        self._on_change()

    def _entered(self, event: GenericEventArguments) -> None:
        """Enter brings the text that the player saw: a late event from the slider must not change the bet."""
        self._box.value = str(event.args)
        self._on_enter()

    def _slid(self) -> None:
        if not self._writing and (decision := self._decision):
            wanted = decision.min_wager + round(self._slider.value or 0) * _notch(decision)
            self.fill(decision.legal(wanted), "Set by the slider.")

    def _hold(self, amount: Decimal | None, source: str, mistake: str = "", text: str | None = None) -> None:
        self.amount, self._source.text, self._mistake.text = amount, source, mistake
        self._writing = True
        if text is not None:
            self._box.value = text
        self._slider.value = _notch_of(self._decision, amount) if self._decision and amount else 0
        self._writing = False
        self._show_price()

    def _show_price(self) -> None:
        figures = [("–", "")] * len(_FIGURES)
        if self._decision and self.amount:
            wager = self._decision.wager(self.amount)
            figures = [
                (format_rate(wager.folds_needed), "for a pure bluff"),
                (format_rate(wager.mdf), "must continue"),
                (format_ratio(wager.pot_odds), f"call needs {format_rate(wager.call_equity)}"),
            ]
        self._price.figures((name, *figure) for name, figure in zip(_FIGURES, figures, strict=True))


def _notch(decision: Decision) -> Decimal:
    """Half a big blind, unless the stack is so deep that the slider could not show it."""
    return max(
        (decision.bb or 0) / Decimal(2), decision.chip or ZERO, (decision.stack or 0) / Decimal(_MAX_NOTCHES)
    )


def _notch_of(decision: Decision, amount: Decimal) -> int:
    return math.ceil((amount - decision.min_wager) / _notch(decision))
