"""What an import did, and why it left hands out."""

from collections.abc import Iterator

from foldline.core.messages import advice
from foldline.render.blocks import Block, Facts, Heading, Text
from foldline.render.views import view
from foldline.study.leaks.importing import Imported

_SHOWN_SKIPS = 10


@view.register
def _imported(result: Imported) -> Iterator[Block]:
    rows = [
        ("Imported", f"{result.imported:,}", "new hands"),
        ("Duplicates", f"{result.duplicates:,}", "in the store already"),
        ("Skipped", f"{result.skipped:,}", "hands or files that could not be read"),
    ]
    if result.rebuilt or result.kept:
        rows.append(("Rebuilt", f"{result.rebuilt:,}", "read again from their stored text"))
        rows.append(("Kept", f"{result.kept:,}", "no longer read, and stay as they were"))
    yield Facts([*rows, ("Stored", f"{result.stored:,}", "hands in all")])
    yield Text(f"The store is {result.db}", "note")
    if result.skips:
        yield Heading("Not read")
    for skip in result.skips[:_SHOWN_SKIPS]:
        place = f"{skip.file}, hand {skip.id}" if skip.id else skip.file
        yield Text(f"{place}: " + skip.reason)
    if (more := result.skipped + result.kept - _SHOWN_SKIPS) > 0:
        every = advice("`{@read_hands.paths} {json}` gives every reason for a file.")
        yield Text(f"And {more:,} more. " + every, "note")
