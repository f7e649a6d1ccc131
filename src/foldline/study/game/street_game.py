"""A heads-up game from one street of a line on, with the sizes that were played in its tree."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING

from foldline.core.amounts import ZERO, format_exact
from foldline.core.cards import Card, Street
from foldline.core.errors import FoldlineError, LineError, TreeError
from foldline.core.messages import advice
from foldline.formula import Formula
from foldline.ranges import Range
from foldline.solver.offers import build_tree
from foldline.solver.paths import Step, format_path, route
from foldline.solver.presets import ALLIN_THRESHOLD, Preset, preset
from foldline.solver.solution_line import players_of
from foldline.solver.spot import Icm, SolverSpot
from foldline.solver.tree import Choice, Tree
from foldline.study.line_building import leads_to
from foldline.table import Action, Line, Table

if TYPE_CHECKING:  # it loads Numba
    from foldline.solver.solution import Solution

_NEAR = Decimal("0.25")  # two sizes that are almost the same would only share their hands


@dataclass(frozen=True)
class Game:
    spot: SolverSpot
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    seats: tuple[str, str] | None = None  # of a line, out of position first
    line: str | None = None  # until the root's cards are dealt
    path: str = ""  # to where the line ends, which is no decision if its last street is over
    paths: tuple[tuple[Action, str], ...] = ()  # each action from the root on, and the node it was chosen at
    saved: "Solution | None" = None
    reading_seconds: float = 0.0

    @property
    def names(self) -> tuple[str, str]:
        return self.seats or ("OOP", "IP")

    def player(self, seat: str) -> int:
        return self.names.index(seat)


def before(line: Line, street: Street) -> Line:
    """The line when a street's cards have just been dealt."""
    earlier = tuple(action for action in line.actions if action.street < street)
    return Line(line.setup, earlier, line.board[: street.board_size])


def two_players(table: Table) -> tuple[int, int]:
    """Out of position first."""
    if len(table.live) != 2:
        names = ", ".join(table.setup.seats[seat] for seat in table.live)
        cause = f"The solver is heads-up, and {len(table.live)} players see the {table.street}: {names}."
        raise LineError(cause, fix="Start from a street that two players see.", argument="line")
    if table.to_act is None:
        cause = f"The hand is all-in before the {table.street}, so there is no decision to solve."
        fix = advice("Start from an earlier street with {from_street}.") if table.street > Street.FLOP else ""
        raise LineError(cause, fix=fix, argument="line")
    return players_of(table)


def street_game(
    line: Line, start: Street, ranges: Mapping[int, Range], sizes: Preset, tried: Sequence[Decimal] = ()
) -> Game:
    """`ranges` are by seat. The wagers in `tried` are on offer where the line ends."""
    root = before(line, start)
    table, setup = root.table(), line.setup
    oop, ip = two_players(table)
    aggressors = [action.seat for action in table.actions if action.is_wager and action.street == start - 1]
    spot = SolverSpot(
        board=table.board,
        pot=table.pot,
        stack=min(table.stacks[oop], table.stacks[ip]),
        ranges=(ranges[oop], ranges[ip]),
        sizes=(sizes.sizes, sizes.sizes),
        leads=sizes.leads,
        ip_was_aggressor=aggressors[-1:] == [ip],
        allin_threshold=ALLIN_THRESHOLD,
        rake=setup.rake,
        icm=_icm(table, oop, ip),
        chip=setup.chip,
        bb=setup.bb,
    )
    tree, dealt, steps, paths = build_tree(spot), len(spot.board), list[Step](), []
    for action in (action for action in line.actions if action.street >= start):
        steps += line.board[dealt : action.street.board_size]
        dealt, path = action.street.board_size, format_path(steps)
        if action.is_wager:
            tree = _offering(tree, path, [action.total], alone=sizes.only_played)
        node = _choice(tree, path)
        if (word := _word(action, node)) not in node.actions:
            cause = f"The tree has no fold where a check is free, as on this line's {action.street}."
            raise TreeError(cause, argument="line")
        steps.append(word)
        paths.append((action, path))
    path = format_path([*steps, *line.board[dealt:]])
    tree = _offering(tree, path, tried, near=_NEAR) if tried else tree
    seats = setup.seats[oop], setup.seats[ip]
    return Game(tree.spot, seats=seats, line=str(root), path=path, paths=tuple(paths))


