"""What the calculators share: a decision from typed amounts, a read of the opponent, sizes and a report."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from foldline.core.amounts import ZERO, AmountLike, RateLike, parse_amount, parse_rate
from foldline.core.cards import Cards, CardsLike, Street, parse_board
from foldline.core.errors import AmountError, CardError, FormulaError, RangeError, concerning
from foldline.core.messages import advice
from foldline.core.results import IF_KNOWN, Result
from foldline.core.work import thread_count
from foldline.formula import Formula
from foldline.odds import NO_RAKE, Rake
from foldline.study.calculators.working import Step, wager_steps
from foldline.study.facing import ICM_SCOPE, mdf_cautions, optional_amount, prize_warnings
from foldline.study.pricing import (
    EV_SCOPE,
    PricedSize,
    Response,
    SizesLike,
    defended_share,
    listed,
    price,
    typed_size,
)
from foldline.table import Decision, Size

if TYPE_CHECKING:
    from foldline.ranges import RangeLike
    from foldline.study.cards.response import Opponent


@dataclass(frozen=True)
class OpponentRead:
    """How the opponent answers a wager: rates as typed, or cards to work them out from."""

    street: Street | None
    opponents: int
    typed: Response
    opponent: "Opponent | None"
    warnings: tuple[str, ...]

    @classmethod
    def of(
        cls,
        *,
        equity: RateLike | None,
        folds: RateLike | None,
        opponents: int,
        hand: CardsLike | None,
        board: CardsLike,
        street: Street | str | None,
        calls: "RangeLike | None",
        villain_range: "RangeLike | None",
        threads: int | None,
    ) -> "OpponentRead":
        typed = Response(
            None if folds is None else parse_rate(folds, "folds"),
            None if equity is None else parse_rate(equity, "equity"),
        )
        ranges = (calls is not None) + (villain_range is not None)
        _require_one_source(equity is not None, hand is not None, ranges)
        cards, known = _read_street(board, street, dealt=ranges > 0)
        workers, opponent = thread_count(threads), None
        warnings: list[str] = []
        if ranges:
            from foldline.study.cards.response import Opponent

            opponent = Opponent.read(hand, cards, villain_range, calls, workers, warnings)
        return cls(known, opponents, typed, opponent, tuple(warnings))

    def response(self, decision: Decision, size: Size) -> Response:
        if self.opponent is None:
            return self.typed
        return self.typed.over(self.opponent.response(defended_share(decision, size, self.opponents)))

    def assumptions(self, sizes: Iterable[PricedSize]) -> list[str]:
        said, cards = [], self.opponent
        if cards and not cards.board:
            said.append("With no board, the cards are taken to be preflop.")
        if cards and cards.calls is None:
            said.append(
                advice("They are taken to call with their best hands, at exactly MDF: {calls} sets them.")
            )
        if cards and cards.holds is not None and self.typed.folds is not None:
            said.append("Your fold rate takes the place of the one counted from their range.")
        if any(size.ev is not None and size.equity_when_called is None for size in sizes):
            said.append("With no equity when called, the EV is that of a pure bluff.")
        if cards or self.typed != Response():
            said.append(EV_SCOPE)
        if self.opponents > 1:
            said.append(f"The {self.opponents} opponents fold independently, and an EV assumes one caller.")
        return said


def _require_one_source(equity: bool, hand: bool, ranges: int) -> None:
    if equity and hand:
        raise AmountError(
            "equity and hand both set the equity when called.",
            fix="Leave out one of them.",
            argument="equity",
        )
    if hand and not ranges:
        raise RangeError(
            "hand needs a range to play against.",
            fix=advice("Add {calls} with the hands that call, or {villain_range}."),
            argument="calls",
        )
    if ranges == 1 and not hand:
        raise RangeError(
            "One range with no hand gives neither an equity nor a fold rate.",
            fix=advice(
                "Add {hand} for your equity, or give both {calls} and {villain_range} to count folds."
            ),
            argument="hand",
        )


def _read_street(
    board: CardsLike, street: Street | str | None, *, dealt: bool
) -> tuple[Cards, Street | None]:
    """The board, and the street if it is known. Where cards are `dealt`, no board means preflop."""
    with concerning("board", argument="board"):
        cards = parse_board(board)
    with concerning(argument="street"):
        named = None if street is None else Street.parse(street)
    if not cards and not dealt:
        return cards, named
    if named not in (None, Street.of(cards)):
        raise CardError(
            f"street is {named}, but the board has {len(cards)} cards.",
            fix=advice("Give that street's {board}, or leave out {street}."),
            argument="street",
        )
    return cards, Street.of(cards)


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
    read: OpponentRead,
    *,
    explain: bool,
    **own: Any,
) -> _Report:
    """`own` has the pot as it was typed, and the fields that only this kind has."""
    street, opponents = read.street, read.opponents
    priced = tuple(price(decision, size, read.response(decision, size), opponents) for size in legal)
    return kind(
        stack=decision.stack,
        street=street,
        rake=decision.rake or None,
        opponents=opponents,
        sizes=priced,
        working=tuple(wager_steps(size, opponents) for size in priced) if explain else None,
        notes=(
            *read.assumptions(priced),
            *[ICM_SCOPE] * bool(decision.tournament),
            *mdf_cautions(street, multiway=opponents > 1),
        ),
        warnings=(*read.warnings, *size_warnings(legal), *prize_warnings(decision.tournament)),
        **own,
    )


def first_to_bet(
    pot: AmountLike, stack: AmountLike | None, bb: AmountLike | None, rake: Rake = NO_RAKE
) -> Decision:
    """A turn with nothing to call. The least bet is the big blind, if that is known."""
    middle, blind = parse_amount(pot, "pot", positive=True), optional_amount(bb, "bb")
    behind = optional_amount(stack, "stack")
    return Decision(pot=middle, stack=behind, bb=blind, min_wager=blind or ZERO, rake=rake)


def against(decision: Decision, read: OpponentRead) -> Decision:
    """The decision with its street and its players. A street that is not known is taken as the flop."""
    street, players = Street.FLOP if read.street is None else read.street, read.opponents + 1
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
