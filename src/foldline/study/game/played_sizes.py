"""Following a line through a tree, and adding each size that the tree lacks."""

from dataclasses import replace
from decimal import Decimal

from foldline.core.amounts import format_exact
from foldline.core.errors import TreeError
from foldline.formula import Formula
from foldline.solver.offers import build_tree
from foldline.solver.paths import Step, format_path, route
from foldline.solver.spot import SolverSpot
from foldline.solver.tree import Choice
from foldline.table import Action, Line


def with_played_sizes(
    spot: SolverSpot, line: Line, near: Decimal
) -> tuple[SolverSpot, str, tuple[tuple[Action, str], ...]]:
    """The spot, the path to the line's end, and the path at which each action was chosen.

    A size that was played replaces those within the share `near` of it.
    """
    tree, dealt, steps, paths = build_tree(spot), len(spot.board), list[Step](), []
    for action in (action for action in line.actions if action.street >= spot.street):
        steps += line.board[dealt : action.street.board_size]
        dealt, path, word = action.street.board_size, format_path(steps), str(action.kind)
        node = route(tree, path)[1]
        assert isinstance(node, Choice)
        if action.is_wager:
            # A deeper stack's wager counts only as far as the other can match it.
            amount = min(action.total, node.decision.all_in or action.total)
            word += format_exact(amount)
            if amount not in node.amounts:
                kept = [size for size in node.amounts if abs(size - amount) > near * amount]
                sizes = tuple(_formula_for(size, node) for size in sorted((*kept, amount)))
                spot = replace(spot, sizes_at={**spot.sizes_at, path or "root": sizes})
                tree = build_tree(spot)
        elif word not in node.actions:
            cause = f"The tree has no fold where a check is free, as on this line's {action.street}."
            raise TreeError(cause, argument="line")
        steps.append(word)
        paths.append((action, path))
    return spot, format_path([*steps, *line.board[dealt:]]), tuple(paths)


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
