"""Folds against the size of the wager, placed over the curve that MDF allows."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from foldline.odds import Wager
from foldline.study.leaks.report_rows import Row

_SMALLEST, _LARGEST = 0.1, 1.5  # of the pot: the curve covers at least these
_MARGIN = 1.1
_STEPS = 60


@dataclass(frozen=True)
class FoldCurve:
    curve: tuple[tuple[float, float], ...]  # a share of the pot, and the folds that it needs
    points: tuple[tuple[float, Row], ...]


def fold_curve(rows: Iterable[Row]) -> FoldCurve:
    """Each row stands at the size that needs its mean folds, so its height over the curve is its gap."""
    points = [(row.folds_needed / (1 - row.folds_needed), row) for row in rows]
    sizes = [_SMALLEST, _LARGEST, *(size for size, _ in points)]
    low, high = min(sizes) / _MARGIN, max(sizes) * _MARGIN
    shares = [low * (high / low) ** (step / _STEPS) for step in range(_STEPS + 1)]
    curve = [(share, Wager(Decimal(1), Decimal(share), Decimal(share)).folds_needed) for share in shares]
    return FoldCurve(tuple(curve), tuple(points))
