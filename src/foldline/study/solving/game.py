"""The game to solve, read from a spot file, a mapping of its keys, a saved solution or a line."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from foldline.core.errors import FoldlineError
from foldline.core.files import PathLike
from foldline.solver.solution_file import is_solution
from foldline.solver.spot import PLAYERS, SolverSpot
from foldline.solver.spot_file import read_spot, spot_from_document, warm_up_reading
from foldline.study.solving.solver_line import LineSpot, spot_from_line
from foldline.table import Line

if TYPE_CHECKING:  # it loads Numba
    from foldline.solver.solution import Solution

Source: TypeAlias = PathLike | Mapping[str, Any] | SolverSpot | None


@dataclass(frozen=True)
class Game:
    spot: SolverSpot
    warnings: tuple[str, ...]
    notes: tuple[str, ...] = ()
    line: LineSpot | None = None
    saved: "Solution | None" = None
    reading_seconds: float = 0.0


def read_game(source: Source, line: Line | str | None, threads: int, **for_line: Any) -> Game:
    for_line = {name: value for name, value in for_line.items() if value is not None}
    if (source is None) == (line is None):
        fix = "Such as spot.toml, or --line '6max 0.5/1: BTN r2.5, BB c | Kh7h2c'."
        raise FoldlineError(f"Give a spot file or a line{'' if line is None else ', not both'}.", fix=fix)
    if source is None:
        assert line is not None
        found = spot_from_line(line, threads=threads, **for_line)
        return Game(found.spot, found.warnings, found.notes, found)
    for name in for_line:
        flag = name.removesuffix("_street").replace("_", "-")
        fix = "A spot file has its own ranges and sizes: change them there."
        raise FoldlineError(f"--{flag} works only with --line.", fix=fix)
    warm_up_reading()
    started = time.perf_counter()
    if isinstance(source, Mapping | SolverSpot):
        spot = source if isinstance(source, SolverSpot) else spot_from_document(source)
    elif is_solution(source):
        from foldline.solver.solution import Solution

        saved = Solution.load(source)
        return Game(saved.spot, tuple(saved.warnings), saved=saved)
    else:
        spot = read_spot(source)
    warnings = tuple(
        f"{player}_range: {warning}"
        for player, hands in zip(PLAYERS, spot.ranges, strict=True)
        for warning in hands.warnings
    )
    return Game(spot, warnings, reading_seconds=time.perf_counter() - started)
