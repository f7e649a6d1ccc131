"""Each seat's cards and range, and the prizes."""

from foldline.core.cards import Street, format_cards
from foldline.web.card_field import cards_field
from foldline.web.figures import Markup
from foldline.web.form import Form
from foldline.web.frame import div
from foldline.web.prizes import prize_fields
from foldline.web.range_field import NARROWINGS, range_field
from foldline.web.study.hand import SEATS, Hand

_STARTS = {
    "": "This street",
    **{str(street): str(street).title() for street in Street},
    "decision": "This decision",
}


class Holdings:
    """A seat has a row while it is one of the two at this decision, or holds something."""

    def __init__(self, form: Form, hand: Hand) -> None:
        self._form, self._hand = form, hand
        self._rows = {}
        with div("study-column"):
            for seat in SEATS:
                self._rows[seat] = div("study-seat")
            with div("fields"):
                form.choice("from", _STARTS, "", label="Start from")
                form.choice("narrow", NARROWINGS, "solve")
            prize_fields(form)
            self._remarks = Markup().props("data-held")
        form.watch(self._follow)

    def _follow(self) -> None:
        form, hand = self._form, self._hand
        if not hand.is_read:
            return
        used = {name.removeprefix("range_") for name in hand.seating().values()}
        for seat, row in self._rows.items():
            is_in_use = seat in used or form[f"cards_{seat}"] or form[f"range_{seat}"]
            if is_in_use and not row.default_slot.children:
                with row:
                    self._lay(seat)
            # A row that is emptied stays while the hand does, or it would vanish under the cursor.
            row.visible = bool(is_in_use) or (row.visible and hand.is_typed_in(seat))
        typed = [seat for seat in SEATS if form[f"range_{seat}"]]
        said = [
            f"{seat}'s range is not used: it counts at {seat}'s own decision, or against it."
            for seat in typed
            if seat not in used
        ]
        if typed and hand.held_from > hand.street and form["tab"] != "review":
            said = [f"The typed ranges are those of the {hand.held_from}, so these are worked out."]
        elif typed and form["tab"] in ("solver", "sizes", "read") and form["from"] in ("preflop", "decision"):
            said.append(
                f"A solve takes the typed ranges as those at the start of the {hand.game()['from_street']}."
            )
        self._remarks.remarks([*hand.warnings, *said])

    def _lay(self, seat: str) -> None:
        form, hand = self._form, self._hand
        form.labels.update({f"cards_{seat}": f"{seat}'s cards", f"range_{seat}": f"{seat}'s range"})
        cards_field(form, f"cards_{seat}", most=2, taken=lambda: format_cards(hand.whole.board))
        range_field(form, f"range_{seat}", board=lambda: format_cards(hand.line.board), hint="Worked out")
