"""Reading solved strategies: following a path, and valuing the actions at its end.

A stored board stands for others with the suits renamed. Arrays here are by the combos of the stored board;
`Place.combos` turns them into those of the board that was asked for.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from threading import Lock
from typing import Generic, Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from foldline.compiled.vector import Floats, Stored
from foldline.core.cards import Card, Cards, Street
from foldline.core.errors import TreeError, quoted
from foldline.ranges.combos import COMBOS, blocked_by
from foldline.showdown.field import showdown
from foldline.showdown.suits import Renaming, renamed_combos
from foldline.solver.boards import SAME_SUITS, Board, renamed
from foldline.solver.engine import Numbers
from foldline.solver.layout import Layout, matchups
from foldline.solver.paths import Step, find_action, format_path, route, what_follows
from foldline.solver.payoff import Payoff
from foldline.solver.tree import Choice, Exit, Fold, Node

# Hero's value by exit and combo on a flop or turn, given the opponent's reach at those exits.
DealtValues: TypeAlias = Callable[[Payoff, Board, int, Numbers], Numbers]

_Value = TypeVar("_Value")


class Strategies(Protocol):
    """What is read of an `Engine`."""

    layout: Layout
    weights: Numbers

    def combos(self, board: Board, player: int) -> NDArray[np.int64]: ...
    def rows(self, board: Board, player: int) -> Stored: ...
    def read(self, stored: Stored) -> Floats: ...


def held_on(layout: Layout, board: Board, player: int) -> NDArray[np.int64]:
    """The player's combos that a board leaves, in ascending order."""
    return np.flatnonzero((layout.weights[player] > 0) & ~blocked_by(board.cards))


class KeptStreets:
    """Stands in for an `Engine`, and has the first streets only. Columns are in the order of `held_on`."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.weights: Numbers = layout.dealt
        self.strategies: dict[tuple[Board, int], Floats] = {}
        self.evs: dict[tuple[Payoff, Board, int], Floats] = {}  # by exit: from the root, for each matchup

    def combos(self, board: Board, player: int) -> NDArray[np.int64]:
        return held_on(self.layout, board, player)

    def rows(self, board: Board, player: int) -> Stored:
        return self.strategies[board, player]

    def read(self, stored: Stored) -> Floats:
        return stored.view(np.float32)

    def dealt_values(self, payoff: Payoff, board: Board, hero: int, reach: Numbers) -> Numbers:
        evs = np.zeros((len(reach), COMBOS))
        evs[:, self.combos(board, hero)] = self.evs[payoff, board, hero]
        evs *= [matchups(opposing) for opposing in reach]
        return evs


class Recent(Generic[_Value]):
    """The last few results. `lru_cache` on a method would keep a dropped solve's memory in a cycle."""

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, Lock()
        self._kept: dict[Hashable, _Value] = {}

    def get(self, make: Callable[..., _Value], *key: Hashable) -> _Value:
        value = self._kept.get(key)
        if value is None:
            value = make(*key)
        with self._lock:
            self._kept.pop(key, None)
            self._kept[key] = value
            if len(self._kept) > self._size:
                del self._kept[next(iter(self._kept))]
        return value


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


