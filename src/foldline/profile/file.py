"""A profile's TOML file."""

import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from importlib.resources import files
from typing import Annotated, Any, TypeVar

from pydantic import Field, PlainValidator

from foldline.core.amounts import format_exact, parse_amount, parse_rate
from foldline.core.cards import Street
from foldline.core.documents import (
    Keys,
    bare_key,
    described,
    parse_document,
    require_few_formulas,
    under,
    validated,
)
from foldline.core.errors import (
    FileError,
    FoldlineError,
    FormulaError,
    concerning,
    did_you_mean,
    printable,
    quoted,
)
from foldline.core.files import PathLike, read_text
from foldline.formula import Formula
from foldline.profile.entries import Highlight, Panel, Profile, Sizer, Sizing
from foldline.profile.keyboard import parse_key
from foldline.profile.panel import PanelText
from foldline.profile.situation import FACINGS, RELATIVES, Filters
from foldline.table.seats import plain_seat_name

VERSION = 1
MAX_ENTRIES = 1000  # of one kind
SHIPPED = ("cash", "tournament")

_HEADING = re.compile(r"\s*\[\[\s*(\w+)\s*\]\]")
_COLOUR = re.compile(r"#?((?:[0-9a-f]{3}){1,2})", re.IGNORECASE)
_Item = TypeVar("_Item")


def _text(value: object) -> str:
    if isinstance(value, int | Decimal) and not isinstance(value, bool):
        return format_exact(Decimal(value))
    if not isinstance(value, str):
        raise FileError(f"Expected text in quotes, not {described(value)}.")
    return value


def _some(read: Callable[[str], Iterable[_Item]]) -> PlainValidator:
    """One word, or a list of them."""

    def each(value: object) -> frozenset[_Item]:
        words = value if isinstance(value, list) else _text(value).split(",")
        if not words:
            raise FileError(
                "An empty list would match nothing.", fix="Leave the key out to match everything."
            )
        return frozenset(item for word in words for item in read(_text(word)))

    return PlainValidator(each)


def _streets(word: str) -> Iterable[Street]:
    postflop = re.sub(r"[\s-]", "", word.lower()) == "postflop"
    return (Street.FLOP, Street.TURN, Street.RIVER) if postflop else (Street.parse(word.strip()),)


def _one_of(known: tuple[str, ...], word: str) -> str:
    if (plain := re.sub(r"[\s-]", "", word.lower())) not in known:
        fix = f"{did_you_mean(word, known)} Use {', '.join(known)}.".strip()
        raise FileError(f"{quoted(word)} has no meaning here.", fix=fix)
    return plain


def _colour(value: object) -> str:
    if not (found := _COLOUR.fullmatch(_text(value).strip())):
        raise FileError(f"{described(value)} is not a colour.", fix='Write it as "#d33" or "#dd3333".')
    return f"#{found[1]}"


def _place(value: object) -> tuple[float, float]:
    shares = (
        [float(parse_amount(_text(share), "A place")) for share in value] if isinstance(value, list) else []
    )
    if len(shares) != 2 or max(shares) > 1:
        raise FileError("Expected two shares from 0 to 1, across and down.", fix="Write it as [0.5, 0.2].")
    return shares[0], shares[1]


def _label(value: object) -> str:
    if not (label := _text(value).strip()):
        raise FileError("A button needs some text.")
    return label


def _key(value: object) -> str:
    parse_key(typed := _text(value).strip())
    return typed


def _size(value: object) -> Formula:
    formula = Formula.size(_text(value))
    if not formula.names and not formula.is_random and formula.evaluate({}) <= 0:
        raise FormulaError("It must be more than zero.", text=formula.text)
    return formula


def _step(value: object) -> Formula:
    formula = _size(value)
    if "hbet" in formula.names:  # as 5% and x0.05 do: they are whole wagers, the call included
        fix = 'Give an amount, such as "0.5bb" or "pot*5%".'
        raise FormulaError("This is a bet size, not a step to round to.", text=formula.text, fix=fix)
    return formula


_Size = Annotated[Formula, PlainValidator(_size)]
_Condition = Annotated[Formula, PlainValidator(lambda value: Formula(_text(value)))]
_Share = Annotated[Decimal, PlainValidator(lambda value: Decimal(str(parse_rate(_text(value), "The share"))))]


class _Filtered(Keys):
    street: Annotated[frozenset[Street], _some(_streets)] = frozenset()
    position: Annotated[frozenset[str], _some(lambda word: [plain_seat_name(word)])] = frozenset()
    relative: Annotated[frozenset[str], _some(lambda word: [_one_of(RELATIVES, word)])] = frozenset()
    facing: Annotated[frozenset[str], _some(lambda word: [_one_of(FACINGS, word)])] = frozenset()
    when: _Condition | None = None

    def common(self, name: str) -> dict[str, Any]:
        filters = Filters(self.street, self.position, self.relative, self.facing, self.when)
        return {"name": name, "filters": filters}


