"""The two ranges of a spot, taken from a solve at the node that the line reaches."""

from collections.abc import Iterator
from decimal import Decimal

from foldline.core.amounts import format_amount, format_exact, format_rate
from foldline.core.cards import format_cards
from foldline.core.errors import LineError, RangeError, concerning
from foldline.core.files import PathLike
from foldline.core.messages import advice
from foldline.ranges import Range
from foldline.solver.paths import Step, format_path
from foldline.solver.solution import Solution
from foldline.solver.spot import PLAYERS, SolverSpot
from foldline.study.cards.narrowing import Narrowing
from foldline.table import Line, Table


class SolvedRanges:
    """It has the attributes of `SpotRanges`."""

    def __init__(self, line: Line, solution: Solution | PathLike) -> None:
        solved = solution if isinstance(solution, Solution) else Solution.load(solution)
        table, start = line.table(), _start(line, solved.spot)
        path = format_path(_steps(line, start))
        with concerning("The line leaves the solve"):
            node = solved.node(path)
        seats = (table.hero, table.opponent())
        players = PLAYERS if node.to_act == PLAYERS[0] else PLAYERS[::-1]
        self.held: dict[int, Range] = {}
        for seat, player in zip(seats, players, strict=True):
            self.held[seat] = solved.range_at(path, player)
            if not self.held[seat]:
                cause = f"In the solve {line.setup.seats[seat]} never plays this line, so has no range here."
                raise RangeError(cause, fix="Lock the action in the spot file and solve again.")
        self.picked: dict[str, str] = {}
        self.narrowing: list[Narrowing] = []
        plays = ", ".join(f"{action} {format_rate(share)}" for action, share in node.frequencies.items())
        where = f"after {node.path}" if node.path else "at its root"
        self.notes = [f"Both ranges are from the solve, {where}. There the solver plays {plays}."]
        self.warnings = [*node.warnings, *_differences(start, solved.spot)]


def _start(line: Line, spot: SolverSpot) -> Table:
    """The table as it stood where the solve begins."""
    table = line.table()
    if set(table.board[: len(spot.board)]) != set(spot.board):
        has = format_cards(table.board) or "no board"
        cause = f"The solve starts on {format_cards(spot.board)}, but the line has {has}."
        raise LineError(cause, fix="Give a line that reaches that board, or solve this one.")
    start = next((before.copy() for before, action in line.replay() if action.street == spot.street), table)
    if len(start.live) != 2:
        raise LineError(f"A solve is heads-up, but {len(start.live)} players see the {spot.street}.")
    if start.pot != spot.pot:
        cause = (
            f"The solve starts the {spot.street} with a pot of {format_exact(spot.pot)},"
            f" but the line has {format_exact(start.pot)}."
        )
        raise LineError(
            cause, fix=advice("Change the line's amounts, or solve it with {@solve.line}."), argument="line"
        )
    return start


def _steps(line: Line, start: Table) -> Iterator[Step]:
    board, dealt = line.table().board, len(start.board)
    for before, action in line.replay():
        if action.street >= start.street:
            yield from board[dealt : len(before.board)]
            dealt = len(before.board)
            # Chips that the shorter stack cannot match are no part of the wager.
            total = min(action.total, _effective(before))
            yield f"{action.kind}{format_exact(total)}" if action.is_wager else str(action)
    yield from board[dealt:]


def _effective(table: Table) -> Decimal:
    return min(table.stacks[seat] + table.bets[seat] for seat in table.live)


def _differences(start: Table, spot: SolverSpot) -> Iterator[str]:
    if (stack := _effective(start)) != spot.stack:
        yield f"The solve has stacks of {format_amount(spot.stack)}, but the line has {format_amount(stack)}."
    if (start.setup.rake or spot.rake) and start.setup.rake != spot.rake:
        yield "The solve and the line have different rakes."
