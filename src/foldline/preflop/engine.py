"""Discounted CFR on a preflop tree, until no seat can gain much by a best response."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from foldline.compiled.jit import in_threads
from foldline.compiled.lanes import aligned
from foldline.compiled.vector import Floats
from foldline.core.errors import NoRoomError, TreeError
from foldline.core.memory import MEGABYTE, how_to_allow, room_megabytes
from foldline.core.messages import advice
from foldline.preflop import kernels
from foldline.preflop.classes import CLASSES, COUNTS, RANKS, Numbers, pairings, three_way
from foldline.preflop.contests import ORDERS, list_contests
from foldline.preflop.flop_model import surplus
from foldline.preflop.kernels import BEST_RESPONSE, NODE, PLAY, ROW, TRAIN, Game, Pass, Tables
from foldline.preflop.prizes import big_blind_worth
from foldline.preflop.tree import Node
from foldline.table import Setup

MOST_ITERATIONS = 3000
_POSITIVE_POWER, _NEGATIVE_KEPT, _AVERAGE_POWER = 1.5, 0.5, 3
_BRIEF_AVERAGE_POWER = 5  # a short solve must forget its first iterations sooner
_RAREST, _RAREST_WHEN_MEASURING = 1e-6, 1e-9
_FIRST_CHECK, _LATEST_FIRST_CHECK, _CHECK_GROWTH, _CHEAP_VISITS = 30, 600, 1.2, 20_000
_STALLED_CHECKS = 2
_BONUSES = np.append(0, np.geomspace(1e-6, 2, 60))  # as shares of the largest regret


@dataclass(frozen=True)
class Solved:
    """Arrays by edge have a node's actions together, from `edges[node]` on."""

    edges: NDArray[np.int32]
    strategies: NDArray[np.floating]  # by edge and class
    evs: Floats  # likewise: chips won in the whole hand
    prize_evs: Floats | None  # prize equity after the hand
    frequencies: Floats  # by edge
    values: Floats  # by node and seat, in chips and then in prizes
    gains: Numbers  # by seat, in big blinds
    iterations: int


def solve(
    nodes: list[Node],
    setup: Setup,
    reach: Numbers,
    folded: Sequence[bool],
    target: float,
    threads: int | None = None,
    report: Callable[[float, str], None] | None = None,
) -> Solved:
    """`reach` is by seat and class, at the root. `report` may raise, to stop."""
    return _Engine(nodes, setup, reach, folded, threads).solve(target, report)


def solve_briefly(
    nodes: list[Node],
    setup: Setup,
    reach: Numbers,
    folded: Sequence[bool],
    iterations: int,
    floor: tuple[int, float] | None = None,
    report: Callable[[float, str], None] | None = None,
) -> Solved:
    """It measures no gains or values. `floor` is a root action, and the least share that takes it."""
    return _Engine(nodes, setup, reach, folded, 1).run(_seats_out(nodes), iterations, floor, report)


def _seats_out(nodes: list[Node]) -> list[int]:
    """By node, a bit for each seat that neither decides nor stays in anywhere below it."""
    concerned = [0] * len(nodes)
    for number, node in reversed(list(enumerate(nodes))):
        concerned[number] = sum(1 << seat for seat in (node.table.live if node.table else [node.seat]))
        for child in node.children:
            concerned[number] |= concerned[child]
    return [~seats for seats in concerned]


