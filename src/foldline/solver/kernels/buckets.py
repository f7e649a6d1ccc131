"""Kernels for a quick solve's rivers, which are played bucket against bucket.

The rivers of one turn are a single board. Cards that make the same hands form a *group*, and on each group
the hands fall into buckets by strength. A column is a bucket on a group, with the groups side by side in the
lanes of a vector, so the decisions' kernels serve as they are and a showdown is a running sum.

Its table has each group's number of cards, then an entry for each hand of the turn: where its bucket lies on
each group, and one word for its own two cards, which cannot come.
"""

import numpy as np
from numpy.typing import NDArray

from foldline.compiled.jit import inline, kernel, lean_inline, lean_part
from foldline.compiled.lanes import LANES, WORD
from foldline.compiled.vector import (
    Floats,
    larger,
    load,
    load_across,
    look_up,
    look_up_word,
    spread,
    store,
    store_across,
)
from foldline.showdown.evaluator import CARD_KEYS, CARD_MASKS, STRONGEST, Table, evaluate
from foldline.solver.kernels.decisions import gather_values, spread_reach
from foldline.solver.kernels.exits import CARD_TOTALS, clear, column_start, entry_of, entry_rows, hands_start
from foldline.solver.kernels.records import ABOVE, Program
from foldline.solver.kernels.state import Game, Pass, Record, Scratch

_Numbers = NDArray[np.int64]
_NO_REACH = 1e-30


@lean_part
def play_in_buckets(
    game: Game, program: Program, walk: Pass, turn: Record, reach: Floats, scratch: Scratch, values: Floats
) -> None:
    """From the opponent's reach at a turn's exits to hero's values there, for each matchup."""
    river = game.boards[turn.first_child]
    betting = program.rounds[river.depth]
    for group in range(river.slots):
        cards = look_up(game.tables, river.table + group)
        store(scratch.cards, group * LANES, spread(cards))
        store(scratch.cards, CARD_TOTALS + group * LANES, spread(1 / max(1, cards)))
    for batch in range(betting.entry_batches):
        _fill_buckets(game, program, turn, river, batch, reach[batch * game.batch_size :], scratch)
    spread_reach(game, program, walk, river, scratch.rows)
    _settle_showdowns(program, river, scratch.rows)
    gather_values(game, program, walk, river, scratch.rows)
    for batch in range(betting.entry_batches):
        _read_buckets(game, program, turn, river, batch, scratch, values[batch * game.batch_size :])


@lean_inline
def _fill_buckets(
    game: Game, program: Program, turn: Record, river: Record, batch: int, reach: Floats, scratch: Scratch
) -> None:
    """Sum the opponent's reach by bucket into the rows, and by group into `scratch.values`."""
    player, lanes, groups, width = 1 - program.hero, scratch.reach, river.groups, river.width[0]
    hands, places = game.tables[hands_start(turn, player) :], game.tables[_places(turn, river, player) :]
    clear(lanes, width * LANES)
    for hand in range(turn.width[player]):
        held, start = load(reach, look_up(hands, hand) * LANES), hand * (groups + WORD)
        own = look_up_word(places, start + groups)
        for first in range(start, start + groups, WORD):
            word = look_up_word(places, first)
            for entry in range(WORD):
                store(lanes, entry_of(word, entry), load(lanes, entry_of(word, entry)) + held)
        for card in range(2):
            share = load(scratch.cards, CARD_TOTALS + entry_of(own, 2 + card))
            store(lanes, entry_of(own, card), load(lanes, entry_of(own, card)) - held * share)
    for group in range(river.slots):
        total = spread(0)
        for column in range(group, width, river.slots):
            total += load(lanes, column * LANES)
        store(scratch.values, (batch * river.slots + group) * LANES, total)
    entries = entry_rows(program, program.rounds[river.depth], batch)
    for first in range(0, width, LANES):
        store_across(scratch.rows, entries, first, lanes[first * LANES :])


