"""Solving a spot file or a line, sizing its tree, or reading a saved solution."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any, Literal, overload

from foldline.core.amounts import RateLike
from foldline.core.cards import Street
from foldline.core.errors import FileError, FoldlineError, LineError, concerning, quoted
from foldline.core.files import PathLike, reading, require_writable
from foldline.core.memory import room_megabytes, room_of_at_least
from foldline.core.messages import advice
from foldline.core.rescue import UnsavedError
from foldline.core.results import HIDDEN, IF_KNOWN, Result
from foldline.core.work import Reporter, thread_count
from foldline.odds.icm import AmountsLike
from foldline.ranges import RangeLike
from foldline.solver.layout import Layout
from foldline.solver.paths import find_node
from foldline.solver.sizing import lay_out, ways_to_fit
from foldline.solver.spot import PLAYERS, SolverSpot
from foldline.solver.spot_file import is_pasted, write_spot
from foldline.solver.tree import Choice
from foldline.study.game.game import Request, Source, resolve
from foldline.study.game.limits import read_limits
from foldline.study.game.solver import QUICK, History, Solver, layout_warnings
from foldline.study.game.street_game import Game
from foldline.study.solving.saved_solutions import rescue_solution
from foldline.table import Line

if TYPE_CHECKING:  # these load Numba
    from foldline.solver.node import NodeReport
    from foldline.solver.solution import Solution


@dataclass(frozen=True, kw_only=True)
class TreeSize(Result):
    """What a solve would take."""

    decision_nodes: int
    nodes_by_street: Mapping[Street, int]
    memory_mb: float
    compressed_mb: float
    room_mb: float
    fits: bool
    advice: tuple[str, ...]
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    spot: SolverSpot = field(metadata=HIDDEN, repr=False)
    seats: tuple[str, str] | None = field(metadata=IF_KNOWN)


@dataclass(frozen=True, kw_only=True)
class SolveReport(Result):
    """A solved spot. `solution` reads any other node."""

    oop_ev: float
    ip_ev: float
    prize_evs: Mapping[str, float] | None = field(metadata=IF_KNOWN)  # by player: prize equity after the hand
    quick: bool
    exploitability: float | None  # a quick solve measures none
    iterations: int
    seconds: float
    memory_mb: float
    decision_nodes: int
    stopped: str
    seats: tuple[str, str] | None = field(metadata=IF_KNOWN)  # out of position first, for a line
    node: "NodeReport | None" = field(metadata=IF_KNOWN, repr=False)
    range: str | None = field(metadata=IF_KNOWN)  # the exported one
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    solution: "Solution" = field(metadata=HIDDEN, repr=False, compare=False)


@overload
def solve(spot: Source = None, *, dry_run: Literal[False] = False, **arguments: Any) -> SolveReport: ...
@overload
def solve(spot: Source = None, *, dry_run: Literal[True], **arguments: Any) -> TreeSize: ...
@overload
def solve(spot: Source = None, *, dry_run: bool, **arguments: Any) -> SolveReport | TreeSize: ...
def solve(  # type: ignore[misc]
    spot: Source = None,
    *,
    line: Line | str | None = None,
    stored: str | None = None,
    db: PathLike | None = None,
    tree: str | None = None,
    from_street: Street | str | None = None,
    oop_range: RangeLike | None = None,
    ip_range: RangeLike | None = None,
    hero_range: RangeLike | None = None,
    villain_range: RangeLike | None = None,
    narrow: str | None = None,
    prizes: AmountsLike | None = None,
    others: AmountsLike | None = None,
    quick: bool = False,
    target: RateLike | None = None,
    iterations: int | None = None,
    time_limit: float | str | None = None,
    threads: int | None = None,
    compress: bool = False,
    memory: float | str | None = None,
    isomorphism: bool = True,
    dry_run: bool = False,
    out: PathLike | None = None,
    small: bool = False,
    node: str | None = None,
    export: str | None = None,
    save_spot: PathLike | None = None,
    progress: Reporter | None = None,
    convergence: Callable[[History], None] | None = None,
    stop: Event | None = None,
) -> SolveReport | TreeSize:
    """Solve a spot file, a mapping of its keys, a line, a history or a stored hand; or read a saved solution.

    `quick` simplifies a flop's rivers.
    `time_limit` is in seconds and `memory` in MB, unless they are text with a unit. `progress` is given the
    share done and a few words, and `convergence` each (iteration, exploitability) measured so far.
    Setting `stop` from any thread ends the solve and keeps the result so far. If `out` fails after the
    solve, the FileError has the report as `result`, and the path of a copy of the solution as `kept`.
    """
    limits = read_limits(target, iterations, time_limit, memory)
    cores, exported = thread_count(threads), _read_player(export)
    _check_outputs(None if isinstance(spot, Mapping | SolverSpot) else spot, out, small, save_spot)
    request = Request(
        spot=spot,
        line=line,
        stored=stored,
        db=db,
        tree=tree,
        from_street=from_street,
        oop_range=oop_range,
        ip_range=ip_range,
        hero_range=hero_range,
        villain_range=villain_range,
        prizes=prizes,
        others=others,
        narrow=narrow,
        force_rare=not (compress or dry_run),
        threads=cores,
    )
    solver = Solver(limits, cores, progress, stop, compress, convergence, quick)
    with room_of_at_least(limits.memory_mb):  # to read a saved solution, or to work out the ranges
        game, started = resolve(request, solver.part(0, 0)), time.perf_counter()
    if game.saved:
        game = replace(game, seats=game.saved.seats)
    layout = lay_out(
        game.spot, isomorphism=isomorphism, quick=solver.is_quick_on(game.spot.street) and not game.saved
    )
    compress = compress and not layout.quick
    path, shown = _node_to_show(layout, game, node, exporting=exported is not None)
    warnings = [
        *game.warnings,
        *solver.remarks(game.spot.street)[1],
        *(game.saved.warnings if game.saved else layout_warnings(layout)),
    ]
    if save_spot is not None:
        write_spot(game.spot, save_spot)
    if dry_run:
        return _tree_size(layout, game, warnings, compress, cores, limits.memory_mb)
    if solution := game.saved:
        if limits.given or compress or not isomorphism:
            warnings.append(
                advice("A saved solution is read as it is. To solve it again, start from {save_spot}.")
            )
    else:
        set_up = game.reading_seconds + time.perf_counter() - started
        solution = solver.run(layout, limits.target_on(), warnings, set_up)
        warnings = list(solution.warnings)
        with suppress(LineError):  # a large field's stacks make a line too long to read back
            solution.line = game.line
    failure = None if out is None else _save(solution, out, small=small)
    try:
        with room_of_at_least(limits.memory_mb):  # a street that was not kept is solved again
            report = _report(solution, game, warnings, path, shown=shown, exported=exported)
    except (FoldlineError, MemoryError) as error:
        if failure is None:
            raise
        raise failure from error  # it says where the solution is
    if failure:
        failure.result = report
        raise failure
    return report


def _save(solution: "Solution", out: PathLike, *, small: bool) -> UnsavedError | None:
    try:
        solution.save(out, small=small)
    except (FileError, MemoryError) as error:
        if solution.is_small and not (small or solution.is_quick):  # it was read from a file, with no rivers
            raise
        return rescue_solution(solution, error, small=small)
    return None


def _report(
    solution: "Solution", game: Game, warnings: list[str], path: str, *, shown: bool, exported: str | None
) -> SolveReport:
    outcome = solution.outcome
    return SolveReport(
        oop_ev=outcome.oop_ev,
        ip_ev=outcome.ip_ev,
        prize_evs=outcome.prize_evs and dict(zip(PLAYERS, outcome.prize_evs, strict=True)),
        quick=solution.is_quick,
        exploitability=outcome.exploitability,
        iterations=outcome.iterations,
        seconds=outcome.seconds,
        memory_mb=outcome.memory_mb,
        decision_nodes=solution.decision_nodes,
        stopped=str(outcome.stopped),
        seats=game.seats,
        node=solution.node(path) if shown else None,
        range=exported and solution.range_at(path, exported).export("pio"),
        notes=(*game.notes, *[QUICK] * solution.is_quick),
        warnings=tuple(dict.fromkeys(warnings)),
        solution=solution,
    )


def _node_to_show(layout: Layout, game: Game, node: str | None, *, exporting: bool) -> tuple[str, bool]:
    """The path that was asked for, and whether there is a decision to show at it."""
    for lock in game.spot.locks:
        find_node(layout.tree, lock.node, "lock at", decision=True)
    path = game.path if node is None else node
    with concerning(argument="node"):
        found = find_node(layout.tree, path, "node", decision=node is not None and not exporting)
    return path, isinstance(found, Choice) and (node is not None or game.seats is not None)


def _tree_size(
    layout: Layout, game: Game, warnings: list[str], compress: bool, threads: int, limit_mb: float | None
) -> TreeSize:
    needed = layout.megabytes(compress=compress, threads=threads)
    room = room_megabytes(limit_mb)
    return TreeSize(
        decision_nodes=layout.tree.decision_nodes,
        nodes_by_street={street: betting.decision_nodes for street, betting in layout.tree.rounds.items()},
        memory_mb=needed,
        compressed_mb=layout.megabytes(compress=not layout.quick, threads=threads),
        room_mb=room,
        fits=needed <= room,
        advice=() if needed <= room else tuple(ways_to_fit(layout, compress=compress, threads=threads)),
        notes=game.notes,
        warnings=tuple(warnings),
        spot=game.spot,
        seats=game.seats,
    )


def _read_player(typed: str | None) -> str | None:
    if typed is not None and typed.strip().lower() not in PLAYERS:
        raise FoldlineError(
            f"export: {quoted(typed)} is not a player.", fix="Use oop or ip.", argument="export"
        )
    return typed and typed.strip().lower()


def _check_outputs(source: PathLike | None, out: PathLike | None, small: bool, spot: PathLike | None) -> None:
    if small and out is None:
        raise FoldlineError(
            advice("{small} is a way to save the solution."), fix=advice("Add {out:FILE}."), argument="small"
        )
    taken = []
    if source is not None and not is_pasted(source):
        reading(source).close()  # it refuses a name that no file could have
        taken.append(Path(source).expanduser().resolve())
    for path in (spot, out):
        if path is None:
            continue
        if (target := require_writable(path)) in taken:
            cause = f"Cannot write {path}: this solve already reads or writes that file."
            raise FileError(cause, fix="Give another name.")
        taken.append(target)
