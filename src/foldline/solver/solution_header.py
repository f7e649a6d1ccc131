"""The header of a solution file: all that is needed to build the same tree and boards again."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeVar

from foldline.core.amounts import format_exact
from foldline.core.cards import Street
from foldline.core.errors import FoldlineError
from foldline.ranges import files_forbidden
from foldline.showdown.suits import Renaming
from foldline.solver.boards import SAME_SUITS, symmetries_of
from foldline.solver.iteration import Outcome, Stop
from foldline.solver.layout import Layout
from foldline.solver.solution_file import DamageError
from foldline.solver.spot import SolverSpot
from foldline.solver.spot_file import spot_from_document, to_document
from foldline.solver.tree import MAX_NODES, Path, Tree, Turn
from foldline.table import Decision

_Kind = TypeVar("_Kind")

_AMOUNT = re.compile(r"[0-9]{1,30}(\.[0-9]{1,40})?")
_FIGURES = ("oop_ev", "ip_ev", "exploitability", "seconds", "memory_mb", "totals_missed")
_LARGEST_FIGURE = 10**30


@dataclass(frozen=True)
class Header:
    layout: Layout
    outcome: Outcome
    warnings: tuple[str, ...]
    small: bool
    compress: bool  # how the solve was held in memory


def header_document(header: Header) -> dict[str, Any]:
    tree, outcome = header.layout.tree, header.outcome
    return {
        "small": header.small,
        "compress": header.compress,
        "spot": to_document(tree.spot),
        "outcome": {name: getattr(outcome, name) for name in (*_FIGURES, "iterations", "stopped", "history")},
        "warnings": header.warnings,
        "symmetries": header.layout.boards[0].symmetries,
        "wagers": [
            list(map(format_exact, node.amounts)) for node in tree.choices() if node.decision.can_wager
        ],
    }


def read_header(document: Mapping[str, Any]) -> Header:
    try:
        with files_forbidden():
            spot = spot_from_document(_part(document, "spot", dict))
        tree = _tree(spot, _part(document, "wagers", list))
        layout = Layout(tree, _symmetries(spot, _part(document, "symmetries", list)))
    except FoldlineError as error:
        raise DamageError(error.cause) from None
    small = _part(document, "small", bool)
    if small and spot.street is Street.RIVER:
        raise DamageError("a river has no small form")
    return Header(
        layout,
        _outcome(_part(document, "outcome", dict)),
        tuple(_typed(text, str, "warnings") for text in _part(document, "warnings", list)),
        small,
        _part(document, "compress", bool),
    )


def _tree(spot: SolverSpot, wagers: list[Any]) -> Tree:
    waiting = wagers[::-1]

    def offer(turn: Turn, _decision: Decision, _path: Path) -> tuple[Decimal, ...]:
        texts = _typed(waiting.pop() if waiting else None, list, "wagers")
        if len(texts) > MAX_NODES or not all(
            _AMOUNT.fullmatch(_typed(text, str, "wagers")) for text in texts
        ):
            raise _wrong("wagers")
        amounts = list(map(Decimal, texts))
        if amounts != sorted({each for each in amounts if turn.theirs < each <= spot.stack - turn.before}):
            raise _wrong("wagers")
        return tuple(amounts)

    tree = Tree(spot, offer)
    if waiting:
        raise _wrong("wagers")
    return tree


def _symmetries(spot: SolverSpot, listed: Iterable[Any]) -> list[Renaming]:
    """The boards' tables hold only when these are symmetries of the spot, and a group."""
    given = {
        tuple(_typed(suit, int, "symmetries") for suit in _typed(each, list, "symmetries")) for each in listed
    }
    if SAME_SUITS not in given or not given <= set(symmetries_of(spot)):
        raise _wrong("symmetries")
    if any(tuple(one[suit] for suit in other) not in given for one in given for other in given):
        raise _wrong("symmetries")
    return sorted(given)


def _outcome(document: Mapping[str, Any]) -> Outcome:
    points = [_typed(point, list, "history") for point in _part(document, "history", list)]
    if any(len(point) != 2 for point in points) or document.get("stopped") not in list(Stop):
        raise _wrong("outcome")
    return Outcome(
        **{name: _figure(document.get(name), name) for name in _FIGURES},
        iterations=_part(document, "iterations", int),
        stopped=Stop(document["stopped"]),
        history=tuple((_typed(count, int, "history"), _figure(gap, "history")) for count, gap in points),
    )


def _figure(value: Any, name: str) -> float:
    if type(value) not in (int, float) or abs(value) > _LARGEST_FIGURE or math.isnan(value):
        raise _wrong(name)
    return float(value)


def _part(document: Mapping[str, Any], name: str, kind: type[_Kind]) -> _Kind:
    return _typed(document.get(name), kind, name)


def _typed(value: Any, kind: type[_Kind], name: str) -> _Kind:
    if type(value) is not kind:
        raise _wrong(name)
    return value


def _wrong(name: str) -> DamageError:
    return DamageError(f"'{name}' in its header is missing or wrong")
