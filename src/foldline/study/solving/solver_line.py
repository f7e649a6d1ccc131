"""The game to solve for a line: its pot, stacks, board and ranges, and a tree that holds its sizes."""

from dataclasses import dataclass, replace
from decimal import Decimal

from foldline.core.amounts import format_amount, format_exact
from foldline.core.cards import Street
from foldline.core.errors import LineError, RangeError, TreeError
from foldline.formula import Formula
from foldline.ranges import Range, RangeLike
from foldline.ranges.names import shipped
from foldline.solver.offers import build_tree
from foldline.solver.paths import Step, format_path
from foldline.solver.presets import ALLIN_THRESHOLD, Preset, preset
from foldline.solver.spot import PLAYERS, SolverSpot
from foldline.solver.tree import Choice, Exit, Node, Tree
from foldline.study.cards.preflop import picked_notes, preflop_range, stale_warning
from foldline.study.inputs import read_range
from foldline.table import Action, Line, Move, Table

NOT_NARROWED = "Earlier bets and checks narrow no range. Use --from flop to solve them too."


@dataclass(frozen=True)
class LineSpot:
    spot: SolverSpot
    path: str  # to where the line ends, which is no decision if its last street is over
    seats: tuple[str, str]  # out of position first
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    paths: tuple[tuple[Action, str], ...]  # each action from the root on, and the node that it was chosen at


def spot_from_line(
    line: Line | str,
    *,
    oop_range: RangeLike | None = None,
    ip_range: RangeLike | None = None,
    hero_range: RangeLike | None = None,
    villain_range: RangeLike | None = None,
    tree: str | Preset = "standard",
    from_street: Street | str | None = None,
    threads: int | None = None,
) -> LineSpot:
    """The root is the start of the last street, or of `from_street`. Given ranges are those held there.

    Hero is the player to act where the line ends.
    """
    line = Line.parse(line) if isinstance(line, str) else line
    start = _root_street(line, from_street)
    earlier = tuple(action for action in line.actions if action.street < start)
    before = Line(line.setup, earlier, line.board[: start.board_size])
    table, chosen = before.table(), preset(tree, start) if isinstance(tree, str) else tree
    oop, ip = _players(table)
    notes, warnings = list[str](), list(line.warnings)
    given = _given_ranges(line, (oop, ip), (oop_range, ip_range), hero_range, villain_range)
    ranges = _picked_ranges(before, [seat for seat in (oop, ip) if seat not in given], threads, notes)
    for seat, (typed, label) in given.items():
        ranges[seat] = read_range(typed, label, table.board, warnings)
        name = ranges[seat].name
        if name and name in shipped() and any(action.is_wager and action.street for action in earlier):
            warnings.append(f"{stale_warning(label, name)} Use --from flop to solve that betting too.")
    aggressors = [action.seat for action in earlier if action.is_wager and action.street == start - 1]
    spot = SolverSpot(
        board=table.board,
        pot=table.pot,
        stack=min(table.stacks[oop], table.stacks[ip]),
        ranges=(ranges[oop], ranges[ip]),
        sizes=(chosen.sizes, chosen.sizes),
        leads=chosen.leads,
        ip_was_aggressor=aggressors[-1:] == [ip],
        allin_threshold=ALLIN_THRESHOLD,
        rake=line.setup.rake,
        chip=line.setup.chip,
        bb=line.setup.bb,
    )
    played = _Played(spot, line, chosen.near)
    paths = tuple((action, played.follow(action)) for action in line.actions[len(earlier) :])
    played.deal_to(Street.of(line.board))
    seats = (line.setup.seats[oop], line.setup.seats[ip])
    return LineSpot(played.tree.spot, format_path(played.steps), seats, tuple(notes), tuple(warnings), paths)


def _root_street(line: Line, from_street: Street | str | None) -> Street:
    last = Street.of(line.board)
    start = last if from_street is None else Street.parse(from_street)
    if last is Street.PREFLOP:
        fix = "Add one, as in '6max 0.5/1: BTN r2.5, BB c | Kh7h2c'."
        raise LineError("The solver starts after the flop is dealt, and this line has no flop.", fix=fix)
    if start is Street.PREFLOP:
        raise LineError("The solver cannot start before the flop.", fix="Start from the flop or later.")
    if start > last:
        raise LineError(f"The line ends before the {start}.", fix=f"Start from the {last}.")
    return start


def _players(table: Table) -> tuple[int, int]:
    if len(table.live) != 2:
        names = ", ".join(table.setup.seats[seat] for seat in table.live)
        cause = f"The solver is heads-up, and {len(table.live)} players see the {table.street}: {names}."
        raise LineError(cause, fix="Start from a street that two players see.")
    if table.to_act is None:
        cause = f"The hand is all-in before the {table.street}, so there is no decision to solve."
        fix = "Start from an earlier street with --from." if table.street > Street.FLOP else ""
        raise LineError(cause, fix=fix)
    first, second = table.live
    return (second, first) if table.in_position(first, second) else (first, second)


def _given_ranges(
    line: Line,
    seats: tuple[int, int],
    by_position: tuple[RangeLike | None, RangeLike | None],
    hero: RangeLike | None,
    villain: RangeLike | None,
) -> dict[int, tuple[RangeLike, str]]:
    given = {
        seat: (typed, f"{player} range")
        for seat, typed, player in zip(seats, by_position, PLAYERS, strict=True)
        if typed is not None
    }
    if hero is None and villain is None:
        return given
    to_act = line.table().to_act
    if to_act is None:
        fix = "Use --oop-range and --ip-range, or end the line at a decision."
        raise LineError("Nobody is to act where the line ends, so there is no hero.", fix=fix)
    for seat, typed, label in ((to_act, hero, "hero range"), (sum(seats) - to_act, villain, "villain range")):
        if typed is not None and seat in given:
            cause = f"The {label} and the {given[seat][1]} are both {line.setup.seats[seat]}'s."
            raise RangeError(cause, fix="Give one of them.")
        if typed is not None:
            given[seat] = (typed, label)
    return given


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


class _Played:
    """Follows a line through the tree, and adds each size that the tree lacks."""

    def __init__(self, spot: SolverSpot, line: Line, near: Decimal) -> None:
        self.tree: Tree = build_tree(spot)
        self.steps: list[Step] = []
        self._board, self._street, self._near = line.board, spot.street, near

    def deal_to(self, street: Street) -> None:
        self.steps += self._board[self._street.board_size : street.board_size]
        self._street = street

    def follow(self, action: Action) -> str:
        """Play the action, and give the path at which it was chosen."""
        self.deal_to(action.street)
        node, path, word = self._node(), format_path(self.steps), str(action.kind)
        if action.is_wager:
            # A deeper stack's wager counts only as far as the other can match it.
            amount = min(action.total, node.decision.all_in or action.total)
            word += format_exact(amount)
            if amount not in node.amounts:
                kept = [size for size in node.amounts if abs(size - amount) > self._near * amount]
                sizes = tuple(_formula_for(size, node) for size in sorted((*kept, amount)))
                spot = self.tree.spot
                self.tree = build_tree(replace(spot, sizes_at={**spot.sizes_at, path or "root": sizes}))
        elif word not in node.actions:
            raise TreeError(f"The tree has no fold where a check is free, as on this line's {action.street}.")
        self.steps.append(word)
        return path

    def _node(self) -> Choice:
        node: Node | None = self.tree.root
        for step in self.steps:
            if isinstance(node, Choice):
                node = node.children[node.actions.index(str(step))]
            elif isinstance(node, Exit):
                node = node.following
        assert isinstance(node, Choice)
        return node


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
