"""Amounts and rates, as people type and read them."""

import re
from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import TypeAlias

from foldline.core.errors import AmountError, quoted

AmountLike: TypeAlias = Decimal | int | float | str
RateLike: TypeAlias = Decimal | int | float | str

ZERO = Decimal(0)
ONE = Decimal(1)
MAX_AMOUNT = Decimal(10) ** 15
SMALLEST_AMOUNT = Decimal("1e-8")  # at a table: with the largest amount, this keeps every sum exact
CURRENCY_SIGNS = "$€£¥₹₽"

_MAX_CHARACTERS = 60
_PLAIN_DIGITS = 20
_WIDE = Context(prec=60)
# Division leaves noise in the last digits (10/3*3 is 9.99...), which must not decide a rounding.
_DENOISE = Context(prec=22)
_SCALES = {"": 1, "k": 1000, "m": 1_000_000}
_MONEY = re.compile(rf"([{CURRENCY_SIGNS}]?)\s*([0-9.,'\s]*[0-9]\.?)\s*([km]?)\s*([{CURRENCY_SIGNS}]?)")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([,.' ])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_PLAIN = re.compile(r"[0-9]*[.,]?[0-9]+|[0-9]+\.")


def parse_amount(typed: AmountLike, name: str = "The amount", *, positive: bool = False) -> Decimal:
    """Read `13.5`, `13,50`, `$13.50`, `13,50 €`, `1,500`, `1 500` or `1.5k`.

    Errors speak of `name`. A name in lower case, such as `rake cap`, is also their argument: `rake_cap`.
    """
    amount = _read_money(typed, name) if isinstance(typed, str) else _read_number(typed, name)
    if amount < 0 or (positive and not amount):
        raise _refusal(name, f"must be {'more than zero' if positive else 'zero or more'}, not {typed}.")
    if amount > MAX_AMOUNT:
        raise _refusal(name, f"is too large: the limit is {MAX_AMOUNT:,}.")
    return amount


def parse_measure(
    typed: float | str | None, name: str, units: Mapping[str, int], examples: str
) -> float | None:
    """More than zero, and with one of `units` if it is text."""
    if not isinstance(typed, str):
        return None if typed is None else float(parse_amount(typed, name, positive=True))
    found = re.fullmatch(r"([^a-z]+)([a-z]*)", typed.strip().lower())
    if not found or found[2] not in units:
        raise AmountError(f"{name} {quoted(typed)} cannot be read.", fix=f"Type it as {examples}.")
    return float(parse_amount(found[1], name, positive=True)) * units[found[2]]


def parse_rate(typed: RateLike, name: str = "The rate") -> float:
    """Read `30%`, `0.3`, `0,3` or `30` as 0.3. A Python number is always a fraction. `name` is as above."""
    rate = _read_percent(typed, name) if isinstance(typed, str) else _read_number(typed, name)
    if not 0 <= rate <= 1:
        shown = format_amount(rate * 100) if abs(rate) < MAX_AMOUNT else rate * 100
        raise _refusal(name, f"must be from 0% to 100%, not {shown}%.", fix="Type it as 30% or 0.3.")
    return float(rate)


def round_to(amount: Decimal, step: Decimal) -> Decimal:
    """The nearest multiple of `step`, halves going up."""
    steps = _DENOISE.divide(amount, step).to_integral_value(ROUND_HALF_UP)
    return tidy(steps * step)


def tidy(amount: Decimal) -> Decimal:
    """The same amount with no trailing zeros and no exponent."""
    whole = amount.to_integral_value()
    return Decimal(int(whole)) if amount == whole else amount.normalize()


def format_amount(amount: Decimal | float, places: int | None = None) -> str:
    """`13.5`: two decimals at most, or three figures for a small amount, with trailing zeros dropped."""
    number = Decimal(str(amount))
    if places is None:
        places = 2 if not number or abs(number) >= 1 else min(8, 2 - number.adjusted())
    text = format_fixed(number, places)
    return text.rstrip("0").rstrip(".") if "." in text else text


def format_fixed(number: Decimal, places: int) -> str:
    """Exactly `places` decimals, halves going up."""
    rounded = _DENOISE.plus(number).quantize(ONE.scaleb(-places), ROUND_HALF_UP, _WIDE)
    return f"{rounded or abs(rounded):f}"


def format_exact(amount: Decimal) -> str:
    """Every digit, for text that must parse back to the same amount."""
    text = str(amount)
    # A short cut for the usual amount, which has nothing to tidy: an import prints millions.
    plain = text.replace(".", "", 1).isdigit() and (text[-1] != "0" or "." not in text)
    return text if plain and len(text) <= _PLAIN_DIGITS else f"{tidy(amount):f}"


def format_rate(rate: float, places: int = 1) -> str:
    """0.25 as `25%`."""
    return f"{format_amount(rate * 100, places)}%"


def simple_fraction(number: float, largest_denominator: int = 100) -> Fraction | None:
    """The small fraction that equals `number`, if there is one."""
    fraction = Fraction(number).limit_denominator(largest_denominator)
    return fraction if abs(fraction - number) < 1e-11 else None


def format_ratio(odds: float) -> str:
    """`3:1` or `3:2`; `2.3:1` when no small whole numbers fit."""
    exact = simple_fraction(odds, 4)
    return f"{exact.numerator}:{exact.denominator}" if exact else f"{format_amount(odds)}:1"


def _refusal(name: str, fault: str, fix: str = "") -> AmountError:
    argument = re.sub("[ -]", "_", name) if name.islower() else ""
    return AmountError(f"{name} {fault}", fix=fix, argument=argument)


def _read_number(number: Decimal | float, name: str) -> Decimal:
    if isinstance(number, bool) or not isinstance(number, Decimal | int | float):
        raise _refusal(name, f"must be a number or text, not {quoted(repr(number))}.")
    exact = Decimal(str(number)) if isinstance(number, float) else Decimal(number)
    if not exact.is_finite():
        raise _refusal(name, f"must be a finite number, not {number}.")
    return exact


def _read_money(typed: str, name: str) -> Decimal:
    text = typed.strip().lower()
    sign = -1 if text.startswith(("-", "−")) else 1
    found = len(text) <= _MAX_CHARACTERS and _MONEY.fullmatch(text[1:] if sign < 0 else text)
    if found:
        digits, scale = " ".join(found[2].split()), _SCALES[found[3]]
        grouped = _GROUPED.fullmatch(digits)
        one_dot = digits.count(".") == 1 and _PLAIN.fullmatch(digits)
        if grouped and one_dot and scale == 1 and "€" in (found[1], found[4]):
            fix = f"Type {digits.replace('.', '')} or {format_exact(Decimal(digits))}."
            raise _refusal(name, f"{quoted(typed)} is ambiguous: the dot may mark thousands.", fix=fix)
        if grouped and not one_dot:
            return sign * tidy(Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}") * scale)
        if _PLAIN.fullmatch(digits):
            return sign * tidy(Decimal(digits.replace(",", ".")) * scale)
    raise _refusal(name, f"{quoted(typed)} is not an amount.", fix="Type it as 13.5, $13.50, 1,500 or 1.5k.")


def _read_percent(typed: str, name: str) -> Decimal:
    text = typed.strip()
    digits = text.removesuffix("%").strip()
    if len(digits) > _MAX_CHARACTERS or not _PLAIN.fullmatch(digits.removeprefix("-")):
        raise _refusal(name, f"{quoted(typed)} is not a rate.", fix="Type it as 30% or 0.3.")
    number = Decimal(digits.replace(",", "."))
    if text.endswith("%") or number > 1:
        return number / 100
    if number == 1:
        raise _refusal(name, f"{quoted(typed)} is ambiguous.", fix="Type 1% or 100%.")
    return number
