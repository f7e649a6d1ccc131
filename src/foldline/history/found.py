"""What comes out of a file: each hand's text, or why there is none."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias


class HandText(NamedTuple):
    file: str
    site: str
    text: str


@dataclass(frozen=True, slots=True)
class Skipped:
    file: str
    id: str  # empty when it is a whole file that is skipped
    reason: str


Found: TypeAlias = HandText | Skipped
