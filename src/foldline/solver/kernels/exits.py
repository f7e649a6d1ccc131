"""Kernels for a street's exits, eight exits at a time, one in each lane of a vector.

A sweep is serial along the hands but the same for every exit. So rows are transposed into lanes, swept
once for all eight, and transposed back.

Indices are read a word at a time, ahead of the stores that they address. Where a load may not pass a store
whose address is unknown, as on most cloud machines, reading them one by one takes twice as long.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from foldline.compiled.jit import lean_inline, lean_part
from foldline.compiled.lanes import LANES, WORD
from foldline.compiled.vector import (
    Floats,
    Stored,
    Vector,
    load,
    load_across,
    look_up,
    look_up_word,
    prefetch,
    spread,
    store,
    store_across,
)
from foldline.solver.kernels.records import ABOVE, CARDS, COLUMNS, PARTNER, PARTNER_CARDS, Program
from foldline.solver.kernels.state import BEST_RESPONSE, TRAIN, Game, Pass, Record, Scratch

Rows: TypeAlias = tuple[int, int, int, int, int, int, int, int]
Tables: TypeAlias = NDArray[np.uint16]

CARD_TOTALS = 52 * LANES
TILE = LANES * LANES


@lean_part
def take_reach(
    game: Game, program: Program, board: Record, above: Floats, rows: Floats, tile: Floats
) -> None:
    """Start each line of a street with the opponent's reach at the exit that leads to it."""
    betting, player = program.rounds[board.depth], 1 - program.hero
    hands, slots_above = game.tables[hands_start(board, player) :], game.tables[column_start(board, ABOVE) :]
    for batch in range(betting.entry_batches):
        entries, lanes = entry_rows(program, betting, batch), above[batch * game.batch_size :]
        for first in range(0, board.width[player], LANES):
            for hand in range(LANES):
                store(
                    tile,
                    hand * LANES,
                    load(lanes, look_up(slots_above, look_up(hands, first + hand)) * LANES),
                )
            store_across(rows, entries, first, tile)


