"""What every page has around it: the name, the links to the others, and the switch for light and dark."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TypeAlias
from urllib.parse import urlencode

from fastapi import Request
from nicegui import ui

from foldline.core.errors import explained
from foldline.render.html import STYLE

Query: TypeAlias = Mapping[str, str]
Builder: TypeAlias = Callable[[Query], object]

ACCENT = "#1f8a70"

# The bar's entries, each with its pages. An entry leads to the first.
_BAR = {
    "Calculators": {"/": "Calculators"},
    "Study": {"/study": "Study"},
    "Preflop": {"/preflop": "Preflop"},
    "Hands": {"/hands": "Hands"},
    "Practice": {"/drill": "Drill", "/table": "Table"},
    "Library": {"/library": "Saved", "/ranges": "Range editor", "/flops": "Flop reports"},
}
# The choice is the browser's own, so it is kept there.
_RESTORE_THEME = """<script>addEventListener("load", () => {
  const theme = localStorage.getItem("foldline-theme");
  if (theme) Quasar.Dark.set(theme === "dark");
});</script>"""
_SWITCH_THEME = """() => {
  Quasar.Dark.toggle();
  localStorage.setItem("foldline-theme", Quasar.Dark.isActive ? "dark" : "light");
}"""

for _box in (ui.input, ui.textarea):
    _box.default_props("outlined dense stack-label spellcheck=false autocomplete=off autocapitalize=off")
ui.select.default_props("outlined dense options-dense stack-label")
ui.toggle.default_props("no-caps unelevated spread dense").default_classes("switch")


def page(path: str, title: str, under: str = "") -> Callable[[Builder], Builder]:
    """Register a page, built for each tab from its URL's query. An old address is `under` its new one."""

    def register(build: Builder) -> Builder:
        def serve(request: Request) -> None:
            ui.colors(primary=ACCENT, negative="#d6453d")
            ui.add_head_html(f"<style>{STYLE}</style>{_RESTORE_THEME}")
            ui.on_exception(_tell_failure)
            _header(under or path)
            with ui.element("main").classes("workbench"):
                _siblings(path)
                build(dict(request.query_params))

        ui.page(path, title=f"{title} - Foldline")(serve)
        return build

    return register


def _tell_failure(error: Exception) -> None:
    """A full disk or a lack of memory can stop any click, which must not then seem to do nothing."""
    if isinstance(error, OSError | MemoryError):
        ui.notify(str(explained(error)), multi_line=True, close_button="Close", timeout=0)


def link(path: str, **query: object) -> str:
    """The address of a page in a given state."""
    given = {name: value for name, value in query.items() if value is not None}
    return f"{path}?{urlencode(given)}" if given else path


def links(addresses: Mapping[str, str]) -> None:
    """A row of links to other pages, by their words."""
    with div("buttons links"):
        for words, address in addresses.items():
            ui.link(words, address)


@contextmanager
def card(title: str = "", classes: str = "") -> Iterator[ui.element]:
    with ui.element("section").classes(f"card {classes}") as section:
        if title:
            ui.label(title).classes("card-title").props("role=heading aria-level=2")
        yield section


def div(classes: str = "") -> ui.element:
    return ui.element("div").classes(classes)


def copy_button(words: str, source: ui.element) -> ui.button:
    """Browsers allow copying only within the click, so it cannot wait for the server."""
    text = f"(box => box.value ?? (box.querySelector('pre') ?? box).textContent)(getHtmlElement({source.id}))"
    copying = f"() => navigator.clipboard.writeText({text}).then(() => emit(), () => {{}})"
    return ui.button(words, icon="content_copy").on("click", lambda: ui.notify("Copied."), js_handler=copying)


def headline(text: str = "") -> ui.label:
    return ui.label(text).classes("headline").props("role=heading aria-level=2")


async def confirm(question: str, verb: str) -> bool:
    """Ask before something is lost. The second click of a double click neither answers nor dismisses it."""
    with (
        ui.context.client.content,
        ui.dialog().props("no-backdrop-dismiss") as dialog,
        card("", "dialog") as box,
    ):
        box.props("role=alertdialog").props["aria-label"] = question
        ui.label(question)
        with div("buttons"):
            for words, look in ((verb, "unelevated color=negative"), ("Cancel", "flat autofocus")):
                ui.button(words).props(look).on(
                    "click", partial(dialog.submit, words == verb), js_handler="e => e.detail < 2 && emit()"
                )
    dialog.on("hide", dialog.delete)
    return bool(await dialog)


def _header(current: str) -> None:
    with ui.element("header").classes("top"):
        ui.link("Foldline", "/").classes("brand")
        with ui.element("nav").props("aria-label=Pages"):
            for title, pages in _BAR.items():
                ui.link(title, next(iter(pages))).props("aria-current=page" if current in pages else "")
        switch = ui.button(icon="contrast", color=None).props('flat round dense aria-label="Light or dark"')
        switch.on("click", js_handler=_SWITCH_THEME)


def _siblings(current: str) -> None:
    for entry, pages in _BAR.items():
        if current in pages and len(pages) > 1:
            with ui.element("nav").classes("tabs").props(f"aria-label={entry}"):
                for path, title in pages.items():
                    ui.link(title, path).props("aria-current=page" if path == current else "")
