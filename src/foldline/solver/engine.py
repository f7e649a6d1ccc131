"""The solver's arrays, and passes over them on threads."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from foldline.compiled import shortfloat
from foldline.compiled.lanes import LANES, aligned
from foldline.compiled.vector import Floats, Stored
from foldline.core.work import threads_now
from foldline.ranges.combos import COMBOS
from foldline.solver.boards import Board
from foldline.solver.kernels.exits import CARD_TOTALS, TILE
from foldline.solver.kernels.state import LOCK, PLAY, Game, Pass, Scratch
from foldline.solver.kernels.tables import build_tables, first_twins, held_combos
from foldline.solver.kernels.visits import close_board, open_board, visit_children
from foldline.solver.layout import Layout
from foldline.solver.program import compile_program

Numbers = NDArray[np.float64]

NO_LOCKS, NO_MASKS = np.zeros(0, LOCK), np.zeros(0, np.float32)
_PLAYING = Pass(PLAY, 0.0, 0.0, NO_LOCKS, NO_MASKS)


class Engine:
    """Strategies for every stored board. Without `learning` it has no regrets, and can only be read."""

    def __init__(self, layout: Layout, *, compress: bool, learning: bool = True) -> None:
        self.layout, self.compress = layout, compress
        kind = np.uint16 if compress else np.float32
        regrets, averages = aligned(layout.entries if learning else 0, kind), aligned(layout.entries, kind)
        self.game = Game(layout.records, build_tables(layout), layout.batch_size, regrets, averages)
        # The largest weight counts as 1 and values are shares of the pot, so that any spot fits short floats.
        self.weights = layout.weights / layout.weights.max(axis=1, keepdims=True)
        self._units = float(layout.tree.spot.pot) * self.weights.sum(axis=1)[::-1]
        self.programs = [compile_program(layout, hero, self._units[hero]) for hero in range(2)]
        self.forget()

    def forget(self) -> None:
        """Start again from even strategies."""
        for array in (self.game.regrets, self.game.averages):
            array.fill(0 if self.compress else shortfloat.SMALLEST)

    def drop_regrets(self) -> None:
        self.game = self.game._replace(regrets=self.game.regrets[:0].copy())

    def combos(self, board: Board, player: int) -> NDArray[np.int64]:
        """The combo in each column of `rows`."""
        return held_combos(self.layout, self.game.tables, board, player)

    def rows(self, board: Board, player: int, *, regrets: bool = False) -> Stored:
        """A view of a player's rows on a board. Each node's rows are in proportion to its strategy."""
        record, array = (
            self.layout.records[board.number],
            self.game.regrets if regrets else self.game.averages,
        )
        start, count = record["start"][player], self.layout.rounds[record["depth"]].rows[player]
        return array[start : start + record["size"][player]].reshape(count, record["width"][player])

    def read(self, stored: Stored) -> Floats:
        return shortfloat.decode(stored.view(np.uint16)) if self.compress else stored.view(np.float32)

    def write(self, numbers: NDArray[np.floating]) -> Stored:
        return (
            shortfloat.encode(numbers)
            if self.compress
            else np.maximum(numbers, shortfloat.SMALLEST, dtype=np.float32)
        )

    @contextmanager
    def workers(self, threads: int) -> Iterator["Workers"]:
        with ThreadPoolExecutor(threads, thread_name_prefix="foldline") as pool:
            yield Workers(self, threads, pool)

    def chips(self, hero: int, values: NDArray[np.floating]) -> Numbers:
        return values.astype(np.float64) * float(self._units[hero])


@dataclass
class _Share:
    """What a board's children are worked with: each piece's totals, and two scratches for each thread."""

    totals: Floats
    scratches: list[tuple[Scratch, Scratch]]


class Workers:
    """Threads and their scratch. They make one pass at a time."""

    def __init__(self, engine: Engine, threads: int, pool: ThreadPoolExecutor) -> None:
        self._engine, self._layout, self._threads, self._pool = engine, engine.layout, threads, pool
        self._scratch = self._new_scratch(0)
        self._shares: dict[int, _Share] = {}
        self._values = aligned(self._layout.batch_size)
        self._root_reach = [self._to_lanes(weights[None]) for weights in engine.weights]

    def run(self, hero: int, walk: Pass) -> None:
        game, program, root = self._engine.game, self._engine.programs[hero], self._layout.boards[0]
        open_board(game, program, walk, 0, self._root_reach[1 - hero], self._scratch)
        if root.children:
            self._visit_children(root, hero, walk, self._scratch.reach).sum(axis=0, out=self._scratch.values)
        self._values.fill(0)
        close_board(game, program, walk, 0, self._scratch, self._values)

    def root_value(self, hero: int, walk: Pass) -> float:
        """Hero's chips from the root, summed over the weights of all pairs of hands."""
        self.run(hero, walk)
        by_slot = self._engine.chips(hero, self._values[::LANES][: len(self._layout.combos)])
        return float(by_slot @ self._engine.weights[hero, self._layout.combos])

    def dealt_values(self, board: Board, hero: int, reach: Numbers) -> Numbers:
        """Hero's chips by exit and combo, over every next card, against this reach at a board's exits."""
        # Each exit is scaled up, so that a line that is hardly ever taken is valued as finely as any.
        scale: Numbers = np.maximum(reach.max(axis=1, keepdims=True), np.finfo(float).tiny)
        totals = self._visit_children(board, hero, _PLAYING, self._to_lanes(reach / scale)).sum(axis=0)
        by_slot = totals.reshape(-1, self._layout.slots + 1, LANES)[:, : len(self._layout.combos)].transpose(
            0, 2, 1
        )
        twins = first_twins(self._layout, board)
        values = np.zeros((len(reach), COMBOS))
        for end, row in zip(values, np.concatenate(by_slot), strict=False):
            end[self._layout.combos] = np.bincount(twins, row)[twins] / np.bincount(twins)[twins]
        return self._engine.chips(hero, values) * scale

    def _visit_children(self, board: Board, hero: int, walk: Pass, reach: Floats) -> Floats:
        share = self._share(len(board.cards) - len(self._layout.boards[0].cards))
        tickets = np.zeros(1, np.int64)
        work = (
            self._engine.game,
            self._engine.programs[hero],
            walk,
            board.number,
            reach,
            share.totals,
            tickets,
        )
        helping = share.scratches[1 : threads_now(self._threads)]
        others = [self._pool.submit(visit_children, *work, *scratches) for scratches in helping]
        try:
            visit_children(*work, *share.scratches[0])
        finally:
            wait(others)
        for other in others:
            other.result()
        return share.totals

    def _share(self, depth: int) -> _Share:
        if depth not in self._shares:
            layout = self._layout
            pieces, last = layout.pieces(depth), len(layout.rounds) - 1
            totals = aligned(pieces * layout.batches(depth) * layout.batch_size).reshape(pieces, -1)
            scratches = [self._new_scratch(depth + 1) for _ in range(min(pieces, self._threads))]
            pairs = [
                (scratch, self._new_scratch(last) if depth + 1 < last else scratch) for scratch in scratches
            ]
            self._shares[depth] = _Share(totals, pairs)
        return self._shares[depth]

    def _new_scratch(self, depth: int) -> Scratch:
        layout = self._layout
        reach, values = (1, 2) if depth == len(layout.rounds) - 1 else (layout.batches(depth),) * 2
        sizes = (layout.rows_size(depth), reach * layout.batch_size, values * layout.batch_size)
        return Scratch(*map(aligned, (*sizes, 2 * CARD_TOTALS, 2 * TILE, layout.slots)))

    def _to_lanes(self, by_exit: Numbers) -> Floats:
        slots = len(self._layout.combos)
        lanes = aligned(-(-len(by_exit) // LANES) * self._layout.batch_size)
        for number, reach in enumerate(by_exit):
            lanes.reshape(-1, self._layout.slots + 1, LANES)[number // LANES, :slots, number % LANES] = reach[
                self._layout.combos
            ]
        return lanes
