"""A reviewed hand: the EV lost in all, hero's decisions in a row, and the chosen one in full."""

from collections.abc import Sequence
from functools import partial

from nicegui import ui

from foldline.core.amounts import format_amount
from foldline.render.views.node import chips
from foldline.render.views.review import action_words
from foldline.study.reviews.review import Review
from foldline.study.reviews.review_decision import ReviewedDecision
from foldline.web.figures import Markup
from foldline.web.form import Form
from foldline.web.frame import card
from foldline.web.review.decision import show_decision
from foldline.web.review.onward import Onward


class Answer:
    """`onward` has the links of each decision. The field `decision` keeps the number of the chosen one."""

    def __init__(self, review: Review, onward: Sequence[Onward], form: Form) -> None:
        self._review, self._onward, self._form = review, onward, form
        with card():
            _headline(review)
            with ui.element("div").classes("review-steps").props("role=group aria-label=Decisions"):
                self._steps = [
                    _step(decision).on("click", partial(self._pick, at), [])
                    for at, decision in enumerate(review.decisions)
                ]
        self._detail = ui.element("div").classes("stack")
        if remarks := form.remarks(review.warnings, review.notes):
            with card("What this assumes"):
                Markup().blocks(remarks)
        numbers = {str(at + 1): at for at in range(len(review.decisions))}
        self._show(numbers.get(form["decision"], _first_shown(review.decisions)))

    def _pick(self, at: int) -> None:
        self._form["decision"] = str(at + 1)
        self._show(at)

    def _show(self, at: int) -> None:
        for place, step in enumerate(self._steps):
            step.props["aria-pressed"] = "true" if place == at else "false"
        with self._detail.clear():
            show_decision(self._review.decisions[at], self._review.hand, self._onward[at], self._form)


def _headline(review: Review) -> None:
    with ui.element("div").classes("review-head"):
        Markup().cards(review.hand)
        with ui.element("div").classes("grow"):
            against = f" against {review.opponent}" if review.opponent else ""
            ui.label(f"{review.seat}{against}").classes("headline").props("role=heading aria-level=1")
            if review.ranges:
                named = ", ".join(f"{seat} {name}" for seat, name in review.ranges.items())
                ui.label(f"Ranges: {named}").classes("muted")
        if review.ev_lost is not None:
            Markup().figures([("EV lost in all", chips(review.ev_lost), "chips")])


def _step(decision: ReviewedDecision) -> ui.element:
    with ui.element("button").props(f"data-lost={int(_loss(decision) > 0)}") as step:
        facing = f" · {format_amount(decision.call)} to call" if decision.call else ""
        ui.label(f"{str(decision.street).capitalize()}{facing}").classes("muted")
        ui.label(action_words(decision.action).capitalize() if decision.action else "Your turn")
        ui.label(_outcome(decision)).classes("review-outcome")
    return step


def _outcome(decision: ReviewedDecision) -> str:
    if decision.best is None:
        return "Not solved" if decision.reason else "No EVs"
    if decision.ev_lost is None:
        return f"Best: {action_words(decision.best)}"
    return f"Lost {chips(decision.ev_lost)}" if _loss(decision) else "No loss"


def _loss(decision: ReviewedDecision) -> float:
    return 0.0 if decision.within_accuracy else decision.ev_lost or 0.0


def _first_shown(decisions: Sequence[ReviewedDecision]) -> int:
    """The turn at which the line stops, or else the costliest, or else the last."""
    return max(range(len(decisions)), key=lambda at: (decisions[at].action is None, _loss(decisions[at]), at))
