"""What the sites' readers share."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from enum import StrEnum, auto
from functools import lru_cache

from foldline.core.amounts import SMALLEST_AMOUNT, parse_amount
from foldline.core.cards import DECK, Cards, parse_cards
from foldline.core.errors import HandError, quoted

MAX_HAND_CHARACTERS = 200_000
MAX_HAND_LINES = 1000  # or actions, in XML; some are compared with all the others
MAX_LINE_CHARACTERS = 400  # a longer line is chat, and is passed over
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
UNREAD_DATE = "The date cannot be read, so a filter by date leaves the hand out."

_OVERLAP = 500  # a header may lie across two chunks
_TIME = re.compile(r"\b(\d{4})[/-](\d\d?)[/-](\d\d?)[ -]+(\d\d?):(\d\d?)(?::(\d\d?))?", re.ASCII)
# The lines with which a hand in any text format can end.
_ENDING = re.compile(
    r"^\W*+(?:Seat \d|Total pot|(?:\w+ )?Board|(?:Main |Side )?Pot\b|Game ended|Summary)"
    r"|\b(?:wins|collected|balance|cash(?:ed)?[ -]?out|cancell?ed)\b|\b(?:shows?|mucks) ?\[",
    re.IGNORECASE,
)
# Every site prints a date. The open formats need not, and have one only where this is found.
_OPTIONAL_DATES = {
    "phh": re.compile(r"^[ \t]*+day *=", re.MULTILINE),
    "ohh": re.compile(r'"start_date_utc"\s*+:\s*+(?!null|"")'),
}
_CARDS = {str(card): card for card in DECK}
_CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "¥": "CNY", "₽": "RUB"}


class SkipKind(StrEnum):
    """What skips are summed by."""

    OTHER_GAME = auto()
    CANCELLED = auto()
    CUT_OFF = auto()
    TOO_LONG = auto()
    OTHER_LANGUAGE = auto()
    GARBLED = auto()  # any other fault that a reader finds
    UNSOUND = auto()  # read, but refused by the replay
    NO_HANDS = auto()
    BAD_FILE = auto()
    OUR_FAULT = auto()


class SkipError(HandError):
    """A fault whose kind is known where it is found."""

    def __init__(self, cause: str, kind: SkipKind = SkipKind.GARBLED) -> None:
        super().__init__(cause)
        self.kind = kind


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


def without_tail(text: str) -> str:
    """A hand less the notices, the next hand's number or the signature that follow it."""
    end = len(text)
    while (start := text.rfind("\n", 0, end)) > 0:
        if text.startswith("Seat ", start + 1) or _ENDING.search(text[start + 1 : end]):
            return text[:end].rstrip()
        end = start
    return text


def id_in(pattern: re.Pattern[str], text: str) -> str:
    """The pattern's group `id`, or nothing."""
    found = pattern.search(text + "\n")
    return found["id"] if found else ""


def lines_of(text: str) -> list[str]:
    """The lines that hold something, of which there are at least two."""
    lines = list(filter(None, map(str.strip, text.split("\n"))))
    if len(lines) > MAX_HAND_LINES:
        raise too_many_lines()
    if max(map(len, lines), default=0) > MAX_LINE_CHARACTERS:
        lines = [line for line in lines if len(line) <= MAX_LINE_CHARACTERS]
    if len(lines) < 2:
        raise cut_off()
    return lines


@lru_cache(maxsize=4096)
def money(text: str) -> Decimal:
    """An amount in which a dot marks decimals, and so does a comma unless three digits follow it."""
    amount = parse_amount(text)
    if amount % SMALLEST_AMOUNT:
        raise HandError(f"{quoted(text)} has too many decimals to be chips.")
    return amount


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


def time_in(text: str) -> datetime | None:
    """The first time that begins with its year: the player's own, where the site's follows it."""
    found = _TIME.search(text)
    return moment(*map(int, found.groups("0"))) if found else None


def is_dated(site: str, text: str) -> bool:
    """Whether a hand's text should give a date."""
    return site not in _OPTIONAL_DATES or bool(_OPTIONAL_DATES[site].search(text))


def garbled(line: str) -> HandError:
    return HandError(f"{quoted(line)} cannot be read.")


def too_many_lines() -> HandError:
    return SkipError(
        f"The hand is too long: the limit is {MAX_HAND_LINES:,} lines or actions.", SkipKind.TOO_LONG
    )


def cancelled() -> HandError:
    return SkipError("The hand is cancelled.", SkipKind.CANCELLED)


def other_game(game: str) -> HandError:
    return SkipError(f"It is not no-limit hold'em, but {quoted(game.strip())}.", SkipKind.OTHER_GAME)


def cut_off() -> HandError:
    return SkipError("The hand is cut off.", SkipKind.CUT_OFF)
