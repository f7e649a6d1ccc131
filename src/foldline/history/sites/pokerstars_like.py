"""Any other room or converter that writes PokerStars' format under its own name."""

import re
from functools import partial

from foldline.history.hand import Hand
from foldline.history.reading import id_in, split_at, without_tail
from foldline.history.sites._stars import read_hand

_LONGEST_BRAND = 60
_INDENT = 40
# These have their own readers, which also find a header that follows a line that was cut off.
_KNOWN = (
    rf"(?:GG ?)?Poker Hand #|[^\n#]{{0,{_LONGEST_BRAND}}}?"
    r"(?:P(?:okerStars|OKERSTARS|okerstars)[A-Za-z ]{5,45}#|CoinPoker Hand #|Poker Hand #[A-Z]{2}[0-9])"
)
_NUMBER = r"#(?P<id>[\w-]{1,40}) ?:"
_HEADER = re.compile(_NUMBER)
# Ignition and Unibet have such a first line too, but do not name the button on the second.
START = re.compile(
    rf"^[ \t\ufeff]{{0,{_INDENT}}}+(?!{_KNOWN})"
    rf"(?:\w[\w .'&!+()-]{{0,{_LONGEST_BRAND}}} )?(?:Hand|Game) {_NUMBER}"
    r"(?=[^\n]{0,400}+\n\s{0,40}+[^\n]{0,200}?Seat #[0-9]{1,2} is the button)",
    re.MULTILINE,
)
_REACH = _INDENT + _LONGEST_BRAND + len("\nA Hand ")


def recognises(sample: str) -> bool:
    """A hand's number is found far faster than a line's start."""
    numbers = map(re.Match.start, _HEADER.finditer(sample))
    return any(START.match(sample, sample.rfind("\n", max(0, at - _REACH), at) + 1) for at in numbers)


split = partial(split_at, START)
trimmed = without_tail
hand_id = partial(id_in, _HEADER)


def read(text: str) -> Hand:
    return read_hand("pokerstars_like", _HEADER, text)
