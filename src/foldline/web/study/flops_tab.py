"""The Flops tab: the hand's pot, solved on many flops."""

from dataclasses import replace
from typing import Any

from nicegui import ui

from foldline.core.cards import Street
from foldline.study.batches.batch import DEFAULT_FLOPS, batch
from foldline.study.batches.flop_report import FlopReport
from foldline.study.game.street_game import before
from foldline.web.flops_view import FlopsView
from foldline.web.form import Form
from foldline.web.jobs import Run
from foldline.web.solving import Question, Solving
from foldline.web.study.hand import Hand


def flops_tab(form: Form, hand: Hand) -> None:
    def question() -> Question | None:
        if not hand.is_on("flops"):
            return None
        game = {name: value for name, value in hand.game().items() if name != "from_street"}
        game |= hand.held("oop_range", "ip_range", latest=Street.FLOP)
        line = replace(before(hand.priced(hand.whole), Street.FLOP), board=())
        return game | {"line": line, "flops": form["flops"] or None}

    solving = Solving(form, question, _solved, FlopsView)
    with solving.fields("Many flops", "Solve the flops", "See how this pot plays on each kind of flop."):
        form.text("flops", hint=f"{DEFAULT_FLOPS}, all, or Ks7d2c, 9h8h4c")
        ui.label(
            "Each finished flop is kept in the Library, so a stopped report goes on from there."
        ).classes("muted")


def _solved(question: Question, run: Run[Any]) -> FlopReport:
    return batch(**question, progress=run.progress, stop=run.stop)
