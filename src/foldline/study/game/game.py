"""What a user names, and the one game that it resolves to: pot, stacks, board, ranges, tree and accuracy."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from foldline.core.amounts import format_amount
from foldline.core.cards import Street
from foldline.core.errors import FoldlineError, LineError, RangeError, concerning
from foldline.core.files import PathLike
from foldline.core.messages import Key, Mention, Message, advice
from foldline.odds.icm import AmountsLike
from foldline.ranges import Range, RangeLike
from foldline.ranges.names import shipped
from foldline.solver.presets import ALLIN_THRESHOLD, Preset, preset
from foldline.solver.solution_file import is_solution
from foldline.solver.spot import PLAYERS, Icm, SolverSpot
from foldline.solver.spot_file import read_spot, spot_from_document, warm_up_reading
from foldline.study.cards.preflop import picked_notes, preflop_range, stale_warning
from foldline.study.game.hand import FoundHand, find_hand, line_in, require_one, with_prizes
from foldline.study.game.played_sizes import with_played_sizes
from foldline.study.inputs import read_range
from foldline.table import Action, Line, Move, Table

if TYPE_CHECKING:  # it loads Numba
    from foldline.solver.solution import Solution

Source: TypeAlias = PathLike | Mapping[str, Any] | SolverSpot | None

NOT_NARROWED = advice("Earlier bets and checks narrow no range. Use {from_street:flop} to solve them too.")
_SMALL_TREE = advice("This takes several flop solves, so the tree is the small one. {tree} picks another.")
_RANGES = ("oop_range", "ip_range", "hero_range", "villain_range")


@dataclass(frozen=True, kw_only=True)
class Request:
    """The options that name a game. Its ranges are those held where the solve starts."""

    spot: Source = None
    line: Line | str | None = None
    stored: str | None = None
    db: PathLike | None = None
    hero: int | None = None  # the seat whose decision is studied; left out, the one to act
    tree: str | Preset | None = None
    from_street: Street | str | None = None
    oop_range: RangeLike | None = None
    ip_range: RangeLike | None = None
    hero_range: RangeLike | None = None
    villain_range: RangeLike | None = None
    prizes: AmountsLike | None = None  # for a hand that does not print them
    others: AmountsLike | None = None
    threads: int | None = None

    def hand(self) -> FoundHand | None:
        """None for a spot file."""
        require_one(self.spot, self.line, self.stored)
        if self.spot is not None:
            return None
        return with_prizes(find_hand(self.line, self.stored, self.db), self.prizes, self.others)

    def at(self, line: Line, hero: int | None = None) -> Self:
        """The same request about one moment of its hand."""
        return replace(self, line=line, stored=None, prizes=None, others=None, hero=hero)


@dataclass(frozen=True)
class Game:
    spot: SolverSpot
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    seats: tuple[str, str] | None = None  # of a line, out of position first
    path: str = ""  # to where the line ends, which is no decision if its last street is over
    paths: tuple[tuple[Action, str], ...] = ()  # each action from the root on, and the node it was chosen at
    saved: "Solution | None" = None
    reading_seconds: float = 0.0

    @property
    def names(self) -> tuple[str, str]:
        return self.seats or ("OOP", "IP")

    def player(self, seat: str) -> int:
        return self.names.index(seat)


def resolve(request: Request, *, several_solves: bool = False) -> Game:
    """A history that is played out ends at hero's last decision after the flop."""
    if (hand := request.hand()) is None:
        return _from_file(request)
    line, notes = hand.line, []
    if line.table().to_act is None and (last := hand.last_decision(Street.FLOP)) is not None:
        line = line.up_to(last)
        notes.append(f"The hand is over, so this is {hand.hero}'s last decision.")
    start = root_street(line, request.from_street)
    if request.tree is None and several_solves and start is Street.FLOP:
        request = replace(request, tree="small")
        notes.append(_SMALL_TREE)
    return _from_line(line, start, request, notes)


