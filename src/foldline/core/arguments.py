"""Holding a script's arguments to their annotations, so that a wrong type never becomes a wrong number.

Values are not judged here: each reader refuses a bad one with its own message.
"""

import inspect
import io
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from decimal import Decimal
from functools import cache, reduce, wraps
from operator import or_
from pkgutil import resolve_name
from types import GenericAlias, NoneType, SimpleNamespace, UnionType
from typing import IO, Annotated, Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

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
_CHECKING = ContextVar("checking_arguments", default=True)


@contextmanager
def unchecked() -> Iterator[None]:
    """For a front end whose parser has typed the arguments already, so that it need not load Pydantic."""
    token = _CHECKING.set(False)
    try:
        yield
    finally:
        _CHECKING.reset(token)


def checked(function: _Function) -> _Function:
    """`function`, raising TypeError for an argument of a type that its annotation does not allow."""
    signature, title = inspect.signature(function), function.__qualname__.removesuffix(".__init__")

    @cache
    def checker(name: str) -> tuple[Any, Callable[[Any], Any]]:
        """One for each argument that is used, since another's annotation may load NumPy."""
        from pydantic import TypeAdapter

        hint = signature.parameters[name].annotation
        late = {
            word: resolve_name(f"{home}:{word}") for word, home in _LATE_NAMES.items() if word in str(hint)
        }
        hint = get_type_hints(SimpleNamespace(__annotations__={name: hint}), function.__globals__, late)[name]
        return hint, TypeAdapter(_strict(hint)).validate_python

    def fitted(name: str, value: Any) -> Any:
        from pydantic import ValidationError

        parameter = signature.parameters[name]
        if value is parameter.default or parameter.annotation is parameter.empty:
            return value
        (hint, check), several = checker(name), parameter.kind is parameter.VAR_POSITIONAL
        try:
            return tuple(map(check, value)) if several else check(value)
        except OverflowError:
            cause = f"A whole number is too large: the limit is {_MOST_BITS} bits."
            raise AmountError(cause, argument=name) from None
        except ValidationError as error:
            fault = max(error.errors(), key=lambda each: len(each["loc"]))
        given = "None" if fault["input"] is None else type(fault["input"]).__name__
        if any(isinstance(step, int) for step in fault["loc"]):
            given = f"a list that holds {given}"
        raise TypeError(f"{title}(): {'each of ' * several}{name} must be {_in_words(hint)}, not {given}.")

    @wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        if not _CHECKING.get():
            return function(*arguments, **options)
        try:
            bound = signature.bind(*arguments, **options)
        except TypeError as error:
            raise TypeError(f"{title}(): {error}.") from None
        bound.arguments = {name: fitted(name, value) for name, value in bound.arguments.items()}
        return function(*bound.args, **bound.kwargs)

    return cast(_Function, call)


def _choices(hint: Any) -> tuple[Any, ...]:
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def _strict(hint: Any) -> Any:
    """The annotation for Pydantic, which would otherwise convert values and copy our objects."""
    from pydantic import BeforeValidator, InstanceOf, Strict, StrictInt

    def one(choice: Any) -> Any:
        kind, parts = get_origin(choice) or choice, get_args(choice)
        if kind in (Iterable, Sequence):
            item = _strict(int | str if parts[0] is int else parts[0])  # a card may be "Kh"
            return Annotated[GenericAlias(tuple, (item, ...)), Strict(), BeforeValidator(_as_tuple)]
        if kind is tuple:
            return Annotated[GenericAlias(tuple, tuple(map(_strict, parts))), Strict()]
        if kind is IO:
            return Annotated[Any, BeforeValidator(_binary_stream)]
        if kind is int:
            return StrictInt
        exactly = cast(Any, InstanceOf)[kind] if isinstance(kind, type) else choice
        return exactly | StrictInt if kind is float else exactly

    return Annotated[reduce(or_, map(one, _choices(hint))), BeforeValidator(_plain)]


def _plain(value: Any) -> Any:
    """A NumPy number as Python's."""
    if type(value).__module__ == "numpy" and getattr(value, "shape", None) == ():
        value = value.item()
    if isinstance(value, int) and value.bit_length() > _MOST_BITS:  # Python would refuse to print it
        raise OverflowError
    return value


def _as_tuple(value: object) -> object:
    """A set has no order, and sizes and cards need one. Bytes would pass for the numbers of cards."""
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | bytearray | Mapping | Set):
        return tuple(value)
    return value


def _binary_stream(value: object) -> object:
    if not hasattr(value, "read") or isinstance(value, io.TextIOBase):
        raise ValueError
    return value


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
