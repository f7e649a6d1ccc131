"""What `bet` and `raise_to` share: the street, the read on the opponent, and the priced sizes."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import TYPE_CHECKING, TypeAlias

from foldline.core.amounts import AmountLike, RateLike, parse_amount, parse_rate
from foldline.core.cards import Cards, CardsLike, Street, parse_board
from foldline.core.errors import AmountError, CardError, FormulaError, RangeError, concerning
from foldline.core.work import thread_count
from foldline.formula import Formula
from foldline.odds import Wager
from foldline.study.pricing import PricedSize, Response, listed, price, typed_size
from foldline.table import Decision, Size

if TYPE_CHECKING:
    from foldline.ranges import RangeLike
    from foldline.study.response import Opponent

TypedSizes: TypeAlias = AmountLike | Iterable[AmountLike]


def optional_amount(typed: AmountLike | None, name: str) -> Decimal | None:
    return None if typed is None else parse_amount(typed, name, positive=True)


def read_street(board: CardsLike, street: Street | str | None, *, dealt: bool) -> tuple[Cards, Street | None]:
    """The board, and the street if it is known. Where cards are `dealt`, no board means preflop."""
    with concerning("board"):
        cards = parse_board(board)
    named = None if street is None else Street.parse(street)
    if not cards and not dealt:
        return cards, named
    if named not in (None, Street.of(cards)):
        raise CardError(
            f"street is {named}, but the board has {len(cards)} cards.",
            fix="Give that street's --board, or leave out --street.",
        )
    return cards, Street.of(cards)


@dataclass(frozen=True)
class Read:
    """What hero knows of the answer to a wager: rates as typed, or cards to work them out from."""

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
    ) -> "Read":
        typed = Response(
            None if folds is None else parse_rate(folds, "folds"),
            None if equity is None else parse_rate(equity, "equity"),
        )
        ranges = (calls is not None) + (villain_range is not None)
        _require_one_source(equity is not None, hand is not None, ranges)
        cards, known = read_street(board, street, dealt=ranges > 0)
        workers, opponent = thread_count(threads), None
        warnings: list[str] = []
        if ranges:
            from foldline.study.response import Opponent

            opponent = Opponent.read(hand, cards, villain_range, calls, workers, warnings)
        return cls(known, opponents, typed, opponent, tuple(warnings))

    def response(self, wager: Wager) -> Response:
        """A typed rate takes the place of a counted one."""
        if self.opponent is None:
            return self.typed
        counted = self.opponent.response(wager.mdf_each(self.opponents))
        return Response(
            counted.folds if self.typed.folds is None else self.typed.folds,
            counted.equity if self.typed.equity is None else self.typed.equity,
        )

    def assumptions(self, sizes: Iterable[PricedSize]) -> list[str]:
        said, cards = [], self.opponent
        if cards and not cards.board:
            said.append("With no board, the cards are taken to be preflop.")
        if cards and cards.calls is None:
            said.append("They are taken to call with their best hands, at exactly MDF: --calls sets them.")
        if cards and cards.holds is not None and self.typed.folds is not None:
            said.append("Your fold rate takes the place of the one counted from their range.")
        if any(size.ev is not None and size.equity_when_called is None for size in sizes):
            said.append("With no equity when called, the EV is that of a pure bluff.")
        if cards or self.typed != Response():
            said.append("EVs count from here, where a fold is 0, with no raise back and no later betting.")
        if self.opponents > 1:
            said.append(f"The {self.opponents} opponents fold independently, and an EV assumes one caller.")
        return said


def _require_one_source(equity: bool, hand: bool, ranges: int) -> None:
    if equity and hand:
        raise AmountError("equity and hand both set the equity when called.", fix="Leave out one of them.")
    if hand and not ranges:
        raise RangeError(
            "hand needs a range to play against.",
            fix="Add --calls with the hands that call, or --villain-range.",
        )
    if ranges == 1 and not hand:
        raise RangeError(
            "One range with no hand gives neither an equity nor a fold rate.",
            fix="Add --hand for your equity, or give both --calls and --villain-range to count folds.",
        )


def read_sizes(decision: Decision, sizes: TypedSizes, street: Street | None, seed: int | None) -> list[Size]:
    """The sizes as typed, each made legal. There may be none."""
    typed = listed(sizes) if isinstance(sizes, Iterable) else [sizes]  # type: ignore[arg-type]
    rng, legal = Random(seed), []
    for text in typed:
        size = typed_size(decision, text, rng)
        if street is None and "geo" in size.formula.lower() and "streets_left" in Formula(size.formula).names:
            raise FormulaError(
                "geo needs the number of streets left.",
                text=size.formula,
                at=size.formula.lower().index("geo"),
                fix="Give --street or --board, or type it as geo(2).",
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


def price_all(decision: Decision, sizes: Iterable[Size], read: Read) -> tuple[PricedSize, ...]:
    return tuple(
        price(decision, size, read.response(decision.wager(size.amount)), read.opponents) for size in sizes
    )


def size_warnings(sizes: Iterable[Size]) -> list[str]:
    said: list[str] = []
    for size in sizes:
        said += size.warnings
        if size.lifted:
            said.append(f"{size.formula} is under the minimum. {' '.join(size.notes)}")
    return list(dict.fromkeys(said))
