"""Values out of a TOML or JSON document, in which any field may be missing or of the wrong kind."""

from decimal import Decimal, InvalidOperation
from typing import Any, TypeAlias, TypeVar

from foldline.core.amounts import SMALLEST_AMOUNT, parse_amount, tidy
from foldline.core.errors import HandError, quoted

Fields: TypeAlias = dict[str, Any]

_T = TypeVar("_T")


def number(value: object, name: str) -> Decimal:
    """An amount of zero or more, written as a number or as text."""
    if value is None:
        raise HandError(f"`{name}` is missing.")
    try:
        exact = Decimal(value) if isinstance(value, str) else value
    except InvalidOperation:
        exact = None
    if isinstance(exact, bool) or not isinstance(exact, Decimal | int):
        raise HandError(f"`{name}` must be a number, not {quoted(str(value))}.")
    # Rounding drops the noise of exporters that count in binary fractions.
    return tidy(parse_amount(exact, f"`{name}`").quantize(SMALLEST_AMOUNT))


def listed(fields: Fields, name: str, kind: type[_T]) -> list[_T]:
    """A list of one kind of thing, which is empty when it is left out."""
    items = fields.get(name) or []
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        raise HandError(f"`{name}` is not the list that the format asks for.")
    return items


def words(value: object) -> str:
    """A name or an id as valid Unicode: JSON can spell half a letter."""
    return "" if value is None else str(value).encode(errors="replace").decode()
