"""Bets over the streets that are left: the pot, the stacks, the defence and the bluffs on each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import accumulate
from operator import mul
from random import Random

from foldline.core.amounts import ZERO, AmountLike, format_amount, parse_amount, tidy
from foldline.core.cards import Street
from foldline.core.errors import AmountError, FormulaError, concerning
from foldline.core.results import Result
from foldline.odds.geometric import geometric_share
from foldline.odds.wager import Wager
from foldline.study.calculators.calculator import first_to_bet
from foldline.study.facing import mdf_cautions
from foldline.study.pricing import PricedSize, Response, SizesLike, listed, price
from foldline.table import Decision, Size

MAX_STREETS = len(Street)

POLAR = "Value and bluffs are for a polar range: value always wins, and a bluff never improves."

_NOISE = Decimal("1e-18")  # of a stack: what division may leave of it after an all-in


@dataclass(frozen=True)
class PlannedStreet:
    street: Street
    formula: str
    bet: Decimal
    pot_share: float
    all_in: bool
    pot_before: Decimal
    pot: Decimal  # once the bet is called
    stack: Decimal  # once the bet is called
    mdf: float
    defending: float  # of the range that the defender began with
    value_share: float
    bluff_share: float


@dataclass(frozen=True)
class Plan(Result):
    pot: Decimal
    stack: Decimal
    share: float | None  # of the pot, when every street bets the same
    geometric_share: float
    bets: tuple[Decimal, ...]
    defended_to_showdown: float
    streets: tuple[PlannedStreet, ...]
    notes: tuple[str, ...]
    warnings: tuple[str, ...]


def plan(
    sizes: SizesLike = (),
    *,
    stack: AmountLike,
    pot: AmountLike = 1,
    streets: int = 3,
    bb: AmountLike | None = None,
    seed: int | None = None,
) -> Plan:
    """Bet and be called on each of the last `streets`. Sizes are geometric unless given; the last repeats."""
    behind = parse_amount(stack, "stack", positive=True)
    start, typed = first_to_bet(pot, behind, bb), listed(sizes)
    turns = list(_play(start, behind, _formulas(typed, streets), Random(seed)))
    steps = _steps(turns, behind)
    shares = [step.pot_share for step in steps]
    changes = [f"{str(turn.street).title()}: {note}" for turn, size in turns for note in size.notes]
    return Plan(
        pot=start.pot,
        stack=behind,
        share=shares[0] if max(shares) - min(shares) <= 1e-12 * shares[0] else None,
        geometric_share=float(geometric_share(start.pot, behind, streets)),
        bets=tuple(step.bet for step in steps),
        defended_to_showdown=steps[-1].defending,
        streets=steps,
        notes=(*changes, *_ending(steps, typed), POLAR, *mdf_cautions(steps[0].street)),
        warnings=tuple(dict.fromkeys(warning for _, size in turns for warning in size.warnings)),
    )


def _formulas(typed: list[str], streets: int) -> list[str]:
    if type(streets) is not int or not 1 <= streets <= MAX_STREETS:
        raise AmountError(
            f"streets must be a whole number from 1 to {MAX_STREETS}, not {streets}.",
            fix="Count this street too: 3 on the flop, 2 on the turn, 1 on the river.",
            argument="streets",
        )
    if len(typed) > streets:
        raise FormulaError(
            f"There are more sizes ({len(typed)}) than streets ({streets}).",
            fix="Give one size for each street at most.",
            argument="sizes",
        )
    return typed + (typed[-1:] or ["geo"]) * (streets - len(typed))


def _play(
    decision: Decision, stack: Decimal, formulas: Sequence[str], rng: Random
) -> Iterator[tuple[Decision, Size]]:
    """Each street's decision and its bet, until the river or an all-in."""
    for number, formula in enumerate(formulas, MAX_STREETS - len(formulas)):
        decision = replace(decision, street=Street(number), stack=stack)
        with concerning(f"{decision.street} size", argument="sizes"):
            size = decision.size(formula, rng)
        if abs(stack - size.value) <= stack * _NOISE:
            size = replace(size, amount=tidy(stack), all_in=True, notes=())
        yield decision, size
        if size.all_in:
            return
        decision, stack = replace(decision, pot=decision.wager(size.amount).final_pot), stack - size.amount


def _steps(turns: Sequence[tuple[Decision, Size]], stack: Decimal) -> tuple[PlannedStreet, ...]:
    bets: list[PricedSize] = [price(decision, size, Response()) for decision, size in turns]
    wagers = [bet.wager for bet in bets]
    steps = []
    for (decision, _), bet, defending, value in zip(
        turns, bets, _still_defending(wagers), _value_shares(wagers), strict=True
    ):
        stack = ZERO if bet.all_in else tidy(stack - bet.amount)
        steps.append(
            PlannedStreet(
                street=decision.street,
                formula=bet.formula,
                bet=bet.amount,
                pot_share=bet.pot_share,
                all_in=bet.all_in,
                pot_before=tidy(decision.pot),
                pot=tidy(bet.wager.final_pot),
                stack=stack,
                mdf=bet.mdf,
                defending=defending,
                value_share=value,
                bluff_share=1 - value,
            )
        )
    return tuple(steps)


def _ending(steps: Sequence[PlannedStreet], typed: Sequence[str]) -> Iterator[str]:
    last = steps[-1]
    if typed and (repeats := steps[len(typed) :]):
        where = " and the ".join(str(step.street) for step in repeats)
        yield f"The last size, {typed[-1]}, is used again on the {where}."
    if last.street != Street.RIVER:
        yield f"The stacks are in on the {last.street}, so there is no bet after it."
    if last.stack:
        yield f"These sizes leave {format_amount(last.stack)} behind. End with the size geo to be all-in."


def _still_defending(bets: Sequence[Wager]) -> list[float]:
    """The share of the defender's starting range that is left after each bet."""
    return list(accumulate((bet.mdf for bet in bets), mul))


def _value_shares(bets: Sequence[Wager]) -> list[float]:
    """The share of each street's betting range that is value.

    A bluff-catcher gains nothing from facing the next bet, so every hand that will bet again
    does the work of a value hand now. That is why the shares multiply, from the last street back.
    """
    return list(accumulate((1 - bet.bluff_share for bet in reversed(bets)), mul))[::-1]
