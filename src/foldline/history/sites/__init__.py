"""One module for each site. A module here that has the members of `Reader` is found by itself."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Protocol, cast

from foldline.history.hand import Hand


class Reader(Protocol):
    START: re.Pattern[str]  # where the site's text may begin, in a sample that it recognises

    def recognises(self, sample: str) -> bool:
        """Whether a hand of the site begins in this text. Every piece of a file is asked: say no quickly."""

    def split(self, chunks: Iterable[str]) -> Iterator[str]:
        """Each hand's text, whole enough to be read alone, from a file's text in pieces of any size."""

    def trimmed(self, text: str) -> str:
        """The hand without what follows it in the file, so that it is the same hand in every file."""

    def hand_id(self, text: str) -> str:
        """The id of a hand that may be unreadable, or nothing."""

    def read(self, text: str) -> Hand:
        """Raises HandError for a hand that is cut off, cancelled, garbled or of another game."""


@cache
def readers() -> dict[str, Reader]:
    """By the site's name, which is its module's."""
    names = [module.name for module in iter_modules(__path__) if not module.name.startswith("_")]
    return {name: cast(Reader, import_module(f"{__name__}.{name}")) for name in names}
