"""A finished solve, to read node by node and to keep."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from foldline.core.arguments import checked
from foldline.core.cards import Card, Street, format_cards
from foldline.core.errors import FileError, TreeError, quoted
from foldline.core.files import PathLike
from foldline.core.work import thread_count
from foldline.ranges import Range
from foldline.ranges.combos import blocked_by
from foldline.solver import storage
from foldline.solver.boards import Board, symmetries_of
from foldline.solver.engine import NO_LEARNING, NO_LOCKS, NO_MASKS, Engine, Numbers
from foldline.solver.iteration import Outcome, Settings, iterate
from foldline.solver.kernels.state import BEST_RESPONSE, Pass
from foldline.solver.layout import Layout, matchups
from foldline.solver.node import ClassPlay, NodeReport
from foldline.solver.paths import format_path, route, what_follows
from foldline.solver.payoff import Payoff
from foldline.solver.reporting import rarity, report_node, shown_weights
from foldline.solver.small import LEAST_WEIGHT, RESOLVED, SmallWalker, subgame
from foldline.solver.solution_line import root_line, seats_of
from foldline.solver.spot import PLAYERS, SolverSpot
from foldline.solver.tree import Choice, Exit
from foldline.solver.walk import KeptStreets, Recent, Walker, decision_at
from foldline.table import Line

TURN_SOLVED = (
    "The flop is from a quick solve. From the turn on it was solved exactly, with the ranges that arrive."
)
_TURN_TARGET = 0.003  # of the turn's pot
_MOST_TURN_ITERATIONS = 1000
_TINY = 1e-300


class Solution:
    """Both players' strategies. They never change, and several threads may read them at once."""

    def __init__(self, engine: Engine | KeptStreets, outcome: Outcome, warnings: Iterable[str] = ()) -> None:
        self._engine, self._outcome, self._warnings = engine, outcome, tuple(warnings)
        self._walker: Walker
        if not isinstance(engine, KeptStreets):
            self._walker = Walker(engine, partial(_dealt_values, engine))
        else:
            self._walker = Walker(engine, engine.dealt_values) if self.is_quick else SmallWalker(engine)
        self._turns = Recent["Solution"](3)
        self._line: Line | None = None

    @classmethod
    def load(cls, path: PathLike) -> "Solution":
        """Read a file that `save` or `foldline solve --out` wrote."""
        engine, header = storage.load(path)
        solution = cls(engine, header.outcome, header.warnings)
        solution._line = header.line
        return solution

    @property
    def line(self) -> str | None:
        """The hand until the root's cards are dealt, if it is known. A longer line is cut there when set."""
        return None if self._line is None else str(self._line)

    @line.setter
    def line(self, text: str | None) -> None:
        self._line = None if text is None else root_line(str(text), self.spot)

    @property
    def seats(self) -> tuple[str, str] | None:
        """The line's names for `oop` and `ip`."""
        return None if self._line is None else seats_of(self._line)

    @property
    def spot(self) -> SolverSpot:
        return self._engine.layout.tree.spot

    @property
    def outcome(self) -> Outcome:
        """The EVs, the exploitability, and what the solve took."""
        return self._outcome

    @property
    def warnings(self) -> tuple[str, ...]:
        return self._warnings

    @property
    def decision_nodes(self) -> int:
        return self._engine.layout.tree.decision_nodes

    @property
    def pot_worth(self) -> float:
        """What the exploitability is a share of: the pot, or what it is worth in prizes."""
        return self._engine.layout.payoffs[0].pot_worth

    @property
    def is_small(self) -> bool:
        """Whether it is quick or came from a small file, and so solves each river when asked."""
        return isinstance(self._engine, KeptStreets)

    @property
    def is_quick(self) -> bool:
        """Whether only its flop is kept, so that each turn is solved exactly when asked."""
        return self._engine.layout.quick

    @checked
    def node(self, path: str = "") -> NodeReport:
        """The decision at the end of a path such as `x, b900, c | 7h x`."""
        if later := self._past_flop(path):
            return self._later_node(*later)
        place = self._walker.follow(path)
        resolved = self.is_small and place.board.street is Street.RIVER
        return report_node(self._walker, self._engine.layout, place, [RESOLVED] if resolved else [])

    @checked
    def range_at(self, path: str, player: str) -> Range:
        """What `oop` or `ip` holds after a path: each hand's first weight, times how often it plays so."""
        number = _number_of(player)
        if later := self._past_flop(path):
            flop, card, turn, rest = later
            arriving = self.range_at(flop, player).without((card,)).weights
            kept = turn.range_at(rest, player).weights / np.maximum(turn.spot.ranges[number].weights, _TINY)
            return Range.from_weights(arriving * np.minimum(kept, 1))
        weights = shown_weights(self._engine.layout, self._walker.follow(path))
        return Range.from_weights(weights[number])

    @checked
    def best_response_ev(self, player: str, *, threads: int | None = None) -> float:
        """The most chips that `oop` or `ip`, free of every lock, can make against the other's strategy."""
        number, engine = _number_of(player), self._engine
        if isinstance(engine, KeptStreets):
            raise FileError("A best response needs the rivers, which are left out.", fix="Solve it again.")
        with engine.workers(thread_count(threads)) as workers:
            total = workers.root_value(
                engine.layout.payoffs[-1], number, Pass(BEST_RESPONSE, NO_LEARNING, 0.0, NO_LOCKS, NO_MASKS)
            )
        return total / float(engine.weights[0] @ matchups(engine.weights[1]))

    @checked
    def save(self, path: PathLike, small: bool = False) -> None:
        """Write one file. The small form leaves out the rivers, unless the solve starts on one.

        A quick solution has one form, which is its flop.
        """
        small = small or self.is_quick
        if self.is_small and not small:
            raise FileError("This solution has no rivers to save.", fix="Save it small, or solve it again.")
        small = small and self.spot.street < Street.RIVER
        storage.save(path, self._engine, self._walker, self._outcome, self._warnings, self._line, small=small)

    def __repr__(self) -> str:
        gap = self._outcome.exploitability
        accuracy = "quick" if gap is None else f"within {gap:.2%} of the pot"
        return f"<Solution of {format_cards(self.spot.board)}: {self.decision_nodes} decisions, {accuracy}>"

    def _past_flop(self, path: str) -> "tuple[str, Card, Solution, str] | None":
        """For a quick solve's path that deals a turn: the flop's part, the card, its solve, and the rest."""
        steps = route(self._engine.layout.tree, path)[0] if self.is_quick else []
        for at, card in enumerate(steps):
            if isinstance(card, Card):
                flop = format_path(steps[:at])
                return flop, card, self._turns.get(self._solve_turn, flop, card), format_path(steps[at + 1 :])
        return None

    def _solve_turn(self, flop: str, card: Card) -> "Solution":
        place, board = self._walker.follow(flop), (*self.spot.board, card)
        assert isinstance(place.node, Exit)
        if not isinstance(entry := place.node.following, Choice):
            raise TreeError(f"Nobody acts after {quoted(flop)}: {what_follows(place.node)}")
        held = (self._engine.weights > 0) & ~blocked_by(board)
        reach = place.reach * held
        reach /= np.maximum(reach.max(axis=1, keepdims=True), _TINY)
        tree = subgame(self.spot, entry, board, np.maximum(reach, LEAST_WEIGHT).round(6) * held)
        layout = Layout(tree, symmetries_of(tree.spot))
        return Solution(*iterate(layout, Settings(target=_TURN_TARGET, iterations=_MOST_TURN_ITERATIONS)))

    def _later_node(self, flop: str, card: Card, turn: "Solution", rest: str) -> NodeReport:
        """The turn's own report, with this solve's path, weights and chance of coming here."""
        node, path = turn.node(rest), f"{flop} | {card} {rest}".replace("  ", " ").strip()
        held, arriving = (self.range_at(where, node.to_act) for where in (path, flop))
        scale = float(arriving.without((card,)).weights.max())
        weights, first = held.by_combo(), np.where(blocked_by(node.board), 0, self._engine.layout.weights)
        shown = [self.range_at(path, player).weights for player in PLAYERS]
        reach = min(1.0, float(shown[0] @ matchups(shown[1]) / (first[0] @ matchups(first[1]))))

        def scaled(classes: Mapping[str, ClassPlay]) -> dict[str, ClassPlay]:
            return {name: replace(play, combos=play.combos * scale) for name, play in classes.items()}

        return replace(
            node,
            path=path,
            reach=reach,
            classes=scaled(node.classes),
            draws=scaled(node.draws),
            hands={name: replace(play, weight=weights.get(name, 0.0)) for name, play in node.hands.items()},
            warnings=(TURN_SOLVED, *rarity(reach)),
        )


