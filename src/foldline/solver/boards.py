"""The boards that a solve stores. Cards that only renaming suits tells apart share one."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from foldline.core.cards import DECK, Card, Cards, Street
from foldline.showdown.suits import RENAMINGS, Renaming, renamed_combos
from foldline.solver.paths import parse_path
from foldline.solver.spot import SolverSpot

SAME_SUITS: Renaming = (0, 1, 2, 3)


@dataclass(slots=True, eq=False)
class Board:
    number: int  # boards are numbered street by street, so the children of one are neighbours
    cards: Cards
    parent: "Board | None"
    symmetries: tuple[Renaming, ...]  # renamings that change nothing in the game so far
    copies: int = 1  # the cards that this board's last card stands for
    children: dict[Card, "Board"] = field(default_factory=dict)

    @property
    def street(self) -> Street:
        return Street.of(self.cards)

    def dealt(self, card: Card) -> tuple["Board", Renaming]:
        """The stored board for the next card, and the renaming that turns the card into its own."""
        renaming = min(self.symmetries, key=lambda renaming: renamed(card, renaming))
        return self.children[renamed(card, renaming)], renaming


def renamed(card: int, renaming: Renaming) -> Card:
    return DECK[card & ~3 | renaming[card & 3]]


def symmetries_of(spot: SolverSpot) -> tuple[Renaming, ...]:
    """The renamings of suits that leave the board, both ranges and every lock as they are."""
    ranges = [*spot.ranges, *(lock.hands for lock in spot.locks if lock.hands is not None)]
    weights = np.array([hands.without(spot.board).weights for hands in ranges])
    named = {step for lock in spot.locks for step in parse_path(lock.node) if isinstance(step, Card)}
    return tuple(
        renaming
        for renaming in RENAMINGS
        if {renamed(card, renaming) for card in spot.board} == set(spot.board)
        and all(renamed(card, renaming) == card for card in named)
        and np.array_equal(weights, weights[:, renamed_combos(renaming)])
    )


def list_boards(root: Cards, symmetries: Iterable[Renaming], last: Street = Street.RIVER) -> list[Board]:
    boards = [Board(0, root, None, tuple(symmetries))]
    for board in boards:  # grows as it is read
        for card in DECK if board.street < last else ():
            twins = {renamed(card, renaming) for renaming in board.symmetries}
            if card == min(twins) and card not in board.cards:
                left = tuple(renaming for renaming in board.symmetries if renamed(card, renaming) == card)
                board.children[card] = Board(len(boards), (*board.cards, card), board, left, len(twins))
                boards.append(board.children[card])
    return boards


def river_groups(turn: Cards) -> list[int]:
    """A number for each card, or -1 on the board. Rivers share one if no hand's strength tells them apart."""
    suits, numbers = [card.suit for card in turn], dict[tuple[int, int], int]()
    return [
        -1
        if card in turn
        else numbers.setdefault((card.rank, card.suit if suits.count(card.suit) > 1 else -1), len(numbers))
        for card in DECK
    ]
