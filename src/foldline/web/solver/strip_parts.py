"""What the strips of decisions on the Solver and Preflop pages share."""

from collections.abc import Awaitable, Callable

from nicegui import ui

from foldline.core.amounts import format_rate
from foldline.render.blocks import Key


def strip_button(press: Callable[[], Awaitable[None]]) -> ui.element:
    return ui.element("button").props("type=button").on("click", lambda: press())


def action_button(
    action: str, key: Key, frequency: float, press: Callable[[], Awaitable[None]], *, pressed: bool
) -> ui.element:
    with strip_button(press).classes("sv-action") as button:
        button.style(f"--action: {key.colour}; --share: {frequency:.1%}")
        button.props(f'data-action="{action}" aria-pressed={str(pressed).lower()}')
        ui.label(key.label)
        ui.label(format_rate(frequency))
    return button
