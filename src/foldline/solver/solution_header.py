"""The header of a solution file: all that is needed to build the same tree and boards again."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any

from pydantic import BaseModel, Field, StrictBool, StrictInt, ValidationError

from foldline.core.amounts import format_exact
from foldline.core.cards import Street
from foldline.core.errors import FoldlineError
from foldline.core.messages import Key
from foldline.ranges import files_forbidden
from foldline.showdown.suits import Renaming
from foldline.solver.boards import SAME_SUITS, symmetries_of
from foldline.solver.iteration import Outcome, Stop
from foldline.solver.layout import Layout
from foldline.solver.solution_file import DamageError
from foldline.solver.solution_line import stored_line
from foldline.solver.spot import SolverSpot
from foldline.solver.spot_file import oldest_version, spot_from_document, to_document
from foldline.solver.tree import MAX_NODES, Path, Situation, Tree
from foldline.table import Decision, Line

_LINE_LEFT_OUT = "The line in the file does not lead to its spot, so the seats have no names."
_Figure = Annotated[float, Field(strict=True, ge=-1e30, le=1e30)]
_Amount = Annotated[str, Field(pattern=r"^[0-9]{1,30}(\.[0-9]{1,40})?$")]


class _StoredOutcome(BaseModel, defer_build=True):
    oop_ev: _Figure
    ip_ev: _Figure
    exploitability: _Figure | None
    seconds: _Figure
    memory_mb: _Figure
    totals_missed: _Figure
    iterations: StrictInt
    stopped: Stop
    prize_evs: tuple[_Figure, _Figure] | None = None
    history: tuple[tuple[StrictInt, _Figure], ...]


class _Stored(BaseModel, defer_build=True):
    spot: dict[str, Any]
    wagers: list[Annotated[list[_Amount], Field(max_length=MAX_NODES)]]
    symmetries: set[tuple[StrictInt, ...]]
    small: StrictBool
    quick: StrictBool = False
    outcome: _StoredOutcome
    warnings: tuple[str, ...]
    compress: StrictBool


@dataclass(frozen=True)
class Header:
    layout: Layout
    outcome: Outcome
    warnings: tuple[str, ...]
    small: bool
    compress: bool  # how the solve was held in memory
    line: Line | None


@dataclass(frozen=True)
class Summary:
    """What a list of solutions shows. It builds no tree."""

    spot: SolverSpot
    line: Line | None
    exploitability: float | None  # a quick solve has none


def header_document(header: Header) -> dict[str, Any]:
    tree, outcome = header.layout.tree, header.outcome
    return {
        "version": 2 if header.layout.quick else oldest_version(tree.spot),
        "small": header.small,
        "quick": header.layout.quick,
        "compress": header.compress,
        "spot": to_document(tree.spot),
        "line": header.line and str(header.line),
        "outcome": {name: getattr(outcome, name) for name in _StoredOutcome.model_fields},
        "warnings": header.warnings,
        "symmetries": header.layout.boards[0].symmetries,
        "wagers": [
            list(map(format_exact, node.amounts)) for node in tree.choices() if node.decision.can_wager
        ],
    }


def read_header(document: Mapping[str, Any]) -> Header:
    with _as_damage():
        stored, spot = _validated(document)
        is_measured = stored.outcome.exploitability is not None
        if stored.quick == is_measured or (
            stored.quick and not (stored.small and spot.street < Street.RIVER)
        ):
            raise _wrong("quick")
        if (spot.icm is None) != (stored.outcome.prize_evs is None):
            raise _wrong("outcome.prize_evs")
        layout = Layout(_tree(spot, stored.wagers), _symmetries(spot, stored.symmetries), quick=stored.quick)
    if stored.small and spot.street is Street.RIVER:
        raise DamageError("a river has no small form")
    line, warnings = stored_line(document, spot), stored.warnings
    if line is None and document.get("line") is not None:
        warnings += (_LINE_LEFT_OUT,)
    return Header(layout, Outcome(**dict(stored.outcome)), warnings, stored.small, stored.compress, line)


def read_summary(document: Mapping[str, Any]) -> Summary:
    with _as_damage():
        stored, spot = _validated(document)
    return Summary(spot, stored_line(document, spot), stored.outcome.exploitability)


def _validated(document: Mapping[str, Any]) -> tuple[_Stored, SolverSpot]:
    stored = _Stored.model_validate(document)
    with files_forbidden():
        return stored, spot_from_document(stored.spot)


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except ValidationError as failure:
        raise _wrong(str(Key(failure.errors()[0]["loc"]))) from None
    except FoldlineError as error:
        raise DamageError(error.cause) from None


def _tree(spot: SolverSpot, wagers: list[list[str]]) -> Tree:
    waiting = wagers[::-1]

    def offer(situation: Situation, _decision: Decision, _path: Path) -> tuple[Decimal, ...]:
        if not waiting:
            raise _wrong("wagers")
        amounts = list(map(Decimal, waiting.pop()))
        if amounts != sorted(
            {each for each in amounts if situation.theirs < each <= spot.stack - situation.before}
        ):
            raise _wrong("wagers")
        return tuple(amounts)

    tree = Tree(spot, offer)
    if waiting:
        raise _wrong("wagers")
    return tree


def _symmetries(spot: SolverSpot, given: set[Renaming]) -> list[Renaming]:
    """The boards' tables hold only when these are symmetries of the spot, and a group."""
    if SAME_SUITS not in given or not given <= set(symmetries_of(spot)):
        raise _wrong("symmetries")
    if any(tuple(one[suit] for suit in other) not in given for one in given for other in given):
        raise _wrong("symmetries")
    return sorted(given)


def _wrong(name: str) -> DamageError:
    return DamageError(f"'{name}' in its header is missing or wrong")
