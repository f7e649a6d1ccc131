"""Which shipped ranges fit a preflop decision."""

from typing import NamedTuple

from foldline.table import Move, Table

_SEATS = ("utg", "hj", "co", "btn", "sb", "bb")
_LARGE_ALL_IN_BB = 30  # an all-in of this size is called as a 5-bet is, whatever came before it
_HEADS_UP = {
    "sb-open": "hu-sb-open",
    "sb-limp": "hu-sb-limp",
    "bb-iso": "hu-bb-iso",
    "bb-check": "hu-bb-check",
    "bb-3bet-sb": "hu-bb-3bet",
    "bb-call-sb": "hu-bb-call",
    "sb-4bet": "hu-sb-4bet",
    "sb-call-3bet-ip": "hu-sb-call-3bet",
    "5bet": "hu-bb-5bet",
    "call-4bet": "hu-bb-call-4bet",
}


class Names(NamedTuple):
    raises: str
    calls: str  # or checks
    notes: tuple[str, ...] = ()


def names_for(table: Table) -> Names:
    """The ranges of the player to act, and where they fit only roughly."""
    raises, calls, notes = _by_action(table)
    if len(table.setup.seats) == 2:
        raises, calls = _HEADS_UP.get(raises, raises), _HEADS_UP.get(calls, calls)
    if not table.can_be_called and table.to_call >= _LARGE_ALL_IN_BB * table.setup.bb:
        return Names("call-allin", "call-allin")
    return Names(raises, calls, notes)


def _by_action(table: Table) -> Names:
    hero = table.hero
    raisers = [action.seat for action in table.actions if action.is_wager]
    entered = any(action.seat == hero for action in table.actions)
    if not raisers:
        return _unraised(table)
    if len(raisers) == 1:
        return Names("limp-3bet", "limp-call") if entered else _against_open(table, raisers[0])
    if len(raisers) == 2 and hero == raisers[0]:
        return _against_3bet(table, raisers[1])
    if len(raisers) == 2:
        return Names("backraise", "call-squeeze") if entered else Names("cold-4bet", "cold-call-3bet")
    if len(raisers) == 3 and hero in raisers:
        return Names("5bet", "call-4bet")
    return Names("5bet", "call-allin")


def _unraised(table: Table) -> Names:
    if not table.to_call:
        return Names("bb-iso", "bb-check")
    seat = _as_opener(table, table.hero)
    calls = "sb-limp" if seat == "sb" else "limp"
    if _has_callers(table):
        return Names("iso", calls)
    return Names(f"{seat}-open", calls, _stand_in(table, table.hero, seat))


def _against_open(table: Table, raiser: int) -> Names:
    opener = _as_opener(table, raiser)
    seat = _SEATS[max(_place(table, table.hero), _SEATS.index(opener) + 1)]
    notes = _stand_in(table, table.hero, seat) + _stand_in(table, raiser, opener)
    if _has_callers(table):
        name = table.setup.seats[table.hero]
        notes += (f"{name} has the range for facing one raiser, though others had called.",)
    return Names(f"{seat}-3bet-{opener}", f"{seat}-call-{opener}", notes)


def _against_3bet(table: Table, raiser: int) -> Names:
    seat, in_position = _as_opener(table, table.hero), table.in_position(table.hero, raiser)
    if len(table.setup.seats) > 2 or not in_position:
        # The button is never out of position and the small blind never in it, so each has one range.
        in_position = {"btn": True, "sb": False}.get(seat, in_position)
    calls = f"{seat}-call-3bet-{'ip' if in_position else 'oop'}"
    return Names(f"{seat}-4bet", calls, _stand_in(table, table.hero, seat))


def _has_callers(table: Table) -> bool:
    return any(action.kind is Move.CALL for action in table.actions)


def _place(table: Table, seat: int) -> int:
    """The 6-max seat as far from the button. A straddler closes the action, as a big blind does."""
    if table.setup.straddle and seat == 0:
        return _SEATS.index("bb")
    return max(0, seat + len(_SEATS) - len(table.setup.seats))


def _as_opener(table: Table, seat: int) -> str:
    return _SEATS[min(_place(table, seat), _SEATS.index("sb"))]


def _stand_in(table: Table, seat: int, used: str) -> tuple[str, ...]:
    name, players = table.setup.seats[seat], len(table.setup.seats)
    if name.lower() == used and (players <= len(_SEATS) or used != "utg"):
        return ()
    return (f"{name} at {players}max is taken as the nearest 6-max seat, {used.upper()}.",)
