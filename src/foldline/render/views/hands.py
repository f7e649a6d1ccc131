"""Hands that were read or imported, and the reasons for the ones left out."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby

from foldline.core.amounts import format_exact
from foldline.core.cards import format_cards
from foldline.core.messages import advice
from foldline.history.skips import SkipCount
from foldline.render.blocks import Block, Facts, Heading, Paste, Table, Text
from foldline.render.views import counted, notes, view
from foldline.study.leaks.hands import Hands, RealHand
from foldline.study.leaks.importing import Imported

_SHOWN_EXAMPLES = 3


def skip_blocks(counts: Sequence[SkipCount], examples: int = _SHOWN_EXAMPLES) -> Iterator[Block]:
    """The sums, and then the first cases of each kind."""
    yield Table(("Skipped", "Reason"), [(f"{each.count:,}", each.label) for each in counts], words=(1,))
    for each in counts:
        for skip in each.examples[:examples]:
            place = f"{skip.file}, hand {skip.id}" if skip.id else skip.file
            yield Text(f"{place}: " + skip.reason)


def _unshown(counts: Sequence[SkipCount]) -> int:
    return sum(max(0, each.count - _SHOWN_EXAMPLES) for each in counts)


def _signed(amount: Decimal) -> str:
    return "+" * (amount > 0) + format_exact(amount)


def _caption(hand: RealHand) -> str:
    parts = [f"pot {format_exact(hand.total_pot)} {hand.currency}".strip()]
    if hand.rake:
        parts.append(f"rake {format_exact(hand.rake)}")
    if hand.hero:
        parts.append(f"hero {hand.hero} {format_cards(hand.cards.get(hand.hero, ()))}".strip())
    if moved := [f"{seat} {_signed(won)}" for seat, won in (hand.won or {}).items() if won]:
        parts.append(f"won {' '.join(moved)}")
    return f"{f'#{hand.id}' if hand.id else 'No number'}: {', '.join(parts)}"


@view.register
def _hands(result: Hands) -> Iterator[Block]:
    for (file, site), hands in groupby(result.hands, lambda hand: (hand.file, hand.site)):
        yield Heading(f"{file} ({site})")
        for hand in hands:
            yield from notes([_caption(hand), *hand.notes])
            yield Paste(str(hand.line))
    yield Heading(f"{counted(len(result.hands), 'hand')} read, {len(result.skipped):,} skipped")
    if result.skipped:
        yield from skip_blocks(result.skip_counts)
    if more := _unshown(result.skip_counts):
        yield Text(f"And {more:,} more. " + advice("{json} lists every skip."), "note")


@view.register
def _imported(result: Imported) -> Iterator[Block]:
    rows = [
        ("Imported", f"{result.imported:,}", "new hands"),
        ("Duplicates", f"{result.duplicates:,}", "in the store already"),
        ("Skipped", f"{result.skipped:,}", "hands or files that could not be read"),
    ]
    if result.hero_marked:
        rows.append(("Hero marked", f"{result.hero_marked:,}", "stored hands that now count as yours"))
    if result.damaged_file:
        rows.append(("Saved", f"{result.rebuilt:,}", "from the damaged store"))
        rows.append(("Lost", f"{result.lost:,}", "could not be read from it"))
    elif result.rebuilt or result.kept:
        rows.append(("Rebuilt", f"{result.rebuilt:,}", "read again from their stored text"))
        rows.append(("Kept", f"{result.kept:,}", "no longer read, and stay as they were"))
    yield Facts([*rows, ("Stored", f"{result.stored:,}", "hands in all")])
    yield Text(f"The store is {result.db}", "note")
    if result.skip_counts:
        yield Heading("Not read")
        yield from skip_blocks(result.skip_counts)
    if more := _unshown(result.skip_counts):
        every = advice("`{@read_hands.paths} {json}` gives every reason for a file.")
        yield Text(f"And {more:,} more. " + every, "note")
