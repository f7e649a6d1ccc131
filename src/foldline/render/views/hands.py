"""Hands that were read or imported, and the reasons for the ones left out."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby

from foldline.core.amounts import format_exact
from foldline.core.cards import format_cards
from foldline.core.messages import advice
from foldline.history.sources import Skipped
from foldline.render.blocks import Block, Facts, Heading, Paste, Table, Text
from foldline.render.views import counted, notes, view
from foldline.study.leaks.hands import Hands, RealHand
from foldline.study.leaks.importing import Imported

# Two reasons are of one kind when only their names and figures differ.
_PARTICULARS = re.compile(r"(?<!\w)'.*?'(?!\w)|\d[\d.,]*")
_SHOWN_SKIPS = 10


def _skips_by_reason(skipped: Sequence[Skipped]) -> Table:
    """The commonest kind of reason first, each with its first case."""
    kinds: dict[str, list[Skipped]] = {}
    for skip in skipped:
        kinds.setdefault(_PARTICULARS.sub("", skip.reason), []).append(skip)
    rows = [
        (f"{len(cases):,}", cases[0].reason + f" ({_place(cases[0])})")
        for cases in sorted(kinds.values(), key=len, reverse=True)
    ]
    return Table(("Skipped", "Reason, as in the first case"), rows, words=(1,))


def _place(skip: Skipped) -> str:
    return f"{skip.file} #{skip.id}" if skip.id else skip.file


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
        yield _skips_by_reason(result.skipped)
        yield Text(advice("{json} lists every skip."), "note")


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