@lean_part
def give_values(game: Game, program: Program, board: Record, rows: Floats, above: Floats) -> None:
    """Add this board's part to hero's values at the exits of the street before."""
    betting, share = program.rounds[board.depth], spread(board.share)
    hands, slots_above = (
        game.tables[hands_start(board, program.hero) :],
        game.tables[column_start(board, ABOVE) :],
    )
    for batch in range(betting.entry_batches):
        entries, lanes = entry_rows(program, betting, batch), above[batch * game.batch_size :]
        for first in range(0, board.width[program.hero], LANES):
            words = _through(slots_above, hands, first), _through(slots_above, hands, first + WORD)
            values = load_across(rows, entries, first)
            for hand in range(LANES):
                place = entry_of(words[hand // WORD], hand % WORD) * LANES
                store(lanes, place, load(lanes, place) + share * values[hand])


@lean_part
def prepare_deal(game: Game, program: Program, board: Record, scratch: Scratch) -> None:
    """Put the reach at a flop's or turn's exits where the next street's boards will look for it."""
    batches = program.rounds[board.depth].batches
    clear(scratch.reach, batches * game.batch_size)
    clear(scratch.values, batches * game.batch_size)
    for batch in range(batches):
        _reach_to_lanes(game, program, board, batch, scratch.rows, scratch.reach[batch * game.batch_size :])


@lean_part
def settle_deal(game: Game, program: Program, board: Record, scratch: Scratch) -> None:
    """Value a flop's or turn's exits, once the next street's boards have added their parts."""
    betting, hands = program.rounds[board.depth], game.tables[hands_start(board, program.hero) :]
    cards, twins = game.tables[column_start(board, CARDS) :], game.tables[column_start(board, PARTNER) :]
    for batch in range(betting.batches):
        reach, values = scratch.reach[batch * game.batch_size :], scratch.values[batch * game.batch_size :]
        stake, total = load(program.stakes, betting.first_exit + batch * LANES), spread(0)
        _share_among_twins(twins[: board.slots], scratch.sizes, values)
        clear(scratch.cards, CARD_TOTALS)
        for slot in range(board.slots):
            total, _ = _count_in(look_up(cards, slot), load(reach, slot * LANES), total, scratch.cards, 0)
        for first in range(0, board.width[program.hero], LANES):
            for hand in range(LANES):
                # Twins take the figures of the first of them, so that they play alike to the last bit.
                twin = look_up(twins, look_up(hands, first + hand))
                matchups = _matchups(look_up(cards, twin), load(reach, twin * LANES), total, scratch.cards)
                store(scratch.tile, hand * LANES, load(values, twin * LANES) - stake * matchups)
                store(scratch.tile, TILE + hand * LANES, matchups)
            store_across(scratch.rows, _exit_rows(program, batch), first, scratch.tile)
            store_across(
                scratch.rows, _exit_rows(program, batch), betting.matchups + first, scratch.tile[TILE:]
            )


@lean_part
def settle_showdowns(game: Game, program: Program, walk: Pass, board: Record, scratch: Scratch) -> None:
    """Value a river's showdowns."""
    betting, hero = program.rounds[board.depth], program.hero
    clear(scratch.reach, (board.slots + 1) * LANES)
    # Sweeps touch no stored rows, so the memory is free to fetch those that come next: hero's on this
    # board, and the opponent's on the next.
    played = game.regrets if walk.mode == TRAIN else game.averages
    summed = game.averages if walk.average_kept else played
    mine = board.size[hero] // betting.batches * (walk.mode != BEST_RESPONSE)
    theirs = board.size[1 - hero] // betting.batches
    for batch in range(betting.batches):
        my_next, their_next = (
            board.start[hero] + batch * mine,
            board.start[1 - hero] + (betting.batches + batch) * theirs,
        )
        _reach_to_lanes(game, program, board, batch, scratch.rows, scratch.reach)
        if len(program.ties):
            bonus = load(program.ties, betting.first_exit + batch * LANES)
            total = _sweep_with_ties(
                game, board, scratch, bonus, played[their_next:], summed[their_next:], theirs
            )
        else:
            total = _sweep(game, board, scratch, played[their_next:], summed[their_next:], theirs)
        if look_up(program.wants_matchups, betting.first_exit // LANES + batch):
            _showdowns_to_rows(game, program, board, batch, total, scratch, True, played[my_next:], mine)
        else:
            _showdowns_to_rows(game, program, board, batch, total, scratch, False, played[my_next:], mine)


@lean_inline
def clear(array: Floats, size: int) -> None:
    for place in range(0, size, LANES):
        store(array, place, spread(0))


@lean_inline
def _sweep(
    game: Game, board: Record, scratch: Scratch, wanted: Stored, also_wanted: Stored, size: int
) -> Vector:
    """Count the reach that each slot beats, twice, into `scratch.values`. Gives the total reach.

    Going up by strength, a running total less the totals of a hand's two cards is the reach that it
    beats, with the ties that came before it. The second count takes each run of ties backwards. The two
    add up to twice the wins plus the ties, with no branch for the processor to guess.
    """
    cards, mirrors = game.tables[column_start(board, CARDS) :], game.tables[column_start(board, PARTNER) :]
    mirror_cards, second_count = (
        game.tables[column_start(board, PARTNER_CARDS) :],
        scratch.values[game.batch_size :],
    )
    slots, total, second_total = board.slots, spread(0), spread(0)
    pace = size // max(1, slots) + 1
    clear(scratch.cards, 2 * CARD_TOTALS)
    for first in range(0, slots, WORD):
        pairs, mirror_pairs = look_up_word(cards, first), look_up_word(mirror_cards, first)
        mirror_slots = look_up_word(mirrors, first)
        for entry in range(WORD):
            place, mirror = (first + entry) * LANES, entry_of(mirror_slots, entry) * LANES
            total, beaten = _count_in(
                entry_of(pairs, entry), load(scratch.reach, place), total, scratch.cards, 0
            )
            store(scratch.values, place, beaten)
            reach = load(scratch.reach, mirror)
            second_total, beaten = _count_in(
                entry_of(mirror_pairs, entry), reach, second_total, scratch.cards, CARD_TOTALS
            )
            store(second_count, mirror, beaten)
            if entry % 2:
                prefetch(wanted, (first + entry) * pace)
                prefetch(also_wanted, (first + entry) * pace)
    return total


@lean_inline
def _sweep_with_ties(
    game: Game, board: Record, scratch: Scratch, bonus: Vector, wanted: Stored, also_wanted: Stored, size: int
) -> Vector:
    """`_sweep` where a tie is its own outcome. Each run of ties is counted before it goes in, and after."""
    cards, mirrors = game.tables[column_start(board, CARDS) :], game.tables[column_start(board, PARTNER) :]
    second_count, by_card, total, first = scratch.values[game.batch_size :], scratch.cards, spread(0), 0
    wins, wins_and_ties, pace = spread(1) - bonus, spread(1) + bonus, size // max(1, board.slots) + 1
    clear(by_card, CARD_TOTALS)
    while first < board.slots:
        end = look_up(mirrors, first) + 1
        for slot in range(first, end):
            store(
                scratch.values,
                slot * LANES,
                wins * _matchups(look_up(cards, slot), spread(0), total, by_card),
            )
            prefetch(wanted, slot * pace)
        for slot in range(first, end):
            total, _ = _count_in(look_up(cards, slot), load(scratch.reach, slot * LANES), total, by_card, 0)
        for slot in range(first, end):
            held = load(scratch.reach, slot * LANES)
            store(
                second_count,
                slot * LANES,
                wins_and_ties * _matchups(look_up(cards, slot), held, total, by_card),
            )
            prefetch(also_wanted, slot * pace)
        first = end
    return total


@lean_inline
def _showdowns_to_rows(
    game: Game,
    program: Program,
    board: Record,
    batch: int,
    total: Vector,
    scratch: Scratch,
    with_matchups: bool,
    wanted: Stored,
    size: int,
) -> None:
    betting, width = program.rounds[board.depth], board.width[program.hero]
    hands, cards = game.tables[hands_start(board, program.hero) :], game.tables[column_start(board, CARDS) :]
    exits, second_count, to_matchups = (
        _exit_rows(program, batch),
        scratch.values[game.batch_size :],
        betting.matchups,
    )
    prize = load(program.prizes, betting.first_exit + batch * LANES)
    stake = load(program.stakes, betting.first_exit + batch * LANES)
    pace = size // max(1, width) + 1
    for first in range(0, width, LANES):
        for hand in range(LANES):
            slot = look_up(hands, first + hand)
            matchups = _matchups(
                look_up(cards, slot), load(scratch.reach, slot * LANES), total, scratch.cards
            )
            halves = load(scratch.values, slot * LANES) + load(second_count, slot * LANES)
            store(scratch.tile, hand * LANES, prize * halves - stake * matchups)
            if with_matchups:
                store(scratch.tile, TILE + hand * LANES, matchups)
            if hand % 2:
                prefetch(wanted, (first + hand) * pace)
        store_across(scratch.rows, exits, first, scratch.tile)
        if with_matchups:
            store_across(scratch.rows, exits, to_matchups + first, scratch.tile[TILE:])


@lean_inline
def _count_in(pair: int, reach: Vector, total: Vector, by_card: Floats, at: int) -> tuple[Vector, Vector]:
    """Add a hand's reach. Gives the new total, and the part of the old one that shares no card with it."""
    high, low = at + (pair >> 8) * LANES, at + (pair & 255) * LANES
    with_high, with_low = load(by_card, high), load(by_card, low)
    store(by_card, high, with_high + reach)
    store(by_card, low, with_low + reach)
    return total + reach, total - with_high - with_low


@lean_inline
def _matchups(pair: int, same_hand: Vector, total: Vector, by_card: Floats) -> Vector:
    """The opponent's same hand is in the totals of both cards, so it comes back once."""
    return total - load(by_card, (pair >> 8) * LANES) - load(by_card, (pair & 255) * LANES) + same_hand


@lean_inline
def _share_among_twins(twins: Tables, sizes: Floats, values: Floats) -> None:
    """A stored card stands for its twins in other suits, so twin hands get the mean of their values."""
    for slot in range(len(twins)):
        twin = look_up(twins, slot)
        sizes[twin] = 1 if twin == slot else sizes[twin] + 1
        if twin != slot:
            mean = load(values, twin * LANES)
            store(values, twin * LANES, mean + (load(values, slot * LANES) - mean) / spread(sizes[twin]))


@lean_inline
def _reach_to_lanes(
    game: Game, program: Program, board: Record, batch: int, rows: Floats, lanes: Floats
) -> None:
    player, exits = 1 - program.hero, _exit_rows(program, batch)
    hands = game.tables[hands_start(board, player) :]
    for first in range(0, board.width[player], LANES):
        words = look_up_word(hands, first), look_up_word(hands, first + WORD)
        reach = load_across(rows, exits, first)
        for hand in range(LANES):
            store(lanes, entry_of(words[hand // WORD], hand % WORD) * LANES, reach[hand])
    # What pads the rows went to the spare slot, and must not feed back into them.
    store(lanes, board.slots * LANES, spread(0))


@lean_inline
def _exit_rows(program: Program, batch: int) -> Rows:
    gap = program.stride
    at = batch * LANES * gap
    return at, at + gap, at + 2 * gap, at + 3 * gap, at + 4 * gap, at + 5 * gap, at + 6 * gap, at + 7 * gap


@lean_inline
def entry_rows(program: Program, betting: Record, batch: int) -> Rows:
    rows = program.entries[betting.first_entry + batch * LANES :]
    return rows[0], rows[1], rows[2], rows[3], rows[4], rows[5], rows[6], rows[7]


@lean_inline
def entry_of(word: int, number: int) -> int:
    return word >> 16 * number & 0xFFFF


@lean_inline
def _through(column: Tables, hands: Tables, first: int) -> int:
    """A word of a column's entries, for four hands."""
    word = 0
    for entry in range(WORD):
        word |= look_up(column, look_up(hands, first + entry)) << 16 * entry
    return word


@lean_inline
def column_start(board: Record, column: int) -> int:
    return int(board.table + column * (board.slots + 1))


@lean_inline
def hands_start(board: Record, player: int) -> int:
    return column_start(board, COLUMNS) + int(player * board.width[0])
