"""The Flops page: a batch's report, to sort and filter."""

import asyncio

from nicegui import background_tasks, ui
from nicegui.events import GenericEventArguments

from foldline.core.errors import FoldlineError
from foldline.render.blocks import Text
from foldline.render.views.flop_report import READING, TITLES, headline
from foldline.study.batches.flop_report import FlopReport, FlopRow, by_texture
from foldline.study.batches.known_batches import known_batches, open_batch
from foldline.web.attention import keep_focus
from foldline.web.figures import Markup
from foldline.web.flop_tables import button, flop_table, in_order, texture_table
from foldline.web.frame import Query, card, link, page

_PAGE_ROWS = 50
_STATE = ("batch", "by", "sort", "page", *TITLES)
_PRESSED = """(event) => {
  const button = event.target.closest("[data-set]");
  if (button) emit(JSON.parse(button.dataset.set));
}"""


@page("/flops", "Flops", order=11)
def flops(query: Query) -> None:
    background_tasks.create(_Flops(query).start())


class _Flops:
    def __init__(self, query: Query) -> None:
        self._state = {name: query[name] for name in _STATE if query.get(name)}
        self._root = ui.element("div").classes("stack fp-page")
        with self._root:
            ui.spinner(size="lg")

    async def start(self) -> None:
        names, report, mistake = await asyncio.to_thread(self._read)
        with self._root.clear():
            if not names and not mistake:
                _welcome()
                return
            with card("Flop reports"):
                with ui.element("div").classes("buttons fp-batches"):
                    for name in names:
                        current = "aria-current=true" if name == self._state["batch"] else ""
                        ui.link(name, link("/flops", batch=name)).props(current)
                ui.label(mistake).classes("mistake").props("role=alert data-mistake=batch")
                if report and report.overall:
                    Markup().figures(headline(report, report.overall))
                if report and report.warnings:
                    Markup().blocks(Text(warning, "warning") for warning in report.warnings)
            if report and report.flops:
                self._lay_out(report)

    def _read(self) -> tuple[list[str], FlopReport | None, str]:
        names: list[str] = []
        try:
            if names := known_batches():
                self._state.setdefault("batch", names[0])
            return names, open_batch(self._state["batch"]) if "batch" in self._state else None, ""
        except FoldlineError as error:
            return names, None, str(error)

    def _lay_out(self, report: FlopReport) -> None:
        self._rows = report.flops
        with card("By texture"):
            self._textures = Markup()
        with card("By flop"):
            self._flops = Markup()
            key = "The tick on a defence is MDF, and ▾ is under it. Press a flop to open it in the solver."
            ui.label(" ".join([key, *READING])).classes("muted")
        for part in (self._textures, self._flops):
            part.on("click", self._pressed, js_handler=_PRESSED)
            keep_focus(part, "button")
        self._draw()

    def _pressed(self, event: GenericEventArguments) -> None:
        state = self._state | {"page": ""} | event.args
        self._state = {name: str(state[name]) for name in _STATE if state.get(name)}
        self._draw()
        ui.navigate.history.replace(link("/flops", **self._state))

    def _matching(self, but: str = "") -> list[FlopRow]:
        wanted = {by: self._state[by] for by in TITLES if by in self._state and by != but}
        return [row for row in self._rows if all(getattr(row.texture, by) == wanted[by] for by in wanted)]

    def _draw(self) -> None:
        by = self._state["by"] if self._state.get("by") in TITLES else "suits"
        tabs = "".join(button(title, {"by": key}, pressed=key == by) for key, title in TITLES.items())
        groups = by_texture(by, self._matching(but=by))
        self._textures.content = (
            f'<div class="buttons">{tabs}<small>Press a texture to keep only its flops.</small></div>'
            + (texture_table(groups, self._state) if groups else "")
        )
        self._flops.content = self._flop_list()

    def _flop_list(self) -> str:
        rows, sort = self._matching(), self._state.get("sort", "-flop")
        filters = "".join(
            button(f"{title}: {self._state[by]} ✕", {by: ""})
            for by, title in TITLES.items()
            if by in self._state
        )
        count = f"<span data-count>{len(rows):,} of {len(self._rows):,} flops</span>"
        if not rows:
            return f'<div class="buttons">{count}{filters}</div>'
        pages = [str(number + 1) for number in range(-(-len(rows) // _PAGE_ROWS))]
        place = pages.index(self._state["page"]) if self._state.get("page") in pages else 0
        turns = "".join(button(number, {"page": number}, pressed=number == pages[place]) for number in pages)
        table = flop_table(in_order(rows, sort)[place * _PAGE_ROWS :][:_PAGE_ROWS], sort)
        pager = f'<div class="buttons"><span>Page</span>{turns}</div>' if len(pages) > 1 else ""
        return f'<div class="buttons">{count}{filters}</div>{table}{pager}'


def _welcome() -> None:
    with card("Flop reports") as section:
        section.classes("fp-empty")
        ui.label("No batches yet").classes("lead")
        ui.label("A batch solves one spot on many flops, to show where each size is bet and how it is met.")
        ui.label("Write the spot to a file, then run this in a terminal:")
        ui.label("foldline batch spot.toml --flops 25 --out btn-bb").classes("fp-command")
        ui.label("To list a batch that was solved elsewhere, read its folder once:")
        ui.label("foldline batch btn-bb").classes("fp-command")
        ui.link("Try a single flop in the solver", "/solver")
