"""The Winning Poker Network, whose format changed altogether in 2019."""

import re
from functools import partial

from foldline.history.hand import Hand
from foldline.history.reading import id_in, lines_of, split_at, without_tail
from foldline.history.sites import _wpn_new, _wpn_old

START = re.compile(
    r"Game started at: [^\n]{0,40}\n\s{0,40}Game ID: |^[ \t]{0,40}(?:Game )?Hand #[0-9]{1,30} - ",
    re.MULTILINE,
)
_NUMBERED = re.compile(r"Hand #[0-9]{1,30} - ")  # which is found far faster than a line's start
_ID = re.compile(r"(?:Game ID: |Hand #)(?P<id>[0-9]{1,30})")


def recognises(sample: str) -> bool:
    return bool(("Game ID: " in sample or _NUMBERED.search(sample)) and START.search(sample))


split = partial(split_at, START)
trimmed = without_tail
hand_id = partial(id_in, _ID)


def read(text: str) -> Hand:
    lines = lines_of(text)
    read_lines = _wpn_old.read if lines[0].startswith("Game started at:") else _wpn_new.read
    return read_lines(hand_id(text), lines)
