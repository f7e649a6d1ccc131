"""How an opponent answers hero's wager, worked out from cards: how often they fold, and what calls."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from foldline.core.amounts import format_amount
from foldline.core.cards import Cards, CardsLike
from foldline.core.errors import RangeError, concerning
from foldline.ranges import Range, RangeLike
from foldline.ranges.combos import Weights
from foldline.showdown.defence import TIE, Ranking
from foldline.showdown.headsup import matchup
from foldline.study.cards.defence import rank
from foldline.study.inputs import only, read_calls, read_hand, read_range
from foldline.study.pricing import Response


@dataclass(frozen=True)
class Opponent:
    """An opponent as hero's hand meets them. At least one of `holds` and `calls` is known."""

    hand: Cards | None
    board: Cards
    holds: Range | None
    calls: Range | None
    hero_range: Range | None = None
    threads: int | None = None

    @classmethod
    def read(
        cls,
        hand: CardsLike | None,
        board: Cards,
        holds: RangeLike | None,
        calls: RangeLike | None,
        threads: int | None,
        warnings: list[str],
    ) -> "Opponent":
        """From cards and ranges as typed. Any warnings are added to `warnings`."""
        opponent = cls(
            None if hand is None else read_hand(hand, board),
            board,
            None if holds is None else read_range(holds, "villain range", board, warnings, "villain_range"),
            None if calls is None else read_calls(calls, board, warnings),
            threads=threads,
        )
        warnings += opponent.warnings
        return opponent

    def response(self, mdf: float) -> Response:
        """They continue with `calls`, or else with the best `mdf` of what they hold."""
        return self.meeting(self.continuing(mdf))

    def continuing(self, mdf: float) -> Range:
        return self._callers if self.calls is not None else self._ranking.continuing(mdf)

    def staying(self, rates: Weights) -> Range:
        """What goes on, if each combo does at these rates."""
        return Range.from_weights(self._whole.weights * np.clip(rates, 0, 1))

    def meeting(self, going_on: Range) -> Response:
        """How often they fold when just these hands go on, and hero's equity against those."""
        continuing = going_on.without(self._seen)
        folds = None
        if self.holds is not None:
            held = self.holds if self.calls is not None else Range.from_weights(self._ranking.weights)
            with concerning(argument="villain_range"):
                held.require_hands("villain range", self._seen)
            folds = max(0.0, 1 - continuing.combos / held.without(self._seen).combos)
        elif self.calls is not None:
            with concerning(argument="calls"):
                self.calls.require_hands("calling range", self._seen)
        return Response(folds, self.equity_against(continuing) if self.hand and continuing else None)

    def equity_against(self, hands: Range) -> float:
        """Hero's equity against a part of what the opponent holds."""
        weights = hands.without(self._seen).weights
        return float(np.clip(1 - weights @ self._their_equities / weights.sum(), 0, 1))

    def equity_against_random(self) -> float:
        return matchup(only(self.hand or ()), Range("random"), self.board, threads=self.threads).equities[0]

    @property
    def warnings(self) -> list[str]:
        if self.calls is None or self.holds is None or self.calls.is_filter:
            return []
        outside = float(self.calls.weights[self.holds.weights == 0].sum())
        return [f"{format_amount(outside)} calling combos are not in their range, so they are left out."] * (
            outside > TIE
        )

    @property
    def _seen(self) -> Cards:
        return (*(self.hand or ()), *self.board)

    @cached_property
    def _whole(self) -> Range:
        whole = self.calls if self.holds is None else self.holds
        if whole is None:
            raise RangeError("The opponent needs a range, or a range that calls.")
        return whole

    @cached_property
    def _callers(self) -> Range:
        calls = self._whole if self.calls is None else self.calls
        return Range.from_weights(np.minimum(calls.weights, self._whole.weights))

    @cached_property
    def _ranking(self) -> Ranking:
        return rank(self._whole, self.hero_range, self.board, self.threads)

    @cached_property
    def _their_equities(self) -> Weights:
        """Each of their combos against hero's hand: one enumeration serves every size."""
        with concerning(argument="villain_range"):
            self._whole.require_hands("villain range", self._seen)
        theirs = matchup(only(self.hand or ()), self._whole, self.board, threads=self.threads).by_combo[1]
        return np.where(np.isnan(theirs), 0.0, theirs)
