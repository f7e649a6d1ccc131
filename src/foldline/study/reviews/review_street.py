"""One solved street of a review: hero's decisions on it, and the ranges that leave it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import permutations
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from foldline.core.amounts import format_rate
from foldline.core.cards import Cards, Street
from foldline.ranges import Range
from foldline.showdown.suits import renamed_combos
from foldline.solver.boards import renamed
from foldline.solver.node import NodeReport
from foldline.solver.spot import PLAYERS
from foldline.study.game.game import Game
from foldline.study.game.solver import QUICK_HAND_ERROR, ev_error
from foldline.study.inputs import only
from foldline.study.reviews.review_decision import ReviewedDecision
from foldline.study.reviews.review_why import explain
from foldline.table import Action, Line, Move

if TYPE_CHECKING:
    from foldline.solver.solution import Solution

ALMOST_NEVER = 0.01  # of a player's range; the hands in less than this are mostly the solve's noise

TINY_WEIGHT = 0.001  # of the likeliest hand's: enough to be solved, too little for the opponent to mind
_MIXED = 0.1  # of a hand's strategy: the solver means to play an action that it takes this often
_FINEST = 0.0001  # of the pot: the rounding in a solve's EVs


class _Step(NamedTuple):
    action: Action
    player: int
    before: str
    after: str
    share: float  # of the player's range that takes it

    @property
    def word(self) -> str:
        """As the tree spells it, where a wager counts only as far as it can be matched."""
        return self.after.rpartition(" ")[2]


class SolvedStreet:
    def __init__(self, found: Game, solution: "Solution", names: tuple[str, ...]) -> None:
        self._found, self._solution, self._street = found, solution, found.spot.street
        ends = [*(path for _, path in found.paths), found.path][1:]
        self._steps = [
            self._step(action, found.player(names[action.seat]), before, after)
            for (action, before), after in zip(found.paths, ends, strict=True)
        ]

    def decision(self, asked: ReviewedDecision, played: int, hand: Cards) -> ReviewedDecision:
        """Add the solver's answer to the decision that follows `played` actions on this street."""
        step = self._steps[played] if played < len(self._steps) else None
        node = self._solution.node(step.before if step else self._found.path)
        play = node.hands[next(iter(only(hand).by_combo()))]
        action, evs = step.word if step else asked.action, dict(play.evs)
        goals = dict(play.prize_evs or evs)
        if action == Move.FOLD:  # the tree has no fold where a check is free
            evs[action] = goals[action] = 0.0
        known = {name: ev for name, ev in goals.items() if ev is not None}
        best, lost = max(known, key=known.__getitem__, default=None), _loss(goals, action)
        to_chips = float(self._found.spot.pot) / self._solution.pot_worth
        # At equilibrium a hand's mixed actions tie, so any gap between them is the solve's own error.
        gaps = [
            max(known.values()) - ev for name, ev in known.items() if play.strategy.get(name, 0) >= _MIXED
        ]
        accuracy, notes = (
            max([self._accuracy(node, to_chips) / to_chips, *gaps]),
            list(self._rarities(played)),
        )
        if best is None:
            notes.append("Your cards leave the opponent no hand that plays this way, so there are no EVs.")
        faced = self._steps[played - 1] if node.mdf is not None and not node.prize_ev else None
        return replace(
            asked,
            action=action,
            evs=evs,
            best=best,
            ev_lost=_loss(evs, action),
            prize_evs=play.prize_evs and goals,
            prize_ev_lost=lost if play.prize_evs else None,
            accuracy=None if self._solution.is_quick else accuracy * to_chips,
            tolerance=accuracy,
            within_accuracy=lost is not None and lost <= accuracy,
            strategy=play.strategy,
            equity=play.equity,
            frequencies=node.frequencies,
            defence=node.defence,
            why=explain(node, self._solution.node(faced.before), faced.word) if faced else (),
            notes=tuple(notes),
            node=node,
            oop_range=self._found.spot.ranges[0],
            ip_range=self._found.spot.ranges[1],
        )

    def ranges_on(self, board: Cards, hand: Cards, hero: str) -> tuple[list[Range], list[str]]:
        """Both ranges on the next street's `board`, and what had to be assumed for them."""
        ranges, notes = [], []
        for player, seat in enumerate(self._found.names):
            seen = board if seat == hero else (*board, *hand)
            hands = self._found.spot.ranges[player]
            for step in (step for step in self._steps if step.player == player):
                after = self._solution.range_at(step.after, PLAYERS[player])
                if step.share < ALMOST_NEVER or not after.without(seen):
                    notes.append(
                        f"The solver almost never plays {seat}'s {self._street} {step.word}, so {seat}"
                        f" comes to the {Street.of(board)} with the range held before it."
                    )
                    break
                hands = after
            hands.require_hands(f"{seat}'s range", seen)
            ranges.append(arriving(hands, board))
        return ranges, notes

    def _step(self, action: Action, player: int, before: str, after: str) -> _Step:
        held, kept = (self._solution.range_at(path, PLAYERS[player]).combos for path in (before, after))
        return _Step(action, player, before, after, kept / held if held else 0.0)

    def _accuracy(self, node: NodeReport, to_chips: float) -> float:
        """A mistake at a node counts in the exploitability only as often as play comes there."""
        if self._solution.is_quick:
            return QUICK_HAND_ERROR * float(node.pot)
        slack = max(ev_error(self._solution) * to_chips, _FINEST * float(self._found.spot.pot))
        return min(slack / node.reach, float(node.pot)) if node.reach else float(node.pot)

    def _rarities(self, played: int) -> Iterator[str]:
        for step in self._steps[: played + 1]:
            # Nobody answers a fold or a call, so their EVs are sound however rare they are.
            if step.share < ALMOST_NEVER and step.action.kind not in (Move.FOLD, Move.CALL):
                yield (
                    f"The solver almost never plays {self._found.names[step.player]}'s {step.word}"
                    f" (under {format_rate(ALMOST_NEVER, 0)} of the range), so these figures are rough."
                )


def _loss(evs: Mapping[str, float | None], action: str | None) -> float | None:
    taken = evs.get(action or "")
    return None if taken is None else max(ev for ev in evs.values() if ev is not None) - taken


def through(line: Line, street: Street) -> Line:
    """The line to the end of `street`, less a fold where a check was free, which no tree holds."""
    actions = [action for action in line.actions if action.street <= street]
    if actions and actions[-1].street is street and actions[-1].kind is Move.FOLD and not actions[-1].owed:
        actions.pop()
    return Line(line.setup, tuple(actions), line.board[: street.board_size])


def holds(hands: Range, hand: Cards) -> bool:
    return bool(hands[hand] >= TINY_WEIGHT * hands.weights.max())


def with_hand(hands: Range, hand: Cards, board: Cards) -> Range:
    """Its twins in the suits that the board treats alike come too, as the solver saves work by symmetry."""
    added = only(hand).weights * TINY_WEIGHT * hands.weights.max()
    weights = hands.weights
    for suits in permutations(range(4)):
        if {renamed(card, suits) for card in board} == set(board):
            weights = np.maximum(weights, added[renamed_combos(suits)])
    return Range.from_weights(weights)


def arriving(hands: Range, board: Cards) -> Range:
    """What is left on the next board, scaled so that the likeliest hand has a weight of 1."""
    weights = hands.without(board).weights
    return Range.from_weights((weights / weights.max()).round(5))
