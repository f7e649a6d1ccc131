"""Players whom a site names only by position. Such a name is somebody else in the next hand."""

_MARK = " (anonymous)"


def anonymous(position: str) -> str:
    """A name that tells the players of one hand apart, and is never listed as a player's."""
    return position + _MARK


def is_anonymous(name: str) -> bool:
    return name.endswith(_MARK)
