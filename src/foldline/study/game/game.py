"""What a user names, and the one game that it resolves to: pot, stacks, board, ranges, tree and accuracy."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

from foldline.core.cards import Street
from foldline.core.errors import FoldlineError, LineError, RangeError, concerning
from foldline.core.files import PathLike
from foldline.core.messages import Key, Mention, Message, advice
from foldline.odds.icm import AmountsLike
from foldline.ranges import Range, RangeLike
from foldline.ranges.names import shipped
from foldline.solver.presets import Preset, preset
from foldline.solver.solution_file import is_solution
from foldline.solver.spot import PLAYERS, Lock, SolverSpot
from foldline.solver.spot_file import read_spot, spot_from_document, warm_up_reading
from foldline.study.cards.preflop import stale_warning
from foldline.study.game.hand import FoundHand, find_hand, line_in, require_one, with_prizes
from foldline.study.game.limits import Limits, by_mdf
from foldline.study.game.solver import QUICK_NOTES, Solver, line_solver
from foldline.study.game.street_game import Game, before, street_game, two_players
from foldline.study.inputs import read_range
from foldline.table import Line

Source: TypeAlias = PathLike | Mapping[str, Any] | SolverSpot | None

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
    narrow: str | None = None  # how a range that is not typed is worked out: solve or mdf
    force_rare: bool = True  # lock the root street's rare actions, so that what follows them settles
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


def resolve(request: Request, solver: Solver | None = None, *, several_solves: bool = False) -> Game:
    """A history that is played out ends at hero's last decision after the flop.

    `solver` gives the threads, progress and stop of the solves that work the ranges out.
    """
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
    return _from_line(line, start, request, notes, solver)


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


def refuse_line_options(request: Request) -> None:
    """For a request that names a spot file."""
    for name in ("tree", "from_street", "narrow", "prizes", "others", *_RANGES):
        if getattr(request, name) is not None:
            fix = "A spot file has its own ranges and sizes: change them there."
            raise FoldlineError(
                Message(Mention(name), advice(" works only with {line}.")), fix=fix, argument=name
            )


def _from_file(request: Request) -> Game:
    refuse_line_options(request)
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
    return Game(spot, warnings=(*spot.warnings, *warnings), reading_seconds=time.perf_counter() - started)


def _from_line(line: Line, start: Street, request: Request, notes: list[str], solver: Solver | None) -> Game:
    earlier = before(line, start)
    table, warnings, tree = earlier.table(), list(line.warnings), request.tree or "standard"
    with concerning(argument="tree"):
        sizes = preset(tree, start) if isinstance(tree, str) else tree
    players, ranges, locks = two_players(table), {}, tuple[Lock, ...]()
    hero = line.table().to_act if request.hero is None else request.hero
    for seat, (typed, argument) in _seated_ranges(request, line.setup.seats, players, hero).items():
        label = argument.replace("_", " ")
        ranges[seat] = read_range(typed, label, table.board, warnings, argument)
        name = ranges[seat].name
        if (
            name
            and name in shipped()
            and any(action.is_wager and action.street for action in earlier.actions)
        ):
            warnings.append(
                stale_warning(label, name) + advice(" Use {from_street:flop} to solve that betting too.")
            )
    missing = [seat for seat in players if seat not in ranges]
    if by_mdf(request.narrow):
        from foldline.study.game.line_ranges import mdf_ranges

        picked, said = mdf_ranges(earlier, missing, request.threads)
        ranges, notes = {**ranges, **picked}, notes + said
    elif missing:
        ranges, locks, said = _worked_out(line, start, ranges, request, solver)
        notes += said
    game = street_game(line, start, ranges, sizes)
    return replace(game, spot=replace(game.spot, locks=locks), notes=tuple(notes), warnings=tuple(warnings))


def _worked_out(
    line: Line, start: Street, typed: dict[int, Range], request: Request, solver: Solver | None
) -> tuple[dict[int, Range], tuple[Lock, ...], list[str]]:
    """Both ranges when `start` begins, the locks that hold its rare actions, and what was assumed."""
    from foldline.study.game.line_ranges import LineRanges, rare_note  # they load Numba
    from foldline.study.game.solved_street import SolvedStreet, for_solving

    # The ranges are the same in every command, so a target or a time limit is not for these solves.
    solver = solver or Solver(Limits(), request.threads)
    worked = LineRanges(
        line, line_solver(solver.threads, solver.progress, solver.stop), typed=typed, start=start
    )
    ranges = {seat: typed.get(seat) or for_solving(hands) for seat, hands in worked.at_start(start).items()}
    locks: tuple[Lock, ...] = ()
    if request.force_rare and any(action.street is start for action in line.actions):
        street = worked.street(start)
        assert isinstance(street, SolvedStreet)
        locks = street.forced
    names = " and ".join(line.setup.seats[seat] for seat in ranges if seat not in typed)
    return (
        ranges,
        locks,
        [
            *rare_note(line, worked.rare),
            f"Worked out along the line: the range of {names}.",
            *(note for note in worked.notes if note not in QUICK_NOTES),
        ],
    )
