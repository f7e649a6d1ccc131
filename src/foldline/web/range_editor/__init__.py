"""The range editor that every page shares."""

from foldline.web.range_editor.editor import RangeEditor, legible_board

__all__ = ["RangeEditor", "legible_board"]