def path_along(tree: Tree, root: Line, line: Line) -> str | None:
    """Where a line ends in a tree that starts at `root`, or None if it leaves the tree."""
    if not leads_to(root, line):
        return None
    dealt, steps = len(root.board), list[Step]()
    with suppress(TreeError):
        for action in line.actions[len(root.actions) :]:
            steps += line.board[dealt : action.street.board_size]
            dealt, node = action.street.board_size, route(tree, format_path(steps))[1]
            if not isinstance(node, Choice):
                return None
            steps.append(_word(action, node))
        return format_path(route(tree, format_path([*steps, *line.board[dealt:]]))[0])
    return None


@lru_cache(8)
def is_in_tree(solved: Line, start: Street, tree: str, line: Line) -> bool:
    """Whether the named tree of the line `solved` also has the place where `line` ends."""
    ranges = dict.fromkeys(range(len(line.setup.seats)), Range("random"))
    with suppress(FoldlineError):
        spot = street_game(solved, start, ranges, preset(tree, start)).spot
        return path_along(build_tree(spot), before(solved, start), line) is not None
    return False


def line_after(root: Line, steps: Iterable[Step]) -> Line:
    """The hand once a tree's steps are played from `root`."""
    table = root.table()
    for step in steps:
        if isinstance(step, Card):
            table.deal((step,))
        else:  # a deeper stack cannot wager as little as the other's all-in may be
            table.act(step[0], table.decision().legal(Decimal(step[1:])) if step[1:] else None)
    return Line.of(table)


def _word(action: Action, node: Choice) -> str:
    return str(action.kind) + (format_exact(_matched(action.total, node)) if action.is_wager else "")


def _icm(table: Table, oop: int, ip: int) -> Icm | None:
    rest = [stack for seat, stack in enumerate(table.stacks) if seat not in (oop, ip) and stack]
    stacks = (table.stacks[oop], table.stacks[ip], *rest, *table.setup.others)
    return Icm(table.setup.prizes, stacks) if table.setup.prizes else None


def _choice(tree: Tree, path: str) -> Choice:
    node = route(tree, path)[1]
    assert isinstance(node, Choice)
    return node


def _matched(total: Decimal, node: Choice) -> Decimal:
    """A deeper stack's wager counts only as far as the other can match it."""
    return min(total, node.decision.all_in or total)


def _offering(
    tree: Tree, path: str, totals: Sequence[Decimal], *, alone: bool = False, near: Decimal = ZERO
) -> Tree:
    """The tree with these wagers at a node: `alone`, or in place of those within the share `near` of one."""
    node = _choice(tree, path)
    amounts = {_matched(total, node) for total in totals}
    kept = {size for size in node.amounts if all(abs(size - each) > near * each for each in amounts)}
    offered = tuple(sorted(amounts if alone else kept | amounts))
    if offered == node.amounts:
        return tree
    sizes = tuple(_formula_for(size, node) for size in offered)
    return build_tree(replace(tree.spot, sizes_at={**tree.spot.sizes_at, path or "root": sizes}))


def _formula_for(amount: Decimal, node: Choice) -> Formula:
    """An exact amount in big blinds, as a bare number in a tree is warned about."""
    decision = node.decision
    assert decision.bb is not None
    if amount == decision.all_in:
        return Formula("allin")
    blinds = [round(amount / decision.bb, places) for places in (2, 4, 8, 16)]
    # A minimum wager need not be a multiple of the chip. Then only a size that is lifted to it is exact.
    formulas = [Formula(f"{format_exact(count)}bb") for count in (*blinds, Decimal("0.001"))]
    return next(formula for formula in formulas if decision.size(formula).amount == amount)
