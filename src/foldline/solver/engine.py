"""The solver's arrays, and passes over them on threads."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foldline.compiled import shortfloat
from foldline.compiled.jit import in_threads
from foldline.compiled.lanes import LANES, aligned
from foldline.compiled.vector import Floats, Stored
from foldline.core.cards import Street
from foldline.core.work import threads_now
from foldline.ranges.combos import COMBOS
from foldline.solver.boards import Board
from foldline.solver.kernels.buckets import spread_regrets
from foldline.solver.kernels.exits import CARD_TOTALS, TILE
from foldline.solver.kernels.records import Program
from foldline.solver.kernels.state import LOCK, PLAY, Game, Learning, Pass, Scratch
from foldline.solver.kernels.tables import build_tables, first_twins, held_combos
from foldline.solver.kernels.visits import close_board, open_board, visit_children
from foldline.solver.layout import Layout
from foldline.solver.payoff import Payoff
from foldline.solver.program import compile_program

Numbers = NDArray[np.float64]

NO_LOCKS, NO_MASKS = np.zeros(0, LOCK), np.zeros(0, np.float32)
_BUCKET_SHARE = 0.77  # of a bucket's regret. A hand meets less reach than its bucket, which blocks nothing.
NO_LEARNING = (Learning(), Learning())
_PLAYING = Pass(PLAY, NO_LEARNING, 0.0, NO_LOCKS, NO_MASKS)


class Engine:
    """Strategies for every stored board. Without `learning` it has no regrets, and can only be read."""

    def __init__(self, layout: Layout, *, compress: bool, learning: bool = True) -> None:
        self.layout, self.compress = layout, compress
        kind = np.uint16 if compress else np.float32
        regrets, averages = aligned(layout.entries if learning else 0, kind), aligned(layout.entries, kind)
        self.game = Game(layout.records, *build_tables(layout), layout.batch_size, regrets, averages)
        # The largest weight counts as 1 and values are shares of the pot, so that any spot fits short floats.
        self.weights = layout.dealt
        self._programs: dict[tuple[Payoff, int], Program] = {}

    def program(self, payoff: Payoff, hero: int) -> Program:
        if (payoff, hero) not in self._programs:
            self._programs[payoff, hero] = compile_program(self.layout, payoff, hero, self.unit(payoff, hero))
        return self._programs[payoff, hero]

    def unit(self, payoff: Payoff, hero: int) -> float:
        """What 1 in the kernels' values is worth."""
        return payoff.pot_worth * float(self.weights[1 - hero].sum())

    def forget(self) -> None:
        """Start again from even strategies."""
        for array in (self.game.regrets, self.game.averages):
            array.fill(0 if self.compress else shortfloat.SMALLEST)

    def start_from(self, quick: "Engine", threads: int) -> None:
        """Take the regrets of a quick solve of the same tree."""
        turns = quick.layout.boards[-len(quick.layout.groups) :]
        for board in quick.layout.boards:
            for player in range(2):
                self.rows(board, player, regrets=True)[:] = self.write(
                    quick.rows(board, player, regrets=True)
                )

        def spread(turn: int) -> None:
            number = turns[turn].number
            groups = quick.layout.groups[turn, list(self.layout.boards[number].children)]
            spread_regrets(quick.game, self.game, number, groups, _BUCKET_SHARE)

        list(in_threads(spread, range(len(turns)), threads))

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
        """Never zero, so that no node's sum is."""
        if self.compress:
            return shortfloat.decode(stored.view(np.uint16))
        return np.maximum(stored, shortfloat.SMALLEST**2, dtype=np.float32)

    def write(self, numbers: NDArray[Any]) -> Stored:
        return shortfloat.encode(numbers) if self.compress else numbers.astype(np.float32)

    @contextmanager
    def workers(self, threads: int) -> Iterator["Workers"]:
        with ThreadPoolExecutor(threads, thread_name_prefix="foldline") as pool:
            yield Workers(self, threads, pool)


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

    def run(
        self, payoff: Payoff, hero: int, walk: Pass, at_exits: Callable[[Floats, Floats], None] | None = None
    ) -> None:
        """`at_exits` is shown the opponent's reach at the root's exits, and hero's values there."""
        game, program, root = self._engine.game, self._engine.program(payoff, hero), self._layout.boards[0]
        open_board(game, program, walk, 0, self._root_reach[1 - hero], self._scratch)
        if root.street < Street.RIVER:
            # A quick solve reads its later streets again only to value them in chips, beside prizes.
            later = walk._replace(average_kept=0.0) if self._layout.quick and not payoff.in_prizes else walk
            self._visit_children(root, program, later, self._scratch.reach).sum(
                axis=0, out=self._scratch.values
            )
        if at_exits:
            at_exits(self._scratch.reach, self._scratch.values)
        self._values.fill(0)
        close_board(game, program, walk, 0, self._scratch, self._values)

    def root_value(self, payoff: Payoff, hero: int, walk: Pass) -> float:
        """Hero's value from the root, summed over the weights of all pairs of hands."""
        self.run(payoff, hero, walk)
        by_slot = self._values[::LANES][: len(self._layout.combos)].astype(float) * self._engine.unit(
            payoff, hero
        )
        return float(by_slot @ self._engine.weights[hero, self._layout.combos])

    def dealt_values(self, payoff: Payoff, board: Board, hero: int, reach: Numbers) -> Numbers:
        """Hero's value by exit and combo, over every next card, against this reach at a board's exits."""
        # Each exit is scaled up, so that a line that is hardly ever taken is valued as finely as any.
        scale: Numbers = np.maximum(reach.max(axis=1, keepdims=True), np.finfo(float).tiny)
        totals = self._visit_children(
            board, self._engine.program(payoff, hero), _PLAYING, self._to_lanes(reach / scale)
        ).sum(axis=0)
        return self.by_combo(totals, len(reach), board) * self._engine.unit(payoff, hero) * scale

    def by_combo(self, lanes: Floats, exits: int, board: Board) -> Numbers:
        """A lane array by exit and combo. Twin hands get their mean."""
        by_slot = lanes.reshape(-1, self._layout.slots + 1, LANES)[:, : len(self._layout.combos)]
        twins, values = first_twins(self._layout, board), np.zeros((exits, COMBOS))
        for end, row in zip(values, np.concatenate(by_slot.transpose(0, 2, 1)), strict=False):
            end[self._layout.combos] = np.bincount(twins, row)[twins] / np.bincount(twins)[twins]
        return values

    def _visit_children(self, board: Board, program: Program, walk: Pass, reach: Floats) -> Floats:
        share = self._share(len(board.cards) - len(self._layout.boards[0].cards))
        tickets = np.zeros(1, np.int64)
        work = (
            self._engine.game,
            program,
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
        sizes = (*self._layout.scratch_sizes(depth), 2 * CARD_TOTALS, 2 * TILE, self._layout.slots)
        return Scratch(*map(aligned, sizes))

    def _to_lanes(self, by_exit: Numbers) -> Floats:
        slots = len(self._layout.combos)
        lanes = aligned(-(-len(by_exit) // LANES) * self._layout.batch_size)
        for number, reach in enumerate(by_exit):
            lanes.reshape(-1, self._layout.slots + 1, LANES)[number // LANES, :slots, number % LANES] = reach[
                self._layout.combos
            ]
        return lanes
