"""A panel: text with `{formula}` and `[tag]` parts."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import NamedTuple

from foldline.core.amounts import format_amount, format_fixed
from foldline.core.errors import FoldlineError, FormulaError, did_you_mean, quoted
from foldline.formula import Formula, canonical
from foldline.formula.names import IN_BLINDS, UNITS, Unit

MAX_PANEL_CHARACTERS = 4000
MAX_DECIMALS = 10

_PART = re.compile(r"\{([^{}]*)\}|\[([^\[\]{}\n]*)\]|[{}]")
_COLOUR = re.compile(r"\s*c\s*=\s*#?([0-9a-f]{6})\s*", re.IGNORECASE)
_ONE_DECIMAL = (":", "spr", "m")


class Span(NamedTuple):
    text: str
    color: str | None  # #rrggbb


class _Figure(NamedTuple):
    formula: Formula
    decimals: int | None  # None: two, with trailing zeros dropped


class _Colour(NamedTuple):
    code: str


@dataclass(frozen=True)
class PanelText:
    text: str
    parts: tuple[str | _Figure | _Colour, ...]
    conditions: tuple[Formula, ...]  # it shows only when all of them hold
    warnings: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "PanelText":
        if len(text) > MAX_PANEL_CHARACTERS:
            raise FormulaError(f"The panel is too long: the limit is {MAX_PANEL_CHARACTERS:,} characters.")
        warnings: list[str] = []
        parts = list(_parts(text, warnings))
        shown = tuple(part for part in parts if part and not isinstance(part, Formula))
        conditions = tuple(part for part in parts if isinstance(part, Formula))
        return cls(text, shown, conditions, tuple(dict.fromkeys(warnings)))

    def is_visible(self, variables: Mapping[str, Decimal]) -> bool:
        return all(condition.evaluate(variables) for condition in self.conditions)

    def spans(self, variables: Mapping[str, Decimal], rng: Random | None = None) -> tuple[Span, ...]:
        """The text in this spot, in runs of one colour."""
        spans = [Span("", None)]
        for part in self.parts:
            if isinstance(part, _Colour):
                spans.append(Span("", part.code))
            else:
                text = part if isinstance(part, str) else _printed(part, variables, rng)
                spans[-1] = Span(spans[-1].text + text, spans[-1].color)
        return tuple(span for span in spans if span.text)


def _printed(figure: _Figure, variables: Mapping[str, Decimal], rng: Random | None) -> str:
    value = figure.formula.evaluate(variables, rng)
    return format_amount(value, 2) if figure.decimals is None else format_fixed(value, figure.decimals)


def _parts(text: str, warnings: list[str]) -> Iterator[str | _Figure | _Colour | Formula]:
    end = 0
    for found in _PART.finditer(text):
        yield text[end : found.start()]
        end = found.end()
        if found[1] is not None:
            yield _figure(text, found.start(1), found[1])
        elif found[2] is not None:
            yield _tag(found[2], warnings)
        else:
            fix = "A formula goes between { and }, as in {pot/2}."
            raise FormulaError(f"This {found[0]} has no partner.", text=text, at=found.start(), fix=fix)
    yield text[end:]


def _figure(text: str, start: int, inside: str) -> _Figure:
    formula, at_sign, typed = inside.partition("@")
    typed = typed.strip()
    if at_sign and not (re.fullmatch(r"[0-9]{1,2}", typed) and int(typed) <= MAX_DECIMALS):
        cause = f"After @ comes a number of decimals, from 0 to {MAX_DECIMALS}."
        raise FormulaError(cause, text=text, at=start + len(formula), fix="Write it as {pot/3@1}.")
    try:
        return _Figure(Formula(formula), int(typed) if at_sign else None)
    except FoldlineError as error:
        error.text, error.at = text, start + (error.at or 0)
        raise


def _advice(unknown: str, negated: bool) -> str:
    if negated:
        return "! goes only before heroAct, preflop and postflop."
    if re.match(r"\s*c\s*=", unknown, re.IGNORECASE):
        return "A colour has six hex digits, as in [c=4080FF]."
    if re.search(r"[@*/+^(]", unknown):
        return "A formula goes between { and }, as in {pot/3@1}."
    return did_you_mean(unknown, (*UNITS, *IN_BLINDS))


def _tag(inside: str, warnings: list[str]) -> str | _Figure | _Colour | Formula:
    """A condition is given as its formula."""
    if colour := _COLOUR.fullmatch(inside):
        return _Colour(f"#{colour[1].lower()}")
    negated = inside.strip().startswith("!")
    name = canonical(inside.strip().removeprefix("!"))
    unit = UNITS.get(name or "")
    if unit is Unit.TRUTH:
        return Formula(f"[{'!' * negated}{name}]")
    if name is None or negated:
        offer = _advice(inside, negated)
        warnings.append(f"{quoted(f'[{inside}]')} is not a tag, so it prints as typed. {offer}".strip())
        return f"[{inside}]"
    return _Figure(Formula(f"[{name}]"), 0 if unit is Unit.SCORE else 1 if name in _ONE_DECIMAL else None)
