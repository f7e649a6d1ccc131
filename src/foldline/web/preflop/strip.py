"""The way to a preflop decision: each seat's actions with their frequencies, to be chosen again."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from nicegui import ui

from foldline.render.views.preflop import action_keys
from foldline.study.preflop.preflop import PreflopNode
from foldline.table import Action, Line
from foldline.web.frame import div
from foldline.web.solver.strip_parts import action_button, strip_button


def strip(line: Line, nodes: Sequence[PreflopNode], go: Callable[[Line], Awaitable[None]]) -> None:
    """`nodes` has the decision before each action of the line, and the one at its end if there is one."""
    with ui.element("nav").classes("sv-strip pf-strip").props('aria-label="The way to this decision"'):
        for number, node in enumerate(nodes):
            _decision(line.up_to(number), node, next(iter(line.actions[number:]), None), go)


def _decision(
    before: Line, node: PreflopNode, taken: Action | None, go: Callable[[Line], Awaitable[None]]
) -> None:
    with div("sv-stop").props("" if taken else "aria-current=step"):
        with strip_button(partial(go, before)).classes("sv-who").props(f'aria-label="{node.to_act} to act"'):
            ui.label(node.to_act)
        is_listed = False
        for action, key in zip(node.actions, action_keys(node), strict=True):
            table = before.table()
            pressed = table.act(action[0], action[1:] or None) == taken
            is_listed |= pressed
            action_button(action, key, node.frequencies[action], partial(go, Line.of(table)), pressed=pressed)
        if taken and not is_listed:
            own = Line(before.setup, (*before.actions, taken))
            with strip_button(partial(go, own)).classes("sv-action") as button:
                button.style("--action: var(--muted)").props("aria-pressed=true")
                ui.label(str(taken))
                ui.label("as typed")
