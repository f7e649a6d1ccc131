"""Reading solved strategies: following a path, and valuing the actions at its end.

A stored board stands for others with the suits renamed. Arrays here are by the combos of the stored board;
`Place.combos` turns them into those of the board that was asked for.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from foldline.core.cards import Card, Cards, Street
from foldline.core.errors import TreeError, concerning, quoted
from foldline.ranges.combos import COMBO_CARDS, COMBOS, blocked_by
from foldline.showdown.evaluator import strengths_on
from foldline.showdown.suits import Renaming, renamed_combos
from foldline.solver.boards import SAME_SUITS, Board, renamed
from foldline.solver.engine import Engine, Numbers
from foldline.solver.kernels.vector import Stored
from foldline.solver.paths import Step, find_action, format_path, parse_path
from foldline.solver.tree import Choice, Exit, Fold, Node

# Hero's chips by exit and combo on a flop or turn, given the opponent's reach at those exits.
DealtValues: TypeAlias = Callable[[Board, int, Numbers], Numbers]

_HOLDS = np.zeros((COMBOS, 52))
_HOLDS[np.arange(COMBOS)[:, None], COMBO_CARDS] = 1


@dataclass(frozen=True)
class Place:
    node: Node
    board: Board
    reach: Numbers  # by player and combo, on the scale of `Engine.weights`
    cards: Cards  # as they were asked for
    renaming: Renaming = SAME_SUITS  # from those cards to the stored board's
    steps: tuple[Step, ...] = ()

    @property
    def combos(self) -> NDArray[np.int64]:
        """`array[..., combos]` is by the combos of `cards`."""
        return renamed_combos(self.renaming)

    @property
    def path(self) -> str:
        return format_path(self.steps)


def matchups(reach: Numbers) -> Numbers:
    """For each combo, the opposing reach that shares no card with it."""
    total = reach.sum()
    left: Numbers = total - _HOLDS @ (reach @ _HOLDS) + reach
    return np.where(left > 1e-13 * total, left, 0.0)  # less is what subtraction left of nothing


class Walker:
    """It remembers values, so make a new one when the strategies change."""

    def __init__(self, engine: Engine, dealt_values: DealtValues) -> None:
        self._engine, self._spot, self._dealt_values = engine, engine.layout.tree.spot, dealt_values
        self.exit_values = lru_cache(maxsize=16)(self._exit_values)
        self._exit_reach = lru_cache(maxsize=4)(self._find_exit_reach)
        self._rows = lru_cache(maxsize=8)(self._read_rows)

    def root(self) -> Place:
        layout = self._engine.layout
        return Place(layout.tree.root, layout.boards[0], self._engine.weights, self._spot.board)

    def follow(self, path: str) -> Place:
        place = self.root()
        with concerning(f"node {quoted(path)}"):
            for step in parse_path(path):
                place = self.deal(place, step) if isinstance(step, Card) else self.act(place, step)
        return place

    def act(self, place: Place, action: str) -> Place:
        node = decision_at(place)
        number = find_action(node, action)
        reach = place.reach.copy()
        reach[node.player] *= self.strategy(place.board, node)[number]
        return replace(
            place, node=node.children[number], reach=reach, steps=(*place.steps, node.actions[number])
        )

    def deal(self, place: Place, card: Card) -> Place:
        if not isinstance(place.node, Exit) or place.node.following is None:
            still = (
                f"one of {', '.join(place.node.actions)} comes first"
                if isinstance(place.node, Choice)
                else "the hand is over"
            )
            raise TreeError(f"{card} cannot be dealt after {quoted(place.path)}: {still}.")
        if card in place.cards:
            raise TreeError(f"{card} is on the board already.", fix="Deal another card.")
        board, further = place.board.dealt(renamed(card, place.renaming))
        renaming = tuple(further[suit] for suit in place.renaming)
        reach = np.where(blocked_by(board.cards), 0.0, place.reach)
        return Place(place.node.following, board, reach, (*place.cards, card), renaming, (*place.steps, card))

    def strategy(self, board: Board, node: Choice) -> Numbers:
        """Each action's frequency, by combo. It is 0 for a combo that the player cannot hold."""
        if len(node.actions) == 1:
            return ((self._engine.weights[node.player] > 0) & ~blocked_by(board.cards))[None].astype(float)
        combos, rows = self._rows(board, node.player)
        stored = self._engine.read(rows[node.row : node.row + len(node.actions), : len(combos)]).astype(float)
        strategy = np.zeros((len(node.actions), COMBOS))
        strategy[:, combos] = stored / stored.sum(axis=0)
        return strategy

    def evs(self, place: Place, hero: int) -> Numbers:
        """Hero's EV by combo, counted from here on. NaN where the opponent can have no hand."""
        return self._per_deal(place, hero, self._value(place.board, place.node, hero, place.reach[1 - hero]))

    def action_evs(self, place: Place) -> Numbers:
        """The EV of each action for the player to act, by combo. A fold is 0."""
        node = decision_at(place)
        values = [
            self._value(place.board, child, node.player, place.reach[1 - node.player])
            for child in node.children
        ]
        evs = self._per_deal(place, node.player, np.array(values))
        evs[: node.passive] *= 0
        return evs

    def _per_deal(self, place: Place, hero: int, values: Numbers) -> Numbers:
        node, deals = place.node, matchups(place.reach[1 - hero])
        if isinstance(node, Choice):
            paid = node.turn.before + (node.turn.mine if hero == node.player else node.turn.theirs)
        else:
            paid = node.paid
        return values / np.where(deals > 0, deals, np.nan) + float(paid)

    def _value(self, board: Board, node: Node, hero: int, reach: Numbers) -> Numbers:
        """Hero's chips from the root, summed over the opponent's reach."""
        if isinstance(node, Choice):
            branches = zip(node.children, self.strategy(board, node), strict=True)
            if node.player == hero:
                return np.sum(
                    [share * self._value(board, child, hero, reach) for child, share in branches], axis=0
                )
            return np.sum(
                [self._value(board, child, hero, reach * share) for child, share in branches], axis=0
            )
        prize, paid = float(self._spot.rake.net(self._spot.pot + 2 * node.paid)), float(node.paid)
        if isinstance(node, Fold):
            return matchups(reach) * ((0 if node.player == hero else prize) - paid)
        if node.street is Street.RIVER:
            return prize * (_shares(board.cards) @ reach) - paid * matchups(reach)
        values: Numbers = self.exit_values(board, hero)[node.number]
        return values

    def _exit_values(self, board: Board, hero: int) -> Numbers:
        return self._dealt_values(board, hero, self._exit_reach(board)[:, 1 - hero])

    def _find_exit_reach(self, board: Board) -> Numbers:
        """By exit, player and combo."""
        betting = self._engine.layout.tree.rounds[board.street]
        arriving = self._exit_reach(board.parent) if board.parent else self._engine.weights[None]
        reach = np.zeros((len(betting.exits), 2, COMBOS))
        for entry, entering in zip(
            betting.entries, np.where(blocked_by(board.cards), 0.0, arriving), strict=True
        ):
            for end, leaving in self._exits(board, entry, entering):
                reach[end.number] = leaving
        return reach

    def _exits(self, board: Board, node: Node, reach: Numbers) -> Iterator[tuple[Exit, Numbers]]:
        if isinstance(node, Exit):
            yield node, reach
        elif isinstance(node, Choice):
            for child, share in zip(node.children, self.strategy(board, node), strict=True):
                onward = reach.copy()
                onward[node.player] *= share
                yield from self._exits(board, child, onward)

    def _read_rows(self, board: Board, player: int) -> tuple[NDArray[np.int64], Stored]:
        return self._engine.combos(board, player), self._engine.rows(board, player)


def decision_at(place: Place) -> Choice:
    node = place.node
    if isinstance(node, Choice):
        return node
    if isinstance(node, Exit) and node.following:
        fix = "Add | and the next card, as in 'x, x | 7h'."
        raise TreeError(f"Nobody acts after {quoted(place.path)}: a card comes next.", fix=fix)
    raise TreeError(f"Nobody acts after {quoted(place.path)}: the hand is over.", fix="Use a shorter path.")


@lru_cache(maxsize=2)
def _shares(river: Cards) -> Numbers:
    """Each combo's share of the pot against each other combo that it can meet."""
    strengths = strengths_on(river)
    shares: Numbers = (np.sign(strengths[:, None] - strengths) + 1) / 2 * (_HOLDS @ _HOLDS.T == 0)
    return shares
