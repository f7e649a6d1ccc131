"""Cards, hands and boards, as people type them."""

import re
from collections.abc import Iterable
from enum import IntEnum
from typing import Self, TypeAlias

from foldline.core.errors import CardError, did_you_mean, quoted

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SIGNS = "♣♦♥♠"
SUIT_LETTERS = str.maketrans("♣♧♦♢♥♡♠♤", "ccddhhss")

_GAP = re.compile(r"[\s,;\[\]()\ufe0e\ufe0f]*")  # phones add a variation selector after a suit symbol
_CARD = re.compile(r"(10|[2-9tjqka])\s*([cdhs])", re.IGNORECASE | re.ASCII)


class Card(int):
    """One of the 52 cards. It is the number 4 x rank + suit, so it can index an array."""

    __slots__ = ()

    def __new__(cls, card: int | str) -> Self:
        if isinstance(card, str):
            card = _exactly(parse_cards(card), (1,), "Give one card, such as Kh")[0]
        if not 0 <= card < 52:
            raise CardError(f"A card is a number from 0 to 51, not {card}.")
        return super().__new__(cls, card)

    @property
    def rank(self) -> int:
        """0 for a deuce to 12 for an ace."""
        return self >> 2

    @property
    def suit(self) -> int:
        """0 to 3 for clubs, diamonds, hearts and spades."""
        return self & 3

    def __str__(self) -> str:
        return RANKS[self >> 2] + SUITS[self & 3]

    def __repr__(self) -> str:
        return f"Card('{self}')"


Cards: TypeAlias = tuple[Card, ...]
CardsLike: TypeAlias = str | Iterable[int]

DECK: Cards = tuple(Card(number) for number in range(52))


class Street(IntEnum):
    """A round of betting. It prints as its name in lower case."""

    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3

    @classmethod
    def parse(cls, street: "str | Street") -> "Street":
        if isinstance(street, Street):
            return street
        try:
            return cls[street.strip().upper().replace("-", "")]
        except KeyError:
            fix = did_you_mean(street, map(str, cls)) or "Use preflop, flop, turn or river."
            raise CardError(f"{quoted(street)} is not a street.", fix=fix) from None

    @classmethod
    def of(cls, board: Cards) -> "Street":
        return cls(max(0, len(board) - 2))

    @property
    def board_size(self) -> int:
        return self + 2 if self else 0

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


def parse_cards(typed: CardsLike) -> Cards:
    """Read `Kh4h`, `kh 4h`, `K♥ 4♥`, `10h` or `[Kh, 4h]`, keeping the order. No card may repeat."""
    if not isinstance(typed, str):
        cards = tuple(map(Card, typed))
        require_distinct(cards=cards)
        return cards
    cards, end = scan_cards(typed)
    if end < len(typed):
        fix = "A card is a rank (2-9, T, J, Q, K, A) and a suit (c, d, h, s), such as Kh."
        raise CardError(f"{quoted(typed[end:])} is not a card.", text=typed, at=end, fix=fix)
    return cards


def scan_cards(text: str, start: int = 0) -> tuple[Cards, int]:
    """The cards that `text` has from `start` on, and the place where something else begins."""
    plain = text.translate(SUIT_LETTERS)
    cards: list[Card] = []
    at = _skip_gap(plain, start)
    while found := _CARD.match(plain, at):
        card = DECK[4 * RANKS.index(found[1].upper().replace("10", "T")) + SUITS.index(found[2].lower())]
        if card in cards:
            raise CardError(f"{card} is there twice, and a deck has one.", text=text, at=at)
        cards.append(card)
        at = _skip_gap(plain, found.end())
    return tuple(cards), at


def parse_board(typed: CardsLike) -> Cards:
    """No cards, a flop, a turn or a river."""
    return _exactly(parse_cards(typed), (0, 3, 4, 5), "A board has 3, 4 or 5 cards")


def parse_hand(typed: CardsLike) -> Cards:
    """Two hole cards, the higher first."""
    cards = _exactly(parse_cards(typed), (2,), "A hand is two cards, such as Kh4h")
    return tuple(sorted(cards, reverse=True))


def format_cards(cards: Iterable[int], between: str = "") -> str:
    return between.join(str(DECK[card]) for card in cards)


def require_distinct(**groups: Iterable[Card]) -> None:
    """Refuse a card that is in two places: `require_distinct(hand=hand, board=board)`."""
    seen: dict[Card, str] = {}
    for keyword, cards in groups.items():
        group = keyword.replace("_", " ")
        for card in cards:
            if card in seen:
                places = (
                    f"the {group} twice" if seen[card] == group else f"both the {seen[card]} and the {group}"
                )
                raise CardError(
                    f"{card} is in {places}, and can be dealt only once.", fix="Change one of them."
                )
            seen[card] = group


def _skip_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _exactly(cards: Cards, counts: tuple[int, ...], rule: str) -> Cards:
    if len(cards) not in counts:
        raise CardError(f"{rule}, but {quoted(format_cards(cards))} has {len(cards)}.")
    return cards
