"""One reviewed decision: the table, what each action was worth, and the whole range's strategy."""

from collections.abc import Iterator

from nicegui import ui

from foldline.core.cards import Cards
from foldline.render.blocks import Text
from foldline.render.views.node import chips, rate
from foldline.render.views.review import action_words, verdict
from foldline.study.reviews.review_decision import ReviewedDecision
from foldline.table import Line
from foldline.web.felt import Felt
from foldline.web.figures import Markup
from foldline.web.form import Form
from foldline.web.frame import card, links
from foldline.web.review.onward import Onward
from foldline.web.solver.grid import ComboPanel, StrategyGrid, frequencies_html
from foldline.web.solver.mix import mix_html


def show_decision(decision: ReviewedDecision, hand: Cards, onward: Onward, form: Form) -> None:
    with card():
        with ui.element("div").classes("review-pair"):
            table = Line.parse(decision.line).table()
            Felt().show(table, cards={table.hero: hand}, names={table.hero: "You"}, bottom=table.hero)
            with ui.element("div").classes("stack"):
                Markup().classes("review-verdict").blocks([verdict(decision)])
                if decision.evs:
                    words = {action: action_words(action).capitalize() for action in decision.evs}
                    mix = {action: decision.strategy.get(action, 0.0) for action in words}
                    Markup().set_content(mix_html(words, mix, decision.evs, decision.action or ""))
                links(onward.links)
                if onward.note:
                    ui.label(onward.note).classes("muted")
        Markup().classes("compact").figures(_figures(decision))
        unsolved = decision.spot.notes if decision.spot else ()
        if remarks := [*map(Text, decision.why), *form.remarks(decision.notes, unsolved)]:
            Markup().blocks(remarks)
    if decision.node:
        with card("Your whole range"), ui.element("div").classes("review-pair"):
            grid = StrategyGrid()
            with ui.element("div").classes("stack"):
                Markup().set_content(frequencies_html(decision.node))
                grid.combos = ComboPanel()
            grid.show(decision.node, hand)


def _figures(decision: ReviewedDecision) -> Iterator[tuple[str, str, str]]:
    if decision.ev_lost is not None and decision.accuracy is not None:
        yield "EV lost", chips(decision.ev_lost), f"accuracy ±{chips(max(decision.accuracy, 0.01))}"
    for name, figure, words in (
        ("MDF", decision.mdf, "a pure bluff breaks even"),
        ("Defence", decision.defence, "the solver's calls and raises"),
        ("Equity needed", decision.call_equity, "for a call to break even"),
        ("Your equity", decision.equity, "against their range"),
    ):
        if figure is not None:
            yield name, rate(figure), words
