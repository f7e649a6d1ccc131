"""What the sites' readers share."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from functools import lru_cache

from foldline.core.amounts import parse_amount
from foldline.core.cards import DECK, Cards, parse_cards
from foldline.core.errors import HandError, quoted

MAX_HAND_CHARACTERS = 200_000

_OVERLAP = 500  # a header may lie across two chunks
_CARDS = {str(card): card for card in DECK}
_CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "¥": "CNY", "₽": "RUB"}


def split_at(header: re.Pattern[str], chunks: Iterable[str]) -> Iterator[str]:
    """The text from each header to the next. One that is too long is cut just past the limit."""
    held, started = "", False
    for chunk in chunks:
        held += chunk
        begin = 0
        for found in header.finditer(held):
            if started and found.start() > begin:
                yield held[begin : found.start()][: MAX_HAND_CHARACTERS + 1].strip()
            begin, started = found.start(), True
        held = held[begin:]
        if started and len(held) > MAX_HAND_CHARACTERS + _OVERLAP:
            yield held[: MAX_HAND_CHARACTERS + 1]
            started = False
        if not started:
            held = held[-_OVERLAP:]
    if started:
        yield held.strip()


@lru_cache(maxsize=4096)
def money(text: str) -> Decimal:
    """An amount in which a dot marks decimals, and so does a comma unless three digits follow it."""
    return parse_amount(text)


def cards(text: str) -> Cards:
    try:  # as most sites write them
        found = tuple([_CARDS[word] for word in text.split(" ")])
    except KeyError:
        return parse_cards(text)
    return found if len(set(found)) == len(found) else parse_cards(text)


def currency_of(text: str) -> str:
    """The currency whose sign is in the text, or nothing."""
    return next((code for sign, code in _CURRENCIES.items() if sign in text), "")


def moment(year: int, month: int, day: int, hour: int, minute: int, second: int) -> datetime | None:
    """The time as printed, with no zone, or nothing if the calendar has no such time."""
    try:
        return datetime(year, month, day, hour, minute, second)  # noqa: DTZ001
    except (ValueError, OverflowError):
        return None


def other_game(game: str) -> HandError:
    return HandError(f"It is not no-limit hold'em, but {quoted(game.strip())}.")


def cut_off() -> HandError:
    return HandError("The hand is cut off.")
