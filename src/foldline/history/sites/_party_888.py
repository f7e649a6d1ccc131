"""What 888poker and PartyPoker share: a header between stars, `** Dealing` lines and chips in brackets."""

import re
from collections.abc import Container
from decimal import Decimal
from functools import lru_cache

from foldline.core.cards import Cards, Street
from foldline.core.errors import HandError, quoted
from foldline.history.hand import Seat, Verb
from foldline.history.reading import lines_of, money

STARS = r"\*(?<!: \*)\*{4} ?"  # after a colon, it is somebody's chat
TITLE = r"Hand History [Ff]or Game (?P<id>\w{1,40}) ?\*++"
HEADER = re.compile(rf"{STARS}[^*\n]{{0,60}}?{TITLE}")  # only 888poker and its skins put a brand between
VERBS = {"folds": Verb.FOLD, "checks": Verb.CHECK, "calls": Verb.CALL, "bets": Verb.ADD, "raises": Verb.ADD}

_STREET = re.compile(r"\*\* ?Dealing (flop|turn|river) ?\*\*[ :]*\[([^]]*)\]", re.IGNORECASE)
_SEAT = re.compile(r"[Ss]eat (\d{1,2}): ?(.*?) ?\( ?([^()]*) ?\)(?: - .*)?")
_FIGURE = re.compile(r"\D*(\d(?:[\d.,'’ Â]*\d)?)([KkM]\b)?\D*", re.ASCII)
_GROUPS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")
_GAPS = str.maketrans("", "", "'’ Â")  # Â is half of a no-break space that was decoded twice


def lines_after_header(text: str) -> list[str]:
    """Each with single spaces, and none that is empty."""
    found = HEADER.search(text)
    if not found:
        raise HandError("The hand has no header.")
    return [" ".join(line.split()) for line in lines_of(text[found.end() :])]


@lru_cache(maxsize=4096)
def figure(text: str) -> Decimal:
    """The one amount in the text. Neither site has a third decimal, so `3.530` is in the thousands."""
    found = _FIGURE.fullmatch(text)
    if not found:
        raise HandError(f"{quoted(text.strip())} is not an amount.")
    digits = found[1].translate(_GAPS)
    if _GROUPS.fullmatch(digits):
        digits = digits.replace(".", "").replace(",", "")
    return money(digits + (found[2] or ""))


def seat_in(line: str) -> Seat | None:
    found = _SEAT.fullmatch(line)
    return Seat(int(found[1]), found[2], figure(found[3]) if found[3] else None) if found else None


def street_in(line: str) -> tuple[Street, str] | None:
    """The street that the line deals, and its cards as printed."""
    found = _STREET.match(line)
    return (Street[found[1].upper()], found[2]) if found else None


def dealt(board: Cards, street: Street, new: Cards) -> Cards:
    """The board once the street is out. A second run changes nothing."""
    if len(board) >= street.board_size:
        return board
    if len(board) + len(new) != street.board_size or Street.of(board) + 1 != street:
        raise HandError(f"The board has the wrong number of cards on the {street}.")
    return board + new


def is_chat(speaker: str, names: Container[str]) -> bool:
    """Whether what stands before a verb is a name, a colon and some words."""
    return ":" in speaker and speaker not in names
