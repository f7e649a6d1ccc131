"""Where everything lies in the solver's flat arrays, and so how much memory a solve takes.

Nothing large is allocated here and Numba is not loaded, so a tree can be sized and refused at once.

On each board a player has one row for each of their actions on that street, and a column for each of
their hands that the board leaves. The hands of both players together are the board's *slots*. On a river
they are in order of strength; on earlier streets every board has the slots of the root.
"""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from foldline.compiled.lanes import LANES, WORD, whole_vectors
from foldline.core.cards import Street
from foldline.core.errors import RangeError
from foldline.core.memory import MEGABYTE
from foldline.ranges.combos import COMBO_CARDS, COMBOS
from foldline.showdown.suits import Renaming
from foldline.solver.boards import list_boards, river_groups
from foldline.solver.kernels.records import BOARD, COLUMNS
from foldline.solver.payoff import Payoff
from foldline.solver.tree import Tree

BUCKETS = 12  # on each river of a quick solve. Twice as many did not lower its loss; more iterations did.

_CARD_BITS = (1 << COMBO_CARDS.astype(np.int64)).sum(axis=1)
# Neighbours in this order seldom share a card, so a sweep does not wait on one card's running total.
_SCATTERED = np.arange(COMBOS) * 587 % COMBOS
_HIGH, _LOW = np.ascontiguousarray(COMBO_CARDS.T, np.intp)
_PIECE_SHARE = 0.005  # of the strategies' memory, for the totals of the pieces that threads take
_FEWEST_PIECES = 4
_FEWEST_DEALS = 1e-3  # of all pairs of hands, by weight; under it, 32-bit sums lose their last good digits


