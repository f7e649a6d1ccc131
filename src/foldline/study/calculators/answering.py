"""What hero knows of the answer to a wager, as `bet` and `raise_to` take it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from foldline.core.amounts import RateLike, parse_rate
from foldline.core.cards import Cards, CardsLike, Street, parse_board
from foldline.core.errors import AmountError, CardError, RangeError, concerning
from foldline.core.messages import advice
from foldline.core.work import thread_count
from foldline.odds import Wager
from foldline.study.pricing import EV_SCOPE, PricedSize, Response

if TYPE_CHECKING:
    from foldline.ranges import RangeLike
    from foldline.study.cards.response import Opponent


@dataclass(frozen=True)
class Answering:
    """Rates as typed, or cards to work them out from."""

    street: Street | None
    opponents: int
    typed: Response
    opponent: "Opponent | None"
    warnings: tuple[str, ...]

    @classmethod
    def read(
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
    ) -> "Answering":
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

    def response(self, wager: Wager) -> Response:
        if self.opponent is None:
            return self.typed
        return self.typed.over(self.opponent.response(wager.mdf_each(self.opponents)))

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
