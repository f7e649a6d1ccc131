"""GGPoker and the other rooms of its network."""

import re
from functools import partial

from foldline.history.hand import Hand
from foldline.history.reading import id_in, split_at, without_tail
from foldline.history.sites._stars import NOT_IN_CHAT, read_hand

START = re.compile(rf"Poker Hand #(?P<id>[\w-]{{1,40}}):{NOT_IN_CHAT}")
# Other rooms have names that end in "Poker".
_AT_LINE_START = re.compile(rf"^[ \t]{{0,40}}(?:GG ?)?{START.pattern}", re.MULTILINE)


def recognises(sample: str) -> bool:
    return "Poker Hand #" in sample and bool(_AT_LINE_START.search(sample))


split = partial(split_at, START)
trimmed = without_tail
hand_id = partial(id_in, START)


def read(text: str) -> Hand:
    return read_hand("ggpoker", START, text)
