"""One street of a line, however it is worked out: what each action leaves of a range, and what is best."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from foldline.core.cards import Cards, Street
from foldline.core.results import HIDDEN, IF_KNOWN
from foldline.ranges import Range
from foldline.ranges.combos import Weights
from foldline.table import Action, Line

SOLVED = "solved"  # in place of a range's name
SMALL_LOSS_BB = 0.5  # a larger loss is named, however rough the solve
_SHOWN = 0.005  # a smaller share of a hand is what early iterations left in the average


@dataclass(frozen=True)
class SolverChoice:
    """How the solver plays one hand. EVs are in chips from here, where a fold is 0."""

    strategy: Mapping[str, float]
    evs: Mapping[str, float]
    prize_evs: Mapping[str, float] | None = field(metadata=IF_KNOWN)
    frequencies: Mapping[str, float]  # of the whole range
    tolerance: float = field(metadata=HIDDEN)  # the error of an EV, in what is played for
    chip_worth: float = field(metadata=HIDDEN)  # of a chip, in what is played for

    @property
    def goals(self) -> Mapping[str, float]:
        """The EVs in what is played for."""
        return self.prize_evs or self.evs

    @property
    def best(self) -> str:
        return max(self.goals, key=self.goals.__getitem__)


@dataclass(frozen=True)
class StreetNarrowing:
    """What a player's actions on one street left of their range."""

    street: Street
    seat: str
    actions: tuple[str, ...]
    combos_before: float  # once the street's cards are out
    combos: float
    method: str  # solve, rule or named
    rare: bool
    text: str


class Answer(NamedTuple):
    """How a wager is met."""

    stays: Mapping[int, Weights]  # by seat, in the order of play: how often each combo calls or raises
    action: str  # as the solve spells it


class PlayedStreet:
    """`line` ends with this street. A moment on it is the number of its actions played so far."""

    reason = ""  # why there is no solve

    def __init__(self, line: Line, actions: Sequence[Action], ranges: Mapping[int, Range]) -> None:
        self.line, self.actions, self._first = line, tuple(actions), ranges
        self.rare: list[Action] = []  # those that a player had to be made to take
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self._taking: list[Weights] = []  # for each action: how often each combo takes it

    def held(self, played: int | None = None) -> dict[int, Range]:
        """By seat, of those who began the street. Weights are never scaled up, so combos count down."""
        weights = {seat: hands.weights for seat, hands in self._first.items()}
        for action, taking in list(zip(self.actions, self._taking, strict=True))[:played]:
            weights[action.seat] = weights[action.seat] * np.clip(taking, 0, 1)
        return {seat: Range.from_weights(each) for seat, each in weights.items()}

    def choice(self, played: int, hand: Cards) -> SolverChoice | None:
        """None where there is no solve, or where the hand leaves the opponent nothing to hold."""
        return None

    def strategy(self) -> Mapping[str, Weights]:
        """Where the line ends: by action, how often each combo takes it. It is empty without a solve."""
        return {}

    def answer(self, total: Decimal, hand: Cards | None) -> tuple[Answer, SolverChoice | None] | None:
        """To a wager where the line ends, with the choice of `hand` when that wager is on offer."""
        return None

    def word(self, played: int) -> str:
        """An action as `choice` spells it."""
        return str(self.actions[played])


def settled(strategy: Weights, goals: Weights, tolerance: float) -> Weights:
    """One hand's mix. A hand that hardly comes here was never trained here, so its EVs overrule it."""
    kept = strategy * (strategy >= _SHOWN) * (goals >= goals.max() - 2 * tolerance)
    kept = kept if kept.any() else (goals == goals.max()).astype(float)
    return np.asarray(kept / kept.sum())
