"""The phrases of the PokerStars style of history, which GGPoker and Winamax write too."""

import re
from decimal import Decimal
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from foldline.core.cards import Cards
from foldline.history.hand import Forced, Verb
from foldline.history.reading import cards, currency_of, garbled, money

# A sign read in the wrong encoding is up to three characters outside ASCII.
_SIGN = r"(?:Rs\.? ?|[A-Z]{0,2}\$|[^\x00-\x7f]{1,3})"
_NUMBER = r"[0-9]+(?:(?:[.,]|[ \xa0](?=[0-9]{3}\b))[0-9]+)*[kKM]?"
AMOUNT = rf"{_SIGN}?{_NUMBER}{_SIGN}?"

_DIGITS = re.compile(_NUMBER)
# Nearly every amount: no groups and no scale. A last zero in the cents is dropped.
_SIMPLE = re.compile(r"[$€£]?(?:([0-9]{1,12}(?:\.[0-9]?[1-9])?)|([0-9]{1,12}\.[1-9])0)")
_CODE = re.compile(r"\b(?!CAP)[A-Z]{3}\b")
_HOLE = re.compile(r"(?:(?:10|[2-9TJQKA])[cdhs] ?){2,}", re.IGNORECASE | re.ASCII)
_SAYING = re.compile(
    rf"(?P<words>[a-z][a-z &]*?)(?: \[(?P<cards>[^\]]*)\].*"
    rf"| (?:{AMOUNT} to )?(?P<amount>{AMOUNT})(?P<tail> (?:and|out of|from) .*)?)?",
    re.IGNORECASE,
)
_MOVES_CHIPS = re.compile(r"(?:calls|bets|raises|posts|straddles?|allin)\b", re.IGNORECASE)
_FILLERS = re.compile(r" (?:the|an?|of)\b")  # `posts an ante of` is `posts ante`


class Other(Enum):
    BOTH_BLINDS = auto()  # a live big blind and a dead small one, as one sum
    SHOW = auto()
    COLLECT = auto()


_PLAIN: dict[str, Verb | Other] = {
    "folds": Verb.FOLD,
    "checks": Verb.CHECK,
    "shows": Other.SHOW,
    "mucks": Other.SHOW,
}
_PAID: dict[str, Verb | Forced | Other] = {
    "calls": Verb.CALL,
    "bets": Verb.ADD,
    "bet & muck": Verb.ADD,
    "posts small blind": Forced.SMALL_BLIND,
    "posts big blind": Forced.BIG_BLIND,
    "posts": Forced.BIG_BLIND,
    "posts ante": Forced.ANTE,
    "posts bomb pot": Forced.ANTE,
    "posts bomb pot ante": Forced.ANTE,
    "posts missed blind": Forced.DEAD,
    "posts dead blind": Forced.DEAD,
    "posts small & big blinds": Other.BOTH_BLINDS,
    "posts straddle": Forced.STRADDLE,
    "straddle": Forced.STRADDLE,
    "straddles": Forced.STRADDLE,
    "raises to": Verb.RAISE_TO,
    "collected": Other.COLLECT,
}


class Saying(NamedTuple):
    """What follows a player's name."""

    kind: Verb | Forced | Other
    amount: Decimal | None = None
    all_in: bool = False
    cards: Cards = ()


@lru_cache(maxsize=32768)
def saying(text: str) -> Saying | None:
    """Nothing for words that move no chips and show no cards."""
    if found := _SAYING.fullmatch(text):
        words, tail = found["words"].lower(), (found["tail"] or "").lower()
        if not found["amount"] and words in _PLAIN:
            return Saying(_PLAIN[words], cards=hole_cards(found["cards"] or ""))
        kind = _PAID.get(words) or _PAID.get(_FILLERS.sub("", words))
        if words == "raises":
            kind = Verb.RAISE_TO if " to " in text[: found.start("amount")].lower() else None
        elif kind is Forced.SMALL_BLIND and "out of position" in tail:
            kind = Forced.DEAD
        if kind and found["amount"]:
            return Saying(kind, amount(found["amount"]), "all-in" in tail or tail.endswith(" cap"))
    if _MOVES_CHIPS.match(text):
        raise garbled(text)
    return None


@lru_cache(maxsize=32768)
def amount(text: str) -> Decimal:
    """The number in a match of `AMOUNT`."""
    if simple := _SIMPLE.fullmatch(text):
        return Decimal(simple[1] or simple[2])
    digits = _DIGITS.search(text)
    return money(digits[0] if digits else text)


@lru_cache(maxsize=4096)
def hole_cards(text: str) -> Cards:
    """Nothing when a card is kept hidden."""
    return cards(text) if _HOLE.fullmatch(text) else ()


def currency(stakes: str) -> str:
    code = _CODE.search(stakes)
    return code[0] if code else "INR" if "Rs" in stakes else currency_of(stakes)
