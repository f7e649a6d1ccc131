"""The shipped range that a player holds, from what they did before the flop."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from foldline.core.amounts import format_amount
from foldline.core.cards import Street
from foldline.core.errors import LineError
from foldline.ranges import Range
from foldline.ranges.combos import Weights
from foldline.ranges.names import SHIPPED_CAVEAT
from foldline.table import Line, Move, Table

BOMB_RANGES = "This is a bomb pot, so every range is every hand on the flop."

_USUAL_DEPTH_BB = (80, 125)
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


@dataclass(frozen=True)
class PreflopRange:
    """A named range, less any hands that the player's earlier actions rule out. No board is removed."""

    name: str
    range: Range
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class PreflopChoices:
    """A hand raises `raises.range[hand] / held.range[hand]` of the time, calls likewise, and else folds."""

    held: PreflopRange
    raises: PreflopRange | None  # None when no hand raises
    calls: PreflopRange | None  # or checks. None when no hand does, as when first in from any seat but SB


def preflop_range(line: Line, seat: int | str) -> PreflopRange:
    """What a seat holds after its preflop actions so far: every hand at first. A fold changes nothing."""
    seats = line.setup.seats
    number = line.setup.seat(seat) if isinstance(seat, str) else seat
    if not 0 <= number < len(seats):
        raise LineError(f"There is no seat {number} at {len(seats)}max.")
    held = PreflopRange("random", _named("random"), (BOMB_RANGES,) * line.setup.bomb)
    for table, action in line.replay():
        if action.street is not Street.PREFLOP:
            break
        if action.seat == number and action.kind is not Move.FOLD:
            held = _after(table, held, raising=action.is_wager)
    return held


def picked_notes(picks: Mapping[str, PreflopRange]) -> list[str]:
    """What to tell a player about the ranges that were picked for these seats."""
    names = ", ".join(f"{seat} has {pick.name}" for seat, pick in picks.items())
    rough = dict.fromkeys(note for pick in picks.values() for note in pick.notes)
    if BOMB_RANGES in rough:
        return [BOMB_RANGES]
    return [f"Picked from the line: {names}. Such ranges are {SHIPPED_CAVEAT}.", *rough]


def stale_warning(label: str, name: str) -> str:
    return f"{label}: {name} is a preflop range, and there has been betting since."


def preflop_choices(table: Table) -> PreflopChoices:
    """The hands with which the player to act raises and calls. Together they never exceed those held."""
    if table.street is not Street.PREFLOP:
        raise LineError(f"Preflop ranges do not say how to play the {table.street}.")
    held = preflop_range(Line.of(table), table.hero)
    left = held.range.weights
    raises = _within(_after(table, held, raising=True), left) if _may_raise(table) else None
    calls = _after(table, held, raising=False)
    if raises and raises.name.endswith("-open") and calls.name == "limp":
        return PreflopChoices(held, raises, None)
    return PreflopChoices(held, raises, _within(calls, left - raises.range.weights if raises else left))


def _within(choice: PreflopRange, most: Weights) -> PreflopRange | None:
    hands = Range.from_weights(np.minimum(choice.range.weights, most).round(6))
    return PreflopRange(choice.name, hands, choice.notes) if hands else None


def _after(table: Table, held: PreflopRange, *, raising: bool) -> PreflopRange:
    names, seat = _names_for(table), table.setup.seats[table.hero]
    name = names.raises if raising else names.calls
    weights, notes = _named(name).weights, [*held.notes, *names.notes, *_other_game(table)]
    if not raising and not _may_raise(table) and names.raises != name:
        weights = np.minimum(weights + _named(names.raises).weights, 1.0)
        notes.append(f"{seat} cannot raise, so the hands of {names.raises} call too.")
    kept = np.minimum(weights, held.range.weights)
    if not kept.any():
        notes.append(f"No hand of {held.name} is in {name}, so {seat} is taken to have slow-played.")
        kept = weights
    elif (kept < weights).any():
        notes.append(f"{seat} has only the part of {name} that is also in {held.name}.")
    return PreflopRange(name, Range.from_weights(kept), tuple(dict.fromkeys(notes)))


def _may_raise(table: Table) -> bool:
    all_in = table.bets[table.hero] + table.stacks[table.hero]
    return table.can_be_called and table.why_not(table.wager_move, all_in) is None


def _other_game(table: Table) -> list[str]:
    setup, notes = table.setup, []
    cover = max(setup.stacks[seat] for seat in table.live if seat != table.hero)
    depth = min(setup.stacks[table.hero], cover) / setup.bb
    if not _USUAL_DEPTH_BB[0] <= depth <= _USUAL_DEPTH_BB[1]:
        notes.append(f"The ranges are for 100bb, and are not adjusted for {format_amount(depth)}bb.")
    if setup.ante or setup.bb_ante or setup.straddle:
        notes.append("The ranges are not adjusted for antes or a straddle.")
    return notes


@cache
def _named(name: str) -> Range:
    return Range(name)


class Names(NamedTuple):
    raises: str
    calls: str  # or checks
    notes: tuple[str, ...] = ()


def _names_for(table: Table) -> Names:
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
