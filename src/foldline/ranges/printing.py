"""Weights as text: our own compact form, and the forms that other tools paste."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from foldline.core.errors import RangeError, did_you_mean, quoted
from foldline.ranges.combos import ACE, CELL_COMBOS, COMBO_NAMES, Mask, Weights, cell_at
from foldline.ranges.shapes import Shape
from foldline.ranges.weights import format_weight

# The lines of the grid along which `+` and `-` run, each from its best hand down.
_LINES = [[Shape(rank, rank) for rank in range(ACE, -1, -1)]] + [
    [Shape(high, low, suits) for low in range(high - 1, -1, -1)]
    for suits in "so"
    for high in range(ACE, 0, -1)
]


class _Item(NamedTuple):
    hands: str
    weight: float


def compact(weights: Weights, blocked: Mask | None = None) -> str:
    """Short text for the same weights. What it says of `blocked` combos does not matter."""
    cells, combos = _split(weights, blocked)
    if not combos and len(set(cells.values())) == 1 and any(cells.values()):
        return _with_colons([_Item("random", max(cells.values()))])
    return _with_colons(_join_suits(list(_runs(cells))) + combos)


def export(weights: Weights, dialect: str) -> str:
    """Text for another tool."""
    writer = _WRITERS.get(dialect.strip().lower().replace(" ", "-"))
    if writer is None:
        fix = did_you_mean(dialect, DIALECTS) or f"Use one of {', '.join(DIALECTS)}."
        raise RangeError(f"{quoted(dialect)} is not a range dialect.", fix=fix, argument="dialect")
    return writer(weights)


def _split(weights: Weights, blocked: Mask | None = None) -> tuple[dict[Shape, float], list[_Item]]:
    """Each cell's weight. A cell whose combos differ has none, and they are listed one by one."""
    values: list[float] = weights.tolist()
    gone = set() if blocked is None else set(blocked.nonzero()[0].tolist())
    cells: dict[Shape, float] = {}
    combos: list[_Item] = []
    for shape in (shape for line in _LINES for shape in line):
        cell = cell_at(shape.high, shape.low, suited=shape.suits == "s")
        live = [combo for combo in CELL_COMBOS[cell] if combo not in gone]
        if len({values[combo] for combo in live}) == 1:
            cells[shape] = values[live[0]]
        elif live:
            cells[shape] = 0.0
            combos += [_Item(COMBO_NAMES[combo], values[combo]) for combo in live if values[combo]]
    return cells, combos


def _runs(cells: dict[Shape, float]) -> Iterator[_Item]:
    for line in _LINES:
        live = [shape for shape in line if shape in cells]
        for weight, group in groupby(live, cells.__getitem__):
            first, *rest = group
            if weight and not rest:
                yield _Item(str(first), weight)
            elif weight:
                yield _Item(f"{rest[-1]}+" if first == line[0] else f"{first}-{rest[-1]}", weight)


def _join_suits(runs: list[_Item]) -> list[_Item]:
    """`AQs+` and `AQo+` as `AQ+`."""
    present = set(runs)
    joined = []
    for hands, weight in runs:
        if "s" in hands and (hands.replace("s", "o"), weight) in present:
            joined.append(_Item(hands.replace("s", ""), weight))
        elif "o" not in hands or (hands.replace("o", "s"), weight) not in present:
            joined.append(_Item(hands, weight))
    return joined


def _with_colons(items: list[_Item]) -> str:
    return ",".join(hands if weight == 1 else f"{hands}:{format_weight(weight)}" for hands, weight in items)


def _pio(weights: Weights) -> str:
    cells, combos = _split(weights)
    return _with_colons([_Item(str(shape), weight) for shape, weight in cells.items() if weight] + combos)


def _pio_weights(weights: Weights) -> str:
    return " ".join(map(format_weight, weights.tolist()))


def _brackets(weights: Weights) -> str:
    cells, combos = _split(weights)
    items = sorted([*_runs(cells), *combos], key=lambda item: -item.weight)
    groups = []
    for weight, group in groupby(items, lambda item: item.weight):
        hands, percent = ",".join(item.hands for item in group), format_weight(weight, percent=True)
        groups.append(hands if weight == 1 else f"[{percent}]{hands}[/{percent}]")
    return ",".join(groups)


def _combo_list(weights: Weights) -> str:
    pairs = zip(COMBO_NAMES, weights.tolist(), strict=True)
    return ",".join(f"{name}: {format_weight(weight)}" for name, weight in pairs if weight)


def _equilab(weights: Weights) -> str:
    cells, combos = _split(weights)
    items = [*_runs(cells), *combos]
    if part := next((item for item in items if item.weight != 1), None):
        cause = f"Equilab text has no weights, and this range has {_with_colons([part])}."
        raise RangeError(cause, fix="Export it as pio or gto+, or round the weights to 0 or 1 first.")
    return ", ".join(item.hands for item in items)


_WRITERS: dict[str, Callable[[Weights], str]] = {
    "pio": _pio,
    "pio-weights": _pio_weights,
    "gto+": _brackets,
    "flopzilla": _brackets,
    "gto-wizard": _combo_list,
    "equilab": _equilab,
}
DIALECTS = tuple(_WRITERS)
