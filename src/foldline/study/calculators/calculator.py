"""What the calculators share: a decision made from typed amounts, its sizes, and their report."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from random import Random
from typing import Any, TypeVar

from foldline.core.amounts import ZERO, AmountLike, parse_amount
from foldline.core.cards import Street
from foldline.core.errors import FormulaError, concerning
from foldline.core.results import IF_KNOWN, Result
from foldline.formula import Formula
from foldline.odds import NO_RAKE, Rake
from foldline.study.calculators.answering import Answering
from foldline.study.calculators.working import Step, wager_steps
from foldline.study.facing import mdf_cautions, optional_amount
from foldline.study.pricing import PricedSize, SizesLike, listed, price, typed_size
from foldline.table import Decision, Size


@dataclass(frozen=True)
class WagerReport(Result):
    """What the reports of `bet` and `raise_to` both have."""

    pot: Decimal
    stack: Decimal | None = field(metadata=IF_KNOWN)
    street: Street | None = field(metadata=IF_KNOWN)
    rake: Rake | None = field(metadata=IF_KNOWN)
    opponents: int
    sizes: tuple[PricedSize, ...]
    working: tuple[tuple[Step, ...], ...] | None = field(metadata=IF_KNOWN)  # by size
    notes: tuple[str, ...]
    warnings: tuple[str, ...]


_Report = TypeVar("_Report", bound=WagerReport)


def wager_report(
    kind: type[_Report],
    decision: Decision,
    legal: Sequence[Size],
    answering: Answering,
    *,
    explain: bool,
    **own: Any,
) -> _Report:
    """`own` has the pot as it was typed, and the fields that only this kind has."""
    street, opponents = answering.street, answering.opponents
    priced = tuple(
        price(decision, size, answering.response(decision.wager(size.amount)), opponents) for size in legal
    )
    return kind(
        stack=decision.stack,
        street=street,
        rake=decision.rake or None,
        opponents=opponents,
        sizes=priced,
        working=tuple(wager_steps(size, opponents) for size in priced) if explain else None,
        notes=(*answering.assumptions(priced), *mdf_cautions(street, multiway=opponents > 1)),
        warnings=(*answering.warnings, *size_warnings(legal)),
        **own,
    )


def first_to_bet(
    pot: AmountLike, stack: AmountLike | None, bb: AmountLike | None, rake: Rake = NO_RAKE
) -> Decision:
    """A turn with nothing to call. The least bet is the big blind, if that is known."""
    middle, blind = parse_amount(pot, "pot", positive=True), optional_amount(bb, "bb")
    behind = optional_amount(stack, "stack")
    return Decision(pot=middle, stack=behind, bb=blind, min_wager=blind or ZERO, rake=rake)


def against(decision: Decision, answering: Answering) -> Decision:
    """The decision with its street and its players. A street that is not known is taken as the flop."""
    street, players = Street.FLOP if answering.street is None else answering.street, answering.opponents + 1
    return replace(decision, street=street, players=players, players_in_hand=players)


def read_sizes(decision: Decision, sizes: SizesLike, street: Street | None, seed: int | None) -> list[Size]:
    """The sizes as typed, each made legal. There may be none."""
    rng, legal = Random(seed), []
    for text in listed(sizes):
        with concerning(argument="sizes"):
            size = typed_size(decision, text, rng)
        if street is None and "geo" in size.formula.lower() and "streets_left" in Formula(size.formula).names:
            raise FormulaError(
                "geo needs the number of streets left.",
                text=size.formula,
                at=size.formula.lower().index("geo"),
                fix="Type it as geo(2). For a bet or a raise, the street or the board gives it too.",
                argument="sizes",
            )
        legal.append(size)
    return legal


def ladder(decision: Decision, formulas: Iterable[str]) -> list[Size]:
    """Usual sizes from small to large, without those that the minimum or the stack makes the same."""
    rungs: dict[Decimal, Size] = {}
    for formula in formulas:
        size = decision.size(formula)
        if size.all_in:
            size = decision.size("allin")
        if not size.lifted or size.all_in:
            rungs.setdefault(size.amount, size)
    return [rungs[amount] for amount in sorted(rungs)]


def size_warnings(sizes: Iterable[Size]) -> list[str]:
    said: list[str] = []
    for size in sizes:
        said += size.warnings
        if size.lifted:
            said.append(f"{size.formula} is under the minimum. {' '.join(size.notes)}")
    return list(dict.fromkeys(said))
