"""The same game with other sizes at one node."""

from collections.abc import Sequence
from dataclasses import replace

from foldline.core.errors import TreeError, concerning, quoted
from foldline.formula import Formula
from foldline.solver.paths import Step, action_of, find_action, format_path, parse_path, route, what_follows
from foldline.solver.spot import Lock, SolverSpot
from foldline.solver.tree import Choice, Path, Tree


def with_sizes(tree: Tree, path: str, sizes: Sequence[Formula]) -> SolverSpot:
    """Sizes set below a wager that goes are dropped with it. A lock that needs such a wager is refused."""
    steps, node = decision_on(tree, path, "node")
    here, kept = _actions(steps), {node.decision.size(size).amount for size in sizes}
    wagers = zip(node.actions[node.passive + 1 :], node.amounts, strict=True)
    gone = {(*here, action) for action, amount in wagers if amount not in kept}
    sizes_at = {
        key: formulas
        for key, formulas in tree.spot.sizes_at.items()
        if (at := _actions(parse_path(key))) != here and at[: len(here) + 1] not in gone
    }
    sizes_at[format_path(steps) or "root"] = tuple(sizes)
    locks = tuple(_kept(lock, tree, gone) for lock in tree.spot.locks)
    return replace(tree.spot, sizes_at=sizes_at, locks=locks)


def decision_on(tree: Tree, path: str, label: str) -> tuple[list[Step], Choice]:
    steps, node = route(tree, path, label)
    if not isinstance(node, Choice):
        raise TreeError(f"{label} {quoted(path)}: nobody is to act there: {what_follows(node)}")
    return steps, node


def _actions(steps: Sequence[Step]) -> Path:
    return tuple(action_of(step) for step in steps if isinstance(step, str))


def _kept(lock: Lock, tree: Tree, gone: set[Path]) -> Lock:
    """The lock with its amounts spelt out, since a bare `b` could mean another wager in the new tree."""
    steps, node = decision_on(tree, lock.node, "lock at")
    with concerning(f"lock at {quoted(lock.node)}"):
        named = {node.actions[find_action(node, action)]: rate for action, rate in lock.frequencies.items()}
        if len(named) < len(lock.frequencies):
            raise TreeError("An action is given twice.")
    for wager in sorted(gone):
        if any((*_actions(steps), action)[: len(wager)] == wager for action in named):
            cause = f"The lock at {quoted(lock.node)} needs {wager[-1]}, which not every tree compared has."
            raise TreeError(cause, fix="Remove the lock, or compare at another node.")
    return replace(lock, node=format_path(steps), frequencies=named)
