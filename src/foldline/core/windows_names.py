"""The names that Windows allows no file. Trying one is no test: the write may succeed, somewhere else."""

import re

_DEVICE = re.compile(r"(?:con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[0-9¹²³]) *(?:\..*)?", re.IGNORECASE)
_SIGN = re.compile(r'[<>:"|?*]')


def windows_objection(name: str) -> str | None:
    """Why a file or a folder cannot have this name there, as a clause. `name` is one part of a path."""
    if _DEVICE.fullmatch(name):
        return "Windows keeps that name for a device"
    if sign := _SIGN.search(name):  # with a colon it would write a hidden stream of another file
        return f"Windows allows no {sign[0]} in a name"
    if name.endswith((".", " ")) and name != "..":
        return "Windows drops a dot or a space from the end of a name"
    return None
