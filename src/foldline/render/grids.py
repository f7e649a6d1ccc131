"""Ranges on the 13x13 grid."""

from collections.abc import Callable, Sequence

import numpy as np

from foldline.core.cards import Cards
from foldline.ranges import Range
from foldline.ranges.combos import CELL_NAMES, CELL_OF, Weights, blocked_by
from foldline.render.blocks import AMBER, BLUE, GREEN, RED, Cell, Grid, Key

Marker = Callable[[float, Sequence[float]], str]

_NOISE = 0.02
_EXACT = 1e-9
_WAGERS = ("bet", "raise")
_SIZES = {2: ("small", "big"), 3: ("small", "mid", "big")}


def range_grid(hands: Range, board: Cards = ()) -> Grid:
    cells = split_cells([hands.weights], board, lambda presence, _: share_mark("", presence))
    return Grid(cells, [Key("in the range", GREEN)])


def defence_grid(held: Range, defending: Range, board: Cards) -> Grid:
    def mark(_: float, shares: Sequence[float]) -> str:
        return share_mark("play", shares[0]) if shares[0] > _EXACT else "fold"

    parts = [defending.weights, np.maximum(held.weights - defending.weights, 0)]
    return Grid(split_cells(parts, board, mark), [Key("plays on", GREEN), Key("folds", BLUE)])


def betting_grid(value: Range, bluffs: Range, board: Cards) -> Grid:
    def mark(presence: float, shares: Sequence[float]) -> str:
        return action_mark(("value", "bluff"), [presence * share for share in shares])

    # What a solve leaves in under a fiftieth of a hand is noise, and would fill the grid.
    cells = split_cells([value.weights, bluffs.weights], board, mark)
    least = _NOISE * max(cell.presence for cell in cells)
    cells = [cell if cell.presence > least else Cell(cell.name, "", 0, ()) for cell in cells]
    return Grid(cells, [Key("value", RED), Key("bluffs", AMBER)])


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


def action_words(keys: Sequence[Key]) -> list[str]:
    """Each action in five letters at most. Several bets or raises, smallest first, go by their size."""
    verbs = [key.label.split()[0].replace("-", "") for key in keys]
    count = sum(verb in _WAGERS for verb in verbs)
    sizes = iter(_SIZES.get(count) or (f"size{number + 1}" for number in range(count)))
    return [next(sizes) if verb in _WAGERS and count > 1 else verb for verb in verbs]


def action_mark(words: Sequence[str], shares: Sequence[float]) -> str:
    """The most frequent action, and how often it is taken unless that rounds to always."""
    return share_mark(words[shares.index(max(shares))], round(max(shares), 2))


def sizes_legend(keys: Sequence[Key]) -> str:
    named = zip(action_words(keys), keys, strict=True)
    sizes = [f"{word}: {key.label}" for word, key in named if key.label.startswith(_WAGERS)]
    return "; ".join(sizes) if len(sizes) > 1 else ""


def share_mark(word: str, share: float) -> str:
    """The word alone for all. A part never rounds to all or to nothing."""
    return word if share > 1 - _EXACT else f"{word} {min(99, max(1, round(100 * share)))}%".strip()
