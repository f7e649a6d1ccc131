"""Saving, listing and deleting named ranges."""

from dataclasses import dataclass
from pathlib import Path

from foldline.core.cards import CardsLike
from foldline.core.errors import FoldlineError, RangeError, did_you_mean
from foldline.core.files import write_text
from foldline.core.messages import advice
from foldline.core.results import Result
from foldline.core.saved import NameTakenError
from foldline.ranges import Range, RangeLike
from foldline.ranges.combos import COMBOS
from foldline.ranges.names import SAVED_RANGES, SHIPPED_CAVEAT, require_name, saved_names, saved_path, shipped
from foldline.study.inputs import read_board, read_range


@dataclass(frozen=True)
class NamedRange:
    name: str
    shipped: bool
    about: str
    combos: float
    share: float
    text: str


@dataclass(frozen=True)
class NamedRanges(Result):
    ranges: tuple[NamedRange, ...]
    notes: tuple[str, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class SavedRange(Result):
    name: str
    path: Path
    combos: float
    text: str
    replaced: bool
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class DeletedRange(Result):
    name: str
    text: str | None  # what it held, unless its file could not be read
    warnings: tuple[str, ...] = ()


def save_range(
    range: RangeLike,  # noqa: A002 - the player's word
    name: str,
    *,
    board: CardsLike = "",
    force: bool = False,
) -> SavedRange:
    """Keep a range under a name that then works wherever a range is taken. `force` replaces a saved one."""
    name = require_name(name)
    if name in shipped():
        raise RangeError(
            f"{name} comes with Foldline and cannot be replaced.",
            fix=f"Save yours as my-{name}.",
            argument="name",
        )
    warnings: list[str] = []
    hands = read_range(range, "range", read_board(board), warnings, "range")
    exists = name in saved_names()
    try:
        with SAVED_RANGES.saving(name, replace=force) as path:
            write_text(path, f"{hands.text}\n")
    except NameTakenError:
        fix = advice("Choose another name, or replace it with {force}.")
        raise RangeError(f"A range is already saved as {name}.", fix=fix, argument="name") from None
    return SavedRange(name, path, hands.combos, hands.text, exists, tuple(warnings))


def named_ranges() -> NamedRanges:
    """The ranges that come with Foldline, then the saved ones."""
    found = [_listed(name, entry.about) for name, entry in shipped().items()]
    warnings = []
    for name in saved_names():
        if name in shipped():
            warnings.append(
                f"{saved_path(name)} is not used, as {name} comes with Foldline. Rename the file."
            )
            continue
        try:
            found.append(_listed(name, ""))
        except FoldlineError as error:
            warnings.append(error.cause)
    note = f"The ranges that come with Foldline are for 100bb, and are {SHIPPED_CAVEAT}."
    return NamedRanges(tuple(found), (note,), tuple(warnings))


def delete_range(name: str) -> DeletedRange:
    """Delete a saved range. The result holds its text, so that it can be saved again."""
    name, saved = require_name(name), saved_names()
    if name in shipped():
        raise RangeError(f"{name} comes with Foldline and cannot be deleted.", argument="name")
    if name not in saved:
        fix = did_you_mean(name, saved) or advice("See the names with {@named_ranges}.")
        raise RangeError(f"No range is saved as {name}.", fix=fix, argument="name")
    try:
        text = Range(name).text
    except FoldlineError:
        text = None
    SAVED_RANGES.delete(name)
    return DeletedRange(name, text)


def _listed(name: str, about: str) -> NamedRange:
    hands = Range(name)
    return NamedRange(name, name in shipped(), about, hands.combos, hands.combos / COMBOS, hands.text)
