"""Each result as blocks. The view of a result from `x.py` is in `views/x.py`, loaded when first needed."""

from collections.abc import Iterable, Iterator
from functools import singledispatch
from importlib import import_module

from foldline.render.blocks import Block, Text


@singledispatch
def view(result: object) -> Iterator[Block]:
    raise TypeError(f"{type(result).__name__} has no view")


def blocks_of(result: object) -> list[Block]:
    """The whole of a result, its warnings last."""
    import_module(f"{__name__}.{type(result).__module__.rpartition('.')[2]}")
    return [*view(result), *(Text("Warning: " + text, "warning") for text in getattr(result, "warnings", ()))]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def notes(lines: Iterable[str]) -> list[Block]:
    return [Text(line, "note") for line in lines]
