"""Every player's range at every moment of a line. Each street is worked out once, when it is needed."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from foldline.core.amounts import format_amount, format_rate
from foldline.core.cards import Cards, Street
from foldline.core.errors import LineError, NoRoomError, StoppedError, TreeError
from foldline.ranges import Range
from foldline.study.cards.narrowing import Narrowing, narrow
from foldline.study.cards.preflop import picked_notes, preflop_range
from foldline.study.game.preflop_street import BombStreet, NamedStreet, PreflopStreet
from foldline.study.game.rough_street import RoughStreet
from foldline.study.game.solved_street import FORCED, SolvedStreet, can_be_solved
from foldline.study.game.solver import Solver
from foldline.study.game.street import PlayedStreet, StreetNarrowing
from foldline.study.game.street_game import before
from foldline.table import Action, Line, Move

_EFFORT = {Street.PREFLOP: 1, Street.FLOP: 10, Street.TURN: 5, Street.RIVER: 2}  # shares of the progress bar


class LineRanges:
    def __init__(
        self,
        line: Line,
        solver: Solver,
        *,
        typed: Mapping[int, Range] | None = None,
        start: Street = Street.PREFLOP,
        hero: tuple[int, Cards] | None = None,
        hero_from: Street | None = None,
        tried: Sequence[Decimal] = (),
    ) -> None:
        """`typed` are the ranges that some seats hold when `start` begins.

        `hero` is a seat and a hand, which the solves hold from `hero_from` on, or else on the last street.
        The wagers in `tried` can be asked about where the line ends.
        """
        self.line, self._solver, self._typed, self._start = line, solver, dict(typed or {}), start
        self._last, self._hero, self._tried = Street.of(line.board), hero, tried
        self._hero_from = self._last if hero_from is None else hero_from
        self.streets: dict[Street, PlayedStreet] = {}  # those worked out so far, in order

    def at_start(self, street: Street) -> dict[int, Range]:
        """By seat, of those who see a street."""
        table, seats = before(self.line, street).table(), self.line.setup.seats
        held = self._typed if street is self._start else {}
        if any(seat not in held for seat in table.live):
            every = dict.fromkeys(table.live, Range("random"))
            held = {**(self.street(Street(street - 1)).held() if street else every), **held}
        for seat in table.live:
            held[seat].require_hands(f"range of {seats[seat]}", table.board)
        return {seat: held[seat].without(table.board) if street else held[seat] for seat in table.live}

    def street(self, street: Street) -> PlayedStreet:
        if street not in self.streets:
            self.streets[street] = self._work_out(street, self.at_start(street))
        return self.streets[street]

    def held(self) -> dict[int, Range]:
        """Where the line ends, of those who have not folded."""
        held = self.street(self._last).held()
        return {seat: held[seat] for seat in self.line.table().live}

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(note for street in self.streets.values() for note in street.notes))

    @property
    def warnings(self) -> list[str]:
        said = [each for street in self.streets.values() for each in street.warnings]
        return list(dict.fromkeys(said))

    @property
    def rare(self) -> list[Action]:
        return [action for street in self.streets.values() for action in street.rare]

    def by_street(self, seats: Iterable[int]) -> list[StreetNarrowing]:
        steps, names, shown = [], self.line.setup.seats, list(seats)
        for street, played in self.streets.items():
            first, last = played.held(0), played.held()
            method = "solve" if not played.reason else "rule" if street else "named"
            for seat in shown:
                if own := [action for action in played.actions if action.seat == seat]:
                    text, is_rare = (
                        last[seat].rounded(3).text_on(played.line.board),
                        bool(set(own) & set(played.rare)),
                    )
                    counts = first[seat].combos, last[seat].combos
                    steps.append(
                        StreetNarrowing(
                            street, names[seat], tuple(map(str, own)), *counts, method, is_rare, text
                        )
                    )
        return steps

    def calls(self, seats: Iterable[int]) -> list[Narrowing]:
        """What each call by these seats left."""
        steps, shown, played = [], set(seats), dict.fromkeys(Street, 0)
        for table, action in self.line.replay():
            at, street = played[action.street], self.streets.get(action.street)
            played[action.street] += 1
            if (
                street
                and action.kind is Move.CALL
                and action.seat in shown
                and (wager := table.decision().to_defend)
            ):
                had, kept = (street.held(moment)[action.seat] for moment in (at, at + 1))
                name, text = self.line.setup.seats[action.seat], kept.rounded(3).text_on(table.board)
                steps.append(Narrowing(action.street, name, wager.mdf, had.combos, kept.combos, text))
        return steps

    def _work_out(self, street: Street, ranges: dict[int, Range]) -> PlayedStreet:
        if self._solver.stop and self._solver.stop.is_set():
            raise StoppedError("Stopped before the ranges were worked out.")
        actions = tuple(action for action in self.line.actions if action.street <= street)
        line = Line(self.line.setup, actions, self.line.board[: street.board_size])
        done, effort = (
            sum(_EFFORT[each] for each in Street if each < end) for end in (street, self._last + 1)
        )
        solver = self._solver.part(done / effort, (done + _EFFORT[street]) / effort, str(street).capitalize())
        if street is Street.PREFLOP:
            if line.setup.bomb:
                return BombStreet(line, ranges)
            try:
                return PreflopStreet(line, ranges, solver)
            except NoRoomError:
                raise
            except (LineError, TreeError) as error:
                return NamedStreet(line, ranges, error.cause)
        if not can_be_solved(line):
            return RoughStreet(line, ranges, solver.threads)
        hero = self._hero if street >= self._hero_from else None
        return SolvedStreet(line, ranges, solver, hero, self._tried if street is self._last else ())


def rare_note(line: Line, actions: Sequence[Action]) -> list[str]:
    """One note, or none."""
    listed = " or ".join(f"{line.setup.seats[each.seat]}'s {each.street} {each}" for each in actions)
    return [
        f"This line is rare: the solver hardly ever plays {listed}. It is made to, with the"
        f" {format_rate(FORCED, 0)} of hands that lose least by it, and a real player may hold others."
    ] * bool(actions)


def mdf_ranges(line: Line, seats: Sequence[int], threads: int | None) -> tuple[dict[int, Range], list[str]]:
    """The named ranges of `seats`, cut to MDF at each call of the line, and what was assumed."""
    if not seats:
        return {}, []
    names = line.setup.seats
    found = {seat: preflop_range(line, seat) for seat in line.table().live}
    notes = picked_notes({names[seat]: found[seat] for seat in seats})
    held, steps = narrow(line, Street.FLOP, {seat: pick.range for seat, pick in found.items()}, threads)
    notes += [
        f"{step.seat}'s {step.street} call keeps the MDF defence: {format_amount(step.combos)}"
        f" of {format_amount(step.combos_before)} combos."
        for step in steps
        if line.setup.seat(step.seat) in seats
    ]
    if any(action.street for action in line.actions):
        notes.append("By MDF, earlier bets and checks narrow no range.")
    return {seat: held[seat] for seat in seats}, notes
