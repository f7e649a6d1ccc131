"""What each player did in a hand and won, packed into a few bytes."""

from collections.abc import Collection, Sequence
from decimal import Decimal
from functools import lru_cache
from math import isnan, nan
from struct import Struct

from foldline.core.cards import Street
from foldline.history.facts import BOMB_POT, MOST_RAISES
from foldline.history.filters import SEATS
from foldline.table import Line, Move
from foldline.table.seats import seat_names

# A statistic's place here is its bit in stored plays: add at the end, and move none.
STATISTICS = (
    *("vpip", "pfr", "three_bet", "fold_to_three_bet", "four_bet", "steal", "fold_to_steal"),
    *("cbet", "cbet_turn", "cbet_river", "fold_to_cbet_flop", "fold_to_cbet_turn", "fold_to_cbet_river"),
    *("check_raise", "aggression", "aggression_flop", "aggression_turn", "aggression_river"),
    *("wtsd", "won_at_showdown", "won_when_saw_flop"),
)
BITS = {name: 1 << place for place, name in enumerate(STATISTICS)}
SHOWN, ALL_IN = 1, 2  # marks: showed down known cards; was in an all-in before the river with all cards known

# A stored play is the hand's part, then the player's. The time is the digits of 2024-03-31 20:15:00, or 0.
HAND_PART = {"hand": "I", "time": "q"}
PLAYER_PART = {"won_bb": "d", "chances": "I", "counts": "I", "seat": "B", "pot_type": "B", "marks": "B"}
HAND_STRUCT, _PLAYER_STRUCT = (Struct("<" + "".join(part.values())) for part in (HAND_PART, PLAYER_PART))
_PLAY_STRUCT = Struct(HAND_STRUCT.format + _PLAYER_STRUCT.format[1:])
PLAY_BYTES = _PLAY_STRUCT.size
BLOCK_HANDS = 4096  # one row holds a player's plays in this many consecutive hands

_FOLD, _CHECK, _CALL, _BET, _RAISE = Move.FOLD, Move.CHECK, Move.CALL, Move.BET, Move.RAISE
_RIVER, _WTSD, _WON_SHOWDOWN, _WON_FLOP = (
    Street.RIVER,
    BITS["wtsd"],
    BITS["won_at_showdown"],
    BITS["won_when_saw_flop"],
)
_CBETS = ("", "cbet", "cbet_turn", "cbet_river")
_FOLDS_TO_CBET = tuple(f"fold_to_cbet_{street}" for street in Street)
_AGGRESSION = tuple(f"aggression_{street}" for street in Street)
_NOT_DIGITS = str.maketrans("", "", "-: ")

_Moves = tuple[tuple[int, Street, Move], ...]


def plays_of(
    line: Line,
    players: Sequence[str | None],
    known: Collection[str],
    won: Sequence[Decimal] | None = None,
    winners: Collection[str] = (),
) -> tuple[tuple[str, bytes], ...]:
    """Each player's name and part. `known` names those whose cards are known."""
    actions, bb = line.actions, float(line.setup.bb)
    empty = tuple(seat for seat, name in enumerate(players) if name is None) if None in players else ()
    moves = tuple([action[:3] for action in actions])
    seats, pot_type, showing = _counted(moves, len(players), empty, len(line.board))
    if line.setup.bomb:
        pot_type = BOMB_POT
    all_in = 0
    if showing and not (actions and actions[-1].street is _RIVER):
        all_in = ALL_IN if all(players[seat] in known for seat in showing) else 0
    plays, pack = [], _PLAYER_STRUCT.pack
    for seat, place, chances, counts in seats:
        name, marks = players[seat] or "", 0
        result = nan if won is None else float(won[seat]) / bb
        if chances & _WTSD:
            wins = _WON_FLOP
            if counts & _WTSD:
                wins, marks = wins | _WON_SHOWDOWN, all_in | (name in known) * SHOWN
            if won is not None:
                chances |= wins
                counts |= wins if result >= 0 or name in winners else 0
        plays.append((name, pack(result, chances, counts, place, pot_type, marks)))
    return tuple(plays)


