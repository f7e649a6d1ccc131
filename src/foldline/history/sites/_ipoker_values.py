"""Amounts, cards and times, which iPoker writes in the player's own locale."""

import re
from datetime import datetime
from decimal import Decimal
from functools import lru_cache

from foldline.core.amounts import ZERO
from foldline.core.cards import Cards
from foldline.core.errors import HandError, quoted
from foldline.history.reading import MONTHS, cards, moment, money

_AMOUNT = re.compile(r"[^0-9-]{0,8}([0-9](?:[0-9.,'\s]{0,30}[0-9])?)[^0-9]{0,8}")
_DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")  # the site never prints three decimals
_TIME = re.compile(
    r"([0-9]{1,4})[-/. ](\w{1,9})\.?[-/. ]([0-9]{1,4})\.?[ T]+"
    r"([0-9]{1,2})[:.]([0-9]{1,2})(?:[:.]([0-9]{1,2}))?(?: ?([AP])M)?"
)


@lru_cache(maxsize=4096)
def amount(text: str) -> Decimal:
    """`$1,000`, `RSD45.70`, `0,50 €` or `1.500`. An empty figure is zero."""
    if not text.strip():
        return ZERO
    if not (found := _AMOUNT.fullmatch(text)):
        raise HandError(f"{quoted(text)} is not an amount.")
    digits = "".join(found[1].split())
    return money(digits.replace(".", "") if _DOTTED_THOUSANDS.fullmatch(digits) else digits)


def known_cards(text: str) -> Cards:
    """The suit comes first, and a hidden card is `X`."""
    return cards(" ".join(word[1:] + word[0] for word in text.upper().split() if word.strip("X")))


def time_of(text: str) -> datetime | None:
    """The year or the day comes first, unless only a month could."""
    if not (found := _TIME.match(text)):
        return None
    first, middle, last, hours, minutes, seconds, half = found.groups()
    year, day = (int(first), int(last)) if len(first) == 4 else (int(last), int(first))
    hour = int(hours) % 12 + 12 * (half == "P") if half else int(hours)
    name = middle[:3].lower()
    month = int(middle) if middle.isdecimal() else MONTHS.index(name) + 1 if name in MONTHS else 0
    if month > 12:
        month, day = day, month
    return moment(year + 2000 * (year < 100), month, day, hour, int(minutes), int(seconds or 0))
