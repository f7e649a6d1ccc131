"""The line that leads to a solution's root. It names the seats, and takes no part in the strategies."""

from collections.abc import Mapping
from typing import Any

from foldline.core.errors import FoldlineError, LineError
from foldline.solver.spot import SolverSpot
from foldline.table import Line, Table


def root_line(text: str, spot: SolverSpot) -> Line:
    """The line until the spot's cards are dealt. It must arrive with the spot's board, chips and stakes."""
    whole = Line.parse(text)
    earlier = tuple(action for action in whole.actions if action.street < spot.street)
    line = Line(whole.setup, earlier, whole.board[: len(spot.board)])
    if unlike := _difference(line.table(), spot):
        cause = f"The line does not lead to this solution: the two differ in the {unlike}."
        raise LineError(cause, fix="Give the line that was solved.", argument="line")
    return line


def stored_line(header: Mapping[str, Any], spot: SolverSpot) -> Line | None:
    """A file's line, if it has one that fits. The strategies are sound without it."""
    if not isinstance(text := header.get("line"), str):
        return None
    try:
        return root_line(text, spot)
    except FoldlineError:
        return None


def players_of(table: Table) -> tuple[int, int]:
    """The two who are left, out of position first."""
    first, second = table.live
    return (second, first) if table.in_position(first, second) else (first, second)


def seats_of(line: Line) -> tuple[str, str]:
    oop, ip = players_of(line.table())
    return line.setup.seats[oop], line.setup.seats[ip]


def _difference(table: Table, spot: SolverSpot) -> str | None:
    alike = {
        "number of players": len(table.live) == 2,
        "board": (set(table.board[:3]), table.board[3:]) == (set(spot.board[:3]), spot.board[3:]),
        "pot": table.pot == spot.pot,
        "stack": min(table.stacks[seat] for seat in table.live) == spot.stack,
        "chip": table.setup.chip == spot.chip,
        "rake": table.setup.rake == spot.rake,
        "prizes": table.setup.prizes == (spot.icm.prizes if spot.icm else ()),
    }
    return next((name for name, is_alike in alike.items() if not is_alike), None)
