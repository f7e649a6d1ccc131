"""The names of hotkeys."""

import re

from foldline.core.errors import FileError, did_you_mean, quoted

MODIFIERS = ("ctrl", "alt", "shift", "meta")

_ARROWS = ("up", "down", "left", "right")
_NAMED = (
    *(f"f{number}" for number in range(1, 25)),
    *(f"num{digit}" for digit in range(10)),
    *("space", "enter", "tab", "escape", "backspace", "insert", "delete"),
    *("home", "end", "pageup", "pagedown", *_ARROWS),
)
_OTHER_NAMES = {
    "control": "ctrl",
    "cmd": "meta",
    "command": "meta",
    "win": "meta",
    "option": "alt",
    "esc": "escape",
    "return": "enter",
    "del": "delete",
    "ins": "insert",
    "pgup": "pageup",
    "pgdn": "pagedown",
    "spacebar": "space",
    **{f"numpad{digit}": f"num{digit}" for digit in range(10)},
    **{f"arrow{arrow}": arrow for arrow in _ARROWS},
}


def parse_key(typed: str) -> str:
    """`Q`, `F2` or `Shift+Ctrl+1` in one spelling: lower case, with modifiers in a fixed order."""
    words = re.split(r"(?<=\w)[+-](?=.)", "".join(typed.lower().split()))
    *held, key = (_OTHER_NAMES.get(word, word) for word in words)
    for word, known in (*((word, MODIFIERS) for word in held), (key, _NAMED)):
        if word not in known and not (known is _NAMED and len(word) == 1):
            fix = did_you_mean(word, known) or 'Write it as "q", "F2" or "ctrl+1".'
            raise FileError(f"{quoted(typed)} is not a key.", fix=fix)
    return "+".join([*(modifier for modifier in MODIFIERS if modifier in held), key])
