"""One preflop decision: its figures, its grid, the hand that is pointed at, and each action's range."""

import re
from collections.abc import Iterator

from nicegui import ui

from foldline.core.amounts import format_amount
from foldline.ranges import Range
from foldline.render.views.node import rate
from foldline.render.views.preflop import action_keys, strategy_grid
from foldline.study.preflop.preflop import PreflopNode
from foldline.web.figures import Markup
from foldline.web.frame import copy_button, div
from foldline.web.solver.strategy import HandGrid, mix_html


def decision(node: PreflopNode) -> None:
    words = {action: key.label for action, key in zip(node.actions, action_keys(node), strict=True)}

    def point(name: str) -> None:
        hand = node.hands[name]
        held = (
            f"{rate(hand.weight, 0)} of it comes here" if hand.weight >= 0.005 else "hardly ever comes here"
        )
        panel.content = (
            f'<div class="sv-combos-title" data-hand="{name}"><b>{name}</b> <span class="muted">{held}</span>'
            f"</div>{mix_html(words, hand.strategy, hand.evs, '', hand.prize_evs)}"
            '<p class="sv-legend">EVs count from here, where giving up the pot is 0.</p>'
        )

    with div("sv-node"):
        Markup().classes("compact").figures(_figures(node))
        grid = HandGrid(point)
        with div("stack"):
            panel = Markup()
            for action, label in words.items():
                range_text(label, node.ranges[action])
    grid.draw(strategy_grid(node))


def range_text(name: str, held: Range) -> None:
    with div("pf-range") as row:
        row.props["data-range"] = name
        with div("spread") as top:
            ui.label(name).classes("card-title")
        text = Markup().classes("pf-text")
        with top:
            copy_button("Copy", text).props("flat dense size=12px").props["aria-label"] = (
                f"Copy the range: {name}"
            )
    text.content = re.sub("[^,]+,?", r"<span>\g<0></span>", str(held))


def _figures(node: PreflopNode) -> Iterator[tuple[str, str, str]]:
    if node.mdf is not None:
        yield "Defence", rate(node.defence), "the solver's calls and raises"
        yield "MDF", rate(node.mdf), "a pure bluff breaks even, in chips"
    yield "Pot", format_amount(node.pot), f"{format_amount(node.call)} to call" if node.call else ""
