"""The base of every result: one frozen object that the terminal, JSON and a notebook all show."""

import math
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from decimal import Decimal
from enum import Enum
from importlib import import_module
from typing import Any, TypeAlias

from foldline.core.cards import Card, format_cards
from foldline.core.messages import Key, Mention, Message, worded

Wording: TypeAlias = Callable[[Mention | Key], str]  # a front end's words for what a message refers to

# Metadata for `dataclasses.field`, saying how the field goes into JSON.
HIDDEN = {"json": "hidden"}  # never
IF_KNOWN = {"json": "if known"}  # unless it is None
MERGED = {"json": "merged"}  # its own keys, in place of itself


class Displayable:
    """Shows as a picture or a table in a notebook."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        # Jupyter calls the object, so this one call runs against the order of the layers.
        return str(import_module("foldline.render.html").notebook_html(self))


class Result(Displayable):
    """Subclasses are frozen dataclasses whose field names are the JSON keys."""

    __slots__ = ()

    def to_json(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return _document(self)


def jsonable(value: Any) -> Any:
    """Plain JSON data. Cards, enumerations and objects with a text form (a range, a line) become text."""
    if isinstance(value, Card | Enum):
        return str(value)
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, Result):
        return value.to_json()
    if isinstance(value, Mapping):
        return {str(key): jsonable(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return (
            format_cards(value)
            if value and isinstance(value[0], Card)
            else [jsonable(item) for item in value]
        )
    if is_dataclass(value) and type(value).__str__ is object.__str__:
        return _document(value)
    return str(value)


def reworded(value: Any, word: Wording) -> Any:
    """JSON data or a view's blocks, with every message in a front end's words."""
    if isinstance(value, str):
        return worded(value, word) if isinstance(value, Message) else value
    if isinstance(value, dict):
        return {key: reworded(item, word) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [reworded(item, word) for item in value]
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **reworded(vars(value), word))
    return value


def _document(result: Any) -> dict[str, Any]:
    document: dict[str, Any] = {}
    for field in fields(result):
        value = getattr(result, field.name)
        if field.metadata == MERGED:
            document |= {} if value is None else jsonable(value)
        elif field.metadata != HIDDEN and not (field.metadata == IF_KNOWN and value is None):
            document[field.name] = (
                "" if value == () and field.type in ("Cards", tuple[Card, ...]) else jsonable(value)
            )
    return document
