"""The way to a preflop decision: each seat's actions with their frequencies, to be chosen again."""

from collections.abc import Awaitable, Callable, Sequence

from nicegui import ui

from foldline.core.amounts import format_rate
from foldline.render.views.preflop import action_keys
from foldline.study.preflop.preflop import PreflopNode
from foldline.table import Action, Line

_REVEAL = 'setTimeout(() => document.querySelector(".sv-strip")?.scrollTo(1e6, 0), 30)'


def strip(line: Line, nodes: Sequence[PreflopNode], go: Callable[[Line], Awaitable[None]]) -> None:
    """`nodes` has the decision before each action of the line, and the one at its end if there is one."""
    with ui.element("nav").classes("sv-strip").props('aria-label="The way to this decision"') as element:
        for number, node in enumerate(nodes):
            _decision(line.up_to(number), node, next(iter(line.actions[number:]), None), go)
    element.client.run_javascript(_REVEAL)


def _decision(
    before: Line, node: PreflopNode, taken: Action | None, go: Callable[[Line], Awaitable[None]]
) -> None:
    def button(line: Line) -> ui.element:
        return ui.element("button").props("type=button").on("click", lambda: go(line))

    with ui.element("div").classes("sv-stop").props("" if taken else "aria-current=step"):
        with button(before).classes("sv-who").props(f'aria-label="{node.to_act} to act"'):
            ui.label(node.to_act)
        is_listed = False
        for action, key in zip(node.actions, action_keys(node), strict=True):
            table = before.table()
            pressed = table.act(action[0], action[1:] or None) == taken
            is_listed |= pressed
            with button(Line.of(table)).classes("sv-action") as element:
                element.style(f"--action: {key.colour}; --share: {node.frequencies[action]:.1%}")
                element.props(f'data-action="{action}" aria-pressed={str(pressed).lower()}')
                ui.label(key.label)
                ui.label(format_rate(node.frequencies[action]))
        if taken and not is_listed:
            own = Line(before.setup, (*before.actions, taken))
            with button(own).classes("sv-action").style("--action: var(--muted)").props("aria-pressed=true"):
                ui.label(str(taken))
                ui.label("as typed")
