"""All that a user has saved, by kind: a few words on each, and renaming and deleting."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from foldline.core.amounts import format_amount, format_exact, format_rate
from foldline.core.cards import Cards
from foldline.core.errors import FileError, FoldlineError, on_disk
from foldline.core.files import read_text
from foldline.core.saved import SavedKind
from foldline.profile.file import SHIPPED, parse_profile
from foldline.ranges import Range
from foldline.ranges.combos import COMBOS
from foldline.ranges.names import SAVED_RANGES, shipped
from foldline.solver import solution_file
from foldline.solver.solution_header import read_summary
from foldline.solver.solution_line import seats_of
from foldline.study.batches import known_batches as batches
from foldline.study.game.solver import pot_percent
from foldline.study.playing.saved_profiles import SAVED_PROFILES
from foldline.study.solving.saved_solutions import SAVED_SOLUTIONS

Kind: TypeAlias = Literal["range", "solution", "profile", "flop report"]

_TEXT_SHOWN = 120  # characters of a range


class About(NamedTuple):
    facts: tuple[str, ...] = ()
    text: str = ""  # a line, or the start of a range
    board: Cards = ()
    fault: str = ""  # why it cannot be opened


@dataclass(frozen=True)
class Item:
    kind: Kind
    name: str
    about: About
    size: int  # in bytes
    saved: datetime  # in this machine's time zone
    kept_in: Path | None = None  # a folder of the user's own, which deleting leaves as it is

    @property
    def caption(self) -> str:
        size = f"{self.size / 1e6:,.1f} MB" if self.size >= 100_000 else f"{max(1, self.size / 1e3):.0f} KB"
        return " · ".join((*self.about.facts, size, f"{self.saved:%Y-%m-%d %H:%M}"))


class _Shelf(NamedTuple):
    """A kind that has one file for each name."""

    files: SavedKind
    describe: Callable[[str], About]
    reserved: Callable[[], Iterable[str]] = tuple  # the names that come with Foldline


def saved_items(kind: Kind) -> list[Item]:
    """The newest first. A damaged file is listed with its fault, so that it can be deleted."""
    items = []
    for name in batches.known_batches() if kind == "flop report" else _SHELVES[kind].files.names():
        with on_disk(f"read the {kind} {name}"), suppress(FileNotFoundError):  # another tab has deleted it
            items.append(_report(name) if kind == "flop report" else _file(kind, name))
    return sorted(items, key=lambda item: item.saved, reverse=True)


def rename_saved(kind: Kind, name: str, new: str, *, replace: bool = False) -> str:
    """The new name, as it is kept. Without `replace`, one that is taken raises NameTakenError."""
    if kind == "flop report":
        return batches.rename_batch(name, new, replace=replace)
    shelf = _SHELVES[kind]
    if (new := shelf.files.require_name(new)) in shelf.reserved():
        cause = f"{new} comes with Foldline and cannot be replaced."
        raise FileError(cause, fix=f"Call yours my-{new}.", argument="name")
    return shelf.files.rename(name, new, replace=replace)


def delete_saved(kind: Kind, name: str) -> None:
    if kind == "flop report":
        batches.delete_batch(name)
    else:
        _SHELVES[kind].files.delete(name)


def _file(kind: Kind, name: str) -> Item:
    shelf = _SHELVES[kind]
    if name in shelf.reserved():
        about = About(fault=f"It is not used, as {name} comes with Foldline. Rename it.")
    else:
        try:
            about = shelf.describe(name)
        except FoldlineError as error:
            about = About(fault=error.cause)
    return Item(kind, name, about, *_size_and_time([shelf.files.path(name)]))


def _size_and_time(files: Iterable[Path]) -> tuple[int, datetime]:
    found = [file.stat() for file in files]
    newest = datetime.fromtimestamp(max(each.st_mtime for each in found), UTC)
    return sum(each.st_size for each in found), newest.astimezone()


def _range(name: str) -> About:
    hands = Range(name)
    text = hands.text if len(hands.text) <= _TEXT_SHOWN else f"{hands.text[:_TEXT_SHOWN]}…"
    return About((f"{format_amount(hands.combos, 1)} combos", format_rate(hands.combos / COMBOS)), text)


def _solution(name: str) -> About:
    with solution_file.opened(SAVED_SOLUTIONS.path(name)) as (document, _):
        found = read_summary(document)
    spot, gap = found.spot, found.exploitability
    facts = (
        *([" against ".join(seats_of(found.line))] if found.line else []),
        f"pot {format_exact(spot.pot)}, stack {format_exact(spot.stack)}",
        "quick" if gap is None else f"exploitability {pot_percent(gap)}",
        *["locked"] * bool(spot.locks),
    )
    return About(facts, str(found.line or ""), spot.board)


def _profile(name: str) -> About:
    profile = parse_profile(read_text(SAVED_PROFILES.path(name)))
    counts = {
        noun: len(getattr(profile, f"{noun}s")) for noun in ("rule", "hotkey", "button", "panel", "highlight")
    }
    return About(tuple(f"{count} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count))


def _report(name: str) -> Item:
    folder = batches.batch_folder(name)
    index = folder.index()
    flops, setting = index.flops, index.setting
    held = [flop for flop in flops if folder.holds(flop)]
    count = f"{len(held):,} of " * (len(held) < len(flops)) + f"{len(flops):,} flop{'s' * (len(flops) != 1)}"
    facts = [*([" against ".join(setting.seats)] if setting and setting.seats else []), count]
    if held and (first := folder.solved(held[0])):  # an older batch has no setting, but each flop has a spot
        facts += [f"pot {first.spot.get('pot')}, stack {first.spot.get('stack')}"]
        facts += ["quick"] * (first.exploitability is None)
    about = About(tuple(facts), (setting and setting.line) or "")
    kept_in = None if batches.is_own_batch(name) else folder.path
    return Item("flop report", name, about, *_size_and_time(folder.files()), kept_in)


_SHELVES: dict[Kind, _Shelf] = {
    "range": _Shelf(SAVED_RANGES, _range, shipped),
    "solution": _Shelf(SAVED_SOLUTIONS, _solution),
    "profile": _Shelf(SAVED_PROFILES, _profile, lambda: SHIPPED),
}