class Layout:
    """When `quick`, `boards` end at the turn, and one more record has each turn's rivers in buckets."""

    def __init__(self, tree: Tree, symmetries: Iterable[Renaming], *, quick: bool = False) -> None:
        self.tree, self.quick = tree, quick
        self.boards = list_boards(tree.spot.board, symmetries, Street.TURN if quick else Street.RIVER)
        self.groups = np.array(
            [river_groups(board.cards) for board in self.boards if quick and not board.children]
        )
        self.rounds = list(tree.rounds.values())
        self.weights = np.array([hands.without(tree.spot.board).weights for hands in tree.spot.ranges])
        self.combos: NDArray[np.int64] = _SCATTERED[self.weights[:, _SCATTERED].any(axis=0)]  # by root slot
        self.held: NDArray[np.bool_] = np.ascontiguousarray(self.weights[:, self.combos] > 0)
        self.slots = -(-len(self.combos) // WORD) * WORD
        self.dealt, self.scale = self._scaled_weights()
        self.hand_counts, slots = self._count_hands()
        self.blocked = self._blocked()
        self.records = self._records(slots)
        # An odd number of cache lines, so that the eight rows of a transposition share no cache set.
        self.stride = (-(-int(self.records["width"].max()) // 16) | 1) * 16
        self.entries = int(self.records["size"].sum())
        self.table_size = int(self._table_sizes(self.records).sum())

    @cached_property
    def payoffs(self) -> tuple[Payoff, ...]:
        """First what the players play for, and last chips. Without prizes there is one."""
        in_prizes = [Payoff(self.tree, in_prizes=True)] if self.tree.spot.icm else []
        return (*in_prizes, Payoff(self.tree))

    def batches(self, depth: int) -> int:
        """Vectors across a street's exits."""
        return whole_vectors(len(self.rounds[depth].exits)) // LANES

    def scratch_sizes(self, depth: int) -> tuple[int, int, int]:
        """For one board: its rows (two for each exit, and one of zeros), its reach and its values."""
        rows = (2 * LANES * self.batches(depth) + 1) * self.stride
        if depth < len(self.rounds) - 1:
            return rows, self.batches(depth) * self.batch_size, self.batches(depth) * self.batch_size
        if self.quick:  # its values are each group's total reach, then each hand's matchups
            each = int(self.records["slots"][len(self.boards) :].max()) * LANES + self.batch_size + LANES**2
            return rows, self.stride * LANES, self.batches(depth - 1) * each
        return rows, self.batch_size, 2 * self.batch_size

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
        scratch = [sum(self.scratch_sizes(depth)) for depth in range(last + 1)]
        pieces = self.pieces(0)
        floats = (
            scratch[0] + min(threads, pieces) * sum(scratch[1:]) + pieces * self.batches(0) * self.batch_size
        )
        floats += len(self.groups) * (len(self.blocked[1]) + self.stride)
        return (2 * self.entries * (2 if compress else 4) + 2 * self.table_size + 4 * floats) / MEGABYTE

    def _scaled_weights(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Each range with 1 for its likeliest hand that can be dealt, and that hand's weight."""
        left = np.array([matchups((weights > 0).astype(float)) for weights in self.weights])[::-1]
        scale = np.where(left > 0, self.weights, 0).max(axis=1, keepdims=True)
        if not scale.all():
            raise RangeError(
                "The two ranges can never be dealt together.", fix="Change or widen one of them."
            )
        # Blockers are taken off a total, so heavy hands that are never dealt would drown the rest.
        dealt = np.minimum(self.weights / scale, 1)
        if dealt[0] @ matchups(dealt[1]) < _FEWEST_DEALS * dealt[0].sum() * dealt[1].sum():
            cause = "The two ranges block each other so much that almost none of their weight can be dealt."
            raise RangeError(cause, fix="Drop the hands that block, or give the others more weight.")
        return dealt, scale

    def _blocked(self) -> tuple[NDArray[np.int32], NDArray[np.uint16]]:
        """The starts and places of `Blocked`. An exact solve needs none."""
        count = len(self.combos) * self.quick
        bits, held = _CARD_BITS[self.combos[:count]], self.held[:, :count]
        listed = np.zeros((2, self.slots + 2, count + WORD), bool)
        listed[:, :count, :count] = (bits[:, None] & bits != 0) & held[:, :, None] & held[::-1, None]
        listed[:, :, count:] = np.arange(WORD) < -listed.sum(axis=2, keepdims=True) % WORD
        others = np.flatnonzero(listed) % (count + WORD)
        starts = _starts(listed.sum(axis=2).ravel()).reshape(2, -1)
        return starts.astype(np.int32), (np.where(others < count, others, self.slots) * LANES).astype(
            np.uint16
        )

    def _count_hands(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        on_board = np.array([sum(1 << card for card in board.cards) for board in self.boards])
        live = on_board[:, None] & _CARD_BITS[self.combos] == 0
        hands = np.array([np.count_nonzero(live & held, axis=1) for held in self.held]).T
        return hands, np.count_nonzero(live, axis=1)

    def _records(self, slots: NDArray[np.int64]) -> NDArray[np.void]:
        count, bucketed = len(self.boards), len(self.groups)
        records = np.zeros(count + bucketed, BOARD)
        boards, rivers = records[:count], records[count:]
        cards = np.array([*(len(board.cards) for board in self.boards), *[5] * bucketed])
        records["depth"] = cards - cards[0]
        records["is_river"] = cards == 5
        boards["slots"] = np.where(boards["is_river"], -(-slots // WORD) * WORD, self.slots)
        boards["children"] = [len(board.children) or bool(bucketed) for board in self.boards]
        records["first_child"] = 1 + _starts(records["children"])
        # Beside the board before it and two hands, this many cards could have come.
        boards["share"] = [board.copies for board in self.boards] / (52 - 4 - (cards[:count] - 1))
        records["share"][0] = 1
        boards["width"] = -(-self.hand_counts // LANES) * LANES
        if bucketed:
            rivers["groups"] = -(-(self.groups.max(axis=1) + 1) // WORD) * WORD
            rivers["slots"] = -(-rivers["groups"] // LANES) * LANES
            rivers["width"] = BUCKETS * rivers["slots"][:, None]
        records["size"] = (
            records["width"] * np.array([betting.rows for betting in self.rounds])[records["depth"]]
        )
        records["start"] = _starts(records["size"].T.ravel()).reshape(2, -1).T
        records["table"] = _starts(self._table_sizes(records))
        return records

    def _table_sizes(self, records: NDArray[np.void]) -> NDArray[np.int64]:
        boards, rivers = np.split(records, [len(self.boards)])
        hands = boards["width"].sum(axis=1)
        in_buckets = rivers["slots"] + hands[len(boards) - len(rivers) :] * (rivers["groups"] + WORD)
        return np.concatenate([COLUMNS * (boards["slots"] + 1) + hands, in_buckets])


def _starts(sizes: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.cumsum(sizes, dtype=np.int64) - sizes


def matchups(reach: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each combo, the opposing reach that shares no card with it."""
    total, by_card = reach.sum(), np.bincount(_HIGH, reach, 52) + np.bincount(_LOW, reach, 52)
    left: NDArray[np.float64] = total - by_card[_HIGH] - by_card[_LOW] + reach
    return np.where(left > 1e-13 * total, left, 0.0)  # less is what subtraction left of nothing
