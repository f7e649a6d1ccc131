"""What a tree means: each percent is settled, units are checked, and implied variables are written in."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from foldline.core.errors import FormulaError
from foldline.formula.arithmetic import COMPARISONS
from foldline.formula.names import IN_BLINDS, STREETS_LEFT, UNITS, Unit
from foldline.formula.tree import Chain, Link, Node, Number, Operation, Variable, is_operation

_HUNDRED = Decimal(100)
# Each shorthand is an amount, made from its operand and these variables.
_SHORTHANDS = {
    "bb": ("bb",),
    "x": ("hbet", "call", "pot"),
    "times": ("raise",),
    "allin": ("hbet", "stack"),
    "geo": ("hbet", "call", "pot", "effStack"),
}
# Among terms that are added or chosen between, the first of these units names the result.
_DOMINANCE = (Unit.OTHER, Unit.AMOUNT, Unit.BLINDS, Unit.SCORE, Unit.PERCENT)


class Meaning(NamedTuple):
    node: Node
    unit: Unit
    mixed: bool = False  # a plain number stands among its percents, as in if(test, 60%, 50)


def interpret(node: Node, as_number: bool = False) -> Meaning:
    """`as_number` says that a percent here is a plain number, not a size."""
    if isinstance(node, Number):
        return Meaning(node, Unit.NUMBER)
    if isinstance(node, Variable):
        return _variable(node)
    inside = as_number or _takes_numbers(node)
    operands = [interpret(operand, inside) for operand in node.operands]
    if isinstance(node, Operation):
        return _operation(node, operands, as_number)
    if node.links[0].operator in "*/":
        return _rebuilt(node, operands, _product_unit(node, operands))
    operands, unit = _in_one_unit(operands)
    return _rebuilt(node, operands, Unit.NUMBER if unit is Unit.TRUTH else unit)


def _takes_numbers(node: Operation | Chain) -> bool:
    if isinstance(node, Chain):
        return node.links[0].operator in "*/"
    return node.operator in ("x", "bb", "times") or node.operator in COMPARISONS


def _variable(node: Variable) -> Meaning:
    if node.name not in IN_BLINDS:
        return Meaning(node, UNITS[node.name])
    operands = (Variable(node.place, IN_BLINDS[node.name]), Variable(node.place, "bb"))
    return Meaning(Chain(node.place, (Link("/", node.place.start),), operands), Unit.BLINDS)


def _operation(node: Operation, operands: list[Meaning], as_number: bool) -> Meaning:
    match node.operator:
        case "()":
            return operands[0]
        case "%":
            digits = operands[0].node
            assert isinstance(digits, Number)
            share = Meaning(Number(node.place, digits.value / _HUNDRED), Unit.PERCENT)
            return share if as_number else _shorthand(node._replace(operator="x"), [share])
        case "not" | "and" | "or":
            return _rebuilt(node, operands, Unit.TRUTH)
        case "negate":
            return _rebuilt(node, operands, operands[0].unit)
        case "^":
            base = operands[0].unit
            return _rebuilt(node, operands, base if base in (Unit.NUMBER, Unit.PERCENT) else Unit.OTHER)
        case "if":
            branches, unit = _in_one_unit(operands[1:])
            return _rebuilt(node, [operands[0], *branches], unit)
        case "min" | "max" | "round" | "#":
            return _rebuilt(node, *_in_one_unit(operands))
        case operator if operator in COMPARISONS:
            return _comparison(node, operands)
    return _shorthand(node, operands)


def _shorthand(node: Operation, operands: list[Meaning]) -> Meaning:
    implied = _SHORTHANDS[node.operator]
    if node.operator == "geo" and not operands:
        implied = (STREETS_LEFT, *implied)
    variables = [Meaning(Variable(node.place, name), Unit.AMOUNT) for name in implied]
    return _rebuilt(node, [*operands, *variables], Unit.AMOUNT)


def _comparison(node: Operation, operands: list[Meaning]) -> Meaning:
    if {operand.unit for operand in operands} == {Unit.BLINDS, Unit.AMOUNT}:
        raise FormulaError(
            "A count of big blinds is compared with an amount.",
            at=node.at,
            fix="Compare like with like, as in stack_bb < 20 or stack < 20bb.",
        )
    return _rebuilt(node, _in_one_unit(operands)[0], Unit.TRUTH)


def _in_one_unit(terms: Sequence[Meaning]) -> tuple[list[Meaning], Unit]:
    """Terms that are added, compared or chosen between, made fit to stand side by side."""
    units = {term.unit for term in terms}
    if Unit.PERCENT in units and units & {Unit.AMOUNT, Unit.BLINDS}:
        raise FormulaError(
            "This percent is a plain number here, so it cannot be compared with or added to an amount.",
            at=next(term.node.place.start for term in terms if term.unit is Unit.PERCENT),
            fix="Say what it is a percent of, as in pot*50%, or write the size as x0.5.",
        )
    if Unit.SCORE in units and (mixed := next((term for term in terms if term.mixed), None)):
        raise FormulaError(
            "This mixes percents and plain numbers beside a tag that runs from 0 to 100.",
            at=mixed.node.place.start,
            fix="Write them all as percents, or all as plain numbers.",
        )
    scaled = [_as_score(term) if Unit.SCORE in units else term for term in terms]
    plain = Unit.TRUTH if units == {Unit.TRUTH} else Unit.NUMBER
    return scaled, next((unit for unit in _DOMINANCE if unit in units), plain)


def _as_score(term: Meaning) -> Meaning:
    if term.unit is not Unit.PERCENT:
        return term
    place = term.node.place
    return Meaning(Chain(place, (Link("*", place.start),), (term.node, Number(place, _HUNDRED))), Unit.SCORE)


def _product_unit(node: Chain, factors: list[Meaning]) -> Unit:
    powers = dict.fromkeys(Unit, 0)
    to_fraction = False
    for operator, factor in zip(("*", *(link.operator for link in node.links)), factors, strict=True):
        powers[factor.unit] += 1 if operator == "*" else -1
        if isinstance(factor.node, Number):
            to_fraction |= factor.node.value == (1 / _HUNDRED if operator == "*" else _HUNDRED)
    if powers[Unit.AMOUNT] not in (0, 1) or any(factor.unit is Unit.OTHER for factor in factors):
        return Unit.OTHER
    if powers[Unit.SCORE] == 1 and to_fraction:  # mdf/100 has left the scale of 0 to 100
        powers[Unit.SCORE] = 0
    return next((unit for unit in _DOMINANCE if powers[unit] > 0), Unit.NUMBER)


def _rebuilt(node: Operation | Chain, operands: Sequence[Meaning], unit: Unit) -> Meaning:
    chosen = operands[1:] if is_operation(node, "if") else operands
    scales = _takes_numbers(node) or is_operation(node, "^")
    mixed = any(term.mixed or (term.unit is Unit.NUMBER and not scales) for term in chosen)
    rebuilt = node._replace(operands=tuple(operand.node for operand in operands))
    return Meaning(rebuilt, unit, mixed and unit is Unit.PERCENT)
