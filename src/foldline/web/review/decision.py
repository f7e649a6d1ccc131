"""One reviewed decision: the table, what each action was worth, and the whole range's strategy."""

from collections.abc import Iterator

from nicegui import ui

from foldline.core.cards import Cards
from foldline.ranges.combos import CELL_NAMES, CELL_OF, index_of
from foldline.render.blocks import Text
from foldline.render.views.node import chips, rate
from foldline.render.views.review import action_words, verdict
from foldline.solver.node import NodeReport
from foldline.study.review_decision import ReviewedDecision
from foldline.table import Line
from foldline.web.felt import Felt
from foldline.web.figures import Markup
from foldline.web.frame import card
from foldline.web.mix import mix_html
from foldline.web.review.onward import Onward
from foldline.web.solver.grid import ComboPanel, StrategyGrid


def show_decision(decision: ReviewedDecision, hand: Cards, onward: Onward) -> None:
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
                _links(onward)
        Markup().classes("sv-figures").figures(_figures(decision))
        unsolved = decision.spot.notes if decision.spot else ()
        remarks = [
            *map(Text, decision.why),
            *(Text(note, "warning") for note in decision.notes),
            *(Text(note, "note") for note in unsolved),
        ]
        if remarks:
            Markup().blocks(remarks)
    if decision.node:
        with card("Your whole range"), ui.element("div").classes("review-pair"):
            holder = ui.element("div")
            with ui.element("div").classes("stack"):
                shares = (
                    f"{action_words(act)} {rate(share, 0)}" for act, share in decision.frequencies.items()
                )
                ui.label(" · ".join(shares).capitalize()).classes("review-shares")
                combos = ComboPanel()
            with holder:
                _HeroGrid(combos).show_hand(decision.node, hand)


class _HeroGrid(StrategyGrid):
    def show_hand(self, node: NodeReport, hand: Cards) -> None:
        """Hero's cell is chosen even when the solver hardly ever brings it here."""
        cell = CELL_NAMES[CELL_OF[index_of(*hand)]]
        self.show(node)
        unchosen = self._cells.content.replace('tabindex="0"', 'tabindex="-1"')
        mine = f'data-cell="{cell}"'
        self._cells.content = unchosen.replace(f'{mine} tabindex="-1"', f'{mine} tabindex="0" data-hero')
        self._point_at(cell)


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


def _links(onward: Onward) -> None:
    with ui.element("div").classes("buttons review-onward"):
        for words, address in onward.links.items():
            ui.link(words, address)
    if onward.note:
        ui.label(onward.note).classes("muted")
