"""Where the player is on a page: the Enter key, the keyboard's focus, and the scroll."""

from collections.abc import Callable

from nicegui import ui

_ENTER = """(event) => {
  if (event.shiftKey || !event.target.matches("input, textarea") || event.target.closest(".q-select")) return;
  event.preventDefault();
  if (!event.repeat) emit();
}"""
_REVEAL = """setTimeout(() => {{
  const part = getHtmlElement({id});
  if (part?.getBoundingClientRect().top > innerHeight / 2) part.scrollIntoView({{block: "nearest"}});
}}, 50)"""


def on_enter(within: ui.element, act: Callable[[], object]) -> None:
    """Enter in any text box inside `within`. The text reaches the server first, so `act` sees it."""
    within.on("keydown.enter", act, js_handler=_ENTER)


def keep_focus(within: ui.element, fallback: str) -> None:
    """Keep the keyboard inside `within` when its controls are redrawn. See static/focus.js."""
    within.props["data-keeps-focus"] = fallback


def reveal(part: ui.element) -> None:
    """Scroll to an answer that has appeared below the screen, as it does on a phone."""
    part.client.run_javascript(_REVEAL.format(id=part.id))
