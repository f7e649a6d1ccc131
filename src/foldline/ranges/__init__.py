"""Weighted ranges in every dialect, and hand classes on a board."""

from foldline.ranges.range import Range, RangeLike

__all__ = ["Range", "RangeLike"]
