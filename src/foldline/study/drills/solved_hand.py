"""One hand on the practice table against a solution, scored by the EV lost."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from random import Random

import numpy as np

from foldline.core.amounts import ONE, format_amount, format_rate
from foldline.core.arguments import checked
from foldline.core.cards import Cards, Street
from foldline.core.errors import FoldlineError, IllegalActionError, quoted
from foldline.core.results import Result
from foldline.ranges.combos import COMBO_NAMES, blocked_by, index_of
from foldline.solver.layout import matchups
from foldline.solver.node import NodeReport
from foldline.solver.paths import Step, action_of, format_path
from foldline.solver.solution import Solution
from foldline.solver.solution_line import players_of
from foldline.solver.spot import PLAYERS, SolverSpot
from foldline.study.drills.drill_cards import deal_from
from foldline.study.game.solver import QUICK_HAND_ERROR
from foldline.study.line_building import deal_next
from foldline.study.playing.practice import Practice
from foldline.table import Line, Move, Setup, Table

SLIP = 0.01  # of the first pot: a smaller loss is no mistake

_UNSCORED = "The opponent comes here too rarely for the solve to give an EV, so this is not scored."


@dataclass(frozen=True)
class Scored(Result):
    """One of hero's decisions. The mappings are by action, and EVs are chips counted from here."""

    path: str  # of the node
    hand: Cards
    board: Cards
    action: str  # the one played
    words: Mapping[str, str]
    evs: Mapping[str, float | None]
    mix: Mapping[str, float]  # how the solver plays this hand
    lost: float  # beside the best action
    lost_share: float  # of the first pot
    correct: bool  # the loss is within `SolvedHand.allowance`
    warnings: tuple[str, ...]


class SolvedHand:
    """The table always stands at hero's turn, or at the end. Act through `play`, not through `practice`."""

    def __init__(self, solution: Solution, *, hero: str | None = None, seed: int | None = None) -> None:
        if hero is not None and hero.lower() not in PLAYERS:
            raise FoldlineError(
                f"There is no player {quoted(hero)}.", fix="The players are oop and ip.", argument="hero"
            )
        rng = Random(seed)
        self.solution = solution
        self.hero = rng.choice(PLAYERS) if hero is None else hero.lower()
        self.scores: list[Scored] = []
        self._solver = _SolverOpponent(solution)
        line = _line_of(solution)
        players = players_of(line.table())
        cards = dict(zip(players, _deal(solution.spot, rng), strict=True))
        seat = players[PLAYERS.index(self.hero)]
        self.opponent = sum(players) - seat  # the solver's seat
        self.hand = cards[seat]
        self.practice = Practice.deal(
            line.setup, hero=seat, seed=rng.getrandbits(64), opponents=self._solver, line=line, cards=cards
        )
        self._play_on()

    @property
    def is_over(self) -> bool:
        return self.practice.is_over

    @property
    def actions(self) -> dict[str, str]:
        """Hero's choices as the tree spells them, each with its words. Empty when the hand is over."""
        if not self.practice.users_turn:
            return {}
        node = self._solver.node(self.practice.table)
        return {action: _words(node, action) for action in node.actions}

    @property
    def lost(self) -> float:
        """In chips, over hero's decisions so far."""
        return sum(score.lost for score in self.scores)

    @property
    def lost_share(self) -> float:
        return self.lost / float(self.solution.spot.pot)

    @property
    def allowance(self) -> float:
        """The share of the first pot that may be lost without a mistake: more for a rough solve."""
        measured = self.solution.outcome.exploitability
        return max(SLIP, QUICK_HAND_ERROR if measured is None else measured)

    @property
    def correct(self) -> bool:
        return all(score.correct for score in self.scores)

    @checked
    def play(self, action: str) -> Scored:
        """Take one of `actions`, then let the opponent and the dealer go on."""
        if not (words := self.actions):
            raise IllegalActionError("The hand is over.")
        chosen, node = _find(action, words), self._solver.node(self.practice.table)
        held = node.hands[COMBO_NAMES[index_of(*self.hand)]]
        # With prizes a loss is judged in them, and scaled so that the pot is worth its chips.
        scale = float(self.solution.spot.pot) / self.solution.pot_worth
        evs = {action: ev and ev * scale for action, ev in (held.prize_evs or held.evs).items()}
        ev, known = evs[chosen], [ev for ev in evs.values() if ev is not None]
        lost = 0.0 if ev is None else max(known) - ev
        share = lost / float(self.solution.spot.pot)
        score = Scored(
            path=node.path,
            hand=self.hand,
            board=node.board,
            action=chosen,
            words=words,
            evs=evs,
            mix=held.strategy,
            lost=lost,
            lost_share=share,
            correct=share <= self.allowance,
            warnings=(*node.warnings, *([_UNSCORED] if ev is None else [])),
        )
        self.practice.act(*_move(node, chosen))
        self.scores.append(score)
        self._play_on()
        return score

    def _play_on(self) -> None:
        while self.practice.step():
            pass


