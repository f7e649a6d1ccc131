"""A parsed formula."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from random import Random
from typing import NamedTuple, Self

from foldline.core.errors import FormulaError, quoted
from foldline.formula.arithmetic import denoise
from foldline.formula.bounds import bounds
from foldline.formula.closures import Closure, Scope, compile_tree
from foldline.formula.grammar import parse
from foldline.formula.meaning import interpret
from foldline.formula.names import Unit
from foldline.formula.tree import Chain, Node, Number, Operation, Variable, is_operation, walk

# The operands that can become the whole result.
_CANDIDATES = {"if": slice(1, 3), "min": slice(2), "max": slice(2), "#": slice(2), "round": slice(1)}


class _Compiled(NamedTuple):
    root: Node
    unit: Unit
    evaluate: Closure
    names: frozenset[str]
    is_random: bool


@dataclass(frozen=True)
class Formula:
    """A size, a condition or a panel's figure, such as `pot*0.75` or `call > 0 and spr < 1`."""

    __slots__ = ("_compiled", "text")

    text: str

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise FormulaError(f"A formula must be text, not {quoted(repr(text))}.")
        self._compiled: _Compiled
        object.__setattr__(self, "text", text)
        object.__setattr__(self, "_compiled", _compile(text))

    @classmethod
    def size(cls, typed: "str | Formula") -> Self:
        """A formula that is fit to be a size: neither a condition nor only a scaled percent."""
        formula = typed if isinstance(typed, cls) else cls(typed)  # type: ignore[arg-type]
        unit = formula._compiled.unit
        if unit is Unit.PERCENT:
            cause = "This is only a scaled percent, not a size: beside * or /, 50% is the number 0.5."
            fix = "For a share of the pot, put it inside x( ), as in x(50%*1.1)."
        elif unit is Unit.TRUTH:
            cause = "This is a condition, not a size: it gives 1 or 0."
            fix = "Choose between sizes with if, as in if(spr < 2, allin, 50%)."
        else:
            return formula
        raise FormulaError(cause, text=formula.text, at=formula._compiled.root.place.start, fix=fix)

    def __str__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.text,)

    @property
    def names(self) -> frozenset[str]:
        """The variables that it needs, implied ones included: `3bb` needs `bb`."""
        return self._compiled.names

    @property
    def is_random(self) -> bool:
        return self._compiled.is_random

    @property
    def bare_number(self) -> Decimal | None:
        """The number, when the formula is nothing else."""
        root = self._compiled.root
        return root.value if isinstance(root, Number) else None

    @property
    def bare_sizes(self) -> tuple[Decimal, ...]:
        """The plain numbers that can be the whole result, such as the 5 in `max(5, pot/2)`."""
        return tuple(node.value for node in _outcomes(self._compiled.root, None) if isinstance(node, Number))

    @property
    def is_fraction(self) -> bool:
        """Whether it only divides plain numbers, as `2/3` and `1+1/2` do."""
        links = (
            link for node, _ in walk(self._compiled.root) if isinstance(node, Chain) for link in node.links
        )
        return not (self.names or self.is_random) and any(link.operator == "/" for link in links)

    def outcomes(self, variables: Mapping[str, Decimal] | None = None) -> Iterator["Formula"]:
        """The parts that can be the whole result. With `variables`, an `if` gives only what it can choose."""
        for node in _outcomes(self._compiled.root, variables):
            yield Formula(self.text[slice(*node.place)])

    def evaluate(self, variables: Mapping[str, Decimal], rng: Random | None = None) -> Decimal:
        """The raw value. Only the variables on the branches taken are looked up."""
        try:
            return denoise(self._compiled.evaluate(Scope(variables, rng)))
        except FormulaError as error:
            error.text = self.text
            raise

    def bounds(self, variables: Mapping[str, Decimal]) -> tuple[Decimal, Decimal]:
        """The lowest and highest value over all draws. It is an error if some draw has no value."""
        try:
            low, high = bounds(self._compiled.root, variables, "rng" in self.names)
        except FormulaError as error:
            error.text = self.text
            raise
        return denoise(low), denoise(high)


@lru_cache(maxsize=1024)
def _compile(text: str) -> _Compiled:
    try:
        root, unit, _ = interpret(parse(text))
    except FormulaError as error:
        error.text = text
        raise
    nodes = [node for node, _ in walk(root)]
    names = frozenset(node.name for node in nodes if isinstance(node, Variable))
    is_random = "rng" in names or any(is_operation(node, "#") for node in nodes)
    return _Compiled(root, unit, compile_tree(root), names, is_random)


def _outcomes(node: Node, variables: Mapping[str, Decimal] | None) -> Iterator[Node]:
    if not isinstance(node, Operation) or node.operator not in _CANDIDATES:
        yield node
        return
    operands = node.operands[_CANDIDATES[node.operator]]
    if node.operator == "if" and variables is not None:
        test = node.operands[0]
        rolls = any(isinstance(each, Variable) and each.name == "rng" for each, _ in walk(test))
        low, high = bounds(test, variables, rolls)
        if low == high:
            operands = operands[:1] if low else operands[1:]
    for operand in operands:
        yield from _outcomes(operand, variables)