class _Engine:
    def __init__(
        self, nodes: list[Node], setup: Setup, reach: Numbers, folded: Sequence[bool], threads: int | None
    ) -> None:
        edges = np.cumsum([0, *(len(node.actions) for node in nodes)])
        if (needed := 6 * 4 * ROW * edges[-1] / MEGABYTE) > (room := room_megabytes()):
            cause = f"This preflop tree needs {needed:,.0f} MB, and there is room for {room:,.0f} MB."
            raise NoRoomError(cause, fix=advice("Use fewer seats, or {push_fold}. ") + how_to_allow(needed))
        contests, self._threads = list_contests(nodes, setup), threads
        records = [
            (node.seat, len(node.actions), edge, node.actions[:1] == ["f"], 0)
            for node, edge in zip(nodes, edges, strict=False)
        ]
        players = contests.records["players"][:, None]
        self._game = Game(
            np.array(records, NODE),
            np.array([child for node in nodes for child in node.children], np.int32),
            contests.starts,
            contests.records,
            _rows(reach / reach.max(axis=1, keepdims=True)).reshape(-1, ROW),
            aligned(edges[-1] * ROW),
            aligned(edges[-1] * ROW),
            np.array([1 / len(node.actions) for node in nodes for _ in node.actions], np.float32),
            ((np.arange(6) < np.where(players == 3, 6, players)) / np.where(players == 3, 6, players)).astype(
                np.float32
            ),
        )
        self._tables = _tables(contests.ratios)
        self._deepest = max(len(node.path) for node in nodes) - len(nodes[0].path)
        self._seats = [seat for seat, out in enumerate(folded) if not out]
        self._in_prizes, self._bb = contests.prizes is not None, float(setup.bb)
        self._keeps_chances = True
        self._origins = [np.zeros(len(folded))]
        self._worth = np.full(len(folded), self._bb)  # of a big blind, in what is played for
        payoffs = [contests.chips]
        if contests.prizes is not None:
            origin, self._worth = _prize_scale(setup)
            self._origins.append(origin)
            payoffs.append(contests.prizes - origin)
        self._payoffs = [each.astype(np.float32) for each in payoffs]
        self._onlooker = np.zeros((len(payoffs), len(nodes), len(folded)), np.float32)
        self._evs = np.zeros((len(payoffs), edges[-1] * ROW), np.float32)

    def solve(self, target: float, report: Callable[[float, str], None] | None) -> Solved:
        self._game.regrets[:] = 1e-9
        # A small tree can afford to settle the hands that are near the line too.
        first = check = int(np.clip(_CHEAP_VISITS / len(self._game.nodes), _FIRST_CHECK, _LATEST_FIRST_CHECK))
        gain, count, stalled, best = np.inf, 0, 0, self._game.averages
        while gain > target and count < MOST_ITERATIONS and stalled < _STALLED_CHECKS:
            count += 1
            if count == 1 or self._in_prizes:
                kernels.value_nodes(self._game, self._payoffs[-1], self._onlooker[-1])
            for seat in self._seats:
                self._walk(TRAIN, seat, count=count)
            if count in (check, MOST_ITERATIONS):
                gains = self._gains()
                check = int(count * (_CHECK_GROWTH if gains.max() < 3 * target else 1.6))
                # With three or more players CFR need not converge, so the best is kept.
                stalled = stalled + 1 if gains.max() >= gain and len(self._seats) > 2 else 0
                if not stalled:
                    gain, best = gains.max(), self._game.averages.copy()
            if report:
                measured = f", best gain {gain:.4f}bb" if count > first else ""
                near = (target / gain) ** 0.6 if gain else 1
                report(min(0.99, max(count / 300, near)), f"iteration {count:,}{measured}")
        if stalled:
            self._game.averages[:] = best
            gains = self._gains()
        return self._result(gains, count)

    def run(
        self,
        out: list[int],
        iterations: int,
        floor: tuple[int, float] | None,
        report: Callable[[float, str], None] | None,
    ) -> Solved:
        self._game.regrets[:], self._game.nodes["out"], self._keeps_chances = 1e-9, out, self._in_prizes
        for count in range(1, iterations + 1):
            if count == 1 or self._in_prizes:
                kernels.value_nodes(self._game, self._payoffs[-1], self._onlooker[-1])
            for seat in self._seats:
                self._walk(TRAIN, seat, count=count, power=_BRIEF_AVERAGE_POWER)
                if floor and seat == self._game.nodes[0]["seat"]:
                    self._hold_up(*floor)
            if report:
                report(min(0.99, count / iterations), f"iteration {count:,}")
        return self._result(np.zeros(0), iterations)

    def _hold_up(self, action: int, share: float) -> None:
        """Give every hand the least bonus for a root action that makes this share of the range take it."""
        root = self._game.nodes[0]
        regrets = self._game.regrets.reshape(-1, ROW)[: root["actions"], :CLASSES]
        held = self._game.first_reach[root["seat"], :CLASSES] * COUNTS
        others = np.delete(regrets, action, axis=0).clip(0).sum(axis=0) + 1e-25
        bonuses = _BONUSES * np.abs(regrets).max()
        own = (regrets[action] + bonuses[:, None]).clip(0)
        regrets[action] += np.interp(share, own / (own + others) @ held / held.sum(), bonuses)

    def _walk(
        self, mode: int, seat: int, payoff: int = -1, count: int = 1, power: int = _AVERAGE_POWER
    ) -> float:
        kept = 1 / (1 + count**-_POSITIVE_POWER), _NEGATIVE_KEPT, (count / (count + 1)) ** power
        rarest = _RAREST if mode == TRAIN else _RAREST_WHEN_MEASURING
        walk = Pass(
            mode,
            seat,
            self._payoffs[payoff],
            self._onlooker[payoff],
            *kept,
            rarest,
            self._keeps_chances,
            self._evs[payoff],
        )
        return kernels.walk_tree(self._game, self._tables, walk, self._deepest)

    def _gains(self) -> Numbers:
        if self._in_prizes:  # a fold's worth depends on what the others then do
            for seat in self._seats:
                self._walk(PLAY, seat)
            kernels.value_nodes(self._game, self._payoffs[-1], self._onlooker[-1])
        gains = np.zeros(len(self._worth))
        gains[self._seats] = list(in_threads(partial(self._walk, BEST_RESPONSE), self._seats, self._threads))
        gains[self._seats] -= [self._walk(PLAY, seat) for seat in self._seats]
        return np.asarray(np.maximum(0, gains / self._worth))

    def _result(self, gains: Numbers, iterations: int) -> Solved:
        game = self._game
        for payoff, values in enumerate(self._onlooker):
            kernels.value_nodes(game, self._payoffs[payoff], values)
            played = np.array([self._walk(PLAY, seat, payoff) for seat in self._seats])
            if len(values[0]) > 2:  # each seat counts only its own blockers, so their sum is put right
                played += (values[0, self._seats].sum() - sum(played)) / len(played)
            values[0, self._seats] = played
        edges, counts = game.nodes["edge"], game.nodes["actions"]
        sums = game.averages.reshape(-1, ROW)[:, :CLASSES].copy()
        sums[edges[counts > 0]] += 1e-25
        strategies = sums / np.add.reduceat(sums, edges[counts > 0]).repeat(counts[counts > 0], axis=0)
        origins = np.array(self._origins, np.float32)
        evs = (
            self._evs.reshape(len(origins), -1, ROW)[..., :CLASSES]
            + origins[:, game.nodes["seat"].repeat(counts), None]
        )
        values = self._onlooker + origins[:, None]
        return Solved(
            edges,
            strategies,
            evs[0],
            evs[1] if self._in_prizes else None,
            game.frequencies,
            values,
            gains,
            iterations,
        )


