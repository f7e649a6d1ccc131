"""The keys of a spot file, and how each value may be typed."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from foldline.core.amounts import format_exact, parse_amount, parse_rate
from foldline.core.cards import Street
from foldline.core.documents import Keys, described, require_few_formulas
from foldline.core.errors import AmountError, FileError
from foldline.formula import Formula
from foldline.odds.icm import parse_prizes, parse_stacks
from foldline.solver.spot import SizesByStreet

VERSION = 2  # it added `icm`, `at_least` and `allin_within`. A spot without them is written as version 1.
MAX_SIZES = 30  # in one list
MAX_LOCKS = 1000
MAX_TABLE_KEYS = 1000  # the nodes of `sizes_at`, or the actions of a lock


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _scalar(value: Any) -> Any:
    if not (isinstance(value, str) or _is_number(value)):
        raise AmountError(f"Expected a number, not {described(value)}.")
    return value


def _amount(value: object) -> Decimal:
    return parse_amount(_scalar(value), "The amount", positive=True)


def _share(value: object) -> float:
    """A number up to 1 is a fraction: nobody who writes `c = 1` means 1%."""
    if _is_number(_scalar(value)) and (number := parse_amount(_scalar(value), "The rate")) > 1:
        value = format_exact(number)
    return parse_rate(_scalar(value), "The rate")


def _rake_rate(value: object) -> str:
    return value if isinstance(value, str) else format_exact(parse_amount(_scalar(value), "The rate"))


def _count(value: object) -> int:
    number = parse_amount(_scalar(value), "The number")
    if number != int(number):
        raise AmountError(f"Expected a whole number, not {described(value)}.")
    return int(number)


def _words(value: object) -> object:
    """Cards and hands may be listed, and 77 without quotes is a pair."""
    parts = value if isinstance(value, list | tuple) else [value]
    readable = all(isinstance(part, str) or (type(part) is int and 0 < part < 100) for part in parts)
    return ",".join(map(str, parts)) if readable else value


def _formula(value: object) -> Formula:
    if _is_number(value):
        return Formula.size(format_exact(_amount(value)))
    if not isinstance(value, str | Formula):
        raise FileError(f"Expected a size, not {described(value)}.", fix='Write it as "75%" or "allin".')
    return Formula.size(value)


def _formulas(value: object) -> tuple[Formula, ...]:
    listed = value if isinstance(value, list | tuple) else [] if value == "" else [value]
    if len(listed) > MAX_SIZES:
        raise FileError(f"There are {len(listed):,} sizes here, and the limit is {MAX_SIZES}.")
    return tuple(map(_formula, listed))


def _locks(value: object) -> object:
    if isinstance(value, list | tuple) and len(value) > MAX_LOCKS:
        raise FileError(f"There are {len(value):,} locks, and the limit is {MAX_LOCKS:,}.")
    return [value] if isinstance(value, Mapping) else value


def _few_keys(value: object) -> object:
    if isinstance(value, Mapping) and len(value) > MAX_TABLE_KEYS:
        raise FileError(f"There are {len(value):,} entries here, and the limit is {MAX_TABLE_KEYS:,}.")
    return value


Amount = Annotated[Decimal, PlainValidator(_amount)]
Share = Annotated[float, PlainValidator(_share)]
Count = Annotated[int, PlainValidator(_count)]
Words = Annotated[str, BeforeValidator(_words)]
Frequencies = Annotated[dict[str, Share], BeforeValidator(_few_keys)]
Formulas = Annotated[tuple[Formula, ...], PlainValidator(_formulas)]


class StreetKeys(Keys):
    flop: Formulas | None = None
    turn: Formulas | None = None
    river: Formulas | None = None

    @model_validator(mode="before")
    @classmethod
    def _one_list_for_all(cls, value: object) -> object:
        return value if isinstance(value, Mapping) else dict.fromkeys(StreetKeys.model_fields, value)

    @property
    def by_street(self) -> SizesByStreet:
        lists = {Street.FLOP: self.flop, Street.TURN: self.turn, Street.RIVER: self.river}
        return {street: sizes for street, sizes in lists.items() if sizes is not None}


class SizeKeys(StreetKeys):
    oop: StreetKeys | None = None
    ip: StreetKeys | None = None


class PlayerKeys(Keys):
    bets: StreetKeys | None = None
    raises: StreetKeys | None = None


class RakeKeys(Keys):
    rate: Annotated[str, PlainValidator(_rake_rate)]
    cap: Annotated[Any, PlainValidator(_scalar)] = None

    @model_validator(mode="before")
    @classmethod
    def _as_in_a_line(cls, value: object) -> object:
        if isinstance(value, str):
            rate, _, cap = value.lower().partition("cap")
            return {"rate": rate, "cap": cap or None}
        return {"rate": value or 0} if _is_number(value) or value == {} else value


def _as_list(value: object) -> str:
    """One to a line, so that no comma or space is ambiguous."""
    parts = value if isinstance(value, list | tuple) else [value]
    return "\n".join(
        str(part) if isinstance(_scalar(part), str) else f"{Decimal(str(part)):f}" for part in parts
    )


class IcmKeys(Keys):
    prizes: Annotated[tuple[Decimal, ...], PlainValidator(lambda value: parse_prizes(_as_list(value)))]
    stacks: Annotated[tuple[Decimal, ...], PlainValidator(lambda value: parse_stacks(_as_list(value)))]


class LockKeys(Keys):
    node: str
    strategy: Frequencies | None = None
    total: Frequencies | None = None
    at_least: Frequencies | None = None
    hands: Words | None = None


class SpotKeys(Keys):
    version: Count = VERSION
    board: Words
    pot: Amount
    stack: Amount
    oop_range: Words
    ip_range: Words
    bets: SizeKeys | None = None
    raises: SizeKeys | None = None
    oop: PlayerKeys | None = None
    ip: PlayerKeys | None = None
    rake: RakeKeys | None = None
    icm: IcmKeys | None = None
    chip: Amount = Decimal("0.01")
    bb: Amount | None = None
    locks: Annotated[list[LockKeys], BeforeValidator(_locks)] = Field(default_factory=list)
    raise_cap: Count | None = None
    leads: StreetKeys | None = None
    ip_was_aggressor: bool = False
    allin_threshold: Share | None = None
    allin_within: Amount | None = None
    sizes_at: Annotated[dict[str, Formulas], BeforeValidator(_few_keys)] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _not_newer(cls, table: object) -> object:
        """Runs before the keys are looked at, as a newer file may have keys that are unknown here."""
        for key, value in table.items() if isinstance(table, Mapping) else ():
            if str(key).lower() == "version" and value is not None and _count(value) > VERSION:
                cause = f"This spot is of version {value}, and this Foldline reads up to version {VERSION}."
                raise FileError(cause, fix="Upgrade Foldline.")
        return table

    @model_validator(mode="before")
    @classmethod
    def _few_formulas(cls, table: object) -> object:
        if isinstance(table, Mapping):
            tables = (value for key, value in table.items() if str(key).lower() != "locks")
            require_few_formulas(*(value for value in tables if isinstance(value, Mapping | list | tuple)))
        return table
