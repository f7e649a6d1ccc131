"""One decision: its grid, its figures beside the textbook's, and the summary by hand class."""

from collections.abc import Iterator, Mapping
from html import escape

from nicegui import ui

from foldline.core.amounts import format_amount
from foldline.render.views.node import action_keys, chips, rate
from foldline.solver.node import ClassPlay, NodeReport
from foldline.web.figures import Markup
from foldline.web.solver.strategy import ComboPanel, StrategyGrid, bars, key_html

POSITIONS = {"oop": "OOP", "ip": "IP"}


class NodeView(ui.element):
    def __init__(self) -> None:
        super().__init__("div")
        with self.classes("sv-node"):
            self._figures = Markup().classes("compact")
            self._grid = StrategyGrid()
            with ui.element("div").classes("stack"):
                self._actions = Markup()
                self._grid.combos = ComboPanel()
            self._made, self._draws = Markup(), Markup()

    def show(self, node: NodeReport, names: Mapping[str, str] = POSITIONS) -> None:
        """`names` gives the words for `oop` and `ip`, such as their seats."""
        self._figures.figures(_figures(node, names))
        self._actions.content = _actions(node)
        self._grid.show(node)
        self._made.content = _classes("Made hand", node, node.classes)
        self._draws.content = _classes("Draw", node, node.draws)


def _figures(node: NodeReport, names: Mapping[str, str]) -> Iterator[tuple[str, str, str]]:
    if node.mdf is not None:
        yield "Defence", rate(node.defence), "the solver's calls and raises"
        yield "MDF", rate(node.mdf), "a pure bluff breaks even"
    to_call = f", {format_amount(node.call)} to call" if node.call else ""
    yield "Pot", format_amount(node.pot), f"{format_amount(node.stack)} behind{to_call}"
    for player, ev in node.ev.items():
        yield f"{names[player]} EV", chips(ev), f"{rate(node.equity[player])} equity"
    yield "Reached", rate(node.reach), "of hands on this board"


def _actions(node: NodeReport) -> str:
    keys, rows = action_keys(node), []
    for action, key in zip(node.actions, keys, strict=True):
        figures = [f"<b>{rate(node.frequencies[action])}</b>"]
        if wager := node.wagers.get(action):
            figures += [rate(wager.pot_share, 0), rate(wager.bluffs), rate(wager.bluff_share)]
        elif node.wagers:
            figures += [""] * 3
        rows.append((key_html(key), figures))
    heads = ["Action", "Frequency", *(["Of pot", "Bluffs", "Textbook"] if node.wagers else [])]
    note = (
        '<p class="sv-legend">A bluff has under 50% equity against the hands that continue.'
        " The textbook share is that of a polar range on the river.</p>"
    )
    whole = bars((node.frequencies[action] for action in node.actions), keys)
    return f'<div class="sv-track sv-whole">{whole}</div>{_table(heads, rows)}{note if node.wagers else ""}'


def _classes(title: str, node: NodeReport, classes: Mapping[str, ClassPlay]) -> str:
    keys, rows = action_keys(node), []
    for name, play in classes.items():
        shares = [play.frequencies[action] for action in node.actions]
        said = [f"{key.label} {rate(share, 0)}" for key, share in zip(keys, shares, strict=True)]
        strategy = (
            f'<div class="sv-track" role="img" title="{escape(", ".join(said))}">{bars(shares, keys)}'
            f"<em>{escape(said[shares.index(max(shares))])}</em></div>"
        )
        combos = format_amount(play.combos, 1) if play.combos >= 0.05 else "&lt;0.1"
        rows.append((escape(name), [combos, rate(play.equity, 0), chips(play.ev), strategy]))
    return _table([title, "Combos", "Equity", "EV", "Strategy"], rows) if rows else ""


def _table(heads: list[str], rows: list[tuple[str, list[str]]]) -> str:
    head = "".join(f'<th scope="col">{name}</th>' for name in heads)
    body = "".join(
        f'<tr><th scope="row">{name}</th>{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'
        for name, cells in rows
    )
    return f'<table class="sv-table"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