def _prize_scale(setup: Setup) -> tuple[Numbers, Numbers]:
    """`big_blind_worth`, never so near 0 that a seat's gain cannot be counted in big blinds."""
    origin, worth = big_blind_worth(setup)
    if worth.max() < 1e-9 * float(setup.prizes[0]):
        raise TreeError(
            "With these prizes chips are worth nothing, so no play is better.", fix="Check the prizes."
        )
    return origin, np.maximum(worth, 1e-3 * worth.max())


def _rows(numbers: NDArray[np.floating]) -> Floats:
    """Flat, with the last axis padded to a row."""
    rows = aligned(numbers.size // CLASSES * ROW)
    rows.reshape(-1, ROW)[:, :CLASSES] = numbers.reshape(-1, CLASSES)
    return rows


def _tables(ratios: list[float]) -> Tables:
    surpluses = aligned(len(ratios) * 2 * CLASSES * ROW)
    for rows, ratio in zip(surpluses.reshape(-1, 2 * CLASSES * ROW), ratios, strict=True):
        rows[:] = _surplus_rows(ratio)
    return _fixed_tables()._replace(surpluses=surpluses)


@lru_cache(maxsize=64)
def _surplus_rows(ratio: float) -> Floats:
    """In position and then out of it, a row for each opposing class."""
    met, gain = pairings()[0], surplus(ratio)
    return _rows(np.array([(side * met).T for side in (gain, -gain.T)]))


@cache
def _fixed_tables() -> Tables:
    (met, equity, ties), (basis, core) = pairings(), three_way()
    orders = np.array([core.transpose([order.index(player) for player in (1, 2, 0)]) for order in ORDERS])
    cores = aligned((len(ORDERS) + 2) * core.size)
    cores[:] = np.array([*orders, orders[:2].sum(axis=0), orders.sum(axis=0)]).ravel()
    rows = _rows((met * equity).T), _rows((met * ties).T), aligned(0)
    return Tables(_rows(COUNTS), RANKS, *rows, basis.ravel(), _rows(basis.T), cores)