def as_hand(request: Request, node: str | None) -> tuple[FoundHand, Request]:
    """The hand, for work that builds its own trees. A spot file becomes a line that ends at `node`."""
    if hand := request.hand():
        if node is not None:
            cause = advice("{node} goes with a spot file.")
            raise FoldlineError(cause, fix="End the line there.", argument="node")
        return hand, request
    game = _from_file(request)
    line = line_in(game.spot, node or "")
    said = (
        "The file gives the board, pot, stacks and ranges, and not its sizes or locks. BB is out of position."
    )
    line = replace(line, warnings=(*game.warnings, said))
    oop, ip = game.spot.ranges
    given = Request(
        line=line, from_street=game.spot.street, oop_range=oop, ip_range=ip, threads=request.threads
    )
    return FoundHand(line), given


def hero_first(request: Request, hero: int) -> tuple[RangeLike | None, RangeLike | None]:
    """Hero's typed range and the opponent's, for a request from `as_hand`."""
    if request.oop_range is None or not isinstance(request.line, Line):
        return request.hero_range, request.villain_range
    given = _seated_ranges(request, request.line.setup.seats, (1, 0), hero)
    return given[hero][0], given[1 - hero][0]


def _seated_ranges(
    request: Request, names: tuple[str, ...], players: tuple[int, int], hero: int | None
) -> dict[int, tuple[RangeLike, str]]:
    """Each typed range and its argument's name, by seat."""
    oop, ip = players
    villain = None if hero is None else oop + ip - hero
    given: dict[int, tuple[RangeLike, str]] = {}
    for name, seat in zip(_RANGES, (oop, ip, hero, villain), strict=True):
        if (typed := getattr(request, name)) is None:
            continue
        if seat is None:
            fix = advice("Use {oop_range} and {ip_range}, or end the line at a decision.")
            raise LineError(
                "Nobody is to act where the line ends, so there is no hero.", fix=fix, argument=name
            )
        if seat in given:
            both = f" are both {names[seat]}'s."
            cause = Message(Mention(name), " and ", Mention(given[seat][1]), both)
            raise RangeError(cause, fix="Give one of them.", argument=name)
        given[seat] = (typed, name)
    return given


def root_street(line: Line, from_street: Street | str | None) -> Street:
    last = Street.of(line.board)
    if last is Street.PREFLOP:
        cause = "The solver starts after the flop is dealt, and this line has no flop."
        raise LineError(cause, fix="Add one, as in '6max 0.5/1: BTN r2.5, BB c | Kh7h2c'.", argument="line")
    with concerning(argument="from_street"):
        start = last if from_street is None else Street.parse(from_street)
        if start is Street.PREFLOP:
            raise LineError("The solver cannot start before the flop.", fix="Start from the flop or later.")
        if start > last:
            raise LineError(f"The line ends before the {start}.", fix=f"Start from the {last}.")
    return start


def _from_file(request: Request) -> Game:
    for name in ("tree", "from_street", "prizes", "others", *_RANGES):
        if getattr(request, name) is not None:
            fix = "A spot file has its own ranges and sizes: change them there."
            raise FoldlineError(
                Message(Mention(name), advice(" works only with {line}.")), fix=fix, argument=name
            )
    warm_up_reading()
    source, started = request.spot, time.perf_counter()
    assert source is not None
    with concerning(argument="spot"):
        if isinstance(source, Mapping | SolverSpot):
            spot = source if isinstance(source, SolverSpot) else spot_from_document(source)
        elif is_solution(source):
            from foldline.solver.solution import Solution

            saved = Solution.load(source)
            return Game(saved.spot, saved=saved)
        else:
            spot = read_spot(source)
    warnings = tuple(
        Message(Key((f"{player}_range",)), ": ", warning)
        for player, hands in zip(PLAYERS, spot.ranges, strict=True)
        for warning in hands.warnings
    )
    return Game(spot, warnings=warnings, reading_seconds=time.perf_counter() - started)


