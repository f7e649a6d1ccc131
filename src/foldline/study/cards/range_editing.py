"""What a range editor shows of a range, and the text that each of its edits leaves."""

from collections.abc import Collection
from dataclasses import dataclass

from foldline.core.cards import Cards
from foldline.core.errors import RangeError
from foldline.ranges import Range
from foldline.ranges.classes import Draw, Made, class_mask
from foldline.ranges.combos import CELL_COMBOS, CELL_OF, COMBOS, blocked_by
from foldline.study.cards.range_report import RangeReport, describe_range


@dataclass(frozen=True)
class ClassRow:
    name: str
    draw: bool
    combos: float
    share: float  # of the range
    members: tuple[int, ...]  # every combo in the class, in the range or not


@dataclass(frozen=True)
class RangeSheet:
    report: RangeReport
    blocked: tuple[int, ...]
    classes: tuple[ClassRow, ...]


def range_sheet(text: str, board: Cards) -> RangeSheet:
    """The range on this board, with a row for each class that the board allows."""
    report = describe_range(text, board=board)
    rows = []
    for kind in (*reversed(Made), *Draw) if board else ():
        if members := tuple(class_mask(str(kind), board).nonzero()[0].tolist()):
            combos = report.classes.get(str(kind), 0.0)
            share = combos / report.combos if combos else 0.0
            rows.append(ClassRow(str(kind), isinstance(kind, Draw), combos, share, members))
    return RangeSheet(report, tuple(blocked_by(board).nonzero()[0].tolist()), tuple(rows))


def cell_weights(hands: Range, board: Cards) -> list[float]:
    """The mean weight of the combos that each cell of the grid has left."""
    weights, blocked = hands.weights.tolist(), blocked_by(board).tolist()
    cells = ([weights[combo] for combo in cell if not blocked[combo]] for cell in CELL_COMBOS)
    return [sum(cell) / len(cell) if cell else 0.0 for cell in cells]


def whole_range(text: str, board: Cards) -> Range:
    """The range with the combos that the board blocks, so that it stays right on another board."""
    try:
        return Range(text)
    except RangeError:  # hand classes can be read only on the board
        return Range(Range(text, board).text_on(board))


def painted(text: str, board: Cards, combos: Collection[int], weight: float) -> str:
    """The range with `combos` at `weight`. Every other combo that can be dealt keeps its exact weight."""
    if not all(isinstance(combo, int) and 0 <= combo < COMBOS for combo in combos):
        raise RangeError(f"A combo is a number from 0 to {COMBOS - 1:,}.")
    weights, blocked = whole_range(text, board).weights.copy(), blocked_by(board)
    weights[list(combos)] = weight
    for cell in {CELL_COMBOS[CELL_OF[combo]] for combo in combos}:
        # Blocked combos follow an even cell, or erasing KK on a king would leave three of them behind.
        if len(left := {weights[combo] for combo in cell if not blocked[combo]}) == 1:
            weights[list(cell)] = left.pop()
    return Range.from_weights(weights).text
