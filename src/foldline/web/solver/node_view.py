"""One decision: its grid, its figures beside the textbook's, and the summary by hand class."""

from collections.abc import Mapping
from html import escape

from nicegui import ui

from foldline.core.amounts import format_amount
from foldline.render.views.node import action_keys, chips, facts, rate, wager_blocks
from foldline.solver.node import ClassPlay, NodeReport
from foldline.web.figures import Markup, table_html
from foldline.web.frame import div
from foldline.web.solver.strategy import ComboPanel, StrategyGrid, bars, frequencies_html


class NodeView(ui.element):
    def __init__(self) -> None:
        super().__init__("div")
        with self.classes("sv-node"):
            self._figures = Markup().classes("compact")
            self._grid = StrategyGrid()
            with div("stack"):
                self._whole, self._actions = Markup(), Markup()
                self._grid.combos = ComboPanel()
            self._made, self._draws = Markup(), Markup()

    def show(self, node: NodeReport, names: Mapping[str, str]) -> None:
        """`names` gives the words for `oop` and `ip`, such as their seats."""
        self._figures.figures(facts(node, names))
        self._whole.content = frequencies_html(node)
        self._actions.blocks(wager_blocks(node) if node.wagers else ())
        self._grid.show(node)
        self._made.content = _classes("Made hand", node, node.classes)
        self._draws.content = _classes("Draw", node, node.draws)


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
        rows.append((escape(name), combos, rate(play.equity, 0), chips(play.ev), strategy))
    return table_html([title, "Combos", "Equity", "EV", "Strategy"], rows, "sv-table") if rows else ""
