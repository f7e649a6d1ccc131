"""The hands that continue against a wager."""

from collections.abc import Iterator

from foldline.core.amounts import format_amount, format_rate
from foldline.render.blocks import Block, Facts, Heading, Paste, Text
from foldline.render.grids import defence_grid
from foldline.render.views import notes, view
from foldline.render.views.facing import price_rows
from foldline.study.cards.defence import Defence


def defending_range(defence: Defence) -> Iterator[Block]:
    weakest = defence.weakest
    part = f", {format_rate(weakest.defend, 0)} of the time" if weakest.defend < 1 else ""
    yield Heading(f"Defence: {format_amount(defence.defended)} of {format_amount(defence.combos)} combos")
    yield defence_grid(defence.range, defence.defending, defence.board)
    example = f"{weakest.hand}, {format_rate(weakest.equity)} equity{part}"
    yield Text(f"Weakest to continue: {weakest.hand_class} ({example}).")
    yield Text(f"By pot odds alone, a call pays with {format_amount(defence.profitable)} combos.")
    yield Text("To paste:")
    yield Paste(defence.text)


@view.register
def _defence(defence: Defence) -> Iterator[Block]:
    yield Facts(price_rows(defence.mdf, defence.pot_odds, defence.call_equity))
    yield from defending_range(defence)
    yield from notes(defence.notes)
