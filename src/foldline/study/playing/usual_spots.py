"""A wide spread of usual turns, the same on every run, to try a profile on."""

from collections.abc import Hashable, Iterator
from decimal import Decimal
from functools import cache
from itertools import product
from random import Random

from foldline.core.amounts import round_to
from foldline.core.cards import Street
from foldline.table import Line, Move, Setup, Table

_DEPTHS_BB = (100, 200, 50, 30, 20, 12, 8)
_TABLE_SIZES = (6, 9, 2, 3, 4, 5, 7, 8, 10)
_STAKES = ("0.5/1", "0.05/0.1", "2/5", "100/200 ante 25", "500/1000 bbante 1000")
_HANDS_EACH = 12
_HANDS_EACH_DEEP = 40  # only deep stacks reach the long lines
_DEEP_BB = 100
_BOARD = ("Kh7h2c", "9s", "3d")  # no formula can see the cards

# Each is drawn from evenly, so a repeat makes a choice more common.
_PLAYERS_IN = (2, 2, 2, 3, 3, 4)
_PREFLOP_RAISES = (0, 0, 1, 1, 1, 2, 2, 3, 4)
_POSTFLOP_WAGERS = (0, 0, 0, 0, 1, 1, 1, 2, 3, 4)
_OPENS = tuple(map(Decimal, ("2", "2.5", "3")))
_RAISES = tuple(map(Decimal, ("2.3", "3", "4")))
_BETS = tuple(map(Decimal, ("0.25", "0.33", "0.5", "0.75", "1", "1.5")))
_WAITS = 0.35  # how often a player checks or calls although the street is to have another wager
_SHOVES = 0.05


@cache
def usual_spots() -> tuple[Line, ...]:
    """Lines that end at a turn. Many hands are played, and a turn is kept when it is of a new kind."""
    rng, spots = Random(0), []
    seen: set[Hashable] = set()
    for depth, players, stakes in product(_DEPTHS_BB, _TABLE_SIZES, _STAKES):
        blinds, _, antes = stakes.partition(" ")
        setup = Line.parse(f"{players}max {blinds} {depth}bb {antes}").setup
        for _hand in range(_HANDS_EACH_DEEP if depth >= _DEEP_BB else _HANDS_EACH):
            for table, wagers in _turns(setup, rng):
                moment = (table.street, wagers, depth)
                kinds = {(*moment, *_standing(table)), (*moment, stakes), (*moment, players)}
                if not kinds <= seen:
                    seen |= kinds
                    spots.append(Line.of(table))
    return tuple(spots)


def _standing(table: Table) -> tuple[str, bool, bool, bool]:
    """The seat, and whether it has position, several opponents, and a caller just before it."""
    hero, last = table.hero, table.actions[-1] if table.actions else None
    called = last is not None and last.kind is Move.CALL and last.street is table.street
    return table.setup.seats[hero], table.in_position(hero, table.opponent()), len(table.live) > 2, called


def _turns(setup: Setup, rng: Random) -> Iterator[tuple[Table, int]]:
    """Each turn of one hand, with the number of wagers on its street so far."""
    table = Table(setup)
    playing = rng.sample(range(setup.players), min(setup.players, rng.choice(_PLAYERS_IN)))
    while not table.is_over:
        if table.needs_cards:
            table.deal(_BOARD[table.street])
        wagers, wanted = 0, rng.choice(_POSTFLOP_WAGERS if table.street else _PREFLOP_RAISES)
        while table.to_act is not None:
            yield table, wagers
            if table.hero not in playing:
                table.act(Move.FOLD if table.to_call else Move.CHECK)
            elif wagers < wanted and rng.random() > _WAITS and (amount := _size(table, wagers, rng)):
                table.act(table.wager_move, amount)
                wagers += 1
            else:
                table.act(Move.CALL if table.to_call else Move.CHECK)


def _size(table: Table, wagers: int, rng: Random) -> Decimal | None:
    decision = table.decision()
    if not decision.can_wager:
        return None
    if wagers and rng.random() < _SHOVES:
        return decision.all_in
    if wagers:
        total = decision.bet * rng.choice(_RAISES)
    elif table.street is Street.PREFLOP:
        total = decision.bet * (rng.choice(_OPENS) + decision.callers)
    else:
        total = decision.pot * rng.choice(_BETS)
    return decision.legal(round_to(total, table.setup.bb / 10))
