"""The Review tab: the EV lost in all, a seat's decisions in a row, and the one on the table in full."""

from functools import partial
from typing import Any

from nicegui import ui

from foldline.core.cards import Cards, Street
from foldline.render.blocks import Text
from foldline.render.views import review as words
from foldline.study.game.street import SOLVED
from foldline.study.reviews.review import Review, review
from foldline.study.reviews.review_decision import ReviewedDecision
from foldline.table import Line, Move
from foldline.table.action import action_words
from foldline.web.figures import Assumptions, Markup, remarks
from foldline.web.form import Form
from foldline.web.frame import card, div, headline
from foldline.web.jobs import Run
from foldline.web.solver.strategy import ComboPanel, StrategyGrid, frequencies_html, mix_html
from foldline.web.solving import Question, Solving
from foldline.web.study.hand import SEATS, Hand


class ReviewTab:
    def __init__(self, form: Form, hand: Hand) -> None:
        self._form, self._hand = form, hand
        self._chosen: int | None = -1  # the place of the decision that is drawn
        self._solving = Solving(
            form, self._question, _reviewed, self._show, unasked=lambda asked: not asked["exact"]
        )
        with div("buttons review-seats"):
            with div("quick").props("role=group aria-label='Whose play'"):
                self._seats = {
                    seat: ui.button(seat, color=None, on_click=partial(self._choose, seat)) for seat in SEATS
                }
            self._solving.button("Review")
        self._solving.place()
        form.watch(self._place)

    def _choose(self, seat: str) -> None:
        self._hand.remember()
        self._form["seat"] = seat

    def _question(self) -> Question | None:
        form, hand = self._form, self._hand
        if not hand.is_on("review"):
            return None
        whole, seats = hand.priced(hand.whole), hand.line.setup.seats
        entered = (action.seat for action in whole.actions if action.kind is not Move.FOLD or action.street)
        involved = {seats[seat] for seat in (*entered, *hand.cards, hand.hero)}
        for seat, button in self._seats.items():
            button.visible = seat in involved
            button.props(f"flat dense aria-pressed={str(seat == seats[hand.hero]).lower()}")
        held = hand.held("hand", "hero_range", "villain_range", latest=(last := Street.of(whole.board)))
        start: Street | None = None if form["narrow"] == "mdf" else Street.PREFLOP
        if held["hero_range"] or held["villain_range"] or form["from"] not in ("", "decision"):
            start = min(hand.held_from, last)
        options = {"narrow": form["narrow"], "exact": form["exact"] == "yes"}
        return held | options | {"line": whole, "seat": seats[hand.hero], "from_street": start}

    def _show(self, found: Review) -> None:
        self._review, self._chosen = found, -1
        self._points = [Line.parse(decision.line) for decision in found.decisions]
        with card():
            _headline(found)
            with div("review-steps").props("role=group aria-label=Decisions"):
                self._steps = [
                    _step(decision).on("click", partial(self._pick, point), [])
                    for point, decision in zip(self._points, found.decisions, strict=True)
                ]
        self._detail = div("stack")
        unsolved = (note for one in found.decisions if one.spot for note in one.spot.notes)
        Assumptions().show(found.warnings, found.caveats, (*found.notes, *unsolved))
        if self._solving.is_current and self._hand.line == self._hand.whole:
            self._hand.go(self._points[words.first_shown(found.decisions)], remember=False)
        self._place()

    def _pick(self, point: Line) -> None:
        if self._solving.is_current:
            self._hand.go(point)

    def _place(self) -> None:
        if not self._solving.is_current:
            return
        places = {len(point.actions): at for at, point in enumerate(self._points)}
        if (at := places.get(len(self._hand.line.actions))) != self._chosen:
            self._chosen = at
            for place, step in enumerate(self._steps):
                step.props["aria-pressed"] = str(place == at).lower()
            with self._detail.clear():
                if at is not None:
                    _show_decision(self._review.decisions[at], self._review.hand)


def _reviewed(question: Question, run: Run[Any]) -> Review:
    return review(**question, progress=run.progress, stop=run.stop)


def _headline(review: Review) -> None:
    with div("review-head"):
        Markup().cards(review.hand)
        with div("grow"):
            against = f" against {review.opponent}" if review.opponent else ""
            headline(f"{review.seat}{against}")
            if set(review.ranges.values()) - {SOLVED}:
                named = ", ".join(f"{seat} {name}" for seat, name in review.ranges.items())
                ui.label(f"Ranges: {named}").classes("muted")
        if total := words.total_words(review):
            ui.label(total).classes("headline review-total")


def _step(decision: ReviewedDecision) -> ui.element:
    with ui.element("button").props(f"data-lost={int(words.loss_of(decision) > decision.tolerance)}") as step:
        facing = f" · {words.in_blinds(decision.call, decision.bb)} to call" if decision.call else ""
        ui.label(f"{str(decision.street).capitalize()}{facing}").classes("muted")
        ui.label(action_words(decision.action).capitalize() if decision.action else "Your turn")
        ui.label(words.outcome(decision)).classes("review-outcome")
    return step


def _show_decision(decision: ReviewedDecision, hand: Cards) -> None:
    with card():
        Markup().classes("review-verdict").blocks([words.verdict(decision)])
        with div("pair review-grade"):
            if decision.evs:
                names = {action: action_words(action).capitalize() for action in decision.evs}
                mix = {action: decision.strategy.get(action, 0.0) for action in names}
                write = partial(words.in_blinds, bb=decision.bb)
                Markup().set_content(
                    mix_html(names, mix, decision.evs, decision.action or "", decision.prize_evs, write)
                )
            Markup().classes("compact").figures([*words.loss_figure(decision), *words.figures(decision)])
        if said := [*map(Text, decision.why), *remarks(decision.notes)]:
            Markup().blocks(said)
    if decision.node:
        with card("Your whole range"), div("review-pair"):
            grid = StrategyGrid()
            with div("stack"):
                Markup().set_content(frequencies_html(decision.node))
                grid.combos = ComboPanel()
            grid.show(decision.node, hand)
