"""Kernels for a quick solve's rivers, which are played bucket against bucket.

The rivers of one turn are a single board. Cards that make the same hands form a *group*, and on each group
the hands fall into buckets by strength. A column is a bucket on a group, with the groups side by side in the
lanes of a vector, so the decisions' kernels serve as they are and a showdown is a running sum.

Its table has each group's number of cards, then an entry for each hand of the turn: where its bucket lies on
each group, and one word for its own two cards, which cannot come.

Buckets know no cards, so a hand also meets those that it blocks. What that changes in a checked-down river is
put right hand by hand. A hand's *edge* over another is its wins less its losses, as a share of the rivers.
"""

import numpy as np
from numpy.typing import NDArray

from foldline.compiled.jit import inline, kernel, lean_inline, lean_part
from foldline.compiled.lanes import LANES, WORD
from foldline.compiled.vector import (
    Floats,
    Vector,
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
from foldline.solver.kernels.exits import (
    CARD_TOTALS,
    TILE,
    clear,
    column_start,
    entry_of,
    entry_rows,
    hands_start,
)
from foldline.solver.kernels.records import ABOVE, Program
from foldline.solver.kernels.state import Blocked, Game, Pass, Record, Scratch

_Numbers = NDArray[np.int64]
_NO_REACH = 1e-30
_MOST_GROUPS = 40  # 35 when two suits have a draw, in whole vectors


@lean_part
def play_in_buckets(
    game: Game, program: Program, walk: Pass, turn: Record, reach: Floats, scratch: Scratch, values: Floats
) -> None:
    """From the opponent's reach at a turn's exits to hero's values there."""
    river = game.boards[turn.first_child]
    betting = program.rounds[river.depth]
    for group in range(river.slots):
        cards = look_up(game.tables, river.table + group)
        store(scratch.cards, group * LANES, spread(cards))
        store(scratch.cards, CARD_TOTALS + group * LANES, spread(1 / max(1, cards)))
    for batch in range(betting.entry_batches):
        _fill_buckets(game, program, turn, river, batch, reach[batch * game.batch_size :], scratch)
        _find_edges(river, batch, scratch)
        _gather(game, program.hero, turn, river, batch, scratch, values[batch * game.batch_size :], False)
        _take_out_blocked(
            game,
            program,
            turn,
            batch,
            reach[batch * game.batch_size :],
            values[batch * game.batch_size :],
            scratch,
        )
    spread_reach(game, program, walk, river, scratch.rows)
    _settle_showdowns(
        program, river, scratch.rows, game.blocked.ties[len(game.boards) - 1 - turn.first_child]
    )
    gather_values(game, program, walk, river, scratch.rows)
    for batch in range(betting.entry_batches):
        _read_buckets(program, river, batch, scratch)
        _gather(game, program.hero, turn, river, batch, scratch, values[batch * game.batch_size :], True)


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
def _settle_showdowns(program: Program, river: Record, rows: Floats, ties: Floats) -> None:
    betting, width, step = program.rounds[river.depth], river.width[0], river.slots
    for end in range(betting.batches * LANES):
        prize = spread(program.prizes[betting.first_exit + end])
        stake = spread(program.stakes[betting.first_exit + end])
        bonus = spread(program.ties[betting.first_exit + end] if len(program.ties) else 0)
        wants_matchups = look_up(program.wants_matchups, (betting.first_exit + end) // LANES)
        for first in range(end * program.stride, end * program.stride + step, LANES):
            total = spread(0)
            for place in range(first, first + width, step):
                total += load(rows, place)
            value = spread(0) - stake * total
            for place in range(first, first + width, step):
                half = prize * load(rows, place)
                store(rows, place, value + half + half * bonus * load(ties, place - end * program.stride))
                value += half + half
                if wants_matchups:
                    store(rows, betting.matchups + place, total)


@lean_inline
def _find_edges(river: Record, batch: int, scratch: Scratch) -> None:
    """In place of each bucket's reach: the reach below it less that above, for all the group's cards."""
    for group in range(river.slots):
        edge = spread(0) - load(scratch.values, (batch * river.slots + group) * LANES)
        cards = load(scratch.cards, group * LANES)
        for place in range(group * LANES, river.width[0] * LANES, river.slots * LANES):
            held = load(scratch.reach, place)
            store(scratch.reach, place, (edge + held) * cards)
            edge += held + held


@lean_inline
def _read_buckets(program: Program, river: Record, batch: int, scratch: Scratch) -> None:
    entries = entry_rows(program, program.rounds[river.depth], batch)
    for first in range(0, river.width[0], LANES):
        columns, cards = (
            load_across(scratch.rows, entries, first),
            scratch.cards[first % river.slots * LANES :],
        )
        for column in range(LANES):
            store(scratch.reach, (first + column) * LANES, columns[column] * load(cards, column * LANES))


@lean_part
def _gather(
    game: Game,
    hero: int,
    turn: Record,
    river: Record,
    batch: int,
    scratch: Scratch,
    values: Floats,
    last: bool,
) -> None:
    """Each hand's figure for a matchup: that of its buckets over the reach they met, summed over the rivers.

    The first time it is stored. The last time it is the hand's value, and is added for every matchup.
    """
    lanes, groups, met = scratch.reach, river.groups, spread(0)
    hands, places = game.tables[hands_start(turn, hero) :], game.tables[_places(turn, river, hero) :]
    totals, matchups = (
        scratch.values[batch * river.slots * LANES :],
        scratch.values[_matchups(game, batch, scratch) :],
    )
    for group in range(river.slots):
        met += load(totals, group * LANES) * load(scratch.cards, group * LANES)
    for hand in range(turn.width[hero]):
        start, value, reach = hand * (groups + WORD), spread(0), met
        for first in range(start, start + groups, WORD):
            word = look_up_word(places, first)
            low = load(lanes, entry_of(word, 0)) + load(lanes, entry_of(word, 1))
            value += low + (load(lanes, entry_of(word, 2)) + load(lanes, entry_of(word, 3)))
        own, place = look_up_word(places, start + groups), look_up(hands, hand) * LANES
        for card in range(2):
            group = entry_of(own, 2 + card)
            value = value - load(lanes, entry_of(own, card)) * load(scratch.cards, CARD_TOTALS + group)
            reach = reach - load(totals, group)
        value = value / larger(reach, spread(_NO_REACH))
        store(values, place, load(values, place) + value * load(matchups, hand * LANES) if last else value)


@lean_inline
def _take_out_blocked(
    game: Game, program: Program, turn: Record, batch: int, reach: Floats, values: Floats, scratch: Scratch
) -> None:
    """From each hand's edge over all the opponent's hands, to its gain from not meeting those it blocks."""
    hero, blocked, total = program.hero, game.blocked, spread(0)
    hands, matchups = (
        game.tables[hands_start(turn, hero) :],
        scratch.values[_matchups(game, batch, scratch) :],
    )
    starts, edges = blocked.starts[hero], blocked.edges[len(game.boards) - 1 - turn.first_child]
    prize = load(program.prizes, program.rounds[turn.depth].first_exit + batch * LANES)
    for slot in range(turn.slots):
        total += load(reach, slot * LANES)
    for hand in range(turn.width[hero]):
        slot, gone, edge = look_up(hands, hand), spread(0), spread(0)
        for first in range(look_up(starts, slot), look_up(starts, slot + 1), WORD):
            word = look_up_word(blocked.places, first)
            one, two = load(reach, entry_of(word, 0)), load(reach, entry_of(word, 1))
            three, four = load(reach, entry_of(word, 2)), load(reach, entry_of(word, 3))
            gone += (one + two) + (three + four)
            low = one * _number(edges, first) + two * _number(edges, first + 1)
            edge += low + (three * _number(edges, first + 2) + four * _number(edges, first + 3))
        store(matchups, hand * LANES, total - gone)
        store(values, slot * LANES, prize * (gone * load(values, slot * LANES) - edge))


@lean_inline
def _number(numbers: Floats, place: int) -> Vector:
    return spread(numbers[np.uint64(place)])


@lean_inline
def _matchups(game: Game, batch: int, scratch: Scratch) -> int:
    """They lie at the end of `scratch.values`, by hand."""
    return len(scratch.values) - (batch + 1) * (game.batch_size + TILE)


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
        hand_of[turn.slots] = 0  # for the columns that only pad a row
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
    blocked: Blocked,
) -> None:
    """`turns` has each one's key, mask, and group by card. `weights` are by player and slot, and sum to 1."""
    keys, masks, cards = hands
    strengths, by_strength = np.empty(len(keys), np.int64), np.zeros(STRONGEST + 1)
    bucket_of = np.zeros(STRONGEST + 1, np.int64)
    buckets, cards_left = np.zeros((2, (len(keys) + WORD) * _MOST_GROUPS), np.float32)
    for number in range(len(turns[0])):
        turn, key, mask, group_of = (
            boards[first_turn + number],
            turns[0][number],
            turns[1][number],
            turns[2][number],
        )
        river = boards[turn.first_child]
        cards_left[:] = 0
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
            ties = blocked.ties[len(boards) - 1 - turn.first_child]
            _cut_buckets(by_strength, river.width[0] // river.slots, bucket_of, ties[group :: river.slots])
            for slot in range(len(keys)):
                own_cards = (group_of[cards[slot] >> 8] == group) + (group_of[cards[slot] & 255] == group)
                buckets[slot * _MOST_GROUPS + group] = bucket_of[strengths[slot]]
                # Two hands' figures multiply to the rivers that both leave.
                cards_left[slot * _MOST_GROUPS + group] = (len(members) - own_cards) / max(
                    1, len(members)
                ) ** 0.5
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
        _fill_edges(
            blocked, blocked.edges[len(boards) - 1 - turn.first_child], buckets, cards_left, river.slots
        )


@inline
def _fill_edges(blocked: Blocked, edges: Floats, buckets: Floats, cards_left: Floats, groups: int) -> None:
    sums = np.empty(2 * LANES, np.float32)
    for starts in blocked.starts:
        for slot in range(len(starts) - 1):
            for pair in range(starts[slot], starts[slot + 1]):
                mine, theirs = slot * _MOST_GROUPS, look_up(blocked.places, pair) // LANES * _MOST_GROUPS
                edge, rivers = spread(0), spread(0)
                for group in range(0, groups, LANES):
                    both = load(cards_left, mine + group) * load(cards_left, theirs + group)
                    lead = larger(load(buckets, mine + group) - load(buckets, theirs + group), spread(-1))
                    edge, rivers = edge - both * larger(spread(0) - lead, spread(-1)), rivers + both
                store(sums, 0, edge)
                store(sums, LANES, rivers)
                edges[pair] = _sum(sums, 0) / max(_sum(sums, LANES), np.float32(1))


@inline
def _sum(lanes: Floats, at: int) -> np.float32:
    low = (lanes[at] + lanes[at + 1]) + (lanes[at + 2] + lanes[at + 3])
    return np.float32(low + ((lanes[at + 4] + lanes[at + 5]) + (lanes[at + 6] + lanes[at + 7])))


@inline
def _cut_buckets(by_strength: NDArray[np.float64], buckets: int, bucket_of: _Numbers, ties: Floats) -> None:
    """Finer at the top, where the large pots are. Hands that tie stay together. It clears `by_strength`."""
    total, above, bucket = by_strength.sum(), 0.0, 0
    squares = held = 0.0
    for strength in range(STRONGEST, 0, -1):
        weight = by_strength[strength]
        if weight > 0:
            if (
                above > 0
                and above + weight / 2 > total * ((bucket + 1) / buckets) ** 2
                and bucket < buckets - 1
            ):
                bucket, squares, held = bucket + 1, 0.0, 0.0
            bucket_of[strength], by_strength[strength] = buckets - 1 - bucket, 0
            above, squares, held = above + weight, squares + weight * weight, held + weight
            ties[buckets - 1 - bucket] = squares / (held * held)
