"""Where named ranges are kept: the shipped ones, and a text file for each that a user saves."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from foldline.core.errors import RangeError
from foldline.core.saved import SavedKind
from foldline.ranges.parsing import read_hands

SHIPPED_CAVEAT = "model-written starting points, not solver output"


class Shipped(NamedTuple):
    about: str
    hands: str


@cache
def shipped() -> Mapping[str, Shipped]:
    entries = tomllib.loads(Path(__file__).with_name("shipped.toml").read_text(encoding="utf-8"))
    return {name: Shipped(**entry) for name, entry in entries.items()}


def _means_hands(name: str) -> str | None:
    try:
        read_hands(name)
    except RangeError:
        return None
    return "it already means a group of hands"


SAVED_RANGES = SavedKind("range", ".txt", "my-btn-open", RangeError, _means_hands)

as_name = SAVED_RANGES.as_name
require_name = SAVED_RANGES.require_name
saved_path = SAVED_RANGES.path
saved_names = SAVED_RANGES.names
