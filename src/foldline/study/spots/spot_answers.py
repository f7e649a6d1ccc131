"""How the players who are left answer a wager of hero's, each by their own range."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from foldline.core.cards import Cards
from foldline.odds import Wager
from foldline.ranges import Range
from foldline.ranges.classes import Made, made_classes
from foldline.study.cards.response import Opponent
from foldline.study.game.street import PlayedStreet
from foldline.study.pricing import Response, defended_share
from foldline.table import Size, Table

# From the weakest class of each group.
_GROUPS = {
    "two pair or better": Made.TWO_PAIR,
    "top pair or overpair": Made.TOP_PAIR,
    "a lower pair": Made.WEAK_PAIR,
    "no pair": Made.NO_MADE_HAND,
}
_FEWEST = 0.005  # of a range: a smaller group is not shown


class Answers:
    def __init__(self, table: Table, opponents: Mapping[int, Opponent], street: PlayedStreet | None) -> None:
        """`opponents` are by seat. With a `street` that is solved, the answers are the solver's."""
        self._table, self._decision, self._street = table, table.decision(), street
        order = sorted(opponents, key=lambda seat: (seat - table.hero) % table.setup.players)
        self._opponents = {seat: opponents[seat] for seat in order if table.stacks[seat]}
        self._main = opponents[table.opponent()]
        self.has_all_in = len(self._opponents) < len(opponents)

    def to(self, size: Size, read: float | None) -> Response:
        """`read` is a typed rate at which each opponent folds."""
        table, main, seats = self._table, self._main, self._table.setup.seats
        if main.holds is None and main.calls is None:
            return Response(read)
        solved = self._street.answer(size.amount, main.hand) if self._street else None
        mdf = defended_share(self._decision, size, max(1, len(self._opponents)))
        going_on = {
            seat: each.staying(solved[0].stays[seat]) if solved else each.continuing(mdf)
            for seat, each in self._opponents.items()
            if not solved or seat in solved[0].stays
        }
        each = {
            seat: Response(read).over(self._opponents[seat].meeting(hands))
            for seat, hands in going_on.items()
        }
        response = each.get(table.opponent(), Response(0.0))
        if main.holds is not None and table.board and table.opponent() in going_on:
            by_class = _folds_by_class(main.holds, going_on[table.opponent()], table.board, main.hand or ())
            response = replace(response, by_class=by_class if read is None else None)
        if len(table.live) > 2 and all(one.folds is not None for one in each.values()):
            response = replace(
                self._together(size, each, response),
                by_seat={seats[seat]: one.folds or 0 for seat, one in each.items()},
            )
        if solved and (choice := solved[1]):
            prize_ev = choice.prize_evs[solved[0].action] if choice.prize_evs else None
            return replace(response, ev=choice.evs[solved[0].action], prize_ev=prize_ev)
        return response

    def _together(self, size: Size, each: Mapping[int, Response], main: Response) -> Response:
        """The first who goes on is taken to be the only one."""
        everyone, chances = 1.0, {}
        for seat, one in each.items():
            chances[seat], everyone = everyone * (1 - (one.folds or 0)), everyone * (one.folds or 0)
        equity = main.equity
        if self._main.hand and everyone < 1:
            equity = sum(chance * (each[seat].equity or 0) for seat, chance in chances.items()) / (
                1 - everyone
            )
        if self.has_all_in:
            return replace(main, equity=equity, everyone=0.0, has_ev=False)
        wagers = {seat: self._against(seat, size) for seat in each}
        ev = everyone * float(self._decision.wager(size.amount).reward) + sum(
            chance * wagers[seat].ev_called(each[seat].equity or 0) for seat, chance in chances.items()
        )
        prize_ev = None
        if tournament := self._decision.tournament:
            worth = tournament.wagering(self._decision.wager(size.amount)).bettor
            prize_ev = everyone * (worth.steals - worth.yields)
            for seat, chance in chances.items():
                called = replace(tournament, opponent=seat).wagering(wagers[seat]).bettor
                prize_ev += chance * called._replace(yields=worth.yields).showdown(each[seat].equity or 0)
        return replace(main, equity=equity, everyone=everyone, ev=ev, prize_ev=prize_ev)

    def _against(self, seat: int, size: Size) -> Wager:
        """The wager, as far as this caller can match it."""
        table, decision = self._table, self._decision
        matched = min(size.amount, table.bets[seat] + table.stacks[seat])
        if matched <= decision.bet:
            return decision.wager(size.amount)
        return replace(
            decision.wager(size.amount), risk=matched - decision.hbet, call=matched - table.bets[seat]
        )


def _folds_by_class(holds: Range, going_on: Range, board: Cards, hand: Cards) -> dict[str, float]:
    held, kept = (hands.without((*board, *hand)).weights for hands in (holds, going_on))
    made, above, rates = made_classes(board), len(Made), {}
    for name, weakest in _GROUPS.items():
        members, above = (made >= weakest) & (made < above), weakest
        if (combos := held @ members) > _FEWEST * held.sum():
            rates[name] = float(np.clip(1 - kept @ members / combos, 0, 1))
    return rates
