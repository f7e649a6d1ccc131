"""A node's path, written like a line: `x, b900, c | 7h x`."""

import re
from collections.abc import Iterable
from typing import TypeAlias

from foldline.core.amounts import format_exact, parse_amount
from foldline.core.cards import Card, scan_cards
from foldline.core.errors import FoldlineError, TreeError, concerning, quoted
from foldline.solver.tree import Choice, Exit, Node, Tree

Step: TypeAlias = str | Card  # an action as typed, or a dealt card

MAX_PATH_CHARACTERS = 2000

# A comma splits actions, except between digits and inside brackets.
_ACTION = re.compile(r"(?:\([^()]*\)|(?<=\d),(?=\d)|[^,])+")
_PLAIN = {"f": "f", "fold": "f", "x": "x", "check": "x", "c": "c", "call": "c"}
_ALL_IN = ("a", "allin", "all-in", "all in")
_WAGER = re.compile(r"(bet|b|raise(?:\s+to)?|r)\s*(.*)", re.DOTALL)


def parse_path(text: str) -> list[Step]:
    if len(text) > MAX_PATH_CHARACTERS:
        raise TreeError(f"The path is too long: the limit is {MAX_PATH_CHARACTERS:,} characters.")
    steps: list[Step] = []
    for number, street in enumerate([] if text.strip().lower() == "root" else text.split("|")):
        cards, start = scan_cards(street) if number else ((), 0)
        steps += [*cards, *filter(None, (action.strip() for action in _ACTION.findall(street, start)))]
    return steps


def format_path(steps: Iterable[Step]) -> str:
    text, gap = "", ""
    for step in steps:
        text += f" | {step}" if isinstance(step, Card) else gap + step
        gap = " " if isinstance(step, Card) else ", "
    return text


def action_of(typed: str) -> str:
    """An action with a plain amount, as the tree spells it."""
    word = typed.lower()
    if wager := _WAGER.fullmatch(word):
        return wager[1][0] + format_exact(parse_amount(wager[2], "size"))
    return _PLAIN.get(word, word)


def by_node(paths: Iterable[str]) -> dict[tuple[str, ...], str]:
    """The keys of `sizes_at`, by the actions that lead to each node."""
    nodes: dict[tuple[str, ...], str] = {}
    for path in paths:
        with concerning(f"sizes_at {quoted(path)}"):
            actions = tuple(action_of(step) for step in parse_path(path) if isinstance(step, str))
            if (first := nodes.setdefault(actions, path)) != path:
                cause = f"This is the same node as {quoted(first)}: sizes are the same on every card."
                raise TreeError(cause, fix="Keep one of them.")
    return nodes


def find_action(node: Choice, typed: str) -> int:
    """The place among the node's actions of `c`, `call`, `b1350`, `bet 75%`, `a`, or an only `b`."""
    word = typed.strip().lower()
    wager = _WAGER.fullmatch("r allin" if word in _ALL_IN else word)
    if _PLAIN.get(word) in node.actions:
        return node.actions.index(_PLAIN[word])
    if word in _ALL_IN and not node.decision.can_wager:
        return node.passive
    if wager and node.amounts:
        if not wager[2] and len(node.amounts) == 1:
            return node.passive + 1
        try:
            amount = parse_amount(wager[2])
        except FoldlineError:
            amount = node.decision.size(wager[2]).amount if wager[2] else node.decision.bet
        if amount in node.amounts:
            return node.passive + 1 + node.amounts.index(amount)
    raise TreeError(
        f"The tree has no action {quoted(typed)} there.", fix=f"It has {', '.join(node.actions)}."
    )


def route(tree: Tree, path: str, label: str = "node") -> tuple[list[Step], Node]:
    """A path's steps as the tree spells them, and the node that they lead to."""
    node: Node = tree.root
    steps: list[Step] = []
    with concerning(f"{label} {quoted(path)}"):
        for step in parse_path(path):
            # Checks that nobody chose may be left out before a card.
            while isinstance(step, Card) and isinstance(node, Choice) and len(node.actions) == 1:
                steps.append(node.actions[0])
                node = node.children[0]
            if isinstance(step, str) and isinstance(node, Choice):
                number = find_action(node, step)
                steps.append(node.actions[number])
                node = node.children[number]
            elif isinstance(step, Card) and isinstance(node, Exit) and node.following:
                if step in (*tree.spot.board, *steps):
                    raise TreeError(f"{step} is on the board already.", fix="Deal another card.")
                steps.append(step)
                node = node.following
            else:
                raise TreeError(f"{quoted(str(step))} cannot come there: {what_follows(node)}")
    return steps, node


def find_node(tree: Tree, path: str, label: str, *, decision: bool) -> Node:
    node = route(tree, path, label)[1]
    if decision and not isinstance(node, Choice):
        raise TreeError(f"{label} {quoted(path)}: nobody is to act there: {what_follows(node)}")
    return node


def what_follows(node: Node) -> str:
    if isinstance(node, Choice):
        return f"one of {', '.join(node.actions)} comes first."
    if isinstance(node, Exit) and isinstance(node.following, Choice):
        return "a card comes next. Deal it after a bar, as in 'x, x | 7h'."
    why = "the players are all-in" if isinstance(node, Exit) and node.following else "the hand is over"
    return f"{why}. End the path earlier."
