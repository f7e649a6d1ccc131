"""A reviewed hand: the EV lost in all, hero's decisions in a row, and the chosen one in full."""

from collections.abc import Iterator, Sequence
from functools import partial

from nicegui import ui

from foldline.core.cards import Cards
from foldline.render.blocks import Text
from foldline.render.views.node import chips, rate
from foldline.render.views.review import accuracy_words, in_blinds, total_words, verdict
from foldline.study.game.street import SOLVED
from foldline.study.reviews.review import Review
from foldline.study.reviews.review_decision import ReviewedDecision
from foldline.table import Line
from foldline.table.action import action_words
from foldline.web.felt import Felt
from foldline.web.figures import Assumptions, Markup, remarks
from foldline.web.form import Form
from foldline.web.frame import card, links
from foldline.web.review.links import DecisionLinks
from foldline.web.solver.strategy import ComboPanel, StrategyGrid, frequencies_html, mix_html


class ReviewView:
    """`linked` is by decision. The field `decision` keeps the number of the chosen one."""

    def __init__(self, review: Review, linked: Sequence[DecisionLinks], form: Form) -> None:
        self._review, self._linked, self._form = review, linked, form
        with card():
            _headline(review)
            with ui.element("div").classes("review-steps").props("role=group aria-label=Decisions"):
                self._steps = [
                    _step(decision).on("click", partial(self._pick, at), [])
                    for at, decision in enumerate(review.decisions)
                ]
        self._detail = ui.element("div").classes("stack")
        unsolved = (note for one in review.decisions if one.spot for note in one.spot.notes)
        Assumptions().show(review.warnings, review.caveats, (*review.notes, *unsolved))
        numbers = {str(at + 1): at for at in range(len(review.decisions))}
        self._show(numbers.get(form["decision"], _first_shown(review.decisions)))

    def _pick(self, at: int) -> None:
        self._form["decision"] = str(at + 1)
        self._show(at)

    def _show(self, at: int) -> None:
        for place, step in enumerate(self._steps):
            step.props["aria-pressed"] = "true" if place == at else "false"
        with self._detail.clear():
            _show_decision(self._review.decisions[at], self._review.hand, self._linked[at])


def _headline(review: Review) -> None:
    with ui.element("div").classes("review-head"):
        Markup().cards(review.hand)
        with ui.element("div").classes("grow"):
            against = f" against {review.opponent}" if review.opponent else ""
            ui.label(f"{review.seat}{against}").classes("headline").props("role=heading aria-level=1")
            if set(review.ranges.values()) - {SOLVED}:
                named = ", ".join(f"{seat} {name}" for seat, name in review.ranges.items())
                ui.label(f"Ranges: {named}").classes("muted")
        if total := total_words(review):
            ui.label(total).classes("headline review-total")


def _step(decision: ReviewedDecision) -> ui.element:
    with ui.element("button").props(f"data-lost={int(_loss(decision) > decision.tolerance)}") as step:
        facing = f" · {in_blinds(decision.call, decision.bb)} to call" if decision.call else ""
        ui.label(f"{str(decision.street).capitalize()}{facing}").classes("muted")
        ui.label(action_words(decision.action).capitalize() if decision.action else "Your turn")
        ui.label(_outcome(decision)).classes("review-outcome")
    return step


def _outcome(decision: ReviewedDecision) -> str:
    if decision.best is None:
        return "Not graded"
    if decision.ev_lost is None:
        return f"Best: {action_words(decision.best)}"
    if not (loss := _loss(decision)):
        return "No loss"
    if loss <= decision.tolerance:
        return "Close"
    return f"Lost {chips(loss)} in prizes" if decision.prize_evs else f"Lost {in_blinds(loss, decision.bb)}"


def _loss(decision: ReviewedDecision) -> float:
    lost = decision.prize_ev_lost if decision.prize_evs else decision.ev_lost
    return 0.0 if decision.within_accuracy else lost or 0.0


def _first_shown(decisions: Sequence[ReviewedDecision]) -> int:
    """The turn at which the line stops, or else the costliest, or else the last."""
    return max(range(len(decisions)), key=lambda at: (decisions[at].action is None, _loss(decisions[at]), at))


def _show_decision(decision: ReviewedDecision, hand: Cards, linked: DecisionLinks) -> None:
    with card():
        with ui.element("div").classes("review-pair"):
            table = Line.parse(decision.line).table()
            Felt().show(table, cards={table.hero: hand}, names={table.hero: "You"}, bottom=table.hero)
            with ui.element("div").classes("stack"):
                Markup().classes("review-verdict").blocks([verdict(decision)])
                if decision.evs:
                    words = {action: action_words(action).capitalize() for action in decision.evs}
                    mix = {action: decision.strategy.get(action, 0.0) for action in words}
                    write = partial(in_blinds, bb=decision.bb)
                    Markup().set_content(
                        mix_html(words, mix, decision.evs, decision.action or "", decision.prize_evs, write)
                    )
                links(linked.addresses)
                if linked.note:
                    ui.label(linked.note).classes("muted")
        Markup().classes("compact").figures(_figures(decision))
        if said := [*map(Text, decision.why), *remarks(decision.notes)]:
            Markup().blocks(said)
    if decision.node:
        with card("Your whole range"), ui.element("div").classes("review-pair"):
            grid = StrategyGrid()
            with ui.element("div").classes("stack"):
                Markup().set_content(frequencies_html(decision.node))
                grid.combos = ComboPanel()
            grid.show(decision.node, hand)


def _figures(decision: ReviewedDecision) -> Iterator[tuple[str, str, str]]:
    if decision.prize_ev_lost is not None:
        yield "EV lost in prizes", chips(decision.prize_ev_lost), accuracy_words(decision)
    elif decision.ev_lost is not None:
        yield "EV lost", in_blinds(decision.ev_lost, decision.bb), accuracy_words(decision)
    unit = " in chips" if decision.prize_evs else ""
    against = decision.spot.hand.against if decision.spot and decision.spot.hand else ("their range",)
    for name, figure, words in (
        (f"MDF{unit}", decision.mdf, "a pure bluff breaks even"),
        ("Defence", decision.defence, "the solver's calls and raises"),
        (f"Equity needed{unit}", decision.call_equity, "for a call to break even"),
        ("Your equity", decision.equity, f"against {' and '.join(against)}"),
    ):
        if figure is not None:
            yield name, rate(figure), words
