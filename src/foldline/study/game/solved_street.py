"""A heads-up street after the flop, solved with the sizes that were played."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import permutations

import numpy as np

from foldline.core.amounts import format_exact
from foldline.core.cards import Cards, Street
from foldline.ranges import Range
from foldline.ranges.combos import COMBOS, Weights, index_of
from foldline.showdown.suits import renamed_combos
from foldline.solver.boards import renamed
from foldline.solver.layout import matchups
from foldline.solver.node import NodeReport
from foldline.solver.presets import review_preset
from foldline.solver.solution import plays_at, strategy_at
from foldline.solver.spot import Lock
from foldline.study.game.solver import QUICK_HAND_ERROR, Solver, ev_error
from foldline.study.game.street import Answer, PlayedStreet, SolverChoice, settled
from foldline.study.game.street_game import before, street_game
from foldline.study.inputs import only
from foldline.table import Line, Move

RARE = 0.02  # of a range: the hands in less than this are mostly the solve's noise
FORCED = 0.05  # of the range is then made to take the action
MOST_TRIED = 6  # sizes in one tree

_TRIED = 0.02  # of the range makes each wager that is asked about, so that the answer to it settles
_HELD_UP = 1.2  # times its floor: an action that is taken no more often owes that to the floor
_USUAL_FLOP = (0.2, 1.1)  # shares of the pot
_TINY_WEIGHT = 0.001  # of the likeliest hand's: enough to be solved, too little for the opponent to mind
_DUST = 0.004  # of a range's weight: its lightest hands, which cost as much to solve as any
_MIXED = 0.1  # of a hand's strategy: the solver means to play an action that it takes this often
_FINEST = 0.0001  # of the pot: the rounding in a solve's EVs


class SolvedStreet(PlayedStreet):
    def __init__(
        self,
        line: Line,
        ranges: Mapping[int, Range],
        solver: Solver,
        hero: tuple[int, Cards] | None = None,
        tried: Sequence[Decimal] = (),
    ) -> None:
        """`hero` is a seat and a hand that it must hold. The wagers `tried` are on offer at the end."""
        street = Street.of(line.board)
        super().__init__(line, [action for action in line.actions if action.street is street], ranges)
        self._solver, self._hero, self._tried = solver, hero, tuple(tried)
        self._others: dict[int, SolvedStreet] = {}
        if self.actions and self.actions[-1].kind is Move.FOLD and not self.actions[-1].owed:
            line = replace(line, actions=line.actions[:-1])  # no tree folds where a check is free
        solving = {seat: for_solving(hands) for seat, hands in ranges.items()}
        self._given = ranges
        self._first = {
            seat: Range.from_weights(hands.weights * (solving[seat].weights > 0))
            for seat, hands in ranges.items()
        }
        if hero:
            solving[hero[0]] = _with_hand(solving[hero[0]], hero[1], line.board)
        self.game = game = street_game(line, street, solving, review_preset(street), tried[:MOST_TRIED])
        self.paths = [*(path for _, path in game.paths), game.path]
        asked = {self._wager(total): _TRIED for total in tried[:MOST_TRIED]}
        spot = replace(game.spot, locks=(Lock(game.path, asked, at_least=True),) * bool(asked))
        self.forced: tuple[Lock, ...] = ()
        self.solution = solver.part(0, 0.8).cached(spot)
        shares = self._follow()
        if rare := [at for at, share in enumerate(shares) if share < RARE and self._is_answered(at)]:
            # What follows a rare action was never settled, so it may turn out to be rare too.
            held = [at for at in range(rare[0], len(shares)) if self._is_answered(at)]
            self.forced = tuple(Lock(self.paths[at], {self.word(at): FORCED}, at_least=True) for at in held)
            self.solution = solver.part(0.8, 1, "a rare action").cached(
                replace(spot, locks=(*self.forced, *spot.locks))
            )
            shares = self._follow()
            self.rare = [self.actions[at] for at in held if at == rare[0] or shares[at] < _HELD_UP * FORCED]
        self.notes, self.warnings = (
            solver.remarks(street)[0] * self.solution.is_quick,
            list(self.solution.warnings),
        )

    def word(self, played: int) -> str:
        return "f" if played + 1 == len(self.paths) else self.paths[played + 1].rpartition(" ")[2]

    def judging(self, played: int) -> "SolvedStreet":
        """The solve in which to judge a decision. A wager is set beside the tree's other sizes."""
        if played == len(self.actions) or not (action := self.actions[played]).is_wager:
            return self
        line = self._up_to(played)
        share = line.table().decision().size(format_exact(action.total)).pot_share
        # On a flop the usual sizes differ by less than a quick solve can tell, and a second one is slow.
        if action.street is Street.FLOP and _USUAL_FLOP[0] <= share <= _USUAL_FLOP[1]:
            return self
        return SolvedStreet(line, self._given, self._solver.part(1, 1), self._hero, [action.total])

    def node(self, played: int) -> NodeReport:
        return self.solution.node(self.paths[played])

    def strategy(self) -> Mapping[str, Weights]:
        return strategy_at(self.solution, self.paths[-1])

    def choice(self, played: int, hand: Cards) -> SolverChoice | None:
        plays, combo = plays_at(self.solution, self.paths[played]), index_of(*hand)
        goals = (plays.evs if plays.prize_evs is None else plays.prize_evs)[:, combo]
        if np.isnan(goals).any():
            return None
        table = self._up_to(played).table()
        worth, deals = self.solution.pot_worth / float(self.game.spot.pot), self._deals(played, table.hero)
        shares = plays.strategy @ deals / deals.sum()
        # What a range was only made to do is no part of the solver's mix.
        floors = {
            word: share
            for lock in self.solution.spot.locks
            if lock.node == self.paths[played]
            for word, share in lock.frequencies.items()
        }
        is_free = shares > _HELD_UP * np.array([floors.get(action, 0) for action in plays.actions])
        mix, shares = plays.strategy[:, combo] * is_free, shares * is_free
        tolerance = rough = QUICK_HAND_ERROR * float(table.pot) * worth
        if not self.solution.is_quick:
            # A mistake counts in the exploitability only as often as play comes here. And at equilibrium a
            # hand's mixed actions tie, so any gap between them is the solve's own error.
            slack = max(ev_error(self.solution), _FINEST * self.solution.pot_worth)
            reach = max(deals.sum() / self._deals(0, table.hero).sum(), _FINEST)
            tolerance = min(rough, max([slack / reach, *(goals.max() - goals[mix >= _MIXED])]))

        def by_action(figures: Weights) -> dict[str, float]:
            return dict(zip(plays.actions, (figures + 0.0).tolist(), strict=True))

        return SolverChoice(
            by_action(settled(mix, goals, rough)),
            by_action(plays.evs[:, combo]),
            None if plays.prize_evs is None else by_action(goals),
            by_action(shares / shares.sum()),
            float(tolerance),
            worth,
        )

    def answer(self, total: Decimal, hand: Cards | None) -> tuple[Answer, SolverChoice | None] | None:
        if group := self._tried.index(total) // MOST_TRIED:
            if group not in self._others:
                tried = self._tried[group * MOST_TRIED :][:MOST_TRIED]
                self._others[group] = SolvedStreet(self.line, self._given, self._solver, self._hero, tried)
            return self._others[group].answer(total, hand)
        wager = self._wager(total)
        folds = strategy_at(self.solution, f"{self.paths[-1]}, {wager}".lstrip(", "))["f"]
        answer = Answer({self.line.table().opponent(): 1 - folds}, wager)
        return answer, self.choice(len(self.actions), hand) if hand else None

    def _up_to(self, played: int) -> Line:
        return self.line.up_to(len(self.line.actions) - len(self.actions) + played)

    def _wager(self, total: Decimal) -> str:
        most = self.game.spot.stack
        return f"{self.line.table().wager_move}{format_exact(min(total, most))}"

    def _follow(self) -> list[float]:
        """Note how often each combo takes each action. Gives the share of the range that does."""
        self._taking, shares = [], []
        for at, action in enumerate(self.actions):
            if action.kind is Move.FOLD:
                taking, share = np.ones(COMBOS), 1.0
            else:
                taking = strategy_at(self.solution, self.paths[at])[self.word(at)]
                deals = self._deals(at, action.seat)
                share = float(deals @ taking / deals.sum())
            self._taking.append(taking)
            shares.append(share)
        return shares

    def _deals(self, played: int, seat: int) -> Weights:
        """How often the seat holds each combo at that moment, against a hand of the opponent's."""
        weights, own = [hands.weights for hands in self.game.spot.ranges], self._player(seat)
        for action, taking in zip(self.actions[:played], self._taking, strict=False):
            weights[self._player(action.seat)] = weights[self._player(action.seat)] * taking
        return np.asarray(weights[own] * np.maximum(matchups(weights[1 - own]), np.finfo(float).eps))

    def _player(self, seat: int) -> int:
        return self.game.player(self.line.setup.seats[seat])

    def _is_answered(self, played: int) -> bool:
        """Whether anything depends on the hands that take an action."""
        action = self.actions[played]
        if action.kind is Move.FOLD:
            return False
        if action.is_wager or not (played and played + 1 == len(self.actions)):
            return True
        return action.street < Street.RIVER and all(self.line.table().stacks[seat] for seat in self._first)


def can_be_solved(line: Line) -> bool:
    """Whether two players, both with chips, see the line's last street."""
    table = before(line, Street.of(line.board)).table()
    return len(table.live) == 2 and table.to_act is not None


def for_solving(hands: Range) -> Range:
    """Without its dust, and scaled so that the likeliest hand has a weight of 1."""
    weights = (hands.weights / hands.weights.max()).round(4)
    ordered = np.sort(weights)
    least = ordered[np.searchsorted(ordered.cumsum(), _DUST * ordered.sum())]
    return Range.from_weights(weights * (weights >= least))


def _with_hand(hands: Range, hand: Cards, board: Cards) -> Range:
    """Its twins in the suits that the board treats alike come too, as the solver saves work by symmetry."""
    if hands[hand]:
        return hands
    added, weights = only(hand).weights * _TINY_WEIGHT, hands.weights
    for suits in permutations(range(4)):
        if {renamed(card, suits) for card in board} == set(board):
            weights = np.maximum(weights, added[renamed_combos(suits)])
    return Range.from_weights(weights)
