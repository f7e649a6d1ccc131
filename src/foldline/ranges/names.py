"""Where named ranges are kept: the shipped ones, and a text file for each that a user saves."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from foldline.core.errors import FileError, RangeError, quoted
from foldline.core.files import data_folder
from foldline.ranges.parsing import read_hands

MAX_NAME_CHARACTERS = 40
SHIPPED_CAVEAT = "model-written starting points, not solver output"

_NAME = re.compile(rf"[a-z0-9][a-z0-9_-]{{0,{MAX_NAME_CHARACTERS - 1}}}")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)[0-9]")


class Shipped(NamedTuple):
    about: str
    hands: str


@cache
def shipped() -> Mapping[str, Shipped]:
    entries = tomllib.loads(Path(__file__).with_name("shipped.toml").read_text(encoding="utf-8"))
    return {name: Shipped(**entry) for name, entry in entries.items()}


def as_name(text: str) -> str | None:
    """The name that `text` spells, in lower case, or None when no range could have that name."""
    name = text.strip().lower()
    return None if _why_no_name(name) else name


def require_name(text: str) -> str:
    name = text.strip().lower()
    if why := _why_no_name(name):
        raise RangeError(f"{quoted(text)} cannot name a range: {why}.", fix="Try a name such as my-btn-open.")
    return name


def saved_path(name: str) -> Path:
    """The file of a saved range, which need not exist."""
    return _folder() / f"{require_name(name)}.txt"


def saved_names() -> list[str]:
    try:
        files = [path for path in _folder().iterdir() if path.suffix == ".txt" and path.is_file()]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise FileError(f"Cannot read the saved ranges in {_folder()}: {error.strerror}.") from None
    return sorted(path.stem for path in files if as_name(path.stem) == path.stem)


def _folder() -> Path:
    return data_folder() / "ranges"


def _why_no_name(name: str) -> str | None:
    if not _NAME.fullmatch(name):
        return (
            f"a name is 1 to {MAX_NAME_CHARACTERS} of a-z, 0-9, - and _, and starts with a letter or a digit"
        )
    if _WINDOWS_DEVICE.fullmatch(name):
        return "Windows keeps it for a device"
    try:
        read_hands(name)
    except RangeError:
        return None
    return "it already means a group of hands"
