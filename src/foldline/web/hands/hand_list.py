"""The filtered hands, a page at a time. Each opens at its costliest decision."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from html import escape

import numpy as np
from nicegui import ui

from foldline.core.cards import format_cards
from foldline.history.store import PlayerHand, Store
from foldline.render.views.session import mistake_words
from foldline.study.leaks.report_selection import Selection, stored_selection
from foldline.study.reviews.session import CostlyHand, SessionReview
from foldline.table import Line
from foldline.web.figures import Markup, cards_html
from foldline.web.form import Form, Values, filled
from foldline.web.frame import card, link
from foldline.web.hands.filters import HAND_FILTERS
from foldline.web.hands.tables import blinds, table_html

PAGE = 25

_SORTS = {
    "cost": "Costliest",
    "losses": "Biggest losses",
    "wins": "Biggest wins",
    "newest": "Newest",
    "oldest": "Oldest",
}
_COLUMNS = ("Hand", "Board", "Played", "Won bb", "EV lost", "Costliest decision")


@dataclass(frozen=True)
class _Page:
    html: str
    start: int
    total: int
    reviewed_only: bool


class HandList:
    def __init__(self, form: Form) -> None:
        self._form, self._start = form, 0
        self._source: tuple[Values, SessionReview] | None = None
        self._refresh: Callable[[], None] | None = None
        with card("Hands") as self._card:
            form.choice("sort", _SORTS, "cost", label="Sort by").classes("sort")
            self._rows = Markup().classes("hand-list played")
            with ui.element("div").classes("spread"):
                self._count = ui.label().classes("muted").props("role=status")
                with ui.element("div").classes("buttons"):
                    self._back = ui.button("Previous", on_click=lambda: self._turn(self._start - PAGE))
                    self._on = ui.button("Next", on_click=lambda: self._turn(self._start + PAGE))
        for button in (self._back, self._on):
            button.props("outline dense no-caps").disable()
        form.watch(lambda: self._turn(0), ["sort"])

    def show(self, values: Values, review: SessionReview) -> None:
        """`review` is what is stored for the filters in `values`."""
        self._source, self._start = (values, review), 0
        if self._refresh:
            self._refresh()
        else:
            self._refresh = self._form.live(self._read, self._show, self._card, ())

    def _turn(self, start: int) -> None:
        self._start = max(start, 0)
        if self._refresh:
            self._refresh()

    def _read(self, values: Values) -> _Page:
        assert self._source
        return _page(*self._source, values["sort"], self._start)

    def _show(self, page: _Page) -> None:
        end = min(page.start + PAGE, page.total)
        self._rows.content = page.html if page.total else ""
        which = "reviewed hands" if page.reviewed_only else "hands"
        self._count.text = f"{page.start + 1:,} to {end:,} of {page.total:,} {which}" if end else "No hands."
        self._back.enabled, self._on.enabled = page.start > 0, end < page.total


def _page(values: Values, review: SessionReview, sort: str, start: int) -> _Page:
    """By cost, only reviewed hands have a place. Until there are any, the newest come first."""
    by_cost = sort == "cost" and bool(review.hands)
    with Store.open() as store:
        if by_cost:
            total = len(review.hands)
            start = _within(start, total)
            costly = review.hands[start : start + PAGE]
            rows = [_row(hand, store.hand(hand.key).time, hand) for hand in costly]
        else:
            selection = stored_selection(store, Selection.read(filled(values, *HAND_FILTERS)))
            plays = store.plays(selection.filters)
            total = len(plays)
            start = _within(start, total)
            if sort in ("wins", "losses"):  # a hand with no result comes last in both
                order = np.argsort(plays["won_bb"] * (-1 if sort == "wins" else 1), kind="stable")
            else:
                order = np.lexsort((plays["hand"], plays["time"]))[:: 1 if sort == "oldest" else -1]
            hands = [store.listed(plays.only(at))[0] for at in order[start : start + PAGE, None]]
            grades = {(hand.key, hand.seat): hand for hand in review.hands}
            rows = [_row(hand, hand.time, grades.get((hand.key, hand.seat))) for hand in hands]
    return _Page(table_html(_COLUMNS, rows), start, total, by_cost)


def _within(start: int, total: int) -> int:
    return min(start, max(total - 1, 0) // PAGE * PAGE)


def _row(hand: PlayerHand | CostlyHand, time: datetime | None, grade: CostlyHand | None) -> Sequence[str]:
    line = Line.parse(hand.line)
    words = mistake_words(grade) if grade else "not reviewed"
    if grade and grade.ungraded:
        words = "; ".join(filter(None, (words, f"{grade.ungraded} not graded")))
    address = escape(_address(hand, line, grade))
    return (
        f'<a href="{address}">{cards_html(hand.cards or ())} {escape(hand.seat)}</a>',
        cards_html(line.board),
        f"{time:%Y-%m-%d %H:%M}" if time else "-",
        blinds(hand.won_bb),
        f"{grade.ev_lost_bb:,.1f}" if grade else "-",
        escape(words),
    )


def _address(hand: PlayerHand | CostlyHand, line: Line, grade: CostlyHand | None) -> str:
    seat = line.setup.seat(hand.seat)
    turns = [at for at, action in enumerate(line.actions) if action.seat == seat]
    if not (hand.cards and turns):  # there is nothing to grade
        return link("/hands", stored=hand.key)
    decision = turns.index(grade.costliest.action) + 1 if grade and grade.costliest else "costliest"
    whose = {"seat": hand.seat, "hand": format_cards(hand.cards)}
    return link("/review", stored=hand.key, **whose, **{"from": "preflop"}, decision=decision)
