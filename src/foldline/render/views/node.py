"""One decision of a solution."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from foldline.core.amounts import format_amount, format_rate
from foldline.core.cards import format_cards
from foldline.ranges.combos import COMBO_NAMES, COMBOS
from foldline.render.blocks import AMBER, BLUE, GREEN, RED, Block, Facts, Grid, Heading, Key, Table, Text
from foldline.render.grids import action_mark, action_words, sizes_legend, split_cells
from foldline.render.views import view
from foldline.solver.node import ClassPlay, NodeReport

_DEEP_RED = "#7f1d1d"
_PASSIVE = {"f": ("fold", BLUE), "x": ("check", GREEN), "c": ("call", GREEN)}
_COMBO_OF = {name: combo for combo, name in enumerate(COMBO_NAMES)}
_MOST_COLUMNS = 6  # of actions in the class summary; more would not fit 80 characters


def action_keys(node: NodeReport) -> list[Key]:
    """Each action's words and colour, in the order of `node.actions`."""
    keys = [Key(*_PASSIVE[action]) for action in node.actions if action in _PASSIVE]
    verb = "raise to" if node.call else "bet"
    for number, wager in enumerate(node.wagers.values()):
        words = f"{'all-in' if wager.all_in else verb} {format_amount(wager.amount)}"
        keys.append(Key(words, _heat(number / (len(node.wagers) - 1)) if len(node.wagers) > 1 else RED))
    return keys


def strategy_grid(node: NodeReport) -> Grid:
    parts = np.zeros((len(node.actions), COMBOS))
    for name, hand in node.hands.items():
        parts[:, _COMBO_OF[name]] = [hand.weight * share for share in hand.strategy.values()]
    # Deep in a tree every weight is small, so the likeliest hand fills its cell.
    parts /= parts.sum(axis=0).max() or 1
    keys = action_keys(node)
    words = action_words(keys)
    cells = split_cells(list(parts), node.board, lambda _, shares: action_mark(words, shares))
    return Grid(cells, keys, sizes_legend(keys))


@view.register
def _node(node: NodeReport) -> Iterator[Block]:
    where = f" after {node.path}" if node.path else ""
    yield Heading(f"{node.to_act.upper()} to act on {format_cards(node.board, ' ')}{where}")
    yield Facts(list(facts(node, {"oop": "OOP", "ip": "IP"})))
    yield from wager_blocks(node)
    if node.classes:
        yield strategy_grid(node)
        yield _classes("Made hand", node, list(node.classes.items()))
    if node.draws:
        yield _classes("Draw", node, list(node.draws.items()))


def wager_blocks(node: NodeReport) -> Iterator[Block]:
    yield _actions(node)
    if node.wagers:
        yield Text(
            "A bluff has under 50% equity against the hands that continue."
            " The textbook share is that of a polar range on the river.",
            "note",
        )


def facts(node: NodeReport, names: Mapping[str, str]) -> Iterator[tuple[str, str, str]]:
    """`names` gives the words for `oop` and `ip`, such as their seats."""
    to_call = f", {format_amount(node.call)} to call" if node.call else ""
    yield "Pot", format_amount(node.pot), f"{format_amount(node.stack)} behind{to_call}"
    if node.path:
        yield "Reached", format_rate(node.reach), "of hands on this board"
    if node.mdf is not None and node.defence is not None:
        yield "MDF", format_rate(node.mdf), "makes a pure bluff break even"
        yield "Defence", format_rate(node.defence), "the solver's calls and raises"
    for player, ev in node.ev.items():
        yield f"{names[player]} EV", chips(ev), f"from here, with {rate(node.equity[player])} equity"
    for player, ev in (node.prize_ev or {}).items():
        yield f"{names[player]} prize EV", chips(ev), "from here: this is what they play for"


def _actions(node: NodeReport) -> Table:
    rows = []
    for action, key in zip(node.actions, action_keys(node), strict=True):
        row = [key.label, format_rate(node.frequencies[action])]
        if wager := node.wagers.get(action):
            row += [format_rate(wager.pot_share, 0), rate(wager.bluffs), format_rate(wager.bluff_share)]
        rows.append(row + [""] * (5 - len(row)) if node.wagers else row)
    return Table(["Action", "Frequency", "Of pot", "Bluffs", "Textbook"][: len(rows[0])], rows)


def _classes(title: str, node: NodeReport, classes: Sequence[tuple[str, ClassPlay]]) -> Table:
    columns = {action: [action] for action in node.actions}
    if len(columns) > _MOST_COLUMNS:
        columns = {action: [action] for action in node.actions if action not in node.wagers}
        columns["raise" if node.call else "bet"] = list(node.wagers)
    rows = [
        [
            name,
            format_amount(play.combos, 1) if play.combos >= 0.05 else "<0.1",
            rate(play.equity, 0),
            chips(play.ev),
            *(
                format_rate(sum(play.frequencies[each] for each in actions), 0)
                for actions in columns.values()
            ),
        ]
        for name, play in classes
    ]
    return Table([title, "Combos", "Equity", "EV", *columns], rows)


def _heat(position: float) -> str:
    """Amber at 0, through red, to deep red at 1."""
    channels = np.array([list(bytes.fromhex(colour[1:])) for colour in (AMBER, RED, _DEEP_RED)]).T
    return "#" + bytes(round(np.interp(position, (0, 0.5, 1), channel)) for channel in channels).hex()


def chips(amount: float | None) -> str:
    return "-" if amount is None else format_amount(amount, 0 if abs(amount) >= 1000 else 2)


def rate(share: float | None, places: int = 1) -> str:
    return "-" if share is None else format_rate(share, places)
