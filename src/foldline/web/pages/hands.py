"""Hands: import histories, see the results, review the hands, and find who folds too much or too little."""

import asyncio
from collections.abc import Callable

from nicegui import background_tasks, ui

from foldline.history.database import store_exists
from foldline.history.sites import readers
from foldline.history.store import Store
from foldline.study.leaks.report import Report, report
from foldline.web.form import Form
from foldline.web.frame import Query, card, div, link, links, page
from foldline.web.hands.details import Details
from foldline.web.hands.filters import FILTERS, HandFilters
from foldline.web.hands.importer import Importer
from foldline.web.hands.overview import Overview
from foldline.web.hands.results import PlayerCard
from foldline.web.hands.session import Session
from foldline.web.hands.source import Source
from foldline.web.jobs import Job

_FIRST_STEPS = {
    "Find your histories": "Turn on saving them in your poker client, or export them from its site.",
    "Import them": "Files or zips, from any mix of sites. A hand that is already stored is not added again.",
    "See how you did": "Your results, your costliest hands, and who folds too much, down to each hand.",
}
_SAMPLES = "Foldline generated these, and nobody played them. They never count in your own results."


@page("/hands", "Hands")
def hands(query: Query) -> None:
    _HandsPage(query).reload()


class _HandsPage:
    def __init__(self, query: Query) -> None:
        form = Form("report", query)
        form.hidden("samples")
        self._source = source = Source(samples=form["samples"] == "yes")
        self._refreshes: list[Callable[[], None]] = []
        self._loading = asyncio.Lock()
        with div("split hands"):
            with div("stack"):
                with card("Sample hands" if source.samples else "Import") as first:
                    if source.samples:
                        first.classes("samples")
                        ui.label(_SAMPLES)
                        links({"Back to your own hands": "/hands"})
                    else:
                        Importer(self.reload)
                with card("Filters") as self._filters:
                    self._menus = HandFilters(form)
                    form.foot()
            with div("stack"):
                self._job = Job(can_stop=False)
                self._welcome = _welcome()
                with div("stack") as self._results:
                    self._player = PlayerCard(form, source)
                    self._session = Session(form, source)
                    self._overview = Overview(form, source, lambda row: self._details.open_row(row))
                    self._details: Details = Details(form, source)
        self._filters.visible = self._results.visible = self._welcome.visible = False
        form.watch(lambda: self._details.open_row(""), ["by", *FILTERS])

    def reload(self) -> None:
        background_tasks.create(self._load())

    async def _load(self) -> None:
        async with self._loading:
            found = await self._job.run(self._read)
        if found is None:
            return
        gaps, stakes, players = found
        self._welcome.visible = gaps is None
        self._filters.visible = self._results.visible = gaps is not None
        if gaps is None:
            return
        self._overview.show_gaps(gaps)
        self._menus.offer(stakes, players)
        if self._refreshes:
            for refresh in (*self._refreshes, self._details.refresh):
                refresh()
        else:
            self._refreshes = [part.follow() for part in (self._player, self._session, self._overview)]

    def _read(self) -> tuple[Report | None, list[str], list[str]]:
        """The gaps, which are None until there is a hand in the store, then its stakes and its players."""
        db, progress = self._source.db(), self._job.progress
        if not store_exists(db):
            return None, [], []
        with Store.open(db, lambda done: progress(done, f"Updating the store: {done:.0%}")) as store:
            stakes, players = store.known("stakes"), store.known("player")
        gaps = report(db=db)
        return gaps if gaps.stored else None, stakes, sorted(players, key=str.casefold)


def _welcome() -> ui.element:
    with card() as welcome:
        lead = ui.label("How did you do, and where did you lose it?")
        lead.classes("lead").props("role=heading aria-level=1")
        ui.label("There are no hands here yet.").classes("muted")
        with div("tiles first-steps"):
            for number, (step, how) in enumerate(_FIRST_STEPS.items(), 1):
                with div("tile"):
                    ui.label(f"{number}. {step}").classes("subject")
                    ui.label(how).classes("muted")
        links({"Look round with sample hands": link("/hands", samples="yes")})
        sites = ", ".join(site for site in readers() if "_" not in site)
        ui.label(f"No-limit hold'em from: {sites}, and others.").classes("muted")
    return welcome
