"""A finished solve, to read node by node and to keep."""

from collections.abc import Iterable
from functools import partial

from foldline.core.arguments import checked
from foldline.core.cards import Street, format_cards
from foldline.core.errors import FileError, TreeError, quoted
from foldline.core.files import PathLike
from foldline.core.work import thread_count
from foldline.ranges import Range
from foldline.solver import storage
from foldline.solver.boards import Board
from foldline.solver.engine import NO_LOCKS, NO_MASKS, Engine, Numbers
from foldline.solver.iteration import Outcome
from foldline.solver.kernels.state import BEST_RESPONSE, Pass
from foldline.solver.node import NodeReport
from foldline.solver.reporting import report_node, shown_weights
from foldline.solver.small import RESOLVED, KeptStreets, SmallWalker
from foldline.solver.spot import PLAYERS, SolverSpot
from foldline.solver.walk import Walker, matchups


class Solution:
    """Both players' strategies. It never changes, and several threads may read it at once."""

    def __init__(self, engine: Engine | KeptStreets, outcome: Outcome, warnings: Iterable[str] = ()) -> None:
        self._engine, self._outcome, self._warnings = engine, outcome, tuple(warnings)
        self._walker = (
            SmallWalker(engine)
            if isinstance(engine, KeptStreets)
            else Walker(engine, partial(_dealt_values, engine))
        )

    @classmethod
    def load(cls, path: PathLike) -> "Solution":
        """Read a file that `save` or `foldline solve --out` wrote."""
        return cls(*storage.load(path))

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
    def is_small(self) -> bool:
        """Whether it came from a small file, and so solves each river when asked."""
        return isinstance(self._engine, KeptStreets)

    @checked
    def node(self, path: str = "") -> NodeReport:
        """The decision at the end of a path such as `x, b900, c | 7h x`."""
        place = self._walker.follow(path)
        resolved = self.is_small and place.board.street is Street.RIVER
        return report_node(self._walker, self._engine.layout, place, [RESOLVED] if resolved else [])

    @checked
    def range_at(self, path: str, player: str) -> Range:
        """What `oop` or `ip` holds after a path: each hand's first weight, times how often it plays so."""
        number = _number_of(player)
        weights = shown_weights(self._engine.layout, self._walker.follow(path))
        return Range.from_weights(weights[number])

    @checked
    def best_response_ev(self, player: str, *, threads: int | None = None) -> float:
        """The most that `oop` or `ip`, free of every lock, can make against the other's strategy."""
        number, engine = _number_of(player), self._engine
        if isinstance(engine, KeptStreets):
            raise FileError("A best response needs the rivers, which are left out.", fix="Solve it again.")
        with engine.workers(thread_count(threads)) as workers:
            total = workers.root_value(number, Pass(BEST_RESPONSE, 0.0, 0.0, NO_LOCKS, NO_MASKS))
        return total / float(engine.weights[0] @ matchups(engine.weights[1]))

    @checked
    def save(self, path: PathLike, small: bool = False) -> None:
        """Write one file. The small form leaves out the rivers, unless the solve starts on one."""
        if self.is_small and not small:
            raise FileError("This solution has no rivers to save.", fix="Save it small, or solve it again.")
        small = small and self.spot.street < Street.RIVER
        storage.save(path, self._engine, self._walker, self._outcome, self._warnings, small=small)

    def __repr__(self) -> str:
        board, exploitability = format_cards(self.spot.board), self._outcome.exploitability
        return (
            f"<Solution of {board}: {self.decision_nodes} decisions, within {exploitability:.2%} of the pot>"
        )


def _number_of(player: str) -> int:
    if player.lower() not in PLAYERS:
        raise TreeError(f"There is no player {quoted(player)}.", fix="The players are oop and ip.")
    return PLAYERS.index(player.lower())


def _dealt_values(engine: Engine, board: Board, hero: int, reach: Numbers) -> Numbers:
    # Each call has its own scratch, which is what lets readers work side by side.
    with engine.workers(thread_count(None) if board.street is Street.FLOP else 1) as workers:
        return workers.dealt_values(board, hero, reach)
