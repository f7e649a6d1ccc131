"""Hands: import histories, see who folds more or less than MDF, and click through to any decision."""

import asyncio
from collections.abc import Callable

from nicegui import background_tasks, ui

from foldline.core.errors import FoldlineError
from foldline.history.database import store_path
from foldline.history.sites import readers
from foldline.study.leaks.report import Report, report
from foldline.web.form import Form
from foldline.web.frame import Query, card, page
from foldline.web.hands.details import Details
from foldline.web.hands.filters import FILTERS, filter_fields
from foldline.web.hands.importer import Importer
from foldline.web.hands.overview import Overview
from foldline.web.messages import Mistake

_FIRST_STEPS = (
    (
        "Find your histories",
        "Turn on saving hand histories in your poker client, or export them from its site.",
    ),
    (
        "Drop them here",
        "Files or zips, from any mix of sites. A hand that is already stored is not added again.",
    ),
    ("See the gaps", "Folds against each size are set beside MDF, for you and the pool, down to each hand."),
)


@page("/hands", "Hands", order=5)
def hands(query: Query) -> None:
    _HandsPage(query).reload()


class _HandsPage:
    def __init__(self, query: Query) -> None:
        form = Form("report", query)
        self._refresh_rows: Callable[[], None] | None = None
        with ui.element("div").classes("split hands"):
            with ui.element("div").classes("stack"):
                with card("Import"):
                    Importer(self.reload)
                with card("Filters") as self._filters:
                    filter_fields(form, query)
                    form.foot()
            with ui.element("div").classes("stack"):
                self._mistake = Mistake()
                self._welcome = _welcome()
                with ui.element("div").classes("stack") as self._results:
                    self._overview = Overview(form, lambda row: self._details.open_row(row))
                    self._details: Details = Details(form)
        self._filters.visible = self._results.visible = self._welcome.visible = False
        form.watch(lambda: self._details.open_row(""), ["by", *FILTERS])

    def reload(self) -> None:
        background_tasks.create(self._load())

    async def _load(self) -> None:
        try:
            gaps = await asyncio.to_thread(_gaps)
        except FoldlineError as error:
            self._mistake.show(error)
            return
        if self._results.is_deleted:
            return
        self._mistake.text, self._welcome.visible = "", gaps is None
        self._filters.visible = self._results.visible = gaps is not None
        if gaps is None:
            return
        self._overview.show_gaps(gaps)
        if self._refresh_rows:
            self._refresh_rows()
            self._details.refresh()
        else:
            self._refresh_rows = self._overview.follow()


def _gaps() -> Report | None:
    """None until there is a hand in the store."""
    found = report() if store_path(None).exists() else None
    return found if found and found.stored else None


def _welcome() -> ui.element:
    with card() as welcome:
        ui.label("Who folds too much?").classes("lead").props("role=heading aria-level=1")
        ui.label("There are no hands here yet.").classes("muted")
        with ui.element("div").classes("first-steps"):
            for number, (step, how) in enumerate(_FIRST_STEPS, 1):
                with ui.element("div").classes("tile"):
                    ui.label(f"{number}. {step}").classes("subject")
                    ui.label(how).classes("muted")
        ui.label(f"No-limit hold'em from: {', '.join(readers())}.").classes("muted")
    return welcome
