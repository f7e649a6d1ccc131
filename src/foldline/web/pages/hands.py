"""Hands: import histories, see the results, review the hands, and find who folds too much or too little."""

import asyncio
from collections.abc import Callable

from nicegui import background_tasks, ui

from foldline.core.errors import FoldlineError
from foldline.history.database import store_path
from foldline.history.sites import readers
from foldline.history.store import Store
from foldline.study.leaks.report import Report, report
from foldline.web.form import Form
from foldline.web.frame import Query, card, page
from foldline.web.hands.details import Details
from foldline.web.hands.filters import FILTERS, HandFilters
from foldline.web.hands.importer import Importer
from foldline.web.hands.overview import Overview
from foldline.web.hands.results import PlayerCard
from foldline.web.hands.session import Session
from foldline.web.jobs import Job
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
    ("See how you did", "Your results, your costliest hands, and who folds too much, down to each hand."),
)


@page("/hands", "Hands")
def hands(query: Query) -> None:
    _HandsPage(query).reload()


class _HandsPage:
    def __init__(self, query: Query) -> None:
        form = Form("report", query)
        self._refreshes: list[Callable[[], None]] = []
        self._loading = asyncio.Lock()
        with ui.element("div").classes("split hands"):
            with ui.element("div").classes("stack"):
                with card("Import"):
                    Importer(self.reload)
                with card("Filters") as self._filters:
                    self._menus = HandFilters(form)
                    form.foot()
            with ui.element("div").classes("stack"):
                self._mistake = Mistake()
                self._job = Job(can_stop=False)
                self._welcome = _welcome()
                with ui.element("div").classes("stack") as self._results:
                    self._player = PlayerCard(form)
                    self._session = Session(form)
                    self._overview = Overview(form, lambda row: self._details.open_row(row))
                    self._details: Details = Details(form)
        self._filters.visible = self._results.visible = self._welcome.visible = self._job.visible = False
        form.watch(lambda: self._details.open_row(""), ["by", *FILTERS])

    def reload(self) -> None:
        background_tasks.create(self._load())

    async def _load(self) -> None:
        try:
            async with self._loading:
                self._job.visible = True
                gaps, stakes, players = await self._job.attempt(self._read, None)
        except FoldlineError as error:
            self._mistake.show(error)
            return
        finally:
            self._job.visible = False
        if self._results.is_deleted:
            return
        self._mistake.text, self._welcome.visible = "", gaps is None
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
        if not store_path(None).exists():
            return None, [], []
        with Store.open(
            None, lambda done: self._job.progress(done, f"Updating the store: {done:.0%}")
        ) as store:
            stakes, players = (store.known("stakes"), store.known("player")) if store.catch_up() else ([], [])
        gaps = report()
        return gaps if gaps.stored else None, stakes, sorted(players, key=str.casefold)


def _welcome() -> ui.element:
    with card() as welcome:
        ui.label("How did you do, and where did you lose it?").classes("lead").props(
            "role=heading aria-level=1"
        )
        ui.label("There are no hands here yet.").classes("muted")
        with ui.element("div").classes("first-steps"):
            for number, (step, how) in enumerate(_FIRST_STEPS, 1):
                with ui.element("div").classes("tile"):
                    ui.label(f"{number}. {step}").classes("subject")
                    ui.label(how).classes("muted")
        ui.label(
            f"No-limit hold'em from: {', '.join(site for site in readers() if '_' not in site)}, and others."
        ).classes("muted")
    return welcome
