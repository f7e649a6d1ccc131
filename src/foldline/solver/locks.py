"""Holding a player to a given strategy at some nodes while the rest of the tree is solved.

A lock is written over the strategy after every pass, so the kernels that train know nothing of it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from foldline.compiled.vector import Floats, Stored
from foldline.core.errors import TreeError, concerning, quoted
from foldline.ranges.combos import COMBOS, Mask
from foldline.solver.boards import Board
from foldline.solver.engine import Engine, Numbers
from foldline.solver.floors import Floor
from foldline.solver.kernels.state import LOCK
from foldline.solver.layout import matchups
from foldline.solver.paths import find_action
from foldline.solver.spot import Lock
from foldline.solver.tree import Choice
from foldline.solver.walk import Walker, decision_at

_HEAVY, _HEAVIEST_SHORT = 2.0**30, 2.0**15
_BLUR = 0.005  # of the pot
_NEVER = 1e-3  # the frequency at which an action that a hand never takes starts
_CLOSE_ENOUGH = 1e-5
_MAX_ROUNDS = 100
_HALVINGS = 50
_SUM_TOLERANCE = 0.011  # lets 33%, 33%, 33% pass


@dataclass
class _Held:
    lock: Lock
    board: Board
    node: Choice
    hands: Mask
    wanted: Numbers  # by action; NaN where a total leaves it open
    columns: NDArray[np.int64]
    combos: NDArray[np.int64]  # of those columns
    strategy: Numbers | None  # by action and combo; a total has none until the free game is solved
    shift: "Shift | None" = None


class Locks:
    def __init__(self, engine: Engine, walker: Walker) -> None:
        self._engine = engine
        self._held: list[_Held] = []
        self._written: dict[int, tuple[NDArray[np.int64], Stored]] = {}
        self._floors: list[Floor] = []
        for number, lock in enumerate(engine.layout.tree.spot.locks, 1):
            with concerning(f"lock {number}"):
                if lock.at_least:
                    self._floors += self._resolve_floors(lock, walker)
                else:
                    self._held.append(self._resolve(lock, walker))
        self._totals = [held for held in self._held if held.lock.total]

    @property
    def has_totals(self) -> bool:
        return bool(self._totals)

    def weigh_floors(self, walker: Walker) -> None:
        for floor in self._floors:
            floor.weigh(walker)

    def hold(self, player: int) -> None:
        for floor in self._floors:
            if floor.node.player == player:
                floor.lift()
        if player not in self._written:
            self._written[player] = self._to_write(player)
        places, stored = self._written[player]
        # The average too: it would lag behind a total's refits, and drift in 16 bits.
        self._engine.game.regrets[places] = self._engine.game.averages[places] = stored

    def _to_write(self, player: int) -> tuple[NDArray[np.int64], Stored]:
        places, shares = [np.zeros(0, np.int64)], [np.zeros(0)]
        for held in self._active(player):
            assert held.strategy is not None
            record = self._engine.layout.records[held.board.number]
            rows = (
                record["start"][player]
                + (held.node.row + np.arange(len(held.wanted))) * record["width"][player]
            )
            places.append((rows[:, None] + held.columns).ravel())
            shares.append(held.strategy[:, held.combos].ravel())
        # A pass values a decision by its regrets after their update too, so the update must not show in them.
        weight = _HEAVIEST_SHORT if self._engine.compress else _HEAVY
        return np.concatenate(places), self._engine.write(np.concatenate(shares) * weight)

    def masks(self, player: int) -> tuple[NDArray[np.void], Floats]:
        """The hands in which a best response has no choice, as the kernels take them."""
        stride, masks = self._engine.layout.stride, dict[int, Floats]()
        fixed = [(held.board, held.node, held.columns) for held in self._active(player)] + [
            (floor.board, floor.node, np.arange(len(self._engine.combos(floor.board, player))))
            for floor in self._floors
            if floor.binds and floor.node.player == player
        ]
        for board, node, columns in fixed:
            record = self._engine.layout.records[board.number]
            start = int(record["start"][player] + node.row * record["width"][player])
            masks.setdefault(start, np.zeros(stride, np.float32))[columns] = 1
        places = np.array([(start, number * stride) for number, start in enumerate(masks)], LOCK)
        return places, np.array(list(masks.values()), np.float32).ravel()

    def rank_hands(self, free: Walker) -> None:
        """Note what each hand loses by each action in the solution without the totals."""
        pot = self._engine.layout.payoffs[0].pot_worth
        for held in self._totals:
            evs = np.nan_to_num(free.action_evs(free.follow(held.lock.node))) / pot
            usual = free.strategy(held.board, held.node)
            held.shift = Shift(evs[:, held.combos], usual[:, held.combos], held.wanted)

    def meet_totals(self, walker: Walker, *, refit: bool = True) -> float:
        """Fit the totals to the ranges that now arrive. Gives the most by which one was being missed."""
        missed = 0.0
        for held in self._totals:
            assert held.shift is not None
            reach, player = walker.follow(held.lock.node).reach, held.node.player
            weights = (reach[player] * matchups(reach[1 - player]))[held.combos]
            weights = weights / weights.sum() if weights.any() else np.full(len(weights), 1 / len(weights))
            played = walker.strategy(held.board, held.node)[:, held.combos] @ weights
            missed = max(missed, float(np.nanmax(np.abs(played - held.wanted))))
            if refit:
                self._written.clear()
                held.strategy = np.zeros((len(held.wanted), COMBOS))
                held.strategy[:, held.combos] = held.shift.strategy(weights)
        return missed

    def _active(self, player: int) -> list[_Held]:
        return [
            held
            for held in self._held
            if held.node.player == player and held.strategy is not None and len(held.wanted) > 1
        ]

    def _resolve_floors(self, lock: Lock, walker: Walker) -> list[Floor]:
        place = walker.follow(lock.node)
        node = decision_at(place)
        if min(lock.frequencies.values()) < 0 or sum(lock.frequencies.values()) >= 1:
            raise TreeError("The frequencies of at_least must be 0 or more, and add up to under 100%.")
        if self._engine.compress:  # it keeps no negative regrets, which are what tell who loses least
            raise TreeError("at_least cannot be held in a compressed solve.", argument="compress")
        floors = [
            Floor(self._engine, lock.node, place.board, node, find_action(node, action), share)
            for action, share in lock.frequencies.items()
        ]
        return floors if len(node.actions) > 1 else []

    def _resolve(self, lock: Lock, walker: Walker) -> _Held:
        place = walker.follow(lock.node)
        node = decision_at(place)
        wanted, combos = _frequencies(lock, node), self._engine.combos(place.board, node.player)
        hands = np.ones(COMBOS, bool) if lock.hands is None else lock.hands.weights > 0
        columns = np.flatnonzero(hands[combos])
        if not len(columns):
            raise TreeError(f"The player at {quoted(lock.node)} can hold none of these hands.")
        for earlier in self._held:
            shared = (
                earlier.node is node
                and earlier.board is place.board
                and (earlier.hands & hands)[combos].any()
            )
            if shared and (lock.total or earlier.lock.total):
                cause = f"A total at {quoted(lock.node)} shares hands with another lock there."
                raise TreeError(cause, fix="Give each lock its own hands.")
        strategy = None if lock.total else np.repeat(wanted[:, None], COMBOS, axis=1)
        return _Held(lock, place.board, node, hands, wanted, columns, combos[columns], strategy)


def _frequencies(lock: Lock, node: Choice) -> Numbers:
    wanted = np.full(len(node.actions), np.nan)
    for action, frequency in lock.frequencies.items():
        if not np.isnan(wanted[number := find_action(node, action)]):
            raise TreeError(f"{node.actions[number]} is given twice.")
        if not 0 <= frequency <= 1:
            raise TreeError(f"The frequency of {quoted(action)} must be from 0 to 1, not {frequency}.")
        wanted[number] = frequency
    total = float(np.nansum(wanted))
    if lock.total and lock.frequencies and total < 1 and np.isnan(wanted).any():
        return wanted
    if abs(total - 1) > _SUM_TOLERANCE:
        fix = f"The actions there are {', '.join(node.actions)}."
        raise TreeError(f"The frequencies add up to {total:.0%}, not 100%.", fix=fix)
    return np.where(np.isnan(wanted), 0, wanted / total)


class Shift:
    """Making a range play given frequencies by moving the hands that lose least.

    Each action gets a price, the same for every hand, and a hand takes the best action after prices.
    Hands whose EVs differ by less than a solve can tell keep their usual mix, and move together.
    """

    def __init__(self, evs: Numbers, usual: Numbers, wanted: Numbers) -> None:
        """`evs` (shares of the pot) and `usual` are by action and hand. Actions wanted NaN share the rest."""
        self._appeal = evs / _BLUR + np.log(usual + _NEVER)
        named = [
            (np.arange(len(wanted)) == action, share) for action, share in enumerate(wanted) if share >= 0
        ]
        groups = [*named, (np.isnan(wanted), 1 - np.nansum(wanted))]
        self._groups = [
            (actions, share) for actions, share in groups if actions.any() and share > _CLOSE_ENOUGH
        ]
        self._appeal[~np.any([actions for actions, _ in self._groups], axis=0)] = -np.inf

    def strategy(self, weights: Numbers) -> Numbers:
        """By action and hand, for hands that arrive with these weights, which sum to 1."""
        for _ in range(_MAX_ROUNDS):
            strategy: Numbers = np.exp(self._appeal - np.logaddexp.reduce(self._appeal))
            played = strategy @ weights
            if all(
                abs(played[actions].sum() - share) <= _CLOSE_ENOUGH * len(played)
                for actions, share in self._groups
            ):
                break
            for actions, share in self._groups:
                lead = np.logaddexp.reduce(self._appeal[actions]) - np.logaddexp.reduce(
                    self._appeal[~actions]
                )
                self._appeal[actions] += _price(lead, weights, share)
        return strategy


def _price(lead: Numbers, weights: Numbers, share: float) -> float:
    """What to add to the log-odds of every hand, so that the weighted frequency is `share`."""
    margin = -np.log(_CLOSE_ENOUGH)
    low, high = -lead.max() - margin, -lead.min() + margin
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (
            (middle, high) if (1 + np.tanh((lead + middle) / 2)) @ weights / 2 < share else (low, middle)
        )
    return float(low)
