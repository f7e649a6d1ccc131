"""The profile editor of the Table page."""

from foldline.web.profile_editor.editor import ProfileEditor

__all__ = ["ProfileEditor"]
