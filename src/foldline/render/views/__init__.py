"""Each result as blocks. The view of a result from `x.py` is in `views/x.py`, loaded when first needed."""

from collections.abc import Iterable, Iterator, Sequence
from functools import singledispatch
from importlib import import_module

from foldline.render.blocks import Block, Table, Text

_SHARED_FILES = {
    "bet": "calculator",
    "raising": "calculator",
    "importing": "hands",
    "range_report": "range",
    "named_ranges": "range",
}


@singledispatch
def view(result: object) -> Iterator[Block]:
    raise TypeError(f"{type(result).__name__} has no view")


@singledispatch
def sheet(result: object) -> Table:
    """Its plain figures, for a spreadsheet."""
    raise TypeError(f"{type(result).__name__} has no sheet")


def blocks_of(result: object) -> list[Block]:
    """The whole of a result, its warnings last."""
    _load_view(result)
    return [*view(result), *(Text("Warning: " + text, "warning") for text in getattr(result, "warnings", ()))]


def sheet_of(result: object) -> Table:
    _load_view(result)
    return sheet(result)


def _load_view(result: object) -> None:
    name = type(result).__module__.rpartition(".")[2]
    import_module(f"{__name__}.{_SHARED_FILES.get(name, name)}")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def notes(lines: Iterable[str]) -> list[Block]:
    return [Text(line, "note") for line in lines]


def remarks(caveats: Sequence[str], every: Sequence[str], *, in_full: bool) -> list[Block]:
    """The few that could change a decision, or all that was assumed."""
    return notes(dict.fromkeys((*caveats, *every)) if in_full else caveats)
