"""A range with its count, grid and classes, and the list of named ranges."""

from collections.abc import Iterator

from foldline.core.amounts import format_amount, format_rate
from foldline.core.cards import format_cards
from foldline.core.messages import advice
from foldline.ranges import Range
from foldline.render.blocks import Block, Heading, Paste, Table, Text
from foldline.render.grids import range_grid
from foldline.render.views import notes, view
from foldline.study.cards.named_ranges import DeletedRange, NamedRanges, SavedRange
from foldline.study.cards.range_report import RangeReport


@view.register
def _range(hands: Range) -> Iterator[Block]:
    yield Text(f"{format_amount(hands.combos)} combos", "strong")
    yield range_grid(hands)
    yield Paste(hands.text)


@view.register
def _range_report(report: RangeReport) -> Iterator[Block]:
    where = f" on {format_cards(report.board, ' ')}" if report.board else ""
    yield Text(
        f"{format_amount(report.combos)} combos, {format_rate(report.share)} of all hands{where}", "strong"
    )
    yield range_grid(report.range, report.board)
    yield Text("To paste:")
    yield Paste(report.text)
    if report.classes:
        rows = [
            (name, format_amount(combos), format_rate(combos / report.combos))
            for name, combos in report.classes.items()
        ]
        yield Table(("Class", "Combos", "Share"), rows)


@view.register
def _named_ranges(listing: NamedRanges) -> Iterator[Block]:
    yield Heading("With Foldline")
    rows = [(each.name, format_rate(each.share), each.about) for each in listing.ranges if each.shipped]
    yield Table(("Name", "Hands", "When"), rows, words=(0, 2))
    yield from notes(listing.notes)
    yield Heading("Yours")
    rows = [
        (each.name, format_rate(each.share), format_amount(each.combos))
        for each in listing.ranges
        if not each.shipped
    ]
    if rows:
        yield Table(("Name", "Hands", "Combos"), rows)
    else:
        yield Text(advice("None yet. Save one with: {@save_range}"))


@view.register
def _saved(saved: SavedRange) -> Iterator[Block]:
    verb = "Replaced" if saved.replaced else "Saved"
    yield Text(f"{verb} {saved.name}: {format_amount(saved.combos)} combos.", "strong")
    yield Paste(str(saved.path))


@view.register
def _deleted(deleted: DeletedRange) -> Iterator[Block]:
    yield Text(f"Deleted {deleted.name}.", "strong")
    if deleted.text:
        yield Text("It held:")
        yield Paste(deleted.text)
