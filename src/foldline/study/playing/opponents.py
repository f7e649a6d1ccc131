"""The opponents at the practice table. They play the strategies that ranges along a line come from."""

from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from random import Random

from foldline.core.amounts import format_exact, round_to
from foldline.core.cards import Cards, Street
from foldline.core.errors import LineError, RangeError, TreeError
from foldline.ranges import Range
from foldline.study.cards.preflop import preflop_choices, preflop_range
from foldline.study.game.line_ranges import LineRanges
from foldline.study.game.rough_street import rough_mix
from foldline.study.game.solver import line_solver
from foldline.study.game.street import PlayedStreet
from foldline.study.game.street_game import before
from foldline.table import Line, Move, Table

# Where no solve gives a size: of the pot after a call.
_POT_SHARES = dict(zip(Street, map(Decimal, ("0.75", "0.5", "0.66", "0.75")), strict=True))
_PUSH_OVER = Decimal("0.5")  # of the effective all-in
_REMEMBERED = 32  # streets: several hands' worth


class SolverOpponents:
    """They see the table and their own cards. They assume that everybody, the user too, plays as they do."""

    def choose(self, table: Table, cards: Cards, rng: Random) -> tuple[Move, Decimal | None]:
        mix = mix_of(Line.of(table), cards)
        action = rng.choices(list(mix), list(mix.values()))[0]
        if not action[1:]:
            return Move(action), None
        if not table.decision().can_wager:
            return Move.CALL if table.to_call else Move.CHECK, None
        return table.wager_move, table.decision().legal(Decimal(action[1:]))


def mix_of(line: Line, hand: Cards) -> Mapping[str, float]:
    """How often the seat to act takes each action with this hand, even one that it should not hold."""
    table = line.table()
    # Odd play can leave a range empty, or a tree that cannot be built. The hand must go on.
    held = {seat: preflop_range(line, seat).range.without(line.board) for seat in table.live}
    with suppress(LineError, RangeError, TreeError):
        street = _street(line, table.hero, hand)
        if solved := _solved_mix(street, hand):
            return solved
        held = street.held()
    total = _usual_size(table)
    mix = rough_mix(table, held, hand, total) if line.board else _named_mix(table, hand)
    wager = f"{table.wager_move}{format_exact(total)}" if total else ""
    stay, fold = ("c", "f") if table.to_call else ("x", "x")
    shares = dict.fromkeys((wager or stay, stay, fold), 0.0)
    for action, share in zip((wager or stay, stay, fold), (*mix, max(0, 1 - sum(mix))), strict=True):
        shares[action] += share
    return shares


def _solved_mix(street: PlayedStreet, hand: Cards) -> Mapping[str, float] | None:
    line, played = street.line, len(street.actions)
    if not (choice := street.choice(played, hand)):
        return None
    wagers = [action for action in choice.frequencies if action[1:]]
    if not line.board or len(wagers) < 2:
        return choice.strategy
    # A wager is read as the only size on offer, so they use one: the range's commonest.
    table, commonest = line.table(), max(wagers, key=choice.frequencies.__getitem__)
    if table.street > Street.FLOP:  # a second solve of a flop is too long to wait for
        seat = table.hero
        wager = table.act(table.wager_move, table.decision().legal(Decimal(commonest[1:])))
        alone = _street(Line.of(table), seat, hand)
        if wager not in alone.rare and (solved := alone.choice(played, hand)):
            return solved.strategy
    others = {action: share for action, share in choice.strategy.items() if action not in wagers}
    return {**others, commonest: sum(choice.strategy[action] for action in wagers)}


def _street(line: Line, seat: int, hand: Cards) -> PlayedStreet:
    street = Street.of(line.board)
    ranges = _ranges_at(before(line, street))
    return LineRanges(line, line_solver(), typed=ranges, start=street, hero=(seat, hand)).street(street)


@lru_cache(maxsize=_REMEMBERED)
def _ranges_at(line: Line) -> Mapping[int, Range]:
    """`line` ends as a street begins."""
    street = Street.of(line.board)
    last = Street(max(street - 1, Street.PREFLOP))
    earlier = _ranges_at(before(line, last)) if street else None
    return LineRanges(line, line_solver(), typed=earlier, start=last).at_start(street)


def _named_mix(table: Table, hand: Cards) -> tuple[float, float]:
    """How often a hand raises, and how often it calls, at a table that the preflop solver cannot take."""
    choices = preflop_choices(table)
    held = choices.held.range[hand]
    raises, calls = (
        each.range[hand] / held if each and held else 0 for each in (choices.raises, choices.calls)
    )
    return raises, calls


def _usual_size(table: Table) -> Decimal | None:
    decision = table.decision()
    if not decision.can_wager:
        return None
    total = decision.bet + _POT_SHARES[table.street] * (decision.pot + decision.call)
    all_in = decision.hbet + decision.variables["effStack"]
    return decision.legal(all_in if total > _PUSH_OVER * all_in else round_to(total, table.setup.bb / 10))
