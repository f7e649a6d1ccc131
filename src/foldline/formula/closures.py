"""A tree as nested closures, so that evaluating it again costs microseconds."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from random import Random
from typing import TypeAlias

from foldline.core.amounts import ONE, ZERO
from foldline.core.errors import FormulaError
from foldline.formula.arithmetic import OPERATORS, explain, look_up
from foldline.formula.tree import Chain, Node, Number, Operation, Variable

RNG_VALUES = range(101)

_UNSEEDED = Random()


class Scope:
    """One evaluation. `rng` is rolled once in it, so that nested `if`s split the same roll."""

    __slots__ = ("_roll", "random", "variables")

    def __init__(self, variables: Mapping[str, Decimal], random: Random | None) -> None:
        self.variables = variables
        self.random = random or _UNSEEDED
        self._roll: Decimal | None = None

    def roll(self) -> Decimal:
        if self._roll is None:
            self._roll = Decimal(self.random.choice(RNG_VALUES))
        return self._roll

    def between(self, one: Decimal, other: Decimal) -> Decimal:
        return min(one, other) + abs(one - other) * Decimal(self.random.random())


Closure: TypeAlias = Callable[[Scope], Decimal]


def compile_tree(node: Node) -> Closure:
    if isinstance(node, Number):
        value = node.value
        return lambda _: value
    if isinstance(node, Variable):
        return Scope.roll if node.name == "rng" else lambda scope: look_up(node, scope.variables)
    operands = [compile_tree(operand) for operand in node.operands]
    return _chain(node, operands) if isinstance(node, Chain) else _operation(node, operands)


def _chain(node: Chain, operands: list[Closure]) -> Closure:
    first, *rest = operands
    steps = [(OPERATORS[link.operator], link.at, term) for link, term in zip(node.links, rest, strict=True)]

    def evaluate(scope: Scope) -> Decimal:
        total = first(scope)
        for apply, at, term in steps:
            value = term(scope)
            try:
                total = apply(total, value)
            except ArithmeticError as error:
                raise explain(error, at) from None
        return total

    return evaluate


def _operation(node: Operation, operands: list[Closure]) -> Closure:
    match node.operator:
        case "if":
            test, then, otherwise = operands
            return lambda scope: then(scope) if test(scope) else otherwise(scope)
        case "and":
            return lambda scope: ONE if all(operand(scope) for operand in operands) else ZERO
        case "or":
            return lambda scope: ONE if any(operand(scope) for operand in operands) else ZERO
        case "#":
            one, other = operands
            return lambda scope: scope.between(one(scope), other(scope))
    apply = OPERATORS[node.operator]

    def evaluate(scope: Scope) -> Decimal:
        values = [operand(scope) for operand in operands]
        try:
            return apply(*values)
        except (ArithmeticError, FormulaError) as error:
            raise explain(error, node.at) from None

    return evaluate
