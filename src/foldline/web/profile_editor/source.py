"""Places in a profile's text: where a mistake is, and where a panel's position goes."""

import re
from collections.abc import Iterable

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Table

from foldline.core.errors import FileError, FoldlineError

_LINE = re.compile(r"line (\d+), column")
_ENTRY = re.compile(r"([a-z]+) (\d+): (?:'?(\w+))?")
_HEADER = re.compile(r"\s*\[\[\s*(\w+)\s*\]\]")


def line_of(error: FoldlineError, text: str) -> int | None:
    """The line, from 1, of the key that a mistake names, or else of its entry."""
    if stated := _LINE.match(error.cause):
        return int(stated[1])
    if not (entry := _ENTRY.match(error.cause)):
        return None
    seen, header, inside = 0, None, False
    for number, line in enumerate(text.split("\n"), 1):
        if found := _HEADER.match(line):
            is_kind = found[1].lower() == entry[1]
            seen += is_kind
            if inside := is_kind and seen == int(entry[2]):
                header = number
        elif inside and line.partition("=")[0].strip().lower() == (entry[3] or "#").lower():
            return number
    return header


def with_panel_at(text: str, index: int, at: tuple[float, float]) -> str:
    """The text of a sound profile with one panel's `at` set, and all else as it was."""
    try:
        document = tomlkit.parse(text)
        panel = document[_spelling(document, "panel")][index]
    except (TOMLKitError, IndexError):
        raise FileError("The panel's place could not be written into this text.") from None
    key = _spelling(panel, "at")
    if key in panel or not isinstance(panel, Table):
        panel[key] = list(at)
    else:
        # Appended to the table, it would land below the comments that introduce the next entry.
        last = [item for name, item in panel.value.body if name is not None][-1].trivia
        last.trail = f"{last.trail.rstrip()}\n{last.indent}{tomlkit.dumps({key: list(at)})}"
    return tomlkit.dumps(document)


def _spelling(keys: Iterable[str], name: str) -> str:
    return next((key for key in keys if key.lower() == name), name)