class _SolverOpponent:
    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        self._last: tuple[str, NodeReport] | None = None

    def choose(self, table: Table, cards: Cards, rng: Random) -> tuple[Move, Decimal | None]:
        node = self.node(table)
        mix = node.hands[COMBO_NAMES[index_of(*cards)]].strategy
        return _move(node, rng.choices(list(mix), list(mix.values()))[0])

    def node(self, table: Table) -> NodeReport:
        path = _path(table, self._solution.spot)
        if self._last is None or self._last[0] != path:
            self._last = path, self._solution.node(path)
        return self._last[1]


def _line_of(solution: Solution) -> Line:
    if solution.line is None:
        return _line_to(solution.spot)
    # Loose, since the tree's all-in is the shorter stack, which may be no full raise for the deeper one.
    line = Line.parse(solution.line)
    return Line(replace(line.setup, loose=True), line.actions, line.board)


def _line_to(spot: SolverSpot) -> Line:
    """A heads-up hand that reaches the spot: the pot is built before the flop, then checked down."""
    each = spot.pot / 2 // spot.chip * spot.chip or spot.pot / 2
    bb = min(spot.bb or ONE, each)
    # Loose, since the tree has judged its sizes already. An odd chip comes from the house.
    stacks, odd = (spot.stack + each,) * 2, spot.pot - 2 * each
    table = Table(
        Setup(("SB", "BB"), bb / 2, bb, stacks, chip=spot.chip, rake=spot.rake, house=odd, loose=True)
    )
    if each > bb:
        table.act(Move.RAISE, each)
    while table.street < spot.street:
        if table.needs_cards:
            deal_next(table, spot.board)
        else:
            table.act(Move.CALL if table.to_call else Move.CHECK)
    return Line.of(table)


def _deal(spot: SolverSpot, rng: Random) -> tuple[Cards, Cards]:
    """Each pair of hands as often as the product of their weights."""
    oop, ip = (hands.without(spot.board).weights for hands in spot.ranges)
    first = deal_from(oop * matchups(ip), rng)
    return first, deal_from(np.where(blocked_by(first), 0.0, ip), rng)


def _path(table: Table, spot: SolverSpot) -> str:
    steps: list[Step] = []
    for street in map(Street, range(spot.street, table.street + 1)):
        if street > spot.street:
            steps.append(table.board[street.board_size - 1])
        steps += [str(action) for action in table.actions if action.street is street]
    return format_path(steps)


def _move(node: NodeReport, action: str) -> tuple[Move, Decimal | None]:
    return Move(action[0]), node.wagers[action].amount if action in node.wagers else None


def _words(node: NodeReport, action: str) -> str:
    if not (wager := node.wagers.get(action)):
        return {"f": "Fold", "x": "Check", "c": f"Call {format_amount(node.call)}"}[action]
    size = "all-in" if wager.all_in else f"{format_rate(wager.pot_share, 0)} pot"
    return f"{'Raise to' if node.call else 'Bet'} {format_amount(wager.amount)} ({size})"


def _find(typed: str, words: Mapping[str, str]) -> str:
    """By the tree's spelling, a word such as `call`, or the place in the list."""
    text = typed.strip().lower()
    known = {str(number): action for number, action in enumerate(words, 1)}
    if len(wagers := [action for action in words if action[0] in "br"]) == 1:
        known |= dict.fromkeys(("b", "bet") if wagers[0][0] == "b" else ("r", "raise"), wagers[0])
    try:
        action = known.get(text) or action_of(text)
    except FoldlineError:
        action = text
    if action not in words:
        listed = ", ".join(f"{number} or {action}" for number, action in enumerate(words, 1))
        raise IllegalActionError(
            f"{quoted(typed)} is not one of the actions.", fix=f"Type {listed}.", argument="action"
        )
    return action
