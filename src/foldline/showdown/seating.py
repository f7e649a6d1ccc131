"""Three or more ranges at one table: the hands that each can hold, laid out for kernels."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from foldline.core.cards import DECK, Cards, format_cards, require_distinct
from foldline.core.errors import CardError, RangeError
from foldline.ranges import Range
from foldline.ranges.combos import blocked_by
from foldline.showdown.evaluator import COMBO_KEYS, COMBO_MASKS
from foldline.showdown.lookup import CARD_MASKS

Numbers: TypeAlias = NDArray[np.int64]
Reals: TypeAlias = NDArray[np.float64]

WIDEN = "Change one of the hands, or widen a range."


@dataclass(frozen=True, eq=False)
class Seating:
    """Players sit narrowest range first, so that a conflict shows early. Arrays are in that order."""

    order: Numbers  # each seat's place among the ranges as they were given
    by_combo: Reals  # [seat, combo]; each seat's weights add up to 1
    starts: Numbers  # seat n has the hands from starts[n] up to starts[n + 1]
    keys: Numbers
    masks: Numbers
    weights: Reals
    board: Cards
    dead: Cards
    deck: Cards  # the cards that can still come

    @classmethod
    def of(cls, ranges: Sequence[Range], board: Cards, dead: Cards) -> "Seating":
        require_distinct(board=board, dead_cards=dead)
        spare = 52 - 5 - 2 * len(ranges)
        if len(dead) > spare:
            raise CardError(
                f"{len(dead)} dead cards leave too few for {len(ranges)} hands and a board.",
                fix=f"Give at most {spare}.",
            )
        for number, hands in enumerate(ranges, 1):
            hands.require_hands(f"range {number}", board + dead)
        weights = np.where(blocked_by(board + dead), 0.0, [hands.weights for hands in ranges])
        _require_enough_cards(weights)
        gone = board + dead + _remove_certain_cards(weights)
        sizes = np.count_nonzero(weights, axis=1)
        order = np.argsort(sizes, kind="stable")
        weights = (weights / weights.sum(axis=1, keepdims=True))[order]
        seats, combos = np.nonzero(weights)
        starts = np.searchsorted(seats, np.arange(len(ranges) + 1))
        deck = tuple(card for card in DECK if card not in gone)
        keys, masks = COMBO_KEYS[combos], COMBO_MASKS[combos]
        return cls(order, weights, starts, keys, masks, weights[seats, combos], board, dead, deck)

    @property
    def players(self) -> int:
        return len(self.order)

    @property
    def to_come(self) -> int:
        return 5 - len(self.board)

    @property
    def held(self) -> int:
        """The mask of every card that is in some hand."""
        return int(np.bitwise_or.reduce(self.masks))

    def hands_of(self, seat: int) -> slice:
        return slice(self.starts[seat], self.starts[seat + 1])

    def as_given(self, by_seat: Reals) -> tuple[float, ...]:
        return tuple(by_seat[np.argsort(self.order)].tolist())


def never_dealt() -> RangeError:
    return RangeError(
        "These ranges can never be dealt together: two players would always hold the same card.", fix=WIDEN
    )


def _cards_in(mask: int) -> Cards:
    return tuple(card for card in DECK[::-1] if mask & CARD_MASKS[card])


def _require_enough_cards(weights: Reals) -> None:
    """Name the fewest ranges that have under two cards each between them."""
    held = [int(np.bitwise_or.reduce(COMBO_MASKS[row > 0])) for row in weights]
    for count in range(2, len(held) + 1):
        for group in combinations(range(len(held)), count):
            cards = 0
            for player in group:
                cards |= held[player]
            if cards.bit_count() < 2 * count:
                *others, last = (str(player + 1) for player in group)
                raise RangeError(
                    f"Ranges {', '.join(others)} and {last} can never be dealt together: they need "
                    f"{2 * count} cards, and have only {format_cards(_cards_in(cards), ' ')}.",
                    fix=WIDEN,
                )


def _remove_certain_cards(weights: Reals) -> Cards:
    """A card in all of one player's hands is in nobody else's. Drop such hands, and return those cards."""
    before = None
    certain = 0
    while certain != before:
        before = certain
        for player, row in enumerate(weights):
            own = int(np.bitwise_and.reduce(COMBO_MASKS[row > 0]))
            certain |= own
            weights[np.ix_(np.arange(len(weights)) != player, COMBO_MASKS & own != 0)] = 0
            if not weights.any(axis=1).all():
                raise never_dealt()
    return _cards_in(certain)
