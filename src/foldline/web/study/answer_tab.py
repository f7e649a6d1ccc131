"""The Answer tab: price, verdict, ranges, defence, equities and outs."""

from collections.abc import Iterable
from typing import Any

from nicegui import ui

from foldline.core.amounts import format_amount, format_rate
from foldline.render.blocks import Block, Facts, Grid, Heading, Paste, Table, Text
from foldline.render.views import blocks_of
from foldline.render.views.defence import defending_range
from foldline.render.views.facing import price_rows
from foldline.render.views.spot import betting, narrowing, verdict, verdict_figures
from foldline.study.line_building import split_sizes
from foldline.study.spots.spot import SpotReport
from foldline.study.spots.spot_overview import Overview, last_spot, overview
from foldline.web.figures import Assumptions, Chart, Markup
from foldline.web.form import Form
from foldline.web.frame import card, copy_button, div, headline
from foldline.web.jobs import Run
from foldline.web.prizes import call_figure, marked_chips, mdf_figure
from foldline.web.solving import Question, Solving
from foldline.web.study.hand import Hand


def answer_tab(form: Form, hand: Hand) -> None:
    price = Solving(
        form,
        lambda: {"line": hand.priced(hand.line)} if hand.is_on("answer") else None,
        _priced,
        lambda report: _price(report, is_over=hand.line.table().to_act is None),
        unasked=bool,
    )
    answer = Solving(form, lambda: spot_question(form, hand, "answer"), studied, _answer, unasked=bool)
    with div("spot-answer"):
        for part in (price, answer):
            part.place()
            part.progress_bar(can_stop=False)


def spot_question(form: Form, hand: Hand, tab: str, *more: str) -> Question | None:
    """`more` are the tab's own fields."""
    if not hand.is_on(tab):
        return None
    held = hand.held("hand", "hero_range", "villain_range")
    is_carried = (held["hero_range"] or held["villain_range"]) and form["from"] != "decision"
    return held | {
        "line": hand.priced(hand.line),
        "from_street": hand.held_from if is_carried else None,
        **{name: form[name] for name in ("narrow", *more) if form[name]},
    }


def studied(question: Question, run: Run[Any]) -> Overview:
    given = {**question, "sizes": split_sizes(question.get("sizes", ""))}
    return overview(**given, progress=run.progress, stop=run.stop)


def _priced(question: Question, _: Run[Any]) -> SpotReport:
    return last_spot(question["line"]).study()


def _price(report: SpotReport, *, is_over: bool) -> None:
    if facing := report.facing:
        wager = f"{format_amount(facing.risk)} into {format_amount(facing.pot_before)}"
        title = f"{report.to_act} faces {report.opponent}'s {wager}"
        figures = list(price_rows(facing.mdf, facing.pot_odds, facing.call_equity))
        if price := facing.icm:
            mdf, _, needed = marked_chips(figures)
            figures = [call_figure(price), mdf_figure(price), needed, mdf]
    else:
        title = f"{report.to_act} to act against {report.opponent}"
        pot, call, stack = (format_amount(report.variables[name]) for name in ("pot", "call", "effStack"))
        figures = [
            ("Pot", pot, "with this street's bets"),
            ("To call", call, "no bet or raise to defend against"),
            ("Effective stack", stack, "the most that can still go in"),
        ]
    with card():
        headline("Last decision: " * is_over + title)
        Markup().figures(figures)


def _answer(seen: Overview) -> None:
    report = seen.report
    with card("", "spot-first"):
        _verdict(report)
        if picks := ", ".join(f"{seat} {name}" for seat, name in report.picked_ranges.items()):
            ui.label(f"Ranges: {picks}.").classes("muted").props("data-ranges")
    Assumptions().show(report.warnings, report.caveats, report.notes)
    with div("stack spot-more"):
        if seen.outs:
            _outs(blocks_of(seen.outs))
        with div("pair"):
            with div("stack"):
                _under_heading(betting(report), "betting")
                _equities(seen)
            with div("stack"):
                if report.defence:
                    _defence(list(defending_range(report.defence)))
                _under_heading(narrowing(report), "narrowing")


def _verdict(report: SpotReport) -> None:
    if not (hand := report.hand):
        ui.label(f"Give {report.to_act}'s cards to see what to do with them.").classes("muted spot-unknown")
        return
    blocks, name = list(verdict(report)), (hand.hand_class or "your hand").capitalize()
    with div("spot-hand"):
        Markup().cards(hand.cards)
        with div():
            headline(hand.advice or name).props("data-verdict")
            ui.label(name if hand.advice else "").classes("muted")
    with div("spot-verdicts"):
        if hand.solver:
            _only(blocks, Table)
        Markup().figures(verdict_figures(report))
    if hand.why:
        ui.label(hand.why)


def _only(blocks: Iterable[Block], *kinds: type) -> Markup:
    part = Markup()
    part.blocks(block for block in blocks if isinstance(block, kinds))
    return part


def _under_heading(view: Iterable[Block], name: str) -> None:
    """A part of the report as the terminal has it."""
    if blocks := list(view):
        with card(next((block.text for block in blocks if isinstance(block, Heading)), ""), f"spot-{name}"):
            Markup().blocks(block for block in blocks if not isinstance(block, Heading))


def _defence(blocks: list[Block]) -> None:
    title = next(block.text for block in blocks if isinstance(block, Heading))
    with card(title), div("spot-defence"):
        _only(blocks, Grid)
        with div("stack"):
            _only(blocks, Text)
            copy_button("Copy the range", _only(blocks, Paste).classes("spot-paste")).props("outline dense")


def _equities(seen: Overview) -> None:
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
    if not series:
        return
    if facing := seen.report.facing:
        series[0]["markLine"] = {
            "symbol": "none",
            "silent": True,
            "label": {"formatter": "Equity needed", "position": "insideEndTop", "color": "inherit"},
            "lineStyle": {"type": "dotted"},
            "data": [{"yAxis": 100 * (facing.icm or facing).call_equity}],
        }
    with card("Equity distribution"):
        Markup().figures(
            (f"{side.seat}'s range", format_rate(side.equity), f"equity, {format_amount(side.combos)} combos")
            for side in seen.distributions
        )
        percent = {"unit": "%", "min": 0, "max": 100}
        chart = Chart("The equity of each range, from its weakest hand to its best")
        chart.draw(series, {"name": "Range, weakest first", **percent}, {"name": "Equity", **percent})


def _outs(blocks: list[Block]) -> None:
    with card("Outs"):
        Markup().figures(next(block.rows[1:] for block in blocks if isinstance(block, Facts)))
        with div("pair"):
            _only(blocks, Grid).classes("spot-outs")
            _only(blocks, Table, Text)
