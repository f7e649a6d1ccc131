"""The filtered hands, a page at a time. Each opens at its costliest decision."""

from collections.abc import Callable, Sequence
from html import escape

from nicegui import ui

from foldline.render.views.session import mistake_words
from foldline.render.views.stats import signed
from foldline.study.reviews.hand_list import PAGE, HandPage, ListedHand, hand_page
from foldline.study.reviews.session import SessionReview
from foldline.web.figures import Markup, cards_html, table_html
from foldline.web.form import Form, Values
from foldline.web.frame import card, div
from foldline.web.hands.filters import HAND_FILTERS
from foldline.web.hands.source import Source
from foldline.web.hands.tables import hand_link

_SORTS = {
    "cost": "Costliest",
    "losses": "Biggest losses",
    "wins": "Biggest wins",
    "newest": "Newest",
    "oldest": "Oldest",
}
_COLUMNS = ("Hand", "Board", "Played", "Won bb", "EV lost", "Costliest decision")


class HandList:
    def __init__(self, form: Form, source: Source) -> None:
        self._form, self._source, self._start = form, source, 0
        self._refresh: Callable[[], None] | None = None
        with card("Hands") as self._card:
            form.choice("sort", _SORTS, "cost", label="Sort by").classes("sort")
            self._rows = Markup().classes("fl hand-list played")
            with div("spread"):
                self._count = ui.label().classes("muted").props("role=status")
                with div("buttons"):
                    self._back = ui.button("Previous", on_click=lambda: self._turn(self._start - PAGE))
                    self._on = ui.button("Next", on_click=lambda: self._turn(self._start + PAGE))
        for button in (self._back, self._on):
            button.props("outline").disable()
        form.watch(lambda: self._turn(0), ["sort"])

    def show(self, values: Values, review: SessionReview) -> None:
        """`review` is what is stored for the filters in `values`."""
        self._found = values, review
        self._turn(0)
        self._refresh = self._refresh or self._form.live(self._read, self._show, self._card, ())

    def _turn(self, start: int) -> None:
        self._start = max(start, 0)
        if self._refresh:
            self._refresh()

    def _read(self, values: Values) -> HandPage:
        filters, review = self._found
        return hand_page(review, values["sort"], self._start, **self._source.chosen(filters, HAND_FILTERS))

    def _show(self, page: HandPage) -> None:
        end, which = page.start + len(page.hands), "reviewed hands" if page.reviewed_only else "hands"
        self._rows.content = table_html(_COLUMNS, map(self._row, page.hands)) if end else ""
        self._count.text = f"{page.start + 1:,} to {end:,} of {page.total:,} {which}" if end else "No hands."
        self._back.enabled, self._on.enabled = page.start > 0, end < page.total

    def _row(self, hand: ListedHand) -> Sequence[str]:
        stored, grade = hand.stored, hand.grade
        words = mistake_words(grade) if grade else "not reviewed"
        if grade and grade.ungraded:
            words = "; ".join(filter(None, (words, f"{grade.ungraded} not graded")))
        if hand.cards and hand.turns:
            address = self._source.study(stored, hand.seat, hand.cards, tab="review", decision=hand.costliest)
        else:  # there is nothing to grade
            address = self._source.link(stored=stored.key)
        return (
            hand_link(address, hand.cards, hand.seat),
            cards_html(stored.line.board),
            f"{stored.time:%Y-%m-%d %H:%M}" if stored.time else "-",
            signed(hand.won_bb),
            f"{grade.ev_lost_bb:,.1f}" if grade else "-",
            escape(words),
        )
