"""The draws that two hole cards add to a board."""

from enum import Enum
from functools import lru_cache

from foldline.core.cards import Cards
from foldline.ranges.made import Made, rank_bits, straight_top


class Draw(Enum):
    """A way to improve. It prints as the player's word."""

    COMBO_DRAW = "combo draw"
    NUT_FLUSH_DRAW = "nut flush draw"
    FLUSH_DRAW = "flush draw"
    OPEN_ENDED = "open-ended"
    GUTSHOT = "gutshot"
    OVERCARDS = "overcards"
    BACKDOOR_FLUSH_DRAW = "backdoor flush draw"

    def __str__(self) -> str:
        return self.value


def draws_of(high: int, low: int, board: Cards, made: Made) -> tuple[Draw, ...]:
    """Every draw that fits, in the order of `Draw`. Only a draw to a better class counts."""
    if len(board) == 5:
        return ()
    found = _flush_draws((high, low), board) if made < Made.FLUSH else set()
    outs = _straight_ranks(rank_bits((high, low)), rank_bits(board)) if made < Made.STRAIGHT else 0
    if outs:
        found.add(Draw.OPEN_ENDED if outs > 1 else Draw.GUTSHOT)
    if outs and Draw.FLUSH_DRAW in found:
        found.add(Draw.COMBO_DRAW)
    if made <= Made.ACE_HIGH and low >> 2 > max(board) >> 2:
        found.add(Draw.OVERCARDS)
    return tuple(draw for draw in Draw if draw in found)


def _flush_draws(hand: tuple[int, int], board: Cards) -> set[Draw]:
    found = set()
    for suit in {card & 3 for card in hand}:
        count = sum(card & 3 == suit for card in (*hand, *board))
        if count == 4:
            found.add(Draw.FLUSH_DRAW)
            if max(card for card in range(suit, 52, 4) if card not in board) in hand:
                found.add(Draw.NUT_FLUSH_DRAW)
        elif count == 3 == len(board):
            found.add(Draw.BACKDOOR_FLUSH_DRAW)
    return found


@lru_cache(maxsize=1024)
def _straight_ranks(hand: int, board: int) -> int:
    """How many ranks would give the hand a better straight than the board then has."""
    return sum(straight_top(hand | board | 1 << rank) > straight_top(board | 1 << rank) for rank in range(13))
