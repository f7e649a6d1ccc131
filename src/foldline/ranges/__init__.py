"""Weighted ranges in every dialect, named ranges, and hand classes on a board."""

from foldline.ranges.range import Range, RangeLike
from foldline.ranges.sources import files_forbidden

__all__ = ["Range", "RangeLike", "files_forbidden"]
