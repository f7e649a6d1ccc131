"""Where everything lies in the solver's flat arrays, and so how much memory a solve takes.

Nothing large is allocated here and Numba is not loaded, so a tree can be sized and refused at once.

On each board a player has one row for each of their actions on that street, and a column for each of
their hands that the board leaves. The hands of both players together are the board's *slots*. On a river
they are in order of strength; on earlier streets every board has the slots of the root.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from foldline.compiled.lanes import LANES, WORD, whole_vectors
from foldline.core.errors import RangeError
from foldline.ranges.combos import COMBO_CARDS, COMBOS
from foldline.showdown.suits import Renaming
from foldline.solver.boards import list_boards
from foldline.solver.kernels.records import BOARD, COLUMNS
from foldline.solver.tree import Tree

MEGABYTE = 2**20

_CARD_BITS = (1 << COMBO_CARDS.astype(np.int64)).sum(axis=1)
# Neighbours in this order seldom share a card, so a sweep does not wait on one card's running total.
_SCATTERED = np.arange(COMBOS) * 587 % COMBOS
_PIECE_SHARE = 0.005  # of the strategies' memory, for the totals of the pieces that threads take
_FEWEST_PIECES = 4


class Layout:
    def __init__(self, tree: Tree, symmetries: Iterable[Renaming]) -> None:
        self.tree = tree
        self.boards = list_boards(tree.spot.board, symmetries)
        self.rounds = list(tree.rounds.values())
        self.weights = np.array([hands.without(tree.spot.board).weights for hands in tree.spot.ranges])
        self.combos: NDArray[np.int64] = _SCATTERED[self.weights[:, _SCATTERED].any(axis=0)]  # by root slot
        self.held: NDArray[np.bool_] = np.ascontiguousarray(self.weights[:, self.combos] > 0)
        self.slots = -(-len(self.combos) // WORD) * WORD
        self._require_a_deal()
        self.hand_counts, slots = self._count_hands()
        self.records = self._records(slots)
        # An odd number of cache lines, so that the eight rows of a transposition share no cache set.
        self.stride = (-(-int(self.records["width"].max()) // 16) | 1) * 16
        self.entries = int(self.records["size"].sum())
        self.table_size = int(_table_sizes(self.records).sum())

    def batches(self, depth: int) -> int:
        """Vectors across a street's exits."""
        return whole_vectors(len(self.rounds[depth].exits)) // LANES

    def rows_size(self, depth: int) -> int:
        """Scratch for one board: a value row and a matchup row for each exit, and a row of zeros."""
        return (2 * LANES * self.batches(depth) + 1) * self.stride

    @property
    def batch_size(self) -> int:
        """One vector for each slot."""
        return (self.slots + 1) * LANES

    def pieces(self, depth: int) -> int:
        """The parts that a board's children are cut into. They depend on the spot alone, not on threads."""
        children = int(self.records["children"][self.records["depth"] == depth].min())
        affordable = _PIECE_SHARE * 2 * self.entries / (self.batches(depth) * self.batch_size)
        return min(children, max(_FEWEST_PIECES, int(affordable) // _FEWEST_PIECES * _FEWEST_PIECES))

    def megabytes(self, *, compress: bool, threads: int) -> float:
        """Regrets, average strategies, the boards' tables, and each thread's scratch."""
        last = len(self.rounds) - 1
        scratch = [
            self.rows_size(depth) + (3 if depth == last else 2 * self.batches(depth)) * self.batch_size
            for depth in range(last + 1)
        ]
        pieces = self.pieces(0)
        floats = (
            scratch[0] + min(threads, pieces) * sum(scratch[1:]) + pieces * self.batches(0) * self.batch_size
        )
        return (2 * self.entries * (2 if compress else 4) + 2 * self.table_size + 4 * floats) / MEGABYTE

    def _require_a_deal(self) -> None:
        oop, ip = (_CARD_BITS[self.combos[held]] for held in self.held)
        if not any((ip & hand == 0).any() for hand in oop):
            raise RangeError(
                "The two ranges can never be dealt together.", fix="Change or widen one of them."
            )

    def _count_hands(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        on_board = np.array([sum(1 << card for card in board.cards) for board in self.boards])
        live = on_board[:, None] & _CARD_BITS[self.combos] == 0
        hands = np.array([np.count_nonzero(live & held, axis=1) for held in self.held]).T
        return hands, np.count_nonzero(live, axis=1)

    def _records(self, slots: NDArray[np.int64]) -> NDArray[np.void]:
        boards, records = self.boards, np.zeros(len(self.boards), BOARD)
        cards = np.array([len(board.cards) for board in boards])
        records["depth"] = cards - cards[0]
        records["is_river"] = cards == 5
        records["slots"] = np.where(cards == 5, -(-slots // WORD) * WORD, self.slots)
        records["children"] = [len(board.children) for board in boards]
        records["first_child"] = 1 + _starts(records["children"])
        # Beside the board before it and two hands, this many cards could have come.
        records["share"] = [board.copies for board in boards] / (52 - 4 - (cards - 1))
        records["share"][0] = 1
        records["width"] = -(-self.hand_counts // LANES) * LANES
        records["size"] = (
            records["width"] * np.array([betting.rows for betting in self.rounds])[records["depth"]]
        )
        records["start"] = _starts(records["size"].T.ravel()).reshape(2, -1).T
        records["table"] = _starts(_table_sizes(records))
        return records


def _table_sizes(records: NDArray[np.void]) -> NDArray[np.int64]:
    sizes: NDArray[np.int64] = COLUMNS * (records["slots"] + 1) + records["width"].sum(axis=1)
    return sizes


def _starts(sizes: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.cumsum(sizes, dtype=np.int64) - sizes
