"""GGPoker and the other rooms of its network."""

import re
from collections.abc import Iterable, Iterator

from foldline.history.hand import Hand
from foldline.history.reading import split_at
from foldline.history.sites._stars import NOT_IN_CHAT, read_hand

_HEADER = re.compile(rf"Poker Hand #([\w-]{{1,40}}):{NOT_IN_CHAT}")
# Other rooms have names that end in "Poker".
_AT_LINE_START = re.compile(rf"^[ \t\ufeff]{{0,40}}(?:GG ?)?{_HEADER.pattern}", re.MULTILINE)


def recognises(sample: str) -> bool:
    return bool(_AT_LINE_START.search(sample))


def split(chunks: Iterable[str]) -> Iterator[str]:
    return split_at(_HEADER, chunks)


def hand_id(text: str) -> str:
    found = _HEADER.search(text + "\n")
    return found[1] if found else ""


def read(text: str) -> Hand:
    return read_hand("ggpoker", _HEADER, text)
