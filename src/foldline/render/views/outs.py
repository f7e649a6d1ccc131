"""The next cards: a map of all 52, and the outs in groups."""

from collections.abc import Iterator

from foldline.core.amounts import format_amount, format_rate
from foldline.core.cards import RANKS, SUITS, format_cards
from foldline.render.blocks import AMBER, GREEN, GREY, RED, Block, Cell, Facts, Grid, Key, Table, Text
from foldline.render.views import view
from foldline.study.cards.outs import NextCard, Outs

_KINDS = {"clean": GREEN, "dirty": AMBER, "dead": RED, "blank": GREY}


def headline(outs: Outs) -> str:
    return f"{format_cards(outs.hand, ' ')} on {format_cards(outs.board, ' ')}: {outs.made}"


def card_map(outs: Outs) -> Grid:
    cells = []
    for name in (rank + suit for suit in reversed(SUITS) for rank in reversed(RANKS)):
        if card := outs.cards.get(name):
            cells.append(Cell(name, card.kind, 1, [float(kind == card.kind) for kind in _KINDS]))
        else:
            cells.append(Cell(name, "", 0, ()))
    return Grid(cells, [Key(kind, colour) for kind, colour in _KINDS.items()])


def _threats(card: NextCard) -> str:
    if card.equity is None:
        return "they hold this card"
    threats = [*card.beaten_by.items(), *([("a split pot", card.ties)] if card.ties else [])]
    return ", ".join(f"{name} {format_rate(share, 0 if share >= 0.01 else 2)}" for name, share in threats)


def _out_rows(outs: Outs) -> list[tuple[str, ...]]:
    """Cards that tell the same story share a row."""
    groups: dict[tuple[str, ...], list[str]] = {}
    for kind in ("clean", "dirty", "dead"):
        cards = [(name, card) for name, card in outs.cards.items() if card.kind == kind]
        for name, card in sorted(cards, key=lambda item: -round(item[1].equity or 0, 9)):
            equity = "-" if card.equity is None else format_rate(card.equity)
            groups.setdefault((kind, card.makes, equity, _threats(card)), []).append(name)
    return [(" ".join(names), *story) for story, names in groups.items()]


@view.register
def _outs(outs: Outs) -> Iterator[Block]:
    yield Text(headline(outs), "strong")
    kinds = [card.kind for card in outs.cards.values()]
    counts = ", ".join(f"{kinds.count(kind)} {kind}" for kind in ("clean", "dirty", "dead"))
    yield Facts(
        [
            ("Equity", format_rate(outs.equity), f"ahead of {format_rate(outs.ahead)} of their range now"),
            ("Nominal outs", str(outs.nominal_outs), counts),
            (
                "Effective outs",
                format_amount(outs.effective_outs, 1),
                "each by how often it is live and wins",
            ),
            ("Hit next card", format_rate(outs.hit_next), "a clean or a dirty out"),
        ]
    )
    yield card_map(outs)
    if rows := _out_rows(outs):
        yield Table(("Cards", "Kind", "You make", "Equity", "What beats you"), rows, words=(0, 1, 2, 4))
    if outs.ahead > 0.5:
        yield Text("You are ahead of most of this range already, so outs understate the hand.", "note")
