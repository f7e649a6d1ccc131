"""Simple opponents for the practice table: named ranges before the flop, and MDF after it."""

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from random import Random

import numpy as np

from foldline.core.amounts import round_to
from foldline.core.cards import Cards, Street
from foldline.odds import Wager
from foldline.ranges import Range
from foldline.ranges.combos import COMBO_CARDS, COMBOS, Weights
from foldline.showdown.defence import Ranking
from foldline.study.cards.defence import rank
from foldline.study.cards.preflop import preflop_choices, preflop_range
from foldline.table import Line, Move, Table

VALUE_SHARE = 0.25  # the top of a range that bets for value, heads-up
RAISE_SHARE = 0.15  # the top of a defence that may raise
FAST_PLAY = 0.7  # how often those hands bet or raise; the rest of the time they protect checks and calls

_POT_SHARES = {Street.FLOP: Decimal("0.5"), Street.TURN: Decimal("0.66"), Street.RIVER: Decimal("0.75")}
_OUTSIZED = 0.8  # the folds that a raise needs, beyond the sizes that the named ranges are for
_PUSH_OVER = Decimal("0.5")  # of the effective all-in
_REMEMBERED = 256  # decisions: several hands' worth
# Every hand keeps a trace of weight, so that one from outside the assumed range still has a rank.
_TRACE = 1e-6


@dataclass(frozen=True)
class Strategy:
    """How often each combo wagers, and how often it checks or calls. Otherwise it folds."""

    wagers: Weights
    stays: Weights
    amount: Decimal | None  # None where no wager is allowed


class SimpleOpponents:
    """They see the table and their own cards. They assume that everybody, the user too, plays as they do."""

    def choose(self, table: Table, cards: Cards, rng: Random) -> tuple[Move, Decimal | None]:
        plan, draw = strategy_at(Line.of(table)), rng.random()
        combo = int(np.isin(COMBO_CARDS, cards).all(axis=1).argmax())
        if draw < plan.wagers[combo]:
            return table.wager_move, plan.amount
        if not table.to_call:
            return Move.CHECK, None
        return Move.CALL if draw < plan.wagers[combo] + plan.stays[combo] else Move.FOLD, None


@lru_cache(maxsize=_REMEMBERED)
def strategy_at(line: Line) -> Strategy:
    """How the seat to act plays each hand."""
    table = line.table()
    if table.street is Street.PREFLOP:
        return _preflop(line, table)
    own, against = assumed_range(line, table.hero), assumed_range(line, table.opponent())
    ranking = rank(own, against, table.board, None)
    return _defending(table, ranking) if table.to_call else _betting(table, ranking)


def assumed_range(line: Line, seat: int) -> Range:
    """The hands with which a simple opponent would have played this seat's actions."""
    weights = preflop_range(line, seat).range.weights
    for index, (table, action) in enumerate(line.replay()):
        if action.seat == seat and (action.street is not Street.PREFLOP or _outsized(table)):
            plan = strategy_at(line.up_to(index))
            kept = weights * (plan.wagers if action.is_wager else plan.stays)
            weights = kept / kept.max() if kept.any() else weights
    return Range.from_weights(np.maximum(weights, _TRACE)).without(line.board)


def _preflop(line: Line, table: Table) -> Strategy:
    choices = preflop_choices(table)
    held = choices.held.range.weights
    raises, calls = (
        np.divide(choice.range.weights, held, out=np.zeros(COMBOS), where=held > 0)
        if choice
        else np.zeros(COMBOS)
        for choice in (choices.raises, choices.calls)
    )
    if wager := _outsized(table):
        continuing = Range.from_weights(np.minimum(1, held * (raises + calls)))
        if continuing.combos > (most := wager.mdf * held.sum()):
            raiser = preflop_range(line, table.opponent()).range
            kept = rank(continuing, raiser, (), None).defend(most / continuing.combos)
            raises, calls = raises * kept, calls * kept
    amount = _usual_size(table)
    return Strategy(raises, calls, amount) if amount else Strategy(np.zeros(COMBOS), raises + calls, None)


def _outsized(table: Table) -> Wager | None:
    """A preflop raise so large that only the best of the named ranges go on, up to MDF."""
    wager = table.decision().facing
    return wager if wager and wager.folds_needed > _OUTSIZED else None


def _defending(table: Table, ranking: Ranking) -> Strategy:
    wager, amount = table.decision().facing, _usual_size(table)
    assert wager is not None  # after the flop there is nothing else to call
    share = wager.mdf_each(_defenders(table))
    raises = FAST_PLAY * ranking.defend(share * RAISE_SHARE if amount else 0)
    return Strategy(raises, ranking.defend(share) - raises, amount)


def _defenders(table: Table) -> int:
    """Those who had the last wager to answer when it was made."""
    last = max(index for index, action in enumerate(table.actions) if action.is_wager)
    answered = {action.seat for action in table.actions[last + 1 :]}
    waiting = {seat for seat in table.live if table.stacks[seat]} - {table.actions[last].seat}
    return len(answered | waiting)


def _betting(table: Table, ranking: Ranking) -> Strategy:
    if (amount := _usual_size(table)) is None:
        return Strategy(np.zeros(COMBOS), np.ones(COMBOS), None)
    value = VALUE_SHARE / (len(table.live) - 1)
    bluff_share = table.decision().wager(amount).bluff_share
    bluffs = min(1 - value, value * bluff_share / (1 - bluff_share)) if bluff_share < 1 else 0
    weakest_first = Ranking(ranking.weights, -ranking.equities)
    bets = FAST_PLAY * np.minimum(1, ranking.defend(value) + weakest_first.defend(bluffs))
    return Strategy(bets, 1 - bets, amount)


def _usual_size(table: Table) -> Decimal | None:
    decision = table.decision()
    if not decision.can_wager:
        return None
    if table.street is Street.PREFLOP:
        total = decision.bet * (_preflop_multiple(table) + decision.callers)
    else:
        total = decision.bet + _POT_SHARES[table.street] * (decision.pot + decision.call)
    all_in = decision.hbet + decision.variables["effStack"]
    return decision.legal(all_in if total > _PUSH_OVER * all_in else round_to(total, table.setup.bb / 10))


def _preflop_multiple(table: Table) -> Decimal:
    """Of the bet to match, before one more for each caller."""
    raises = sum(action.is_wager for action in table.actions)
    in_position = table.in_position(table.hero, table.opponent())
    if not raises:
        first_in = all(action.kind is Move.FOLD for action in table.actions)
        return Decimal("2.5") if first_in and in_position else Decimal(3)
    if raises == 1:
        return Decimal(3 if in_position else 4)
    return Decimal("2.3")
