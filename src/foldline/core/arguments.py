"""Holding a script's arguments to their annotations, so that a wrong type never becomes a wrong number.

Values are not judged here: each reader refuses a bad one with its own message.
"""

import inspect
import io
import os
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from datetime import date
from decimal import Decimal
from functools import cache, wraps
from importlib import import_module
from types import NoneType, UnionType
from typing import IO, Any, TypeVar, Union, cast, get_args, get_origin

from foldline.core.errors import AmountError

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Annotations that are in quotes, so that arithmetic loads neither NumPy nor Numba.
_LATE_NAMES = {
    "RangeLike": "foldline.ranges",
    "Solution": "foldline.solver.solution",
    "SolvedHand": "foldline.study.drills.solved_hand",
}
_WORDS: dict[object, str] = {
    NoneType: "None",
    bool: "True or False",
    int: "a whole number",
    float: "a number",
    Decimal: "a number",
    str: "text",
    date: "a date",
    os.PathLike: "a path",
    tuple: "a pair of a name and a binary stream",
    Mapping: "a mapping",
    Callable: "a function",
    Iterable: "a list",
    Sequence: "a list",
}
_MOST_BITS = 1024
_INTERNAL = ("Formula", "Line", "SolverSpot", "Street")  # a script has no name for these


class _MisfitError(Exception):
    """Its argument says what was given instead."""


def checked(function: _Function) -> _Function:
    """`function`, raising TypeError for an argument of a type that its annotation does not allow."""
    signature, title = inspect.signature(function), function.__qualname__.removesuffix(".__init__")

    @cache
    def hint_of(name: str) -> Any:
        hint = signature.parameters[name].annotation
        if not isinstance(hint, str):
            return hint
        late = {
            word: getattr(import_module(home), word) for word, home in _LATE_NAMES.items() if word in hint
        }
        return eval(hint, function.__globals__, late)  # our own source, as in `typing.get_type_hints`

    def fitted(name: str, value: Any) -> Any:
        parameter = signature.parameters[name]
        if value is parameter.default or parameter.annotation is parameter.empty:
            return value
        try:
            if parameter.kind is parameter.VAR_POSITIONAL:
                return tuple(_fit(item, hint_of(name)) for item in value)
            return _fit(value, hint_of(name))
        except _MisfitError as given:
            subject = f"each of {name}" if parameter.kind is parameter.VAR_POSITIONAL else name
            raise TypeError(
                f"{title}(): {subject} must be {_in_words(hint_of(name))}, not {given}."
            ) from None

    @wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        try:
            bound = signature.bind(*arguments, **options)
        except TypeError as error:
            raise TypeError(f"{title}(): {error}.") from None
        bound.arguments = {name: fitted(name, value) for name, value in bound.arguments.items()}
        return function(*bound.args, **bound.kwargs)

    return cast(_Function, call)


def _choices(hint: Any) -> tuple[Any, ...]:
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def _fit(value: Any, hint: Any) -> Any:
    """The value in the form that the code expects: a NumPy number as Python's, and any list as a tuple."""
    if type(value).__module__ == "numpy" and getattr(value, "shape", None) == ():
        value = value.item()
    if isinstance(value, int) and value.bit_length() > _MOST_BITS:  # Python would refuse to print it
        raise AmountError(f"A whole number is too large: the limit is {_MOST_BITS} bits.")
    for choice in _choices(hint):
        kind = get_origin(choice) or choice
        if kind in (Iterable, Sequence):
            if _is_list(value):
                return _fit_items(value, get_args(choice)[0])
        elif _is_one(value, choice):
            return value
    raise _MisfitError("None" if value is None else type(value).__name__)


def _fit_items(items: Iterable[Any], hint: Any) -> tuple[Any, ...]:
    try:
        return tuple(_fit(item, int | str if hint is int else hint) for item in items)  # a card may be "Kh"
    except _MisfitError as given:
        raise _MisfitError(f"a list that holds {given}") from None


def _is_list(value: object) -> bool:
    """A set has no order, and sizes and cards need one. Bytes would pass for the numbers of cards."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | bytearray | Mapping | Set)


def _is_one(value: Any, hint: Any) -> bool:
    kind = get_origin(hint) or hint
    if kind is tuple:
        parts = get_args(hint)
        return isinstance(value, tuple) and len(value) == len(parts) and all(map(_is_one, value, parts))
    if kind is IO:
        return hasattr(value, "read") and not isinstance(value, io.TextIOBase)
    if kind in (int, float):
        return isinstance(value, int | kind) and not isinstance(value, bool)
    return isinstance(value, kind)


def _in_words(hint: Any) -> str:
    kinds = [get_origin(choice) or choice for choice in _choices(hint)]
    if float in kinds and int in kinds:
        kinds.remove(int)
    named = (
        _WORDS.get(kind) or f"{'an' if kind.__name__[0] in 'AEIOU' else 'a'} {kind.__name__}"
        for kind in kinds
        if kind.__name__ not in _INTERNAL
    )
    *others, last = dict.fromkeys(named)
    return f"{', '.join(others)} or {last}" if others else last
