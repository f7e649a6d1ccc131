"""A preflop solution, at the decision where its line ends."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from foldline.core.amounts import format_amount, format_rate
from foldline.ranges.combos import COMBOS
from foldline.render.blocks import (
    AMBER,
    BLUE,
    GREEN,
    GRID_COLUMNS,
    RED,
    Block,
    Cell,
    Facts,
    Grid,
    Heading,
    Key,
    Paste,
    Table,
    Text,
)
from foldline.render.grids import action_mark, action_words, range_grid, sizes_legend
from foldline.render.views import notes, view
from foldline.render.views.pricing import chips, size_notes
from foldline.study.preflop.preflop import PreflopNode, PreflopReport

_PASSIVE = {"f": Key("fold", BLUE), "x": Key("check", GREEN), "c": Key("call", GREEN)}
_RANKS = "AKQJT98765432"


def action_keys(node: PreflopNode) -> list[Key]:
    """Each action's words and colour, in the order of `node.actions`."""
    keys = []
    for action in node.actions:
        words, colour = ("all-in", RED) if action == node.all_in else ("raise to", AMBER)
        keys.append(_PASSIVE.get(action) or Key(f"{words} {format_amount(Decimal(action[1:]))}", colour))
    return keys


def strategy_grid(node: PreflopNode) -> Grid:
    keys = action_keys(node)
    words, likeliest, cells = action_words(keys), max(hand.weight for hand in node.hands.values()), []
    for name, hand in node.hands.items():
        shares = list(hand.strategy.values())
        cell = Cell(name, action_mark(words, shares), hand.weight / likeliest, shares)
        cells.append(cell if hand.weight else Cell(name, "", 0, ()))
    return Grid(cells, keys, sizes_legend(keys))


def playing_evs(report: PreflopReport, node: PreflopNode) -> tuple[str, dict[str, float]]:
    """A title, and for each class that is held, the EV of its best action other than a fold."""
    setup = report.played.setup
    unit = float(sum(setup.prizes) / 100 if setup.prizes else setup.bb)
    evs = {
        name: max(ev for action, ev in (hand.prize_evs or hand.evs).items() if action != "f") / unit
        for name, hand in node.hands.items()
        if hand.weight
    }
    return f"EV of playing on, in {'percent of the prizes' if setup.prizes else 'big blinds'}", evs


def short_ev(ev: float) -> str:
    """In four characters, so that 13 fit a line."""
    texts = (f"{ev:.{places}f}".replace("-0.", "-.").replace("-.00", "0.00") for places in (2, 1))
    return next((text for text in texts if len(text) <= 4), f"{ev:.0f}")


@view.register
def _preflop(report: PreflopReport) -> Iterator[Block]:
    yield Text(report.line)
    yield Text(f"From {report.source}.")
    if report.node:
        yield from _decision(report, report.node)
    else:
        for seat, hands in report.ranges.items():
            yield Heading(f"{seat} holds {format_rate(hands.combos / COMBOS)} of all hands")
            yield range_grid(hands)
    if report.sizes:
        yield from _sizes(report)
    if report.evs and report.gains:
        yield Heading("Each seat, from before the blinds")
        columns = {
            "EV": report.evs,
            "Prize equity": report.prize_evs,
            "Best response gains, bb": report.gains,
        }
        known = {title: figures for title, figures in columns.items() if figures}
        rows = [[seat, *(_ev(figures[seat], 4) for figures in known.values())] for seat in report.evs]
        yield Table(["Seat", *known], rows)
    if report.range is not None:
        yield Heading("To paste")
        yield Paste(report.range.text)
    yield from notes(report.notes)


def _decision(report: PreflopReport, node: PreflopNode) -> Iterator[Block]:
    facts = [("Pot", format_amount(node.pot), f"{format_amount(node.call)} to call" if node.call else "")]
    if node.mdf is not None and node.defence is not None:
        facts.append(("MDF", format_rate(node.mdf), "makes a pure bluff break even in chips"))
        facts.append(("Defence", format_rate(node.defence), "the solver's calls and raises"))
    yield Heading(f"{node.to_act} to act")
    yield Facts(facts)
    yield _actions(node, report.hand)
    if report.hand and not node.hands[report.hand].weight:
        yield Text(f"The solver never gets here with {report.hand}, so go by its EVs, not its mix.", "note")
    yield strategy_grid(node)
    title, evs = playing_evs(report, node)
    figures = [short_ev(evs[name]) if name in evs else "." for name in node.hands]
    yield Heading(title)
    yield Table(
        ["", *_RANKS],
        [[rank, *figures[row * GRID_COLUMNS :][:GRID_COLUMNS]] for row, rank in enumerate(_RANKS)],
    )
    yield Text("The best action other than a fold, where a fold is 0. Suited hands are top right.", "note")


def _actions(node: PreflopNode, held: str | None) -> Table:
    columns: dict[str, Sequence[str]] = {
        "Action": [key.label for key in action_keys(node)],
        "Frequency": [format_rate(share) for share in node.frequencies.values()],
    }
    if held:
        hand = node.hands[held]
        columns[f"With {held}"] = [format_rate(share, 0) for share in hand.strategy.values()]
        columns["Its EV"] = [_ev(ev) for ev in hand.evs.values()]
        if hand.prize_evs:
            columns["Its prize EV"] = [_ev(ev, 4) for ev in hand.prize_evs.values()]
    return Table(list(columns), list(zip(*columns.values(), strict=True)))


def _sizes(report: PreflopReport) -> Iterator[Block]:
    sizes = report.sizes
    rows = [
        ["Raise to", *(chips(size.price) for size in sizes)],
        ["Folds needed", *(format_rate(size.price.folds_needed) for size in sizes)],
        ["Everyone folds", *(format_rate(size.everyone_folds) for size in sizes)],
        ["Frequency", *(format_rate(size.frequency) for size in sizes)],
        [f"EV of {report.hand or 'the range'}", *(_ev(size.ev) for size in sizes)],
    ]
    if in_prizes := [_ev(size.prize_ev, 4) for size in sizes if size.prize_ev is not None]:
        rows.append(["Prize EV", *in_prizes])
    yield Heading("Each size, as the only raise short of all-in")
    yield Table(["Size", *(size.price.formula for size in sizes)], rows)
    yield from size_notes([size.price for size in sizes])


def _ev(amount: float, places: int = 3) -> str:
    return format_amount(amount, 1 if abs(amount) >= 100 else places)