class Plays(NamedTuple):
    """A decision, as arrays by action and combo. EVs are NaN where the opponent can have no hand."""

    actions: tuple[str, ...]
    strategy: Numbers
    evs: Numbers
    prize_evs: Numbers | None


def strategy_at(solution: Solution, path: str) -> dict[str, Numbers]:
    """By action, at a decision on a street that the solution keeps."""
    place = solution._walker.follow(path)
    node = decision_at(place)
    return dict(zip(node.actions, solution._walker.strategy(place.board, node)[:, place.combos], strict=True))


def plays_at(solution: Solution, path: str) -> Plays:
    """Such a decision, with each action followed up on its street as well as can be."""
    walker, payoffs, strategy = solution._walker, solution._engine.layout.payoffs, strategy_at(solution, path)
    place, shares = walker.follow(path), np.array(list(strategy.values()))
    goals, *chips = (
        walker.action_evs(place, each, best=each is payoffs[0])[:, place.combos] for each in payoffs
    )
    return Plays(tuple(strategy), shares, next(iter(chips), goals), goals if chips else None)


def _number_of(player: str) -> int:
    if player.lower() not in PLAYERS:
        raise TreeError(f"There is no player {quoted(player)}.", fix="The players are oop and ip.")
    return PLAYERS.index(player.lower())


def _dealt_values(engine: Engine, payoff: Payoff, board: Board, hero: int, reach: Numbers) -> Numbers:
    # Each call has its own scratch, which is what lets readers work side by side.
    with engine.workers(thread_count(None) if board.street is Street.FLOP else 1) as workers:
        return workers.dealt_values(payoff, board, hero, reach)
