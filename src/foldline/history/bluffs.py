"""Whether the cards behind a called river wager were a bluff."""

from foldline.core.cards import Cards

_ACE = 12


def is_bluff(hole: Cards, board: Cards, *, lost: bool) -> bool:
    """The hole cards make no pair or better, or they make one pair below second pair and it lost."""
    if _straight(hole + board) > _straight(board) or _flush(hole + board) > _flush(board):
        return False
    ranks = [card.rank for card in hole + board]
    paired = {rank for rank in ranks[:2] if ranks.count(rank) > 1}
    if not paired:
        return True
    if len(paired) > 1 or ranks.count(max(paired)) > 2:
        return False
    return lost and len({rank for rank in ranks[2:] if rank > max(paired)}) >= 2


def _straight(cards: Cards) -> int:
    """The top rank of the best straight, or 0."""
    held = sum({2 << card.rank for card in cards})
    held |= held >> (_ACE + 1)
    return (held & held >> 1 & held >> 2 & held >> 3 & held >> 4).bit_length()


def _flush(cards: Cards) -> list[int]:
    """The best flush from its top card down, or nothing."""
    suits = [card.suit for card in cards]
    suit = max(suits, key=suits.count)
    suited: list[int] = sorted((card for card in cards if card.suit == suit), reverse=True)
    return suited[:5] if len(suited) >= 5 else []
