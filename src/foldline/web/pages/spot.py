"""The Spot page: build or paste a hand, and study its last decision."""

from dataclasses import replace
from functools import partial
from random import Random

from nicegui import ui

from foldline.core.cards import Street, format_cards
from foldline.study.game.hand import FoundHand, find_hand, with_prizes
from foldline.study.line_building import last_decision, split_sizes
from foldline.study.spots.spot import SpotReport
from foldline.study.spots.spot_overview import Overview, last_spot, overview
from foldline.table import Line
from foldline.web.card_field import cards_field
from foldline.web.figures import Assumptions
from foldline.web.form import Form, Values, filled
from foldline.web.frame import Query, card, page
from foldline.web.jobs import Job
from foldline.web.prizes import PRIZE_FIELDS, prize_fields
from foldline.web.range_field import PICKED, range_field
from foldline.web.solving_page import NARROWINGS
from foldline.web.spot.answers import (
    BettingCard,
    DefenceCard,
    EquityCard,
    HandCard,
    NarrowingCard,
    OutsCard,
    PriceCard,
    SizesTable,
)
from foldline.web.spot.builder import Builder, Strip
from foldline.web.spot.current_hand import CurrentHand

EXAMPLE = "6max 0.5/1 100bb: BTN r2.5, BB c | 6s4d2h x, b1.5, c | 2c x, b4.5, c | 7h x, b13.5"
EXAMPLE_HAND = "Kh4h"

_STARTS = {"": "This decision", **{str(street): str(street).title() for street in Street}}


@page("/spot", "Spot")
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
        with ui.element("div").classes("stack"):
            price, job = PriceCard(form), Job(can_stop=False)
            with ui.element("div").classes("stack spot-answer") as answer:
                hand, assumed, betting = HandCard(), Assumptions(), BettingCard()
    with ui.element("div").classes("stack spot-more"):
        outs = OutsCard()
        with ui.element("div").classes("pair"):
            with ui.element("div").classes("stack"):
                ranges = (NarrowingCard(), DefenceCard())
            with ui.element("div").classes("stack"):
                sizes, equity = _sizes(form, current), EquityCard()

    def show(studied: tuple[Line, Overview]) -> None:
        line, seen = studied
        for part in (hand, betting, outs, *ranges, sizes, equity):
            part.show(seen)
        report = seen.report
        warnings = [said for said in report.warnings if said not in line.warnings]  # those are by the price
        assumed.show(warnings, report.caveats, report.notes)
        picked.text = _whose(report)

    form.live(_read, lambda read: builder.follow(*read), builder, ("line", "hand", "whole"))
    form.live(_price, lambda priced: price.show(*priced), price.card)
    form.live(partial(_study, job), show, answer, job=job)


def _holdings(form: Form, current: CurrentHand) -> ui.label:
    """The fields for cards and ranges. The label returned says which ranges are in use."""
    with card("Cards and ranges"):
        with ui.element("div").classes("fields"):
            cards_field(form, "hand", most=2, taken=lambda: _board(current))
            form.choice("from", _STARTS, "")
            form.choice("narrow", NARROWINGS, "solve")
        for name in ("hero_range", "villain_range"):
            range_field(form, name, board=lambda: _board(current), hint=PICKED)
        form.foot()
        return ui.label().classes("muted").props("data-ranges")


def _sizes(form: Form, current: CurrentHand) -> SizesTable:
    with card("Sizes side by side"):
        with ui.element("div").classes("fields"):
            form.text("sizes", hint="33%, 75%, allin")
            form.text("folds", hint="Worked out")
        range_field(form, "calls", board=lambda: _board(current), hint="Worked out")
        return SizesTable()


def _board(current: CurrentHand) -> str:
    return format_cards(last_decision(current.line).board)


def _read(values: Values) -> tuple[str, FoundHand]:
    """A random size is drawn alike at each reading."""
    return values["line"], find_hand(values["line"], rng=Random(0))


def _line(values: Values) -> Line:
    hand = replace(_read(values)[1], tournament=bool(values["tournament"]))
    return with_prizes(hand, *(values[name] or None for name in PRIZE_FIELDS)).line


def _price(values: Values) -> tuple[Values, Line, SpotReport]:
    line = _line(values)
    return values, line, last_spot(line).study()


def _study(job: Job, values: Values) -> tuple[Line, Overview]:
    line = _line(values)
    return line, overview(
        line,
        split_sizes(values["sizes"]),
        from_street=values["from"] or None,
        progress=job.progress,
        stop=job.stop,
        **filled(values, "hand", "hero_range", "villain_range", "calls", "folds", "narrow"),
    )


def _whose(report: SpotReport) -> str:
    picks = ", ".join(f"{seat} {name}" for seat, name in report.picked_ranges.items())
    return f"You are {report.to_act}, against {report.opponent}." + f" Ranges: {picks}." * bool(picks)
