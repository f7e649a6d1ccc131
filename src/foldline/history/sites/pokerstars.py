"""PokerStars: cash, Zoom, home games and tournaments, and what trackers export in its style."""

import re
from functools import partial

from foldline.history.hand import Hand
from foldline.history.reading import id_in, split_at, without_tail
from foldline.history.sites._stars import NOT_IN_CHAT, read_hand

START = re.compile(
    rf"P(?:okerStars|OKERSTARS|okerstars) ?(?i:(?:[a-z]{{1,12}} ){{0,3}}(?:Hand|Game))"
    rf" #(?P<id>[\w-]{{1,40}}) ?:{NOT_IN_CHAT}"
)


def recognises(sample: str) -> bool:
    return bool(START.search(sample))


split = partial(split_at, START)
trimmed = without_tail
hand_id = partial(id_in, START)


def read(text: str) -> Hand:
    return read_hand("pokerstars", START, text)
