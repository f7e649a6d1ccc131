"""The names of the seats."""

import re
from functools import cache

from foldline.core.errors import LineError, did_you_mean, quoted

MIN_SEATS, MAX_SEATS = 2, 10

_SIX = ("UTG", "HJ", "CO", "BTN", "SB", "BB")
_EARLY = ("UTG", "UTG1", "UTG2", "UTG3")
_NOISE = re.compile(r"[\s+_-]")
# Each other name, and the seats that it can mean: the first of them that the table has.
_ALIASES = {
    **dict.fromkeys(("BTN", "BU", "BUTTON", "DEALER"), ("BTN", "SB")),
    "SMALLBLIND": ("SB",),
    "BIGBLIND": ("BB",),
    "CUTOFF": ("CO",),
    "HIJACK": ("HJ",),
    **dict.fromkeys(("LJ", "LOJACK"), ("LJ", "UTG")),
    "MP": ("LJ", "HJ"),
    "EP": ("UTG",),
}

SEAT_PATTERN = (
    r"utg(?:\s*\+\s*)?[0-9]|utg|lj|hj|co|btn|sb|bb|button|bu|dealer|mp|ep"
    r"|small[ -]?blind|big[ -]?blind|cut[ -]?off|hi-?jack|lo-?jack"
)


@cache
def seat_names(players: int) -> tuple[str, ...]:
    """The seats of a table, in preflop order of action."""
    if not MIN_SEATS <= players <= MAX_SEATS:
        raise LineError(f"A table has {MIN_SEATS} to {MAX_SEATS} seats, not {players}.")
    return _SIX[-players:] if players <= len(_SIX) else (*_EARLY[: players - len(_SIX)], "LJ", *_SIX[1:])


@cache
def postflop_order(players: int) -> tuple[int, ...]:
    """The seats' numbers, in order of action once the flop is out."""
    return (1, 0) if players == 2 else (players - 2, players - 1, *range(players - 2))


def find_seat(name: str, seats: tuple[str, ...]) -> int:
    """The place in `seats` of a seat, by any of its usual names."""
    plain = _NOISE.sub("", name).upper()
    for meaning in _ALIASES.get(plain, (plain,)):
        if meaning in seats:
            return seats.index(meaning)
    # UTG+1 is the seat after UTG even where that seat has another name.
    if plain in _EARLY and "UTG" in seats and _EARLY.index(plain) < seats.index("CO"):
        return _EARLY.index(plain)
    fix = f"{did_you_mean(name, seats)} The seats are {', '.join(seats)}."
    raise LineError(f"{quoted(name)} is not a seat at {len(seats)}max.", fix=fix.strip())


def plain_seat_name(name: str) -> str:
    """A seat's name in one spelling, for a table of any size."""
    plain, known = _NOISE.sub("", name).upper(), seat_names(MAX_SEATS)
    if plain not in known and plain not in _ALIASES:
        fix = f"{did_you_mean(name, known)} The seats are {', '.join(known)}."
        raise LineError(f"{quoted(name)} is not a seat.", fix=fix.strip())
    return plain


def seats_called(seat: int, seats: tuple[str, ...]) -> frozenset[str]:
    """Every plain name that means this seat at this table."""
    meanings = {name: [meaning for meaning in means if meaning in seats] for name, means in _ALIASES.items()}
    return frozenset([seats[seat], *(name for name, means in meanings.items() if means[:1] == [seats[seat]])])
