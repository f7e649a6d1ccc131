"""What the store knows about each decision against a bet or a raise."""

from bisect import bisect_right
from collections.abc import Iterator
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from foldline.core.cards import Cards, Street
from foldline.history.replay import Played
from foldline.odds import Wager
from foldline.table import Action, Move
from foldline.table.seats import postflop_order

# The edges lie between the usual sizes, so that a third of the pot is one band however it was rounded.
SIZE_BANDS = ("0-30%", "30-45%", "45-60%", "60-85%", "85-120%", "120-200%", "200%+")
_BAND_EDGES = (0.3, 0.45, 0.6, 0.85, 1.2, 2.0)
POT_TYPES = ("limped", "single-raised", "3-bet", "4-bet+", "bomb")
MOST_RAISES, BOMB_POT = POT_TYPES.index("4-bet+"), POT_TYPES.index("bomb")

_FOLD, _CALL, _BET, _RAISE, _RIVER = Move.FOLD, Move.CALL, Move.BET, Move.RAISE, Street.RIVER
_ACE = 12
_RESPONSES = {_FOLD: "fold", _CALL: "call", _RAISE: "raise"}


class Fact(NamedTuple):
    """One decision, from the side of the player who faces the wager."""

    action: int  # its place in the line's actions
    street: int
    against: str  # bet or raise
    relative: str  # ip or oop, against the bettor
    seat: str
    pot_type: int  # a place in POT_TYPES
    players: int  # not folded when the wager was made
    defender: str
    bettor: str
    response: str  # fold, call or raise
    showdown: str  # for the first call of a river wager: bluff, value or unseen
    size: int  # a place in SIZE_BANDS
    pot_share: float  # the N of xN
    folds_needed: float
    bluff_share: float
    pot_bb: float
    risk_bb: float


def facts_of(played: Played) -> Iterator[Fact]:
    setup, names = played.line.setup, played.players
    turn, seats, bb = _turns(len(names)), setup.seats, setup.bb
    live, raises = setup.players, BOMB_POT if setup.bomb else 0
    wager, players, called = None, live, False
    priced: object = None
    for index, action in enumerate(played.line.actions):
        seat, street, kind, _, _, _, owed, faced = action
        if faced and wager:
            first_river_call = street is _RIVER and kind is _CALL and not called
            if (faced, owed) != priced:  # those who fold in a row mostly face the same price
                priced, price = (faced, owed), _price(*faced, owed, wager.owed, bb)
            called = called or first_river_call
            fields = (
                index,
                int(street),
                "bet" if wager.kind is _BET else "raise",
                "ip" if turn[seat] > turn[wager.seat] else "oop",
                seats[seat],
                raises,
                players,
                names[seat] or "",
                names[wager.seat] or "",
                _RESPONSES[kind],
                _shown(played, wager) if first_river_call else "",
            )
            yield tuple.__new__(Fact, fields + price)
        if kind is _FOLD:
            live -= 1
        elif kind is _BET or kind is _RAISE:
            wager, players, called, priced = action, live, False, None
            if not street:
                raises = min(raises + 1, MOST_RAISES)


@cache
def _turns(players: int) -> tuple[int, ...]:
    """Each seat's place in the order of action once the flop is out."""
    return tuple(map(postflop_order(players).index, range(players)))


@lru_cache(maxsize=16384)
def _price(
    pot: Decimal, risk: Decimal, call: Decimal, bettors_call: Decimal, bb: Decimal
) -> tuple[int, float, float, float, float, float]:
    wager = Wager(pot, risk, call)
    share = max(0.0, float((risk - bettors_call) / (pot + bettors_call)))
    band = bisect_right(_BAND_EDGES, share)
    return band, share, wager.folds_needed, wager.bluff_share, float(pot / bb), float(risk / bb)


def _shown(played: Played, wager: Action) -> str:
    hand, bettor = played.hand, played.players[wager.seat] or ""
    folded = any(action.seat == wager.seat and action.kind is _FOLD for action in played.line.actions)
    if folded or bettor not in hand.cards:
        return "unseen"
    lost = bool(hand.winners) and bettor not in hand.winners
    return "bluff" if is_bluff(hand.cards[bettor], played.line.board, lost=lost) else "value"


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
