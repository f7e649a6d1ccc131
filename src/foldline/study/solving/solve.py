"""Solving a spot file or a line, sizing its tree, or reading a saved solution."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, Any, Literal, overload

from foldline.core.amounts import RateLike, format_amount
from foldline.core.cards import Street
from foldline.core.files import PathLike
from foldline.core.results import HIDDEN, IF_KNOWN, Result
from foldline.core.work import Reporter, thread_count
from foldline.ranges import RangeLike
from foldline.solver.layout import Layout
from foldline.solver.offers import tree_warnings
from foldline.solver.paths import find_node
from foldline.solver.sizing import advice, free_megabytes, lay_out, require_room
from foldline.solver.spot import SolverSpot
from foldline.solver.spot_file import write_spot
from foldline.solver.tree import Choice
from foldline.study.solving import solve_options as options
from foldline.study.solving.game import Game, Source, read_game
from foldline.table import Line

if TYPE_CHECKING:  # these load Numba
    from foldline.solver.iteration import Outcome, Status
    from foldline.solver.node import NodeReport
    from foldline.solver.solution import Solution

_TOTAL_MISSED = 0.005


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
    exploitability: float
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


History = tuple[tuple[int, float], ...]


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
    tree: str | None = None,
    from_street: Street | str | None = None,
    oop_range: RangeLike | None = None,
    ip_range: RangeLike | None = None,
    hero_range: RangeLike | None = None,
    villain_range: RangeLike | None = None,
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
    """Solve a spot file, a mapping of its keys or a `line`; or read a saved solution.

    `time_limit` is in seconds and `memory` in MB, unless they are text with a unit. `progress` is given the
    share done and a few words, and `convergence` each (iteration, exploitability) measured so far.
    Setting `stop` from any thread ends the solve and keeps the result so far.
    """
    limits = options.read_limits(target, iterations, time_limit, memory)
    cores, exported = thread_count(threads), options.read_player(export)
    options.check_outputs(None if isinstance(spot, Mapping | SolverSpot) else spot, out, small, save_spot)
    game = read_game(
        spot,
        line,
        cores,
        tree=tree,
        from_street=from_street,
        oop_range=oop_range,
        ip_range=ip_range,
        hero_range=hero_range,
        villain_range=villain_range,
    )
    started = time.perf_counter() - game.reading_seconds
    layout = lay_out(game.spot, isomorphism=isomorphism)
    path, shown = _node_to_show(layout, game, node, exporting=exported is not None)
    warnings = [*game.warnings, *limits.warnings]
    if not game.saved:
        warnings += _spot_warnings(layout)
    if save_spot is not None:
        write_spot(game.spot, save_spot)
    if dry_run:
        return _tree_size(layout, game, warnings, compress, cores, limits.memory_mb)
    if solution := game.saved:
        if limits.given or compress or not isomorphism:
            warnings.append("A saved solution is read as it is. To solve it again, start from --save-spot.")
    else:
        report = partial(_report, progress, convergence)
        solution = _run(layout, limits, warnings, started, cores, compress, report, stop or Event())
        warnings = list(solution.warnings)
    if out is not None:
        solution.save(out, small=small)
    outcome = solution.outcome
    return SolveReport(
        oop_ev=outcome.oop_ev,
        ip_ev=outcome.ip_ev,
        exploitability=outcome.exploitability,
        iterations=outcome.iterations,
        seconds=outcome.seconds,
        memory_mb=outcome.memory_mb,
        decision_nodes=solution.decision_nodes,
        stopped=str(outcome.stopped),
        seats=game.line.seats if game.line else None,
        node=solution.node(path) if shown else None,
        range=exported and solution.range_at(path, exported).export("pio"),
        notes=game.notes,
        warnings=tuple(dict.fromkeys(warnings)),
        solution=solution,
    )


def _node_to_show(layout: Layout, game: Game, node: str | None, *, exporting: bool) -> tuple[str, bool]:
    """The path that was asked for, and whether there is a decision to show at it."""
    for lock in game.spot.locks:
        find_node(layout.tree, lock.node, "lock at", decision=True)
    path = node if node is not None else game.line.path if game.line else ""
    found = find_node(layout.tree, path, "node", decision=node is not None and not exporting)
    return path, isinstance(found, Choice) and (node is not None or game.line is not None)


def _spot_warnings(layout: Layout) -> list[str]:
    spot = layout.tree.spot
    if any(choice.amounts for choice in layout.tree.choices()):
        return tree_warnings(spot)
    return [f"Nobody can bet in this tree. List sizes under bets, from the {spot.street} on."]


def _tree_size(
    layout: Layout, game: Game, warnings: list[str], compress: bool, threads: int, limit_mb: float | None
) -> TreeSize:
    needed = layout.megabytes(compress=compress, threads=threads)
    room = free_megabytes() if limit_mb is None else min(limit_mb, free_megabytes())
    return TreeSize(
        decision_nodes=layout.tree.decision_nodes,
        nodes_by_street={street: betting.decision_nodes for street, betting in layout.tree.rounds.items()},
        memory_mb=needed,
        compressed_mb=layout.megabytes(compress=True, threads=threads),
        room_mb=room,
        fits=needed <= room,
        advice=() if needed <= room else tuple(advice(layout, compress=compress, threads=threads)),
        notes=game.notes,
        warnings=tuple(warnings),
        spot=game.spot,
        seats=game.line.seats if game.line else None,
    )


def _run(
    layout: Layout,
    limits: options.Limits,
    warnings: list[str],
    started: float,
    threads: int,
    compress: bool,
    report: Callable[["Status"], None],
    stop: Event,
) -> "Solution":
    require_room(layout, compress=compress, threads=threads, limit_mb=limits.memory_mb)
    set_up = time.perf_counter() - started
    from foldline.solver import iteration
    from foldline.solver.solution import Solution

    settings = iteration.Settings(
        target=iteration.DEFAULT_TARGET if limits.target is None else limits.target,
        iterations=iteration.DEFAULT_ITERATIONS if limits.iterations is None else limits.iterations,
        seconds=limits.seconds,
        threads=threads,
        compress=compress,
        memory_mb=limits.memory_mb,
        progress=report,
        stop=stop,
    )
    iteration.warm_up(compress)
    engine, outcome = iteration.iterate(layout, settings, time.perf_counter() - set_up)
    return Solution(engine, outcome, (*warnings, *_shortfalls(outcome, settings.target)))


def pot_percent(share: float) -> str:
    """An exploitability, which is mostly far below 1%."""
    return f"{format_amount(share * 100)}%"


def _report(
    progress: Reporter | None,
    convergence: Callable[[History], None] | None,
    status: "Status",
) -> None:
    if progress:
        progress(status.done, _under_way(status))
    if convergence:
        convergence(status.history)


def _under_way(status: "Status") -> str:
    measured = f", exploitability {pot_percent(status.history[-1][1])}" if status.history else ""
    return f"iteration {status.iterations:,}{measured}"


def _shortfalls(outcome: "Outcome", target: float) -> list[str]:
    said = []
    if outcome.exploitability > target:
        why = {"iterations": "reached its limit of iterations", "time": "ran out of time"}
        said.append(
            f"The solve {why.get(outcome.stopped, 'was interrupted')} at an exploitability of"
            f" {pot_percent(outcome.exploitability)} of the pot, over the target of {pot_percent(target)}."
        )
    if outcome.totals_missed > _TOTAL_MISSED:
        said.append(
            f"A lock's total frequency is off by {outcome.totals_missed * 100:.1f} points."
            " Solve for longer, or lock that player's earlier decisions too."
        )
    return said
