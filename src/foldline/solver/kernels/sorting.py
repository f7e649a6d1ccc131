"""The kernel that puts each river's hands in order of strength."""

import numpy as np
from numpy.typing import NDArray

from foldline.compiled.jit import inline, kernel
from foldline.showdown.evaluator import STRONGEST, Table, evaluate
from foldline.solver.kernels.records import ABOVE, CARDS, COLUMNS, PARTNER, PARTNER_CARDS, WORD

_Numbers = NDArray[np.int64]
_DIGIT = 7  # bits of a strength in each round of the sort
_DIGITS = -(-STRONGEST.bit_length() // _DIGIT)


@kernel
def fill_tables(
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
