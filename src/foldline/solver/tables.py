"""Each board's table: its slots, their cards, and which of them each player holds."""

import numpy as np
from numpy.typing import NDArray

from foldline.ranges.combos import COMBO_CARDS, COMBOS
from foldline.showdown.evaluator import (
    CARD_KEYS,
    CARD_MASKS,
    COMBO_KEYS,
    COMBO_MASKS,
    lookup_table,
)
from foldline.showdown.suits import renamed_combos
from foldline.solver.boards import Board
from foldline.solver.kernels.records import ABOVE, COLUMNS, PARTNER
from foldline.solver.kernels.sorting import fill_tables
from foldline.solver.layout import Layout

_Numbers = NDArray[np.int64]


def build_tables(layout: Layout) -> NDArray[np.uint16]:
    tables, combos = np.zeros(layout.table_size, np.uint16), layout.combos
    dealt = [
        np.array([board.cards for board in layout.boards if board.street == s]) for s in layout.tree.rounds
    ]
    keys, masks = (
        np.concatenate([of[cards].sum(axis=1) for cards in dealt]) for of in (CARD_KEYS, CARD_MASKS)
    )
    cards = COMBO_CARDS[combos].astype(np.int64) @ (256, 1)
    hands = (COMBO_KEYS[combos], COMBO_MASKS[combos], cards)
    fill_tables(layout.records, keys, masks, hands, layout.held, lookup_table(), tables)
    for board in layout.boards:
        if board.children:
            record = layout.records[board.number]
            start = record["table"] + PARTNER * (layout.slots + 1)
            tables[start : start + len(combos)] = first_twins(layout, board)
    return tables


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
