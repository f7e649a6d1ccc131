"""PokerStars: cash, Zoom, home games and tournaments, and what trackers export in its style."""

import re
from collections.abc import Iterable, Iterator

from foldline.history.hand import Hand
from foldline.history.reading import split_at
from foldline.history.sites._stars import NOT_IN_CHAT, read_hand

_HEADER = re.compile(
    rf"P(?:okerStars|OKERSTARS|okerstars) ?(?i:(?:[a-z]{{1,12}} ){{0,3}}(?:Hand|Game))"
    rf" #([\w-]{{1,40}}) ?:{NOT_IN_CHAT}"
)


def recognises(sample: str) -> bool:
    return bool(_HEADER.search(sample))


def split(chunks: Iterable[str]) -> Iterator[str]:
    return split_at(_HEADER, chunks)


def hand_id(text: str) -> str:
    found = _HEADER.search(text + "\n")
    return found[1] if found else ""


def read(text: str) -> Hand:
    return read_hand("pokerstars", _HEADER, text)
