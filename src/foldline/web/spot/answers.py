"""What the page says of a spot: price, verdict, ranges, defence, sizes, equities and outs."""

import json
from collections.abc import Callable, Iterable
from functools import partial

from nicegui import ui

from foldline.core.amounts import format_amount, format_rate
from foldline.render.blocks import Block, Facts, Grid, Heading, Paste, Table, Text
from foldline.render.views import blocks_of
from foldline.render.views.defence import defending_range
from foldline.render.views.facing import price_rows
from foldline.render.views.pricing import signed
from foldline.render.views.spot import betting, narrowing, sizes, verdict
from foldline.study.spots.spot import SpotReport
from foldline.study.spots.spot_overview import Overview
from foldline.study.spots.verdict import Verdict
from foldline.table import Line
from foldline.web.figures import Chart, Markup
from foldline.web.form import Form, Values
from foldline.web.frame import card
from foldline.web.prizes import call_figure, marked_chips, mdf_figure
from foldline.web.spot.links import SolveLinks


class PriceCard:
    def __init__(self, form: Form) -> None:
        with card() as self.card:
            with ui.element("div").classes("spread"):
                self._title = ui.label("Working it out").classes("headline")
                self._title.props("role=heading aria-level=2")
                self._links = SolveLinks(form)
            self._figures, self._warnings = Markup(), Markup()

    def show(self, values: Values, line: Line, report: SpotReport) -> None:
        self._links.show(values, line, report)
        if facing := report.facing:
            wager = f"{format_amount(facing.risk)} into {format_amount(facing.pot_before)}"
            self._title.text = f"{report.to_act} faces {report.opponent}'s {wager}"
            in_chips = price_rows(facing.mdf, facing.pot_odds, facing.call_equity)
            if price := facing.icm:
                mdf, _, needed = marked_chips(in_chips)
                self._figures.figures([call_figure(price), mdf_figure(price), needed, mdf])
            else:
                self._figures.figures(in_chips)
        else:
            self._title.text = f"{report.to_act} to act against {report.opponent}"
            pot, call, stack = (format_amount(report.variables[name]) for name in ("pot", "call", "effStack"))
            self._figures.figures(
                [
                    ("Pot", pot, "with this street's bets"),
                    ("To call", call, "no bet or raise to defend against"),
                    ("Effective stack", stack, "the most that can still go in"),
                ]
            )
        if line.table().to_act is None:
            self._title.text = f"Last decision: {self._title.text}"
        self._warnings.remarks(report.warnings)
        self._warnings.visible = bool(report.warnings)


class HandCard:
    def __init__(self) -> None:
        with card() as self._card:
            with ui.element("div").classes("spot-hand"):
                self._cards = Markup()
                with ui.element("div"):
                    self._advice = (
                        ui.label().classes("headline").props("role=heading aria-level=2 data-verdict")
                    )
                    self._class = ui.label().classes("muted")
            with ui.element("div").classes("spot-verdicts"):
                self._mix, self._figures = Markup(), Markup()
            self._why = ui.label()
        self._card.visible = False

    def show(self, seen: Overview) -> None:
        self._card.visible = seen.report.hand is not None
        if hand := seen.report.hand:
            blocks, name = list(verdict(seen.report)), (hand.hand_class or "your hand").capitalize()
            facts = [row for block in blocks if isinstance(block, Facts) for row in block.rows]
            self._cards.cards(hand.cards)
            self._advice.text, self._class.text = (hand.advice, name) if hand.advice else (name, "")
            self._mix.blocks(block for block in blocks if isinstance(block, Table))
            self._figures.figures(facts if hand.advice else _verdicts(hand, seen.report))
            self._why.text = hand.why or ""
            self._mix.visible, self._why.visible = bool(hand.solver), bool(hand.why)


def _verdicts(hand: Verdict, report: SpotReport) -> list[tuple[str, str, str]]:
    tiles = []
    if hand.defend is not None:
        answer = {0.0: "No", 1.0: "Yes"}.get(hand.defend, format_rate(hand.defend, 0))
        meaning = {0.0: "it folds at MDF", 1.0: "it continues at MDF"}.get(hand.defend, "of the time")
        tiles.append(("Inside the MDF range?", answer, meaning))
    if hand.equity is not None and hand.ev_showdown is not None:
        ev = signed(hand.ev_showdown)
        if hand.prize_ev is not None:
            ev = f"{signed(hand.prize_ev)} in prizes, {ev} in chips,"
        if hand.call_pays is None:
            tiles.append(("EV of checking", signed(hand.ev_showdown), "to showdown"))
        else:
            tiles.append(("Does a call pay?", "Yes" if hand.call_pays else "No", f"EV {ev} at showdown"))
        tiles.append(("Equity", format_rate(hand.equity), f"against {' and '.join(hand.against)}"))
    return tiles


