"""The Winning Poker Network, whose format changed altogether in 2019."""

import re
from collections.abc import Iterable, Iterator

from foldline.history.hand import Hand
from foldline.history.reading import split_at
from foldline.history.sites import _wpn_new, _wpn_old

_HEADER = re.compile(
    r"Game started at: [^\n]{0,40}\n\s{0,9}Game ID: |^[ \t\ufeff]{0,9}(?:Game )?Hand #[0-9]{1,30} - ",
    re.MULTILINE,
)
_ID = re.compile(r"(?:Game ID: |Hand #)([0-9]{1,30})")


def recognises(sample: str) -> bool:
    return bool(_HEADER.search(sample))


def split(chunks: Iterable[str]) -> Iterator[str]:
    return (text.lstrip("\ufeff") for text in split_at(_HEADER, chunks))


def hand_id(text: str) -> str:
    found = _ID.search(text)
    return found[1] if found else ""


def read(text: str) -> Hand:
    lines = [line for line in map(str.strip, text.split("\n")) if line] or [""]
    read_lines = _wpn_old.read if lines[0].startswith("Game started at:") else _wpn_new.read
    return read_lines(hand_id(text), lines)
