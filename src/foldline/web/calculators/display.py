"""Where an answer is shown: the question, the large figures, the curves, and the sums on request."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

from nicegui import background_tasks, ui

from foldline.render.blocks import Block
from foldline.web.calculators.curves import Drawing
from foldline.web.figures import Chart, Markup, remarks
from foldline.web.frame import card, div

Figure: TypeAlias = tuple[str, str, str]  # a name, the figure, and a few words on it

_PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(true))))"
_PATIENCE_SECONDS = 0.3  # a hidden tab paints nothing


@dataclass(frozen=True)
class Calculation:
    spot: str  # what was asked, in chips
    figures: Sequence[Figure]  # the first answers the tab's question
    pot_share: float  # where the slider belongs
    drawings: Sequence[Drawing]
    details: Sequence[Block] = ()
    sums: Sequence[Block] = ()
    notes: Sequence[str] = ()
    warnings: Sequence[str] = ()


class CalculationView:
    """Its elements stay and only what has changed is sent, which keeps each key quick."""

    def __init__(self, question: str, drawings: int) -> None:
        self._answer: Calculation | None = None
        self._drawing_soon = False
        with div("calc-view") as self.element:
            with card("", "calc-answer"):
                ui.label(question).classes("calc-question").props("role=heading aria-level=1")
                self._spot = ui.label().classes("muted").props("data-spot")
                self._figures = Markup().props("aria-live=polite")
                self._warnings = Markup()
            with div("calc-rest"):
                self._panels = [_Panel() for _ in range(drawings)]
                with card():
                    self._details = Markup()
                    with ui.expansion("Show the sums").props("dense").classes("calc-fold") as self._asked:
                        self._sums = Markup()
        self._asked.on_value_change(self._show_sums)

    def show(self, answer: Calculation) -> None:
        self._answer, self._spot.text = answer, answer.spot
        self._figures.figures(answer.figures)
        self._warnings.remarks(answer.warnings)
        self._details.blocks([*answer.details, *remarks(notes=answer.notes)])
        self._asked.visible = bool(answer.sums)
        self._show_sums()
        if not self._drawing_soon:
            self._drawing_soon = True
            background_tasks.create(self._draw())

    async def _draw(self) -> None:
        """Curves cost the browser most, so they wait until the figures are on the screen."""
        if self.element.client.has_socket_connection:
            with suppress(TimeoutError):
                await self.element.client.run_javascript(_PAINTED, timeout=_PATIENCE_SECONDS)
        self._drawing_soon = False
        if self._answer and not self.element.is_deleted:
            for panel, drawing in zip(self._panels, self._answer.drawings, strict=True):
                panel.show(drawing)

    def _show_sums(self) -> None:
        if self._answer and self._asked.value:
            self._sums.blocks(self._answer.sums)


class _Panel:
    def __init__(self) -> None:
        self._drawn: Drawing | None = None
        with card():
            self._title = ui.label().classes("card-title").props("role=heading aria-level=2")
            self._chart = Chart("")

    def show(self, drawing: Drawing) -> None:
        if drawing != self._drawn:
            self._drawn = drawing
            self._title.text = self._chart.props["aria-label"] = drawing.title
            self._chart.draw(drawing.series, drawing.x, drawing.y)
