"""A request's body as plain JSON data, and the kinds of value that an argument can take."""

import json
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from foldline.core.errors import FoldlineError, quoted

MAX_DEPTH = 16
MAX_ITEMS = 100  # of one argument

_WHOLE = re.compile(r"[+-]?[0-9]{1,30}")
_EXAMPLE = 'Send one object, such as {"pot": 10, "size": "75%"}.'


class ShapeError(FoldlineError):
    """A request that is not the command's arguments by name, whatever their values mean."""


def read_body(body: bytes) -> dict[str, Any]:
    try:
        document = json.loads(body.strip() or b"{}", object_pairs_hook=_without_repeats)
    except ShapeError:
        raise
    except json.JSONDecodeError as error:
        cause = f"The body is not JSON: {error.msg}."
        raise ShapeError(cause, text=error.doc, at=error.pos, fix=_EXAMPLE) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise ShapeError("The body is not UTF-8, or holds a number of thousands of digits.") from None
    if not isinstance(document, dict):
        raise ShapeError("The body is not a JSON object.", fix=_EXAMPLE)
    _check(document, MAX_DEPTH)
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    document: dict[str, Any] = {}
    for key, value in pairs:
        if key in document:
            raise ShapeError(
                f"{quoted(key)} is given twice.", fix="Give it once. Several sizes go in a list."
            )
        document[key] = value
    return document


def _check(value: Any, depth: int) -> None:
    if isinstance(value, float) and not math.isfinite(value):
        raise ShapeError("The body holds NaN or an infinite number.", fix="Give a finite number.")
    if isinstance(value, dict | list):
        if not depth:
            raise _too_deep()
        for item in value.values() if isinstance(value, dict) else value:
            _check(item, depth - 1)


def _too_deep() -> ShapeError:
    return ShapeError(f"The body is nested too deeply: the limit is {MAX_DEPTH} levels.")


@dataclass(frozen=True)
class Kind:
    words: str
    schema: Mapping[str, Any]
    read: Callable[[Any], Any]  # gives None for a value of another kind


def _text(value: Any) -> str | None:
    """A number becomes the text that would be typed for it, so that both read alike."""
    if type(value) in (int, float):
        return format(Decimal(repr(value)), "f")
    return value if isinstance(value, str) else None


def _texts(value: Any) -> list[str | None] | None:
    items = [_text(item) for item in (value if isinstance(value, list) else [value])]
    return None if None in items or len(items) > MAX_ITEMS else items


def _whole(value: Any) -> int | None:
    text = (_text(value) or "").strip().removesuffix(".0")
    return int(text) if _WHOLE.fullmatch(text) else None


_TYPED = {"type": ["string", "number"]}

TEXT = Kind("text or a number", _TYPED, _text)
TEXTS = Kind(
    f"text, a number, or a list of up to {MAX_ITEMS} of them",
    {"anyOf": [_TYPED, {"type": "array", "items": _TYPED, "maxItems": MAX_ITEMS}]},
    _texts,
)
WHOLE = Kind("a whole number", {"type": ["integer", "string"]}, _whole)
FLAG = Kind("true or false", {"type": "boolean"}, lambda value: value if isinstance(value, bool) else None)
OBJECT = Kind(
    "an object with the file's keys, since no request may name a file",
    {"type": "object"},
    lambda value: value if isinstance(value, dict) else None,
)
