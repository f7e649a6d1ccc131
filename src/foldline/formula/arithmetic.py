"""What each operator does to numbers. Values and bounds are both worked out with these."""

import operator
from collections.abc import Callable, Mapping
from decimal import Context, Decimal, DivisionByZero, InvalidOperation, Overflow

from foldline.core.amounts import ONE, ZERO, format_amount, round_to
from foldline.core.errors import FoldlineError, FormulaError
from foldline.formula.tree import Variable
from foldline.odds.geometric import geometric_share

MAX_DIGITS = 30  # before the decimal mark, at any step
MAX_GEO_BETS = 100

_EXACT = Context(prec=28, Emax=MAX_DIGITS - 1, Emin=-99, traps=[DivisionByZero, InvalidOperation, Overflow])
# Division leaves noise in the last digits (10/3*3 is 9.99...), which must not decide a comparison.
denoise = Context(prec=22).plus


def look_up(variable: Variable, variables: Mapping[str, Decimal]) -> Decimal:
    try:
        return variables[variable.name]
    except KeyError:
        raise FormulaError(
            f"This needs '{variable.name}', which has no value here.",
            at=variable.place.start,
            fix="Give it a value, or write the formula without it.",
        ) from None
    except FoldlineError as error:
        raise FormulaError(error.cause, at=variable.place.start, fix=error.fix) from None


def explain(error: ArithmeticError | FormulaError, at: int) -> FormulaError:
    """The error to show when the operator at `at` fails."""
    if isinstance(error, FormulaError):
        return FormulaError(error.cause, at=at, fix=error.fix)
    if isinstance(error, Overflow | OverflowError):
        return FormulaError(f"The result is too large: the limit is {MAX_DIGITS} digits.", at=at)
    return FormulaError("Division by zero.", at=at, fix="Guard it, as in if(call > 0, pot/call, 0).")


def _power(base: Decimal, exponent: Decimal) -> Decimal:
    exponent = denoise(exponent)
    if not exponent:
        return ONE
    if not base and exponent < 0:
        raise ZeroDivisionError
    if exponent == exponent.to_integral_value():
        return _EXACT.power(base, exponent)
    if base < 0:
        raise negative_root()
    # A root is seldom exact in any case, and Decimal's are slow.
    return _EXACT.create_decimal(f"{float(base) ** float(exponent):.15g}")


def negative_root() -> FormulaError:
    return FormulaError("A negative number has no fractional power.", fix="Use a whole number after ^.")


def _round(amount: Decimal, step: Decimal) -> Decimal:
    if step <= 0:
        raise FormulaError("The step of round must be more than zero.", fix="Type it as round(pot/3, 0.5bb).")
    return _EXACT.plus(round_to(amount, step))


def _pot_share(share: Decimal, hbet: Decimal, call: Decimal, pot: Decimal) -> Decimal:
    return _EXACT.fma(share, pot + call, hbet + call)


def _times_the_bet(times: Decimal, bet: Decimal) -> Decimal:
    if not bet:
        raise FormulaError("There is no bet to multiply.", fix="For a share of the pot, type 75% or x0.75.")
    return _EXACT.multiply(times, bet)


def _geometric(bets: Decimal, hbet: Decimal, call: Decimal, pot: Decimal, stack: Decimal) -> Decimal:
    bets = denoise(bets)
    if not 1 <= bets <= MAX_GEO_BETS or bets != int(bets):
        raise FormulaError(
            f"geo needs a whole number of bets from 1 to {MAX_GEO_BETS}, not {format_amount(bets)}.",
            fix="Type it as geo(2), or as geo for the streets that are left.",
        )
    if bets == 1 or stack <= call:
        return hbet + stack
    if pot + call <= 0:
        raise FormulaError("geo needs a pot of more than zero.")
    return _pot_share(geometric_share(pot + call, stack - call, int(bets)), hbet, call, pot)


def _comparison(holds: Callable[[Decimal, Decimal], bool]) -> Callable[[Decimal, Decimal], Decimal]:
    return lambda left, right: ONE if holds(denoise(left), denoise(right)) else ZERO


COMPARISONS = {
    "<": _comparison(operator.lt),
    "<=": _comparison(operator.le),
    ">": _comparison(operator.gt),
    ">=": _comparison(operator.ge),
    "=": _comparison(operator.eq),
    "<>": _comparison(operator.ne),
}
# `if`, `and`, `or` and `#` are not here: they are not plain functions of their operands.
OPERATORS: dict[str, Callable[..., Decimal]] = {
    **COMPARISONS,
    "+": _EXACT.add,
    "-": _EXACT.subtract,
    "*": _EXACT.multiply,
    "/": _EXACT.divide,
    "^": _power,
    "negate": _EXACT.minus,
    "not": lambda value: ZERO if value else ONE,
    "min": min,
    "max": max,
    "round": _round,
    "bb": _EXACT.multiply,
    "x": _pot_share,
    "times": _times_the_bet,
    "allin": _EXACT.add,
    "geo": _geometric,
}
