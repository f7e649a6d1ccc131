"""Hand classes on a board: of one hand, of all 1,326, and as a filter for a range."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from foldline.core.cards import Cards, CardsLike, parse_board, parse_hand, require_distinct
from foldline.core.errors import CardError, RangeError, did_you_mean, quoted
from foldline.ranges.combos import COMBO_CARDS, COMBOS, Mask, blocked_by, read_only
from foldline.ranges.made import Made, Texture, rank_bits, straight_top

__all__ = ["CLASS_NAMES", "Draw", "HandClass", "Made", "class_mask", "classify", "made_classes"]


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


BLOCKED = -1

_Members = tuple[Made, ...] | tuple[Draw, ...]

_CLASSES: dict[str, _Members] = {
    **{str(made): (made,) for made in reversed(Made)},
    **{str(draw): (draw,) for draw in Draw},
    "three of a kind": (Made.TRIPS, Made.SET),
    "pair": tuple(made for made in Made if Made.WEAK_PAIR <= made <= Made.OVERPAIR),
    "high card": (Made.NO_MADE_HAND, Made.KING_HIGH, Made.ACE_HIGH),
    "straight draw": (Draw.OPEN_ENDED, Draw.GUTSHOT),
    "draw": (Draw.FLUSH_DRAW, Draw.OPEN_ENDED, Draw.GUTSHOT),
}
CLASS_NAMES = tuple(_CLASSES)

_OTHER_NAMES = {
    "straight flush": "sf",
    "quads": "four of a kind, 4 of a kind",
    "full house": "boat, fh",
    "three of a kind": "3 of a kind",
    "two pair": "2 pair, 2p",
    "overpair": "op",
    "top pair": "tp",
    "second pair": "2nd pair, middle pair, mid pair, mp",
    "weak pair": "low pair, wp",
    "pair": "one pair, any pair",
    "ace high": "a high",
    "king high": "k high",
    "no made hand": "nothing, air",
    "high card": "no pair",
    "nut flush draw": "nfd",
    "flush draw": "fd",
    "open-ended": "oesd, open ender, open-ended straight draw",
    "gutshot": "gs, gutter, gutshot straight draw, inside straight draw",
    "overcards": "overs, two overcards",
    "backdoor flush draw": "bdfd",
    "straight draw": "sd",
    "draw": "any draw",
}
_ITEM = re.compile(r"[^\s,;&][^,;&\n]*")
_IGNORED = re.compile(r"[\s_-]+")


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


@dataclass(frozen=True)
class HandClass:
    """A hand on a board. `draws` has all that fit, so a nut flush draw is a flush draw too."""

    made: Made
    draws: tuple[Draw, ...] = ()

    def __str__(self) -> str:
        implied = {Draw.COMBO_DRAW} | ({Draw.FLUSH_DRAW} if Draw.NUT_FLUSH_DRAW in self.draws else set())
        return ", ".join([str(self.made), *(str(draw) for draw in self.draws if draw not in implied)])


def classify(hand: CardsLike, board: CardsLike) -> HandClass:
    """What the hole cards add to the board."""
    hole, dealt = parse_hand(hand), _postflop(board)
    require_distinct(hand=hole, board=dealt)
    high, low = hole
    made = Texture(dealt).made(high, low)
    return HandClass(made, draws_of(high, low, dealt, made))


def made_classes(board: CardsLike) -> NDArray[np.int8]:
    """Each combo's `Made` as a number, and -1 where the board blocks it. Read-only."""
    return _made_classes(_postflop(board))


def class_mask(text: str, board: CardsLike) -> Mask:
    """The combos in any class of a list: `top pair+, flush draw`. Lists joined by `&` must all fit."""
    lists = {frozenset(members) for members in _read_lists(text)}
    if not (dealt := parse_board(board)):
        raise RangeError(
            "Hand classes need a board.", text=text, fix="Give a board, or type only hands, such as QQ+."
        )
    mask = ~blocked_by(dealt)
    for members in lists:
        fits = np.isin(_made_classes(dealt), [member for member in members if isinstance(member, Made)])
        for draw in members.intersection(Draw):
            fits |= _draw_masks(dealt)[Draw(draw)]
        mask &= fits
    return mask


def starts_with_class(text: str) -> bool:
    """Whether the first item of a list is the name of a class."""
    first = _ITEM.search(text)
    return bool(first and _members(_name_in(_key(first[0]))))


def _postflop(board: CardsLike) -> Cards:
    dealt = parse_board(board)
    if not dealt:
        raise CardError("Hand classes need a board.", fix="Give 3, 4 or 5 cards, such as Kh7h2c.")
    return dealt


def _live_combos(board: Cards) -> Iterator[tuple[int, int, int]]:
    gone = set(board)
    for combo, (high, low) in enumerate(COMBO_CARDS.tolist()):
        if high not in gone and low not in gone:
            yield combo, high, low


@lru_cache(maxsize=256)
def _made_classes(board: Cards) -> NDArray[np.int8]:
    texture = Texture(board)
    # Only one suit can make a flush, so combos that differ in the others share a class.
    alike = [2 * (card >> 2) + (card & 3 == texture.flush_suit) for card in range(52)]
    known: dict[tuple[int, int], Made] = {}
    classes = [BLOCKED] * COMBOS
    for combo, high, low in _live_combos(board):
        if (key := (alike[high], alike[low])) not in known:
            known[key] = texture.made(high, low)
        classes[combo] = known[key]
    return read_only(np.array(classes, dtype=np.int8))


@lru_cache(maxsize=64)
def _draw_masks(board: Cards) -> dict[Draw, Mask]:
    classes = _made_classes(board).tolist()
    masks = {draw: np.zeros(COMBOS, dtype=np.bool_) for draw in Draw}
    for combo, high, low in _live_combos(board):
        for draw in draws_of(high, low, board, Made(classes[combo])):
            masks[draw][combo] = True
    return masks


def _read_lists(text: str) -> Iterator[set[Made | Draw]]:
    start = 0
    for part in text.split("&"):
        items = _ITEM.finditer(text, start, start + len(part))
        members: set[Made | Draw] = {member for item in items for member in _read_class(item)}
        if not members:
            fix = "Name one, such as top pair+ or flush draw."
            raise RangeError("A hand class is missing after &.", text=text, at=start, fix=fix)
        yield members
        start += len(part) + 1


def _read_class(item: re.Match[str]) -> _Members:
    typed = item[0].strip()
    key = _key(typed)
    name = _name_in(key)
    if not (members := _members(name)):
        fix = did_you_mean(typed, CLASS_NAMES) or f"The classes are {', '.join(CLASS_NAMES)}."
        raise RangeError(f"{quoted(typed)} is not a hand class.", text=item.string, at=item.start(), fix=fix)
    if name == key:
        return members
    if isinstance(weakest := members[0], Draw):
        cause = f"{quoted(typed)} has no meaning: draws have no order."
        raise RangeError(cause, text=item.string, at=item.start(), fix="List them: flush draw, open-ended.")
    return tuple(made for made in Made if made >= weakest)


def _name_in(key: str) -> str:
    return key.removesuffix("+").removesuffix("orbetter")


def _members(name: str) -> _Members | None:
    spellings = (name, name + "s", name.removesuffix("s"), name.removesuffix("es"))
    return next((_BY_KEY[spelling] for spelling in spellings if spelling in _BY_KEY), None)


def _key(name: str) -> str:
    return _IGNORED.sub("", name.lower())


_BY_KEY = {
    _key(spelling): members
    for name, members in _CLASSES.items()
    for spelling in [name, *_OTHER_NAMES.get(name, name).split(",")]
}