@lean_inline
def _settle_showdowns(program: Program, river: Record, rows: Floats) -> None:
    betting, width, step = program.rounds[river.depth], river.width[0], river.slots
    for end in range(betting.batches * LANES):
        prize = spread(program.prizes[betting.first_exit + end])
        stake = spread(program.stakes[betting.first_exit + end])
        wants_matchups = look_up(program.wants_matchups, (betting.first_exit + end) // LANES)
        for first in range(end * program.stride, end * program.stride + step, LANES):
            total = spread(0)
            for place in range(first, first + width, step):
                total += load(rows, place)
            value = spread(0) - stake * total
            for place in range(first, first + width, step):
                half = prize * load(rows, place)
                store(rows, place, value + half)
                value += half + half
                if wants_matchups:
                    store(rows, betting.matchups + place, total)


@lean_inline
def _read_buckets(
    game: Game, program: Program, turn: Record, river: Record, batch: int, scratch: Scratch, values: Floats
) -> None:
    """A hand's value is that of its buckets over the reach that they met, both summed over the rivers."""
    hero, lanes, groups = program.hero, scratch.reach, river.groups
    hands, places = game.tables[hands_start(turn, hero) :], game.tables[_places(turn, river, hero) :]
    entries, met = entry_rows(program, program.rounds[river.depth], batch), spread(0)
    totals = scratch.values[batch * river.slots * LANES :]
    for first in range(0, river.width[0], LANES):
        columns, cards = (
            load_across(scratch.rows, entries, first),
            scratch.cards[first % river.slots * LANES :],
        )
        for column in range(LANES):
            store(lanes, (first + column) * LANES, columns[column] * load(cards, column * LANES))
    for group in range(river.slots):
        met += load(totals, group * LANES) * load(scratch.cards, group * LANES)
    for hand in range(turn.width[hero]):
        start, value, reach = hand * (groups + WORD), spread(0), met
        for first in range(start, start + groups, WORD):
            word = look_up_word(places, first)
            low = load(lanes, entry_of(word, 0)) + load(lanes, entry_of(word, 1))
            value += low + (load(lanes, entry_of(word, 2)) + load(lanes, entry_of(word, 3)))
        own = look_up_word(places, start + groups)
        for card in range(2):
            group = entry_of(own, 2 + card)
            value = value - load(lanes, entry_of(own, card)) * load(scratch.cards, CARD_TOTALS + group)
            reach = reach - load(totals, group)
        store(values, look_up(hands, hand) * LANES, value / larger(reach, spread(_NO_REACH)))


@lean_inline
def _places(turn: Record, river: Record, player: int) -> int:
    return int(river.table + river.slots + player * turn.width[0] * (river.groups + WORD))


@kernel
def spread_regrets(quick: Game, game: Game, number: int, group_of: _Numbers, share: float) -> None:
    """Start each hand on the rivers of one turn with a share of its bucket's regrets."""
    turn, tile = quick.boards[number], np.zeros(LANES, np.float32)
    source, first = quick.boards[turn.first_child], game.boards[number].first_child
    hand_of, columns = np.zeros(turn.slots + 1, np.int64), np.zeros(turn.slots + LANES, np.int64)
    for player in range(2):
        hands, places = (
            quick.tables[hands_start(turn, player) :],
            quick.tables[_places(turn, source, player) :],
        )
        for hand in range(turn.width[player]):
            hand_of[hands[hand]] = hand
        for child in range(len(group_of)):
            river = game.boards[first + child]
            width, slots = river.width[player], game.tables[hands_start(river, player) :]
            above = game.tables[column_start(river, ABOVE) :]
            for hand in range(width):
                place = hand_of[above[slots[hand]]] * (source.groups + WORD) + group_of[child]
                columns[hand] = places[place] // LANES
            for row in range(river.size[player] // max(1, width)):
                regrets = quick.regrets[source.start[player] + row * source.width[player] :]
                for start in range(0, width, LANES):
                    for lane in range(LANES):
                        tile[lane] = regrets[np.uint64(columns[start + lane])]
                    store(
                        game.regrets, river.start[player] + row * width + start, load(tile, 0) * spread(share)
                    )


@kernel
def fill_bucket_tables(
    boards: NDArray[np.void],
    first_turn: int,
    turns: tuple[_Numbers, _Numbers, _Numbers],
    hands: tuple[_Numbers, _Numbers, _Numbers],
    weights: NDArray[np.float64],
    lookup: Table,
    tables: NDArray[np.uint16],
) -> None:
    """`turns` has each one's key, mask, and group by card. `weights` are by player and slot, and sum to 1."""
    keys, masks, cards = hands
    strengths, by_strength = np.empty(len(keys), np.int64), np.zeros(STRONGEST + 1)
    bucket_of = np.zeros(STRONGEST + 1, np.int64)
    for number in range(len(turns[0])):
        turn, key, mask, group_of = (
            boards[first_turn + number],
            turns[0][number],
            turns[1][number],
            turns[2][number],
        )
        river = boards[turn.first_child]
        for group in range(river.groups):
            members = np.flatnonzero(group_of == group)
            tables[river.table + group] = len(members)
            for slot in range(len(keys)):
                strengths[slot] = 0
                for card in members:
                    if not (masks[slot] & (mask | CARD_MASKS[card]) or strengths[slot]):
                        whole = mask | masks[slot] | CARD_MASKS[card]
                        strengths[slot] = evaluate(lookup, key + keys[slot] + CARD_KEYS[card], whole)
                        by_strength[strengths[slot]] += weights[0, slot] + weights[1, slot]
            _cut_buckets(by_strength, river.width[0] // river.slots, bucket_of)
            for player in range(2):
                start = _places(turn, river, player)
                for slot in range(len(keys)):
                    if weights[player, slot] and not masks[slot] & mask:
                        place = (bucket_of[strengths[slot]] * river.slots + group) * LANES
                        tables[start + group] = place
                        for own in range(2):
                            if group_of[cards[slot] >> 8 * own & 255] == group:
                                tables[start + river.groups + own] = place
                                tables[start + river.groups + 2 + own] = group * LANES
                        start += river.groups + WORD


@inline
def _cut_buckets(by_strength: NDArray[np.float64], buckets: int, bucket_of: _Numbers) -> None:
    """Finer at the top, where the large pots are. Hands that tie stay together. It clears `by_strength`."""
    total, above, bucket = by_strength.sum(), 0.0, 0
    for strength in range(STRONGEST, 0, -1):
        weight = by_strength[strength]
        if weight > 0:
            if above > 0 and above + weight / 2 > total * ((bucket + 1) / buckets) ** 2:
                bucket = min(bucket + 1, buckets - 1)
            bucket_of[strength], by_strength[strength] = buckets - 1 - bucket, 0
            above += weight