def _from_line(line: Line, start: Street, request: Request, notes: list[str]) -> Game:
    earlier = tuple(action for action in line.actions if action.street < start)
    before = Line(line.setup, earlier, line.board[: start.board_size])
    table, warnings, tree = before.table(), list(line.warnings), request.tree or "standard"
    with concerning(argument="tree"):
        sizes = preset(tree, start) if isinstance(tree, str) else tree
    oop, ip = _players(table)
    hero = line.table().to_act if request.hero is None else request.hero
    given = _seated_ranges(request, line.setup.seats, (oop, ip), hero)
    ranges = _picked_ranges(before, [seat for seat in (oop, ip) if seat not in given], request.threads, notes)
    for seat, (typed, argument) in given.items():
        label = argument.replace("_", " ")
        ranges[seat] = read_range(typed, label, table.board, warnings, argument)
        name = ranges[seat].name
        if name and name in shipped() and any(action.is_wager and action.street for action in earlier):
            warnings.append(
                stale_warning(label, name) + advice(" Use {from_street:flop} to solve that betting too.")
            )
    aggressors = [action.seat for action in earlier if action.is_wager and action.street == start - 1]
    spot = SolverSpot(
        board=table.board,
        pot=table.pot,
        stack=min(table.stacks[oop], table.stacks[ip]),
        ranges=(ranges[oop], ranges[ip]),
        sizes=(sizes.sizes, sizes.sizes),
        leads=sizes.leads,
        ip_was_aggressor=aggressors[-1:] == [ip],
        allin_threshold=ALLIN_THRESHOLD,
        rake=line.setup.rake,
        icm=_icm(table, oop, ip),
        chip=line.setup.chip,
        bb=line.setup.bb,
    )
    spot, path, paths = with_played_sizes(spot, line, sizes.near)
    return Game(
        spot, tuple(notes), tuple(warnings), (line.setup.seats[oop], line.setup.seats[ip]), path, paths
    )


def _icm(table: Table, oop: int, ip: int) -> Icm | None:
    rest = [stack for seat, stack in enumerate(table.stacks) if seat not in (oop, ip) and stack]
    stacks = (table.stacks[oop], table.stacks[ip], *rest, *table.setup.others)
    return Icm(table.setup.prizes, stacks) if table.setup.prizes else None


def _players(table: Table) -> tuple[int, int]:
    """Out of position first."""
    if len(table.live) != 2:
        names = ", ".join(table.setup.seats[seat] for seat in table.live)
        cause = f"The solver is heads-up, and {len(table.live)} players see the {table.street}: {names}."
        raise LineError(cause, fix="Start from a street that two players see.", argument="line")
    if table.to_act is None:
        cause = f"The hand is all-in before the {table.street}, so there is no decision to solve."
        fix = advice("Start from an earlier street with {from_street}.") if table.street > Street.FLOP else ""
        raise LineError(cause, fix=fix, argument="line")
    first, second = table.live
    return (second, first) if table.in_position(first, second) else (first, second)


def _picked_ranges(before: Line, seats: list[int], threads: int | None, notes: list[str]) -> dict[int, Range]:
    """The shipped ranges of `seats` at the end of `before`. What was assumed is added to `notes`."""
    if not seats:
        return {}
    names = before.setup.seats
    found = {seat: preflop_range(before, seat) for seat in before.table().live}
    notes += picked_notes({names[seat]: found[seat] for seat in seats})
    held = {seat: pick.range for seat, pick in found.items()}
    postflop = [action for action in before.actions if action.street > Street.PREFLOP]
    if any(action.kind is Move.CALL and action.seat in seats for action in postflop):
        from foldline.study.cards.narrowing import (
            narrow,  # it loads Numba, which sizing a tree can do without
        )

        held, steps = narrow(before, Street.FLOP, held, threads)
        notes += [
            f"{step.seat}'s {step.street} call keeps the MDF defence: {format_amount(step.combos)}"
            f" of {format_amount(step.combos_before)} combos."
            for step in steps
            if before.setup.seat(step.seat) in seats
        ]
    if postflop:
        notes.append(NOT_NARROWED)
    return {seat: held[seat].without(before.board) for seat in seats}