class _ViewCard:
    """A part of the report as the terminal has it, under its own heading."""

    def __init__(self, view: Callable[[SpotReport], Iterable[Block]], name: str) -> None:
        self._view = view
        with card() as self._card:
            self._title = ui.label().classes("card-title").props("role=heading aria-level=2")
            self._body = Markup()
        self._card.classes(f"spot-{name}").visible = False

    def show(self, seen: Overview) -> None:
        blocks = list(self._view(seen.report))
        self._card.visible = bool(blocks)
        self._title.text = next((block.text for block in blocks if isinstance(block, Heading)), "")
        self._body.blocks(block for block in blocks if not isinstance(block, Heading))


BettingCard = partial(_ViewCard, betting, "betting")
NarrowingCard = partial(_ViewCard, narrowing, "narrowing")


class DefenceCard:
    def __init__(self) -> None:
        with card() as self._card:
            self._title = ui.label().classes("card-title").props("role=heading aria-level=2 data-defence")
            with ui.element("div").classes("spot-defence"):
                self._grid = Markup()
                with ui.element("div").classes("stack"):
                    self._words, self._text = Markup(), Markup().classes("spot-paste")
                    copy = ui.button("Copy the range", icon="content_copy").props("outline dense")
        selector = json.dumps(f"#{self._text.html_id} pre")
        copying = f"navigator.clipboard.writeText(document.querySelector({selector}).textContent)"
        copy.on("click", lambda: ui.notify("Copied"), js_handler=f"() => {copying}.then(() => emit())")
        self._card.visible = False

    def show(self, seen: Overview) -> None:
        self._card.visible = seen.report.defence is not None
        if defence := seen.report.defence:
            blocks = list(defending_range(defence))
            self._title.text = next(block.text for block in blocks if isinstance(block, Heading))
            self._grid.blocks(block for block in blocks if isinstance(block, Grid))
            self._words.blocks(block for block in blocks if isinstance(block, Text))
            self._text.blocks(block for block in blocks if isinstance(block, Paste))


class SizesTable(Markup):
    def show(self, seen: Overview) -> None:
        report = seen.report
        blocks = [block for block in sizes(report) if not isinstance(block, Heading)]
        self.blocks(blocks if report.sizes else [Text("No bet or raise is allowed here.", "note")])


class EquityCard:
    def __init__(self) -> None:
        with card("Equity distribution") as self._card:
            self._figures = Markup()
            self._chart = Chart("The equity of each range, from its weakest hand to its best")
        self._card.visible = False

    def show(self, seen: Overview) -> None:
        self._card.visible = bool(seen.distributions)
        self._figures.figures(
            (f"{side.seat}'s range", format_rate(side.equity), f"equity, {format_amount(side.combos)} combos")
            for side in seen.distributions
        )
        series = [
            {
                "type": "line",
                "name": side.seat,
                "showSymbol": False,
                "lineStyle": {"width": 2.5, "type": dashes},
                "areaStyle": {"opacity": 0.07},
                "data": [[round(100 * share, 1), round(100 * equity, 1)] for share, equity in side.curve],
            }
            for side, dashes in zip(seen.distributions, ("solid", "dashed"), strict=False)
        ]
        if series and (facing := seen.report.facing):
            series[0]["markLine"] = {
                "symbol": "none",
                "silent": True,
                "label": {"formatter": "Equity needed", "position": "insideEndTop", "color": "inherit"},
                "lineStyle": {"type": "dotted"},
                "data": [{"yAxis": 100 * (facing.icm or facing).call_equity}],
            }
        percent = {"unit": "%", "min": 0, "max": 100}
        self._chart.draw(series, {"name": "Range, weakest first", **percent}, {"name": "Equity", **percent})


class OutsCard:
    def __init__(self) -> None:
        with card("Outs") as self._card:
            self._figures = Markup()
            with ui.element("div").classes("pair"):
                self._map, self._rows = Markup().classes("spot-outs"), Markup()
        self._card.visible = False

    def show(self, seen: Overview) -> None:
        self._card.visible = seen.outs is not None
        if seen.outs:
            blocks = blocks_of(seen.outs)
            self._figures.figures(next(block.rows[1:] for block in blocks if isinstance(block, Facts)))
            self._map.blocks(block for block in blocks if isinstance(block, Grid))
            self._rows.blocks(block for block in blocks if isinstance(block, Table | Text))
