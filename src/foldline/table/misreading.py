"""Warnings for a size that the language reads otherwise than a player is likely to mean it."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from foldline.core.amounts import format_amount, format_exact
from foldline.core.errors import FoldlineError
from foldline.formula import Formula

if TYPE_CHECKING:
    from foldline.table.decision import Decision

SUSPECT_POT_SHARE = Decimal("0.05")

_MOST_POTS = 5  # a larger fraction, such as 100/3, is a sum in chips
_ONE, _CENT = Decimal(1), Decimal("0.01")


def size_warnings(formula: Formula, value: Decimal, decision: "Decision") -> tuple[str, ...]:
    """`value` is what the formula came to. Nothing is said where both readings make the same wager."""
    said: list[str] = []
    with suppress(FoldlineError):  # a branch that was not drawn may have no value
        for part in formula.outcomes(decision.variables):
            if found := _share_meant(part, raising=decision.bet > 0):
                warning, meant = found
                if _wagers(part, decision) != _wagers(meant, decision):
                    said.append(warning)
            elif not part.names and (not formula.names or value in part.bounds({})):
                said += bare_number_warnings(value, decision.pot)
    return tuple(dict.fromkeys(said))


def tree_size_warnings(formula: Formula, *, raising: bool) -> Iterator[str]:
    """A tree's size serves many pots, so every bare number is queried."""
    for part in formula.outcomes():
        with suppress(FoldlineError):  # a branch that is never taken may have no value
            if found := _share_meant(part, raising=raising):
                yield found[0]
            elif not part.names:
                number = part.evaluate({})
                yield (
                    f"The size {part} is {format_amount(number)} chips. For a share of the pot, as in"
                    f" PioSOLVER, type {_as_percent(number)}."
                )


def bare_number_warnings(value: Decimal, pot: Decimal) -> tuple[str, ...]:
    """A warning for a number so small that it was probably meant as a share of the pot."""
    if value >= pot * SUSPECT_POT_SHARE:
        return ()
    return (
        f"A bare number is chips, and {format_amount(value)} is under 5% of the pot of "
        f"{format_amount(pot)}. For a share of the pot, type {_as_percent(value)}.",
    )


def _share_meant(part: Formula, *, raising: bool) -> tuple[str, Formula] | None:
    """The warning, and the share of the pot that was probably meant."""
    if part.is_fraction and 0 < (chips := part.evaluate({})) <= _MOST_POTS:
        meant = _spelt(chips)
        cause = f"The size {part} is {format_amount(chips)} chips, not a share of the pot."
        return f"{cause} For that share, type {meant}.", Formula(meant)
    if raising and part.names == {"pot"}:
        low, high = part.bounds({"pot": _ONE})
        if low > 0 and _is_multiple(part, high):
            meant = _spelt(low) if low == high else f"x({format_amount(low)}#{format_amount(high)})"
            cause = f"As a raise, {part} is a total that leaves out your call."
            return (
                f"{cause} To call and then raise by that much, as a Pot button does, type {meant}.",
                Formula(meant),
            )
    return None


def _is_multiple(part: Formula, share: Decimal) -> bool:
    """True of `2*pot/3`, and not of `pot+10`."""
    return abs(part.bounds({"pot": Decimal(1000)})[1] - 1000 * share) < _CENT


def _wagers(formula: Formula, decision: "Decision") -> list[Decimal]:
    return [decision.legal(end) for end in formula.bounds(decision.variables)]


def _spelt(share: Decimal) -> str:
    """A percent where that is exact, and otherwise a fraction such as x(2/3)."""
    fraction = Fraction(share).limit_denominator(10_000)
    return f"x({fraction})" if 1000 % fraction.denominator else f"{format_exact(share * 100)}%"


def _as_percent(number: Decimal) -> str:
    return f"{format_amount(number * 100 if number < 1 else number)}%"