def results_in(data: bytes) -> dict[int, float | None]:
    """The big blinds won in each hand of a stored row, by the hand's number."""
    return {hand: None if isnan(won) else won for hand, _, won, *_ in _PLAY_STRUCT.iter_unpack(data)}


def time_digits(time: str) -> int:
    return int(time[:19].translate(_NOT_DIGITS) or 0)


@lru_cache(maxsize=16384)  # without their sizes, most hands are played like an earlier one
def _counted(
    moves: _Moves, size: int, empty: tuple[int, ...], board: int
) -> tuple[tuple[tuple[int, int, int, int], ...], int, tuple[int, ...]]:
    """Each seat with its place in SEATS, its chances and its counts; the pot type; those who show down."""
    names = seat_names(size)
    tally = _Tally(size)
    raisers = tally.before_flop(moves, names)
    dealt = [seat for seat in range(size) if seat not in empty]
    showing: tuple[int, ...] = ()
    if board:
        tally.after_flop(moves, raisers[-1] if raisers else None)
        folded_on = {seat: street for seat, street, kind in moves if kind is _FOLD}
        live = tuple(seat for seat in dealt if seat not in folded_on)
        showing = live if len(live) > 1 and board == _RIVER.board_size else ()
        for seat in dealt:
            if folded_on.get(seat, True):
                tally.note(seat, "wtsd", seat in showing)
    seats = tuple(
        [(seat, SEATS.index(names[seat]), tally.chances[seat], tally.counts[seat]) for seat in dealt]
    )
    return seats, min(len(raisers), MOST_RAISES), showing


class _Tally:
    def __init__(self, size: int) -> None:
        self.chances, self.counts = [0] * size, [0] * size

    def note(self, seat: int, statistic: str, taken: bool) -> None:
        bit = BITS[statistic]
        self.chances[seat] |= bit
        if taken:
            self.counts[seat] |= bit

    def before_flop(self, moves: _Moves, names: Sequence[str]) -> list[int]:
        """Gives those who raised, in order."""
        raisers: list[int] = []
        note, opened, stealing = self.note, False, False
        for seat, street, kind in moves:
            if street:
                break
            raises = kind is _RAISE
            enters = raises or kind is _CALL
            note(seat, "vpip", enters)
            note(seat, "pfr", raises)
            if len(raisers) == 1:
                note(seat, "three_bet", raises)
            elif len(raisers) == 2:
                note(seat, "four_bet", raises)
                if seat == raisers[0]:
                    note(seat, "fold_to_three_bet", kind is _FOLD)
            if stealing and names[seat] in ("SB", "BB"):
                note(seat, "fold_to_steal", kind is _FOLD)
            if may_steal := not opened and names[seat] in ("CO", "BTN", "SB"):
                note(seat, "steal", raises)
            if enters:
                opened, stealing = True, may_steal and raises
            if raises:
                raisers.append(seat)
        return raisers

    def after_flop(self, moves: _Moves, leader: int | None) -> None:
        """The `leader` may c-bet: first the last raiser, then whoever c-bet and was not raised."""
        note, current, wagered, cbettor = self.note, 0, False, leader
        checked: set[int] = set()
        for seat, street, kind in moves:
            if not street:
                continue
            if street != current:
                current, wagered, checked, leader, cbettor = street, False, set(), cbettor, None
            wagers = kind is _BET or kind is _RAISE
            note(seat, "aggression", wagers)
            note(seat, _AGGRESSION[street], wagers)
            if cbettor is not None:
                note(seat, _FOLDS_TO_CBET[street], kind is _FOLD)
            if seat in checked:
                note(seat, "check_raise", wagers)
                checked.remove(seat)
            if seat == leader and not wagered:
                note(seat, _CBETS[street], wagers)
            if wagers:
                cbettor, wagered = seat if seat == leader and not wagered else None, True
            elif kind is _CHECK:
                checked.add(seat)
