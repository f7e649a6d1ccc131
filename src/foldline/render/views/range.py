"""A bare range."""

from collections.abc import Iterator

from foldline.core.amounts import format_amount
from foldline.ranges import Range
from foldline.render.blocks import Block, Paste, Text
from foldline.render.grids import range_grid
from foldline.render.views import view


@view.register
def _range(hands: Range) -> Iterator[Block]:
    yield Text(f"{format_amount(hands.combos)} combos", "strong")
    yield range_grid(hands)
    yield Paste(hands.text)
