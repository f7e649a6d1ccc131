"""A formula as a tree. Every node knows its place in the text as typed."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple, TypeAlias


class Place(NamedTuple):
    start: int
    end: int


class Number(NamedTuple):
    place: Place
    value: Decimal


class Variable(NamedTuple):
    place: Place
    name: str


class Operation(NamedTuple):
    """An operator or function with its operands. Errors point at `at`."""

    place: Place
    operator: str
    at: int
    operands: tuple["Node", ...]


class Link(NamedTuple):
    operator: str
    at: int


class Chain(NamedTuple):
    """A run of `+` `-` or of `*` `/`, kept flat so that its length costs no recursion."""

    place: Place
    links: tuple[Link, ...]
    operands: tuple["Node", ...]


Node: TypeAlias = Number | Variable | Operation | Chain


def walk(root: Node) -> Iterator[tuple[Node, int]]:
    """Every node with its depth, left to right, without recursion."""
    waiting = [(root, 1)]
    while waiting:
        node, depth = waiting.pop()
        yield node, depth
        if isinstance(node, Operation | Chain):
            waiting.extend((operand, depth + 1) for operand in reversed(node.operands))


def is_operation(node: Node, *operators: str) -> bool:
    return isinstance(node, Operation) and node.operator in operators
