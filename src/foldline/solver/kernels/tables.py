"""Each board's table: its slots, their cards, and which of them each player holds."""

import numpy as np
from numpy.typing import NDArray

from foldline.compiled.jit import inline, kernel
from foldline.compiled.lanes import WORD
from foldline.core.cards import Street
from foldline.ranges.combos import COMBO_CARDS, COMBOS
from foldline.showdown.evaluator import (
    CARD_KEYS,
    CARD_MASKS,
    COMBO_KEYS,
    COMBO_MASKS,
    STRONGEST,
    Table,
    evaluate,
    lookup_table,
)
from foldline.showdown.suits import renamed_combos
from foldline.solver.boards import Board
from foldline.solver.kernels.buckets import fill_bucket_tables
from foldline.solver.kernels.records import ABOVE, CARDS, COLUMNS, PARTNER, PARTNER_CARDS
from foldline.solver.kernels.state import Blocked
from foldline.solver.layout import Layout

_Numbers = NDArray[np.int64]
_DIGIT = 7  # bits of a strength in each round of the sort
_DIGITS = -(-STRONGEST.bit_length() // _DIGIT)


def build_tables(layout: Layout) -> tuple[NDArray[np.uint16], Blocked]:
    starts, places = layout.blocked
    blocked = Blocked(
        starts,
        places,
        *(np.zeros((len(layout.groups), size), np.float32) for size in (len(places), layout.stride)),
    )
    tables, combos = np.zeros(layout.table_size, np.uint16), layout.combos
    dealt = [[board.cards for board in layout.boards if board.street == s] for s in layout.tree.rounds]
    keys, masks = (
        np.concatenate([of[np.array(cards)].sum(axis=1) for cards in dealt if cards])
        for of in (CARD_KEYS, CARD_MASKS)
    )
    cards = COMBO_CARDS[combos].astype(np.int64) @ (256, 1)
    hands = (COMBO_KEYS[combos], COMBO_MASKS[combos], cards)
    _fill_tables(layout.records[: len(keys)], keys, masks, hands, layout.held, lookup_table(), tables)
    for board in layout.boards:
        if board.street < Street.RIVER:
            start = layout.records[board.number]["table"] + PARTNER * (layout.slots + 1)
            tables[start : start + len(combos)] = first_twins(layout, board)
    if layout.quick:
        first = len(keys) - len(layout.groups)
        weights = np.ascontiguousarray((layout.dealt / layout.dealt.sum(axis=1, keepdims=True))[:, combos])
        turns = keys[first:], masks[first:], layout.groups
        fill_bucket_tables(layout.records, first, turns, hands, weights, lookup_table(), tables, blocked)
    return tables, blocked


def first_twins(layout: Layout, board: Board) -> _Numbers:
    """For each root slot, the first slot that the board's symmetries turn it into."""
    slot_of = np.zeros(COMBOS, np.int64)
    slot_of[layout.combos] = np.arange(len(layout.combos))
    twins: _Numbers = np.min(
        [slot_of[renamed_combos(new)[layout.combos]] for new in board.symmetries], axis=0
    )
    return twins


def held_combos(layout: Layout, tables: NDArray[np.uint16], board: Board, player: int) -> _Numbers:
    """The combo in each column of a player's rows on this board."""
    record = layout.records[board.number]
    above = record["table"] + ABOVE * (record["slots"] + 1)
    hands = record["table"] + COLUMNS * (record["slots"] + 1) + player * record["width"][0]
    slots = tables[hands : hands + layout.hand_counts[board.number, player]]
    return np.take(layout.combos, np.take(tables[above:], slots))


@kernel
def _fill_tables(
    boards: NDArray[np.void],
    board_keys: _Numbers,
    board_masks: _Numbers,
    hands: tuple[_Numbers, _Numbers, _Numbers],
    held: NDArray[np.bool_],
    lookup: Table,
    tables: NDArray[np.uint16],
) -> None:
    keys, masks, cards = hands
    spare_slot = -(-len(keys) // WORD) * WORD
    order, spare, strengths = np.empty((3, len(keys)), np.int64)
    for number in range(len(boards)):
        board, key, mask = boards[number], board_keys[number], board_masks[number]
        slots, table = 0, tables[board.table :]
        for slot in range(len(keys)):
            if not (board.is_river and masks[slot] & mask):
                order[slots] = slot
                strengths[slot] = (
                    evaluate(lookup, key + keys[slot], mask | masks[slot]) if board.is_river else 0
                )
                slots += 1
        for digit in range(_DIGITS):
            _sort_by_digit(order[:slots], strengths, digit * _DIGIT, spare)
        column = board.slots + 1
        _write_slots(table, column, order[:slots], cards, strengths)
        for padding in range(slots, column):
            table[ABOVE * column + padding], table[PARTNER * column + padding] = spare_slot, padding
        place = COLUMNS * column
        for player in range(2):
            end = place + board.width[player]
            for slot in range(slots):
                if held[player, order[slot]] and not masks[order[slot]] & mask:
                    table[place] = slot
                    place += 1
            while place < end:
                table[place] = board.slots
                place += 1


@inline
def _sort_by_digit(order: _Numbers, strengths: _Numbers, shift: int, spare: _Numbers) -> None:
    """One round of a stable counting sort."""
    starts, digits = np.zeros((1 << _DIGIT) + 1, np.int64), (1 << _DIGIT) - 1
    for place in range(len(order)):
        spare[place] = order[place]
        starts[(strengths[order[place]] >> shift & digits) + 1] += 1
    for digit in range(digits):
        starts[digit + 1] += starts[digit]
    for place in range(len(order)):
        digit = strengths[spare[place]] >> shift & digits
        order[starts[digit]] = spare[place]
        starts[digit] += 1


@inline
def _write_slots(
    table: NDArray[np.uint16], column: int, order: _Numbers, cards: _Numbers, strengths: _Numbers
) -> None:
    """On a river, a slot's partner is its mirror image within its run of equal strength."""
    first = 0
    for slot in range(len(order)):
        table[CARDS * column + slot], table[ABOVE * column + slot] = cards[order[slot]], order[slot]
        if slot + 1 == len(order) or strengths[order[slot + 1]] != strengths[order[slot]]:
            for tied in range(first, slot + 1):
                table[PARTNER * column + tied] = first + slot - tied
                table[PARTNER_CARDS * column + tied] = cards[order[first + slot - tied]]
            first = slot + 1
