"""The part of a spot that needs cards: the two ranges, hero's defence, and hero's hand."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from foldline.core.cards import CardsLike, Street, format_cards
from foldline.core.errors import RangeError
from foldline.core.files import PathLike
from foldline.core.messages import advice
from foldline.core.work import thread_count
from foldline.ranges import RangeLike
from foldline.study.cards.defence import defence_against
from foldline.study.cards.response import Opponent
from foldline.study.inputs import read_hand, read_range
from foldline.study.pricing import EV_SCOPE, PricedSize, Response
from foldline.study.spots.spot_ranges import SpotRanges
from foldline.study.spots.verdict import judge
from foldline.table import Line

if TYPE_CHECKING:
    from foldline.solver.solution import Solution
    from foldline.study.spots.spot_solution import SolvedRanges


class SpotCards:
    def __init__(
        self,
        line: Line,
        hand: CardsLike | None,
        hero_range: RangeLike | None,
        villain_range: RangeLike | None,
        calls: RangeLike | None,
        from_street: Street | str | None,
        solution: "Solution | PathLike | None",
        threads: int | None,
    ) -> None:
        self._line, self._table = line, line.table()
        self._hero, self._villain = self._table.hero, self._table.opponent()
        board, decision = self._table.board, self._table.decision()
        cards = None if hand is None else read_hand(hand, board)
        ranges: SpotRanges | SolvedRanges
        if solution is None:
            ranges = SpotRanges(line, hero_range, villain_range, from_street, thread_count(threads))
        elif any(given is not None for given in (hero_range, villain_range, from_street)):
            fix = advice("Leave out {hero_range}, {villain_range} and {from_street}.")
            raise RangeError("A solution gives both ranges already.", fix=fix, argument="solution")
        else:
            from foldline.study.spots import spot_solution  # the solver loads only for those who use it

            ranges = spot_solution.SolvedRanges(line, solution)
        held, self.picked, self.narrowing = ranges.held, ranges.picked, tuple(ranges.narrowing)
        self._notes, self.warnings = ranges.notes, ranges.warnings
        hero, villain = held.get(self._hero), held.get(self._villain)
        callers = None if calls is None else read_range(calls, "calling range", board, self.warnings, "calls")

        self.texts = {line.setup.seats[seat]: hands.rounded(3).text_on(board) for seat, hands in held.items()}
        self._opponent = Opponent(cards, board, villain, callers, hero, threads)
        self.defence = None
        if hero is not None and (wager := decision.to_defend):
            self.defence = defence_against(wager, hero, villain, board, threads)
        self.verdict = judge(cards, decision, self._opponent, self.defence) if cards else None
        self.warnings += [*self._opponent.warnings, *(self.defence.warnings if self.defence else ())]
        if cards and hero is not None and not hero[cards]:
            self.warnings.append(
                f"{format_cards(cards)} is not in your range here; it is judged as if it were."
            )

    def response(self, mdf: float, folds: float | None) -> Response:
        """The answer to a wager with this MDF."""
        if self._opponent.holds is None and self._opponent.calls is None:
            return Response(folds)
        return Response(folds).over(self._opponent.response(mdf))

    def assumptions(self, sizes: Sequence[PricedSize], folds: float | None) -> list[str]:
        opponent, seat = self._opponent, self._line.setup.seats[self._villain]
        said = list(self._notes)
        if self.narrowing:
            said.append(
                "Each caller kept their MDF defence. A player who bet, raised or checked kept every hand."
            )
        if opponent.hand and opponent.holds is None:
            said.append("Give the opponent's range to see this hand's equity.")
        if sizes and opponent.holds is not None and opponent.calls is None:
            against = "a random hand" if opponent.hero_range is None else "your range"
            said.append(f"{seat} is taken to call with the best hands against {against}, at exactly MDF.")
            said.append(
                advice(
                    "Against that defence every pure bluff earns about nothing, so no size is called best."
                    " Put in a read with {folds} or {calls}."
                )
                if folds is None
                else advice(
                    "Your fold rate changes how often they call, not with what: {calls} sets the hands."
                )
            )
        if len(self._table.live) > 2 and opponent.holds is not None:
            said.append(f"Equities are against {seat} alone, and an EV assumes one caller.")
        if opponent.hand and (opponent.holds or opponent.calls):
            said.append(EV_SCOPE)
        return said
