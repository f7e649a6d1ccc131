"""The lowest and highest value of a random formula.

Each `#` is a draw of its own and stands once in the tree, so the values of a node follow from those of its
operands alone. They are kept as separate spans, since `if` and `round` leave gaps. Only `rng` is shared
between nodes, so each of its values is tried in turn.
"""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from foldline.core.amounts import ONE, ZERO
from foldline.core.errors import FormulaError
from foldline.formula.arithmetic import COMPARISONS, OPERATORS, explain, look_up, negative_root
from foldline.formula.closures import RNG_VALUES
from foldline.formula.tree import Chain, Node, Number, Operation, Variable

MAX_SPANS = 8  # past this the gaps are filled in, which can widen the bounds but never narrows them


class Span(NamedTuple):
    low: Decimal
    high: Decimal


def bounds(root: Node, variables: Mapping[str, Decimal], uses_rng: bool) -> Span:
    if not uses_rng:
        return _hull(_spans(root, variables))
    rolls = (ChainMap({"rng": Decimal(roll)}, variables) for roll in RNG_VALUES)  # type: ignore[arg-type]
    return _hull([span for rolled in rolls for span in _spans(root, rolled)])


def _spans(node: Node, variables: Mapping[str, Decimal]) -> list[Span]:
    if isinstance(node, Number | Variable):
        value = node.value if isinstance(node, Number) else look_up(node, variables)
        return [Span(value, value)]
    if isinstance(node, Chain):
        total = _spans(node.operands[0], variables)
        for link, operand in zip(node.links, node.operands[1:], strict=True):
            total = _combine(link.operator, link.at, [total, _spans(operand, variables)])
        return total
    if node.operator == "if":
        test, then, otherwise = node.operands
        truths = _truths(_spans(test, variables))
        return _merged([span for truth in truths for span in _spans(then if truth else otherwise, variables)])
    if node.operator in ("and", "or"):
        return _logic(node, variables)
    return _combine(node.operator, node.at, [_spans(operand, variables) for operand in node.operands])


def _logic(node: Operation, variables: Mapping[str, Decimal]) -> list[Span]:
    decisive, neutral = (ONE, ZERO) if node.operator == "or" else (ZERO, ONE)
    outcomes = {neutral}
    for operand in node.operands:
        truths = _truths(_spans(operand, variables))
        if neutral not in truths:
            return _points([decisive])
        outcomes |= truths
    return _points(outcomes)


def _combine(operator: str, at: int, operands: list[list[Span]]) -> list[Span]:
    try:
        return list(_images(operator, tuple(map(tuple, operands))))
    except (ArithmeticError, FormulaError) as error:
        raise explain(error, at) from None


@lru_cache(maxsize=4096)  # most of a formula is the same for every value of `rng`
def _images(operator: str, operands: tuple[tuple[Span, ...], ...]) -> tuple[Span, ...]:
    return tuple(_merged([span for choice in product(*operands) for span in _image(operator, choice)]))


def _image(operator: str, operands: tuple[Span, ...]) -> list[Span]:
    """The values that an operator takes over one span of each operand."""
    if operator == "#":
        return [_hull(operands)]
    apply = OPERATORS[operator]
    if operator in ("+", "min", "max"):  # these rise with each operand
        first, last = operands
        return [Span(apply(first.low, last.low), apply(first.high, last.high))]
    values = [apply(*choice) for choice in product(*_turning_points(operator, operands))]
    if operator in COMPARISONS or operator == "not":
        return _points(values)
    low, high = min(values), max(values)
    if operator == "round":
        return _rounded(Span(low, high), *operands)
    return [Span(low, high)]


def _turning_points(operator: str, operands: tuple[Span, ...]) -> list[set[Decimal]]:
    """For each operand, the values at which the result can be highest, lowest or undefined."""
    points = [set(span) for span in operands]
    first, last = operands[0], operands[-1]
    if operator == "^" and first.low < 0 and last.low != last.high:
        raise negative_root()
    if operator == "geo" and first.low != first.high:
        raise FormulaError("geo needs a whole number of bets.", fix="Round the draw: geo(round(1#3,1)).")
    if operator in ("^", "not", "/"):
        side = 1 if operator == "/" else 0
        if operands[side].low < 0 < operands[side].high:
            points[side].add(ZERO)
    if operator in COMPARISONS and (shared := max(first.low, last.low)) <= min(first.high, last.high):
        return [side | {shared} for side in points]
    return points


def _rounded(ends: Span, amount: Span, step: Span) -> list[Span]:
    if step.low != step.high:  # not monotone in the step: all that is sure is half a step either way
        return [Span(amount.low - step.high / 2, amount.high + step.high / 2)]
    steps = round((ends.high - ends.low) / step.low)
    return _points(ends.low + n * step.low for n in range(steps + 1)) if steps < MAX_SPANS else [ends]


def _truths(spans: list[Span]) -> set[Decimal]:
    can_hold = any(span.low or span.high for span in spans)
    can_fail = any(span.low <= 0 <= span.high for span in spans)
    return {truth for truth, possible in ((ONE, can_hold), (ZERO, can_fail)) if possible}


def _points(values: Iterable[Decimal]) -> list[Span]:
    return [Span(value, value) for value in set(values)]


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(set(spans)):
        if merged and span.low <= merged[-1].high:
            merged[-1] = _hull((merged[-1], span))
        else:
            merged.append(span)
    return merged if len(merged) <= MAX_SPANS else [_hull(merged)]


def _hull(spans: Iterable[Span]) -> Span:
    ends = [end for span in spans for end in span]
    return Span(min(ends), max(ends))
