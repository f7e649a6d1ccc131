"""Kernels for a street's exits, eight exits at a time, one in each lane of a vector.

A sweep is serial along the hands but the same for every exit. So rows are transposed into lanes, swept
once for all eight, and transposed back.
"""

from typing import TypeAlias

from foldline.showdown.jit import lean, lean_inline
from foldline.solver.kernels.records import ABOVE, CARDS, COLUMNS, LANES, PARTNER, Program
from foldline.solver.kernels.state import BEST_RESPONSE, TRAIN, Desk, Game, Pass, Record
from foldline.solver.kernels.vector import (
    Floats,
    Vector,
    load,
    load_across,
    look_up,
    prefetch,
    spread,
    store,
    store_across,
)

Rows: TypeAlias = tuple[int, int, int, int, int, int, int, int]

CARD_TOTALS = 52 * LANES
TILE = LANES * LANES


@lean
def take_reach(
    game: Game, program: Program, board: Record, above: Floats, rows: Floats, tile: Floats
) -> None:
    """Start each line of a street with the opponent's reach at the exit that leads to it."""
    betting, player = program.rounds[board.depth], 1 - program.hero
    hands, slots_above = _hands(board, player), _column(board, ABOVE)
    for batch in range(betting.entry_batches):
        entries, lanes = _entry_rows(program, betting, batch), batch * game.batch_size
        for first in range(0, board.width[player], LANES):
            for hand in range(LANES):
                slot = look_up(game.tables, slots_above + look_up(game.tables, hands + first + hand))
                store(tile, hand * LANES, load(above, lanes + slot * LANES))
            store_across(rows, entries, first, tile)


@lean
def give_values(game: Game, program: Program, board: Record, rows: Floats, above: Floats) -> None:
    """Add this board's part to hero's values at the exits of the street before."""
    betting, share = program.rounds[board.depth], spread(board.share)
    hands, slots_above = _hands(board, program.hero), _column(board, ABOVE)
    for batch in range(betting.entry_batches):
        entries, lanes = _entry_rows(program, betting, batch), batch * game.batch_size
        for first in range(0, board.width[program.hero], LANES):
            values = load_across(rows, entries, first)
            for hand in range(LANES):
                slot = look_up(game.tables, slots_above + look_up(game.tables, hands + first + hand))
                store(above, lanes + slot * LANES, load(above, lanes + slot * LANES) + share * values[hand])


@lean
def prepare_deal(game: Game, program: Program, board: Record, desk: Desk) -> None:
    """Put the reach at a flop's or turn's exits where the next street's boards will look for it."""
    batches = program.rounds[board.depth].batches
    clear(desk.reach, 0, batches * game.batch_size)
    clear(desk.values, 0, batches * game.batch_size)
    for batch in range(batches):
        _reach_to_lanes(game, program, board, batch, desk, batch * game.batch_size)


@lean
def settle_deal(game: Game, program: Program, board: Record, desk: Desk) -> None:
    """Value a flop's or turn's exits, once the next street's boards have added their parts."""
    betting, hands = program.rounds[board.depth], _hands(board, program.hero)
    for batch in range(betting.batches):
        lanes, stake = batch * game.batch_size, load(program.stakes, betting.first_exit + batch * LANES)
        _share_among_twins(game, board, desk, lanes)
        clear(desk.cards, 0, CARD_TOTALS)
        total = spread(0)
        for slot in range(board.slots):
            total, _ = _pass_hand(
                game, board, slot, total, load(desk.reach, lanes + slot * LANES), desk.cards, 0
            )
        for first in range(0, board.width[program.hero], LANES):
            for hand in range(LANES):
                # Twins take the figures of the first of them, so that they play alike to the last bit.
                twin = look_up(
                    game.tables, _column(board, PARTNER) + look_up(game.tables, hands + first + hand)
                )
                matchups = _matchups(game, board, twin, total, desk, lanes)
                store(desk.tile, hand * LANES, load(desk.values, lanes + twin * LANES) - stake * matchups)
                store(desk.tile, TILE + hand * LANES, matchups)
            _tile_to_rows(program, betting, batch, first, desk)


