"""The made hand that two hole cards add to a board."""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from functools import cache

from foldline.core.cards import Cards
from foldline.ranges.combos import ACE

_KING = ACE - 1
_FIVE_IN_A_ROW = 0b11111


class Made(IntEnum):
    """A class of made hand, weakest first. It prints as the player's word."""

    NO_MADE_HAND = 0
    KING_HIGH = 1
    ACE_HIGH = 2
    WEAK_PAIR = 3
    SECOND_PAIR = 4
    UNDERPAIR = 5
    TOP_PAIR = 6
    OVERPAIR = 7
    TWO_PAIR = 8
    TRIPS = 9
    SET = 10
    STRAIGHT = 11
    FLUSH = 12
    FULL_HOUSE = 13
    QUADS = 14
    STRAIGHT_FLUSH = 15

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


def rank_bits(cards: Iterable[int]) -> int:
    """One bit for each rank among the cards."""
    return sum({1 << (card >> 2) for card in cards})


@cache
def straight_top(ranks: int) -> int:
    """The top rank of the best straight in these rank bits, or 0 when there is none."""
    with_low_ace = ranks << 1 | ranks >> ACE
    for top in range(ACE, 2, -1):
        if with_low_ace >> (top - 3) & _FIVE_IN_A_ROW == _FIVE_IN_A_ROW:
            return top
    return 0


class Texture:
    """What a board holds by itself, worked out once for all the hands on it."""

    def __init__(self, board: Cards) -> None:
        self.board = board
        self.counts = Counter(card >> 2 for card in board)
        self.ranks = sorted(self.counts, reverse=True)
        self.flush_suit = Counter(card & 3 for card in board).most_common(1)[0][0]
        self.big_hand = self._big_hand(board)

    def made(self, high: int, low: int) -> Made:
        """The class of two hole cards, the higher first."""
        big_hand = self._big_hand((*self.board, high, low))
        if big_hand is None:
            return self._pairs(high >> 2, low >> 2)
        if big_hand != self.big_hand:
            return big_hand[0]
        return self._high_card(high >> 2) if big_hand[0] is Made.QUADS else Made.NO_MADE_HAND

    def _big_hand(self, cards: tuple[int, ...]) -> tuple[Made, list[int]] | None:
        """A straight or better, with the ranks that tell it from another of its kind."""
        suited = sorted((card for card in cards if card & 3 == self.flush_suit), reverse=True)
        if len(suited) >= 5:  # seven cards cannot hold a flush beside a full house or quads
            top = straight_top(rank_bits(suited))
            return (Made.STRAIGHT_FLUSH, [top]) if top else (Made.FLUSH, suited[:5])
        ranks = [card >> 2 for card in cards]
        groups = sorted(((ranks.count(rank), rank) for rank in set(ranks)), reverse=True)
        count, rank = groups[0]
        if count == 4:
            return Made.QUADS, [rank]
        if count == 3 and (pairs := [other for size, other in groups[1:] if size >= 2]):
            return Made.FULL_HOUSE, [rank, max(pairs)]
        top = straight_top(rank_bits(cards))
        return (Made.STRAIGHT, [top]) if top else None

    def _pairs(self, high: int, low: int) -> Made:
        if high == low and high in self.counts:
            return Made.SET
        if 2 in (self.counts[high], self.counts[low]):
            return Made.TRIPS
        own = {rank for rank in (high, low) if high == low or rank in self.counts}
        shared = {rank for rank in self.ranks if self.counts[rank] == 2}
        playing = own.intersection(sorted(own | shared)[-2:])  # a third pair is counterfeited
        if len(playing) == 2:
            return Made.TWO_PAIR
        return self._one_pair(playing.pop()) if playing else self._high_card(high)

    def _one_pair(self, rank: int) -> Made:
        above = sum(other > rank for other in self.ranks)
        if above > 1:
            return Made.WEAK_PAIR
        if rank in self.counts:
            return Made.SECOND_PAIR if above else Made.TOP_PAIR
        return Made.UNDERPAIR if above else Made.OVERPAIR

    def _high_card(self, rank: int) -> Made:
        kickers = [other for other in self.ranks if self.counts[other] == 1]
        if len(self.board) == 5 and len(kickers) == 1 and rank <= kickers[0]:
            return Made.NO_MADE_HAND  # beside quads or two pairs, only the board's own kicker plays
        return {ACE: Made.ACE_HIGH, _KING: Made.KING_HIGH}.get(rank, Made.NO_MADE_HAND)