class _Rule(_Filtered):
    size: _Size
    round: Annotated[Formula, PlainValidator(_step)] | None = None
    push_over: _Share | None = None

    def sizer(self, name: str, label: str = "", bet: bool = False, typed: str = "") -> Sizer:
        sizing = Sizing(self.size, self.round, self.push_over)
        return Sizer(**self.common(name), label=label, sizing=sizing, bet=bet, typed=typed)


class _Hotkey(_Rule):
    key: Annotated[str, PlainValidator(_key)]
    bet: bool = False


class _Button(_Rule):
    label: Annotated[str, PlainValidator(_label)]
    bet: bool = False


class _Panel(_Filtered):
    text: Annotated[PanelText, PlainValidator(lambda value: PanelText.parse(_text(value)))]
    at: Annotated[tuple[float, float], PlainValidator(_place)] | None = None
    click: _Size | None = None


class _Highlight(_Filtered):
    color: Annotated[str, PlainValidator(_colour)]


def _tables(value: object) -> list[Any]:
    if not isinstance(value, list):
        fix = "Head each entry with double brackets, as in [[rule]]."
        raise FileError(f"Expected a list of entries, not {described(value)}.", fix=fix)
    if len(value) > MAX_ENTRIES:
        raise FileError(f"There are too many: the limit is {MAX_ENTRIES:,} entries of one kind.")
    return value


_Entries = Annotated[list[Any], PlainValidator(_tables)]


class _Document(Keys):
    version: int = VERSION
    rule: _Entries = Field(default_factory=list)
    hotkey: _Entries = Field(default_factory=list)
    button: _Entries = Field(default_factory=list)
    panel: _Entries = Field(default_factory=list)
    highlight: _Entries = Field(default_factory=list)


_Kind = TypeVar("_Kind", bound=_Filtered)


def read_profile(path: PathLike) -> Profile:
    text = read_text(path)
    with concerning(printable(str(path))):
        return parse_profile(text)


def shipped_text(name: str) -> str:
    return files(__package__).joinpath(f"{_one_of(SHIPPED, name)}.toml").read_text(encoding="utf-8")


def parse_profile(text: str) -> Profile:
    try:
        return _profile(parse_document(text, ".toml"))
    except FoldlineError as error:
        error.line = error.line or _line_of(error.key, text)
        raise


def _line_of(key: tuple[str | int, ...], text: str) -> int | None:
    """The line of an entry's key, such as `("rule", 0, "size")`, or else of the entry's heading."""
    kind, place, name = (*key, None, None, None)[:3]
    seen, heading, inside = -1, None, False
    for number, line in enumerate(text.split("\n"), 1):
        if found := _HEADING.match(line):
            seen += (is_kind := found[1].lower() == kind)
            if inside := is_kind and seen == place:
                heading = number
        elif inside and name and bare_key(line.partition("=")[0]) == bare_key(str(name)):
            return number
    return heading


def _profile(raw: Mapping[str, Any]) -> Profile:
    _refuse_newer(raw)
    document = validated(_Document, raw)
    require_few_formulas(raw)
    return Profile(
        tuple(rule.sizer(name) for name, rule in _each(_Rule, document.rule)),
        tuple(
            key.sizer(name, parse_key(key.key), key.bet, key.key)
            for name, key in _each(_Hotkey, document.hotkey)
        ),
        tuple(
            button.sizer(name, button.label, button.bet) for name, button in _each(_Button, document.button)
        ),
        tuple(
            Panel(
                **panel.common(name),
                text=panel.text,
                at=panel.at,
                click=Sizing(panel.click) if panel.click else None,
            )
            for name, panel in _each(_Panel, document.panel)
        ),
        tuple(
            Highlight(**frame.common(name), color=frame.color)
            for name, frame in _each(_Highlight, document.highlight)
        ),
    )


def _refuse_newer(raw: Mapping[str, Any]) -> None:
    """Before anything else, since a newer file may have keys that this version would call misspelt."""
    for key, version in raw.items():
        if key.lower() == "version" and isinstance(version, int) and version > VERSION:
            cause = f"This profile is of version {version}, from a newer Foldline."
            raise FileError(cause, fix="Upgrade Foldline.")


def _each(kind: type[_Kind], tables: list[Any]) -> Iterable[tuple[str, _Kind]]:
    word = kind.__name__.strip("_").lower()
    for place, table in enumerate(tables):
        name = f"{word} {place + 1}"
        with under(word, place), concerning(name):
            entry = validated(kind, table)
        yield name, entry
