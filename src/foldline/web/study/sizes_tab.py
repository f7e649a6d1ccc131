"""The Sizes tab: what each size earns here, and which one to keep."""

from typing import Any

from nicegui import ui

from foldline.core.amounts import format_amount, format_rate
from foldline.core.cards import format_cards
from foldline.render.blocks import Heading, Text
from foldline.render.views.compare import amount_lost, figures, loss, subject, verdict
from foldline.render.views.spot import sizes
from foldline.study.line_building import split_sizes
from foldline.study.solving.compare import Comparison, SizeOption, compare
from foldline.study.spots.spot_overview import Overview
from foldline.web.figures import Assumptions, Markup
from foldline.web.form import Form
from foldline.web.frame import card, div, headline
from foldline.web.jobs import Run
from foldline.web.range_field import range_field
from foldline.web.solving import Question, Solving
from foldline.web.study.answer_tab import spot_question, studied
from foldline.web.study.hand import Hand

_BETS, _RAISES = "33%, 75%, 150%", "2.5x, 4x"


def sizes_tab(form: Form, hand: Hand) -> None:
    def question() -> Question | None:
        if not hand.is_on("sizes"):
            return None
        game, node.visible = hand.game(), bool(form["at"])
        line, table = game["line"], game["line"].table()
        if table.to_act is not None and line.actions and not (table.decision().can_wager or form["at"]):
            line = line.up_to(-1)  # no raise is left, so the size to compare is the opponent's
        usual = _RAISES if table.to_act is not None and line.table().to_call else _BETS
        return game | {"line": line, "node": form["at"] or None, "sizes": form["sizes"] or usual}

    own = ("sizes", "folds", "calls")
    side_by_side = Solving(
        form, lambda: spot_question(form, hand, "sizes", *own), studied, _table, unasked=bool
    )
    keeping = Solving(form, question, _compared, _show)
    with keeping.fields("Sizes", "Compare", "Press Compare to see what keeping only one size costs."):
        form.text("sizes", hint=_BETS)
        form.text("folds", hint="Worked out", label="They fold")
        form.labels["calls"] = "They call with"
        range_field(form, "calls", board=lambda: format_cards(hand.line.board), hint="Worked out")
        node = form.text("at", label="Node")
    with keeping.beside:
        side_by_side.progress_bar(can_stop=False)
        side_by_side.place()
    keeping.answer.move(keeping.beside)


def _table(seen: Overview) -> None:
    report = seen.report
    with card(f"{report.to_act}'s sizes, side by side"):
        blocks = [block for block in sizes(report) if not isinstance(block, Heading)]
        Markup().blocks(blocks if report.sizes else [Text("No bet or raise is allowed here.", "note")])
    Assumptions().show(report.warnings, report.caveats, report.notes)


def _compared(question: Question, run: Run[Any]) -> Comparison:
    given = {**question, "sizes": split_sizes(question["sizes"])}
    return compare(**given, progress=run.progress, stop=run.stop)


def _show(comparison: Comparison) -> None:
    with card():
        ui.label(subject(comparison)).classes("muted")
        headline(verdict(comparison)).props("data-kept")
        longest = max(_scale(option) for option in comparison.options)
        with div("cmp-options"):
            for option in comparison.options:
                _option(option, longest, best=option.formula in comparison.best)
        Markup().figures(figures(comparison))
        Markup().remarks(comparison.warnings, comparison.notes)


def _scale(option: SizeOption) -> float:
    """The accuracy is in chips, so it does not scale a loss in prizes."""
    return max(amount_lost(option), (option.accuracy or 0) if option.prize_ev is None else 0, 1e-9)


def _option(option: SizeOption, longest: float, *, best: bool) -> None:
    with div("cmp-option cmp-best" if best else "cmp-option"):
        with div():
            ui.label(option.formula).classes("headline")
            amount = format_amount(option.amount) + (" all-in" if option.all_in else "")
            ui.label(f"{amount} · best" if best else amount).classes("muted")
        with div():
            ui.label(f"EV lost: {loss(option)}").props("data-loss")
            with div("cmp-track"):
                div().style(f"width: {0 if option.tie else max(amount_lost(option), 0) / longest:.1%}")
            used = format_rate(option.frequency)
            unit = "" if option.prize_ev is None else " chips"
            ui.label(f"EV alone {format_amount(option.ev)}{unit} · used {used} in the mix").classes("muted")