@lean
def settle_showdowns(game: Game, program: Program, walk: Pass, board: Record, desk: Desk) -> None:
    """Value a river's showdowns.

    Going up by strength, a running total less the totals of a hand's two cards is the reach that it
    beats, with the ties that came before it. A second sweep takes each run of ties backwards. The two
    add up to twice the wins plus the ties, with no branch for the processor to guess.
    """
    betting, hero, second = program.rounds[board.depth], program.hero, game.batch_size
    hands, partners = _hands(board, hero), _column(board, PARTNER)
    clear(desk.reach, 0, (board.slots + 1) * LANES)
    # Sweeps touch no stored rows, so the memory is free to fetch those that come next: hero's on this
    # board, and the opponent's on the next.
    played = game.regrets if walk.mode == TRAIN else game.averages
    mine, theirs = board.start[hero], board.start[1 - hero] + board.size[1 - hero]
    rounds = betting.batches * max(1, board.slots)
    my_pace, their_pace = board.size[hero] // rounds + 1, board.size[1 - hero] // rounds + 1
    summed = game.averages if walk.average_kept else played
    my_pace *= walk.mode != BEST_RESPONSE
    for batch in range(betting.batches):
        _reach_to_lanes(game, program, board, batch, desk, 0)
        clear(desk.cards, 0, 2 * CARD_TOTALS)
        total = other_total = spread(0)
        for slot in range(board.slots):
            total, beaten = _pass_hand(
                game, board, slot, total, load(desk.reach, slot * LANES), desk.cards, 0
            )
            store(desk.values, slot * LANES, beaten)
            mirror = look_up(game.tables, partners + slot)
            reach = load(desk.reach, mirror * LANES)
            other_total, beaten = _pass_hand(game, board, mirror, other_total, reach, desk.cards, CARD_TOTALS)
            store(desk.values, second + mirror * LANES, beaten)
            prefetch(played, mine)
            prefetch(played, theirs)
            prefetch(summed, theirs)
            mine += my_pace
            theirs += their_pace
        place = betting.first_exit + batch * LANES
        prize, stake = load(program.prizes, place), load(program.stakes, place)
        for first in range(0, board.width[hero], LANES):
            for hand in range(LANES):
                slot = look_up(game.tables, hands + first + hand)
                matchups = _matchups(game, board, slot, total, desk, 0)
                halves = load(desk.values, slot * LANES) + load(desk.values, second + slot * LANES)
                store(desk.tile, hand * LANES, prize * halves - stake * matchups)
                store(desk.tile, TILE + hand * LANES, matchups)
            _tile_to_rows(program, betting, batch, first, desk)


@lean_inline
def clear(array: Floats, start: int, size: int) -> None:
    for place in range(start, start + size, LANES):
        store(array, place, spread(0))


@lean_inline
def _pass_hand(
    game: Game, board: Record, slot: int, total: Vector, reach: Vector, cards: Floats, at: int
) -> tuple[Vector, Vector]:
    """Count a hand in. Gives the new total, and the part of the old one that shares no card with it."""
    high, low = _card_places(game, board, slot)
    with_high, with_low = load(cards, at + high), load(cards, at + low)
    store(cards, at + high, with_high + reach)
    store(cards, at + low, with_low + reach)
    return total + reach, total - with_high - with_low


@lean_inline
def _matchups(game: Game, board: Record, slot: int, total: Vector, desk: Desk, lanes: int) -> Vector:
    """The opponent's same hand is in the totals of both cards, so it comes back once."""
    high, low = _card_places(game, board, slot)
    return total - load(desk.cards, high) - load(desk.cards, low) + load(desk.reach, lanes + slot * LANES)


@lean_inline
def _share_among_twins(game: Game, board: Record, desk: Desk, lanes: int) -> None:
    """A stored card stands for its twins in other suits, so twin hands get the mean of their values."""
    twins = _column(board, PARTNER)
    sizes = desk.sizes
    for slot in range(board.slots):
        twin = look_up(game.tables, twins + slot)
        sizes[twin] = 1 if twin == slot else sizes[twin] + 1
        if twin != slot:
            mean, value = load(desk.values, lanes + twin * LANES), load(desk.values, lanes + slot * LANES)
            store(desk.values, lanes + twin * LANES, mean + (value - mean) / spread(sizes[twin]))


@lean_inline
def _reach_to_lanes(game: Game, program: Program, board: Record, batch: int, desk: Desk, lanes: int) -> None:
    player, exits = 1 - program.hero, _exit_rows(program, batch)
    hands = _hands(board, player)
    for first in range(0, board.width[player], LANES):
        reach = load_across(desk.rows, exits, first)
        for hand in range(LANES):
            store(desk.reach, lanes + look_up(game.tables, hands + first + hand) * LANES, reach[hand])
    # What pads the rows went to the spare slot, and must not feed back into them.
    store(desk.reach, lanes + board.slots * LANES, spread(0))


@lean_inline
def _tile_to_rows(program: Program, betting: Record, batch: int, first: int, desk: Desk) -> None:
    exits = _exit_rows(program, batch)
    store_across(desk.rows, exits, first, desk.tile)
    if look_up(program.wants_matchups, betting.first_exit // LANES + batch):
        store_across(desk.rows, exits, betting.matchups + first, desk.tile[TILE:])


@lean_inline
def _exit_rows(program: Program, batch: int) -> Rows:
    gap = program.stride
    at = batch * LANES * gap
    return at, at + gap, at + 2 * gap, at + 3 * gap, at + 4 * gap, at + 5 * gap, at + 6 * gap, at + 7 * gap


@lean_inline
def _entry_rows(program: Program, betting: Record, batch: int) -> Rows:
    rows = program.entries[betting.first_entry + batch * LANES :]
    return rows[0], rows[1], rows[2], rows[3], rows[4], rows[5], rows[6], rows[7]


@lean_inline
def _card_places(game: Game, board: Record, slot: int) -> tuple[int, int]:
    cards = look_up(game.tables, _column(board, CARDS) + slot)
    return (cards >> 8) * LANES, (cards & 255) * LANES


@lean_inline
def _column(board: Record, column: int) -> int:
    return int(board.table + column * (board.slots + 1))


@lean_inline
def _hands(board: Record, player: int) -> int:
    return _column(board, COLUMNS) + int(player * board.width[0])
