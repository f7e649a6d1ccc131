"""What a profile is made of."""

from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from random import Random

from foldline.core.amounts import format_amount, round_to
from foldline.core.errors import FormulaError
from foldline.formula import Formula
from foldline.profile.panel import PanelText
from foldline.profile.situation import Filters
from foldline.table import Decision, Size


@dataclass(frozen=True)
class Sizing:
    """A formula, then rounding to a step, then all-in when little would be left."""

    formula: Formula
    step: Formula | None = None
    push_over: Decimal | None = None  # a share of the effective all-in

    def size(self, decision: Decision, rng: Random | None) -> Size:
        return decision.size(self.formula, rng, partial(self._adjust, decision, rng))

    def _adjust(self, decision: Decision, rng: Random | None, value: Decimal) -> tuple[Decimal, list[str]]:
        notes = []
        if (
            self.step is not None and value < decision.hbet + decision.variables["stack"]
        ):  # all-in stays all-in
            if (step := self.step.evaluate(decision.variables, rng)) <= 0:
                raise FormulaError("The step to round to must be more than zero.", text=self.step.text)
            if (rounded := round_to(value, step)) != value:
                notes.append(f"Rounded to a multiple of {format_amount(step)}: {format_amount(rounded)}.")
            value = rounded
        all_in = decision.hbet + decision.variables["effStack"]
        if self.push_over is not None and value > self.push_over * all_in:
            notes.append(f"Over {format_amount(100 * self.push_over)}% of the effective stack, so all-in.")
            value = all_in
        return value, notes


@dataclass(frozen=True, kw_only=True)
class Entry:
    name: str  # such as "rule 2", for messages
    filters: Filters


@dataclass(frozen=True, kw_only=True)
class Sizer(Entry):
    """A rule of the bet script, a hotkey or a button."""

    label: str  # the key, or the button's text; empty for a rule
    sizing: Sizing
    bet: bool = False  # bet at once, rather than fill the box
    typed: str = ""  # a hotkey's key as the file spells it; `label` is the same for every spelling


@dataclass(frozen=True, kw_only=True)
class Panel(Entry):
    text: PanelText
    at: tuple[float, float] | None = None  # shares of the table's width and height
    click: Sizing | None = None


@dataclass(frozen=True, kw_only=True)
class Highlight(Entry):
    color: str


@dataclass(frozen=True)
class Profile:
    rules: tuple[Sizer, ...] = ()
    hotkeys: tuple[Sizer, ...] = ()
    buttons: tuple[Sizer, ...] = ()
    panels: tuple[Panel, ...] = ()
    highlights: tuple[Highlight, ...] = ()

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(f"{panel.name}: {warning}" for panel in self.panels for warning in panel.text.warnings)
