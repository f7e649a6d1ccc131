"""The Spot page: build or paste a hand, and study its last decision."""

from dataclasses import replace
from random import Random

from nicegui import ui

from foldline.core.cards import Street, format_cards
from foldline.study.game.hand import FoundHand, find_hand, with_prizes
from foldline.study.line_building import last_decision, split_sizes
from foldline.study.spots.spot_overview import Overview, overview
from foldline.web.card_field import cards_field
from foldline.web.form import Form, Values, filled
from foldline.web.frame import Query, card, page
from foldline.web.prizes import PRIZE_FIELDS, prize_fields
from foldline.web.range_field import PICKED, range_field
from foldline.web.spot.answers import (
    DefenceCard,
    EquityCard,
    HandCard,
    NotesCard,
    OutsCard,
    PriceCard,
    SizesTable,
)
from foldline.web.spot.builder import Builder, Strip
from foldline.web.spot.current_hand import CurrentHand

EXAMPLE = "6max 0.5/1 100bb: BTN r2.5, BB c | 6s4d2h x, b1.5, c | 2c x, b4.5, c | 7h x, b13.5"
EXAMPLE_HAND = "Kh4h"

_STARTS = {"": "This decision", **{str(street): str(street).title() for street in Street}}


@page("/spot", "Spot", order=2)
def spot_page(query: Query) -> None:
    # The example's hand goes with its line. It is no default, or a URL could not say "no hand".
    form = Form("spot", query if "line" in query else {"line": EXAMPLE, "hand": EXAMPLE_HAND, **query})
    current = CurrentHand(form)
    strip = Strip(current.go)
    with ui.element("div").classes("spot-top"):
        with ui.element("div").classes("stack"):
            with card():
                builder = Builder(form, current, strip)
                form.text(
                    "line", lines=True, hint="6max 0.5/1: CO r3, BTN", label="Line, or paste a hand history"
                )
                prize_fields(form)
            picked = _holdings(form, current)
        with ui.element("div").classes("stack") as first:
            upper = (price := PriceCard(form), HandCard(), DefenceCard())
    with ui.element("div").classes("stack spot-more"):
        outs = OutsCard()
        with ui.element("div").classes("pair"):
            lower = (_sizes(form, current), EquityCard())
        notes = NotesCard()

    def show(answer: tuple[Values, Overview]) -> None:
        values, seen = answer
        price.links.show(seen, values)
        for part in (*upper, outs, *lower, notes):
            part.show(seen)
        picked.text = _whose(seen)

    form.live(_read, lambda read: builder.follow(*read), builder, ("line", "hand", "whole"))
    form.live(_study, show, first)


def _holdings(form: Form, current: CurrentHand) -> ui.label:
    """The fields for cards and ranges. The label returned says which ranges are in use."""
    with card("Cards and ranges"):
        with ui.element("div").classes("fields"):
            cards_field(form, "hand", most=2, taken=lambda: _board(current))
            form.choice("from", _STARTS, "")
        for name in ("hero_range", "villain_range"):
            range_field(form, name, board=lambda: _board(current), hint=PICKED)
        form.foot()
        return ui.label().classes("muted").props("data-ranges")


def _sizes(form: Form, current: CurrentHand) -> SizesTable:
    with card("Sizes side by side"):
        with ui.element("div").classes("fields"):
            form.text("sizes", hint="33%, 75%, allin")
            form.text("folds", hint="at MDF")
        range_field(form, "calls", board=lambda: _board(current), hint="Their best hands")
        return SizesTable()


def _board(current: CurrentHand) -> str:
    return format_cards(last_decision(current.line).board)


def _read(values: Values) -> tuple[str, FoundHand]:
    """A random size is drawn alike at each reading."""
    return values["line"], find_hand(values["line"], rng=Random(0))


def _study(values: Values) -> tuple[Values, Overview]:
    hand = replace(_read(values)[1], tournament=bool(values["tournament"]))
    return values, overview(
        with_prizes(hand, *(values[name] or None for name in PRIZE_FIELDS)).line,
        split_sizes(values["sizes"]),
        from_street=values["from"] or None,
        **filled(values, "hand", "hero_range", "villain_range", "calls", "folds"),
    )


def _whose(seen: Overview) -> str:
    report = seen.report
    picks = ", ".join(f"{seat} has {name}" for seat, name in report.picked_ranges.items())
    narrowed = " After the flop, calls narrow them and bets do not." if picks and report.board else ""
    source = f" Picked from the line: {picks}." if picks else ""
    return f"You are {report.to_act}, against {report.opponent}.{source}{narrowed}"
