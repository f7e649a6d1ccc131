"""The hands behind a row and the decisions of one hand, with their links to other pages."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby

from nicegui import ui

from foldline.core.amounts import format_exact, format_rate
from foldline.core.errors import about_field
from foldline.history.records import StoredHand
from foldline.study.leaks.report import MAX_LISTED, Report, report
from foldline.study.leaks.stored_hand import Step, hand_steps
from foldline.table import Move
from foldline.web.figures import Markup
from foldline.web.focus import reveal
from foldline.web.form import Form, Values
from foldline.web.frame import card, div, link, links
from foldline.web.hands.source import Source, study_line
from foldline.web.hands.tables import Picker, decisions_html, interval_text

_FIRST_LISTED = 50


class Details:
    def __init__(self, form: Form, source: Source) -> None:
        self._form, self._source, self._limit = form, source, _FIRST_LISTED
        form.hidden("row")
        form.hidden("stored")
        with div("pair"):
            self._row = div("row-hands")
            self._hand = div("one-hand")
        self.refresh = form.live(self._listed, self._show_row, self._row, ["row"])
        form.live(self._stepped, self._show_hand, self._hand, ["stored"])

    def open_row(self, row_id: str) -> None:
        self._limit = _FIRST_LISTED
        self._form["row"], self._form["stored"] = row_id, ""

    def _listed(self, values: Values) -> Report | None:
        row = values["row"]
        with about_field("row"):
            return report(hands=row, limit=self._limit, db=self._source.db()) if row else None

    def _stepped(self, values: Values) -> tuple[StoredHand, Sequence[Step]] | None:
        with about_field("stored"):
            return hand_steps(values["stored"], db=self._source.db()) if values["stored"] else None

    def _list_more(self) -> None:
        self._limit = min(self._limit * 4, MAX_LISTED)
        self.refresh()

    def _show_row(self, listed: Report | None) -> None:
        self._row.clear()
        if listed is None:
            return
        (row,), hands = listed.rows, listed.hands or ()
        with card("The hands behind the row"):
            ui.label(_selection_words(row.selection.chosen)).classes("subject")
            Markup().classes("compact").figures(
                [
                    ("Folds", format_rate(row.fold_rate), f"95%: {interval_text(row)}"),
                    ("Needed", format_rate(row.folds_needed), "by a pure bluff"),
                    ("Decisions", f"{row.count:,}", f"{len(hands):,} listed"),
                ]
            )
            links(self._source.row_links(row, hands) | {"Link to this row": self._source.link(row=row.id)})
            picker = Picker(lambda key: self._form.fill(stored=key)).classes("decisions")
            picker.content = decisions_html(hands, self._form["stored"])
            if len(hands) == self._limit < min(row.count, MAX_LISTED):
                ui.button("List more", on_click=self._list_more).props("outline")
        reveal(self._row)

    def _show_hand(self, found: tuple[StoredHand, Sequence[Step]] | None) -> None:
        self._hand.clear()
        if found is None:
            return
        hand, steps = found
        with card("The hand"):
            ui.label(f"{hand.site} {hand.id} · {hand.stakes}").classes("subject")
            links(self._hand_links(hand))
            ui.label("Pick a decision to study it.").classes("muted")
            for street, played in groupby(steps, lambda step: step.action.street):
                with div("steps"):
                    with div("street"):
                        ui.label(str(street).capitalize())
                        Markup().cards(hand.line.board[: street.board_size])
                    for step in played:
                        _step(step)
            with ui.expansion("The original history").props("dense"):
                ui.label(hand.text).classes("original")
        reveal(self._hand)

    def _hand_links(self, hand: StoredHand) -> dict[str, str]:
        source, is_own, row = self._source, not self._source.samples, self._form["row"]
        study = partial(source.study, hand, hand.hero_seat, hand.cards.get(hand.hero or "", ()))
        return {
            "Review": study(tab="review", row=row if is_own and row else None),
            "Study": study(tab="answer"),
            **({"Replay on the table": link("/table", stored=hand.key)} if hand.hero and is_own else {}),
            "Link to this hand": source.link(stored=hand.key),
        }


def _selection_words(chosen: Mapping[str, Sequence[str]]) -> str:
    words = {"against": "v {}", "players": "{}-way", "since": "since {}", "until": "until {}"}
    return " · ".join(words.get(key, "{}").format(", ".join(values)) for key, values in chosen.items())


def _step(step: Step) -> None:
    action = step.action
    amount = action.total if action.is_wager else action.added
    verb = "raises to" if action.kind is Move.RAISE else f"{action.kind.name.lower()}s"
    words = (verb, format_exact(amount) if amount else "", "all-in" if action.all_in else "")
    with ui.link(target=study_line(step.line, step.seat, step.cards, tab="answer")).classes("step"):
        ui.label(step.seat).classes("muted")
        ui.label(step.player).classes("ellipsis")
        Markup().cards(step.cards)
        ui.label(" ".join(filter(None, words))).classes("move")
        ui.label("" if step.mdf is None else f"MDF {format_rate(step.mdf, 0)}").classes("muted")
