"""Ranges on the 13x13 grid."""

from collections.abc import Callable, Sequence

import numpy as np

from foldline.core.cards import Cards
from foldline.ranges import Range
from foldline.ranges.combos import CELL_NAMES, CELL_OF, Weights, blocked_by
from foldline.render.blocks import AMBER, BLUE, GREEN, RED, Cell, Grid, Key

Marker = Callable[[float, Sequence[float]], str]

_NOISE = 0.02


def range_grid(hands: Range, board: Cards = ()) -> Grid:
    cells = split_cells([hands.weights], board, lambda presence, _: percent_mark(presence))
    return Grid(
        cells, [Key("in the range", GREEN)], "A number is the percent of that hand that is in the range."
    )


def defence_grid(held: Range, defending: Range, board: Cards) -> Grid:
    parts = [defending.weights, np.maximum(held.weights - defending.weights, 0)]
    cells = split_cells(parts, board, lambda presence, shares: percent_mark(presence * shares[0]))
    legend = "AKs continues, AKs50 with 50% of its combos, AKs - folds."
    return Grid(cells, [Key("continues", GREEN), Key("folds", BLUE)], legend)


def betting_grid(value: Range, bluffs: Range, board: Cards) -> Grid:
    def mark(presence: float, shares: Sequence[float]) -> str:
        tenths = max(1, round(10 * presence))
        return "vb"[shares[1] > shares[0]] + ("" if tenths == 10 else str(tenths))

    # What a solve leaves in under a fiftieth of a hand is noise, and would fill the grid.
    cells = split_cells([value.weights, bluffs.weights], board, mark)
    least = _NOISE * max(cell.presence for cell in cells)
    cells = [cell if cell.presence > least else Cell(cell.name, "", 0, ()) for cell in cells]
    legend = "v is value and b a bluff. A digit is how much of that hand is in the range, in tenths."
    return Grid(cells, [Key("value", RED), Key("bluffs", AMBER)], legend)


def split_cells(parts: Sequence[Weights], board: Cards, mark: Marker) -> list[Cell]:
    """A range that is divided into parts, summed by starting hand. Combos on the board do not count."""
    possible = np.bincount(CELL_OF, ~blocked_by(board), len(CELL_NAMES))
    sums = np.array([np.bincount(CELL_OF, part, len(CELL_NAMES)) for part in parts]).T
    cells = []
    for name, room, row in zip(CELL_NAMES, possible, sums, strict=True):
        if (total := row.sum()) > 0 and room:
            presence, shares = min(1.0, float(total / room)), (row / total).tolist()
            cells.append(Cell(name, mark(presence, shares), presence, shares))
        else:
            cells.append(Cell(name, "", 0, ()))
    return cells


def action_mark(letters: Sequence[str], shares: Sequence[float]) -> str:
    """The most frequent action's letter, and its share in tenths unless that is all."""
    tenths = round(10 * max(shares))
    return letters[shares.index(max(shares))] + ("" if tenths == 10 else str(tenths))


def action_legend(letters: Sequence[str], keys: Sequence[Key]) -> str:
    named = ", ".join(f"{letter} {key.label}" for letter, key in zip(letters, keys, strict=True))
    return f"A letter is the most frequent action ({named}), and a digit is how often, in tenths."


def percent_mark(share: float) -> str:
    """Nothing for all, `-` for none. A part never rounds to either."""
    if share < 1e-9:
        return "-"
    return "" if share > 1 - 1e-9 else f"{min(99, max(1, round(100 * share))):02}"