class Walker:
    """It remembers values, so make a new one when the strategies change.

    Values are in what the players play for, unless another `payoff` is given.
    """

    def __init__(self, engine: Strategies, dealt_values: DealtValues) -> None:
        self._engine, self._spot, self._dealt_values = engine, engine.layout.tree.spot, dealt_values
        self._goal = engine.layout.payoffs[0]
        self._values, self._reaches = Recent[Numbers](16), Recent[Numbers](3)
        self._rows = Recent[tuple[NDArray[np.int64], Stored]](8)

    def root(self) -> Place:
        layout = self._engine.layout
        return Place(layout.tree.root, layout.boards[0], self._engine.weights, self._spot.board)

    def follow(self, path: str) -> Place:
        place = self.root()
        for step in route(self._engine.layout.tree, path)[0]:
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
        assert isinstance(place.node, Exit)
        assert place.node.following
        board, further = place.board.dealt(renamed(card, place.renaming))
        renaming = tuple(further[suit] for suit in place.renaming)
        reach = np.where(blocked_by(board.cards), 0.0, place.reach)
        return Place(place.node.following, board, reach, (*place.cards, card), renaming, (*place.steps, card))

    def strategy(self, board: Board, node: Choice) -> Numbers:
        """Each action's frequency, by combo. It is 0 for a combo that the player cannot hold."""
        if len(node.actions) == 1:
            return np.array([(self._engine.weights[node.player] > 0) & ~blocked_by(board.cards)], float)
        combos, rows = self._rows.get(self._read_rows, board, node.player)
        stored = self._engine.read(rows[node.row : node.row + len(node.actions), : len(combos)]).astype(float)
        strategy = np.zeros((len(node.actions), COMBOS))
        strategy[:, combos] = stored / stored.sum(axis=0)
        return strategy

    def evs(self, place: Place, hero: int, payoff: Payoff | None = None) -> Numbers:
        """Hero's EV by combo, counted from here on. NaN where the opponent can have no hand."""
        payoff = payoff or self._goal
        return self._per_deal(
            place, hero, self._value(place.board, place.node, hero, place.reach[1 - hero], payoff), payoff
        )

    def action_evs(self, place: Place, payoff: Payoff | None = None, *, best: bool = False) -> Numbers:
        """The EV of each action for the player to act, by combo. A fold is 0.

        With `best`, their later decisions on this street are the best ones. A hand has no settled strategy
        where it never goes, so that is the fair value of an action that it never takes.
        """
        node, payoff = decision_at(place), payoff or self._goal
        values = [
            self._value(place.board, child, node.player, place.reach[1 - node.player], payoff, best)
            for child in node.children
        ]
        evs = self._per_deal(place, node.player, np.array(values), payoff)
        evs[: node.passive] *= 0
        return evs

    def exit_values(self, board: Board, hero: int, payoff: Payoff) -> Numbers:
        """Hero's value from the root by exit and combo, summed over the opponent's reach there."""
        return self._values.get(self._exit_values, board, hero, payoff)

    def exit_reach(self, board: Board) -> Numbers:
        """By exit, player and combo."""
        return self._reaches.get(self._find_exit_reach, board)

    def _per_deal(self, place: Place, hero: int, values: Numbers, payoff: Payoff) -> Numbers:
        node, deals = place.node, matchups(place.reach[1 - hero])
        if isinstance(node, Choice):
            paid = node.situation.before + (
                node.situation.mine if hero == node.player else node.situation.theirs
            )
        else:
            paid = node.paid
        return values / np.where(deals > 0, deals, np.nan) - payoff.of(hero, paid).loss

    def _value(
        self, board: Board, node: Node, hero: int, reach: Numbers, payoff: Payoff, best: bool = False
    ) -> Numbers:
        """Hero's value from the root, summed over the opponent's reach."""
        if isinstance(node, Choice) and best and node.player == hero:
            each = [self._value(board, child, hero, reach, payoff, best) for child in node.children]
            return np.asarray(np.max(each, axis=0))
        if isinstance(node, Choice):
            total = np.zeros(COMBOS)
            for child, share in zip(node.children, self.strategy(board, node), strict=True):
                if node.player == hero:
                    total += share * self._value(board, child, hero, reach, payoff)
                else:
                    total += self._value(board, child, hero, reach * share, payoff, best)
            return total
        ends = payoff.of(hero, node.paid)
        if isinstance(node, Fold):
            return matchups(reach) * (ends.loss if node.player == hero else ends.win)
        if node.street is Street.RIVER:
            beaten, tied = showdown(board.cards, reach)
            return (
                ends.loss * matchups(reach) + (ends.win - ends.loss) * beaten + (ends.tie - ends.loss) * tied
            )
        values: Numbers = self.exit_values(board, hero, payoff)[node.number]
        return values

    def _exit_values(self, board: Board, hero: int, payoff: Payoff) -> Numbers:
        return self._dealt_values(payoff, board, hero, self.exit_reach(board)[:, 1 - hero])

    def _find_exit_reach(self, board: Board) -> Numbers:
        betting = self._engine.layout.tree.rounds[board.street]
        arriving = self.exit_reach(board.parent) if board.parent else self._engine.weights[None]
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
                taken = reach.copy()
                taken[node.player] *= share
                yield from self._exits(board, child, taken)

    def _read_rows(self, board: Board, player: int) -> tuple[NDArray[np.int64], Stored]:
        return self._engine.combos(board, player), self._engine.rows(board, player)


def decision_at(place: Place) -> Choice:
    node = place.node
    if isinstance(node, Choice):
        return node
    raise TreeError(f"Nobody acts after {quoted(place.path)}: {what_follows(node)}")
