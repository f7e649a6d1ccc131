"""A street that three or more players see. There is no solve, so a rule narrows each range."""

from collections.abc import Mapping
from decimal import Decimal

import numpy as np

from foldline.core.cards import Cards, Street
from foldline.ranges import Range
from foldline.ranges.combos import COMBOS, Weights, index_of
from foldline.showdown.defence import TIE, Ranking
from foldline.study.game.street import Answer, PlayedStreet
from foldline.table import Action, Line, Move, Table

ROUGH = "With three or more players after the flop there is no solve, so the ranges are rough."
RULE = (
    "Multiway, a wager keeps the hands that beat what continues, and bluffs by its size. A call keeps that"
    " player's part of the MDF. A check keeps half of the best fifth, and all the rest. Your wager is met by"
    " each player's part of the MDF, or by all of their hands that have the price."
)
REALISED = 0.75  # of its equity: what a hand may keep in a multiway pot with betting to come

_LEAST_VALUE = 0.05  # of the range wagers for value, however strong the opponents are
_STRONG, _RAISING = 0.2, 0.1  # the top of a range that often bets, and of a defence that often raises
_SLOW_PLAYED = 0.5
_STRAY = 0.05  # of what an action keeps is any other hand, since people do not follow a rule
_TRACE = 1e-6  # of weight, so that a hand from outside a range still has a rank


class RoughStreet(PlayedStreet):
    def __init__(self, line: Line, ranges: Mapping[int, Range], threads: int | None) -> None:
        street = Street.of(line.board)
        super().__init__(line, [action for action in line.actions if action.street is street], ranges)
        seats = ", ".join(line.setup.seats[seat] for seat in ranges)
        self.reason = f"The solver is heads-up, and {len(ranges)} players saw the {street}: {seats}."
        self.notes = [RULE] * (len(ranges) > 2)
        held = dict(ranges)
        for table, action in line.replay():
            if action.street is street:
                self._taking.append(_taking(table, action, held, threads))
                held[action.seat] = Range.from_weights(held[action.seat].weights * self._taking[-1])
        self._threads = threads

    def answer(self, total: Decimal, hand: Cards | None) -> tuple[Answer, None]:
        """Each goes on with their part of the MDF, or with all that have the price if that is more."""
        table, held, stays = self.line.table(), self.held(), {}
        wager, own = table.decision().wager(total), held[table.hero]
        wagers = Range.from_weights(own.weights * _wagering(table, total, held, self._threads))
        seats = [seat for seat in table.live if seat != table.hero and table.stacks[seat]]
        for seat in seats:
            ranking = Ranking.of(held[seat], wagers, table.board, self._threads)
            is_last = table.street is Street.RIVER or total >= min(
                table.bets[each] + table.stacks[each] for each in (seat, table.hero)
            )
            priced_in = np.nan_to_num(ranking.equities) * (1 if is_last else REALISED) > wager.call_equity
            stays[seat] = np.maximum(ranking.defend(wager.mdf_each(len(seats))), priced_in)
        return Answer(stays, ""), None


def rough_mix(
    table: Table, held: Mapping[int, Range], hand: Cards, total: Decimal | None
) -> tuple[float, float]:
    """How often a hand of the player to act wagers `total` by the rule, and how often it calls or checks."""
    combo, weights = index_of(*hand), held[table.hero].weights.copy()
    weights[combo] = max(weights[combo], _TRACE)
    held, wagers = {**held, table.hero: Range.from_weights(weights)}, 0.0
    if total and (table.to_call or not _checks_to_the_raiser(table)):
        wagers = (1 - _SLOW_PLAYED) * float(_wagering(table, total, held, None)[combo])
    if not table.to_call:
        return wagers, 1 - wagers
    ranking, share = _defence(table, held, None)
    return wagers, max(0, float(ranking.defend(share)[combo]) - wagers)


def defenders(table: Table) -> int:
    """Those who had the last wager to answer when it was made."""
    last = max(index for index, action in enumerate(table.actions) if action.is_wager)
    answered = {action.seat for action in table.actions[last + 1 :]}
    waiting = {seat for seat in table.live if table.stacks[seat]} - {table.actions[last].seat}
    return len(answered | waiting)


def _wagering(table: Table, total: Decimal, held: Mapping[int, Range], threads: int | None) -> Weights:
    """How often each combo of the player to act makes this wager."""
    own, others = held[table.hero], [seat for seat in table.live if seat != table.hero]
    wager = table.decision().wager(total)
    # Against a raise it is the bettor who counts.
    against = held[table.opponent()] if table.to_call else _pooled([held[seat] for seat in others])
    share = wager.mdf if table.to_call else wager.mdf_each(len(others))
    ranking = Ranking.of(own, Ranking.of(against, own, table.board, threads).continuing(share), table.board)
    ahead = ranking.weights[np.nan_to_num(ranking.equities) > 0.5].sum() / ranking.weights.sum()
    value, river = max(_LEAST_VALUE, float(ahead)), table.street is Street.RIVER
    # Before the river a bluff has equity, so there are twice as many, from the rest in step with it.
    bluffs = min(1 - value, value * wager.bluff_share / max(1 - wager.bluff_share, 0.5) * (1 if river else 2))
    if not river:
        for_value = ranking.defend(value)
        appeal = (1 - for_value) * np.nan_to_num(ranking.equities)
        scale = bluffs * ranking.weights.sum() / max(float(ranking.weights @ appeal), TIE)
        return np.asarray(np.minimum(1, for_value + appeal * scale))
    whole = Ranking.of(own, against, table.board, threads)  # against what continues, every bluff has 0
    return np.minimum(1, ranking.defend(value) + Ranking(whole.weights, -whole.equities).defend(bluffs))


def _taking(table: Table, action: Action, held: Mapping[int, Range], threads: int | None) -> Weights:
    own = held[action.seat]
    if action.kind is Move.FOLD or (action.kind is Move.CHECK and _checks_to_the_raiser(table)):
        return np.ones(COMBOS)
    if action.kind is Move.CHECK:
        others = _pooled([held[seat] for seat in table.live if seat != action.seat])
        return 1 - (1 - _SLOW_PLAYED) * Ranking.of(own, others, table.board, threads).defend(_STRONG)
    if action.is_wager:
        taking = _wagering(table, action.total, held, threads)
    else:
        ranking, share = _defence(table, held, threads)
        raising = ranking.defend(share * _RAISING if table.decision().can_wager else 0)
        taking = ranking.defend(share) - (1 - _SLOW_PLAYED) * raising
    return np.maximum(taking, _STRAY * float(own.weights @ taking) / own.combos)


def _defence(table: Table, held: Mapping[int, Range], threads: int | None) -> tuple[Ranking, float]:
    """The hands of the player who faces a wager, and that player's part of the MDF."""
    wager = table.decision().to_defend
    assert wager is not None
    ranking = Ranking.of(held[table.hero], held[table.opponent()], table.board, threads)
    return ranking, wager.mdf_each(defenders(table))


def _checks_to_the_raiser(table: Table) -> bool:
    """Players do that with every hand."""
    wagers = [
        action.seat for action in table.actions if action.is_wager and action.street == table.street - 1
    ]
    acted = {action.seat for action in table.actions if action.street is table.street}
    return any(
        seat != table.hero and seat not in acted and table.stacks[seat] and not table.folded[seat]
        for seat in wagers[-1:]
    )


def _pooled(ranges: list[Range]) -> Range:
    """One range in which each of these counts alike."""
    weights = np.sum([hands.weights / hands.combos for hands in ranges], axis=0)
    return Range.from_weights(weights / weights.max())
