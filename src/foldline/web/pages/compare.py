"""The Compare page: which size to keep at one decision."""

from nicegui import ui

from foldline.core.amounts import format_amount, format_rate
from foldline.render.views.compare import amount_lost, figures, loss, subject, verdict
from foldline.study.line_building import split_sizes
from foldline.study.solving.compare import Comparison, SizeOption, compare
from foldline.web.figures import Markup
from foldline.web.form import Form, Values, filled
from foldline.web.frame import Query, card, page
from foldline.web.jobs import Job
from foldline.web.prizes import PRIZE_FIELDS, prize_fields
from foldline.web.range_field import PICKED, range_field
from foldline.web.solving_page import METHODS, NARROWINGS, STARTS, SolvingPage

EXAMPLE = "6max 0.5/1 100bb: BTN r2.5, BB c | 6s4d2h x, b1.5, c | 2c x, b4.5, c | 7h x"

_TREES = {"": "Automatic", "small": "Small", "standard": "Standard", "large": "Large"}


@page("/compare", "Compare")
def compare_page(query: Query) -> None:
    form = Form("compare", query)
    solving = SolvingPage(form, _compared, _show)
    with solving.fields("Which size?", "Compare", "Press Compare to see what keeping only one size costs."):
        form.text("line", EXAMPLE, lines=True, label="Line, or paste a hand history")
        form.text("sizes", "33%, 75%, 150%")
        range_field(form, "oop_range", hint=PICKED)
        range_field(form, "ip_range", hint=PICKED)
        prize_fields(form)
        with ui.element("div").classes("fields"):
            form.choice("from", STARTS, "")
            form.choice("tree", _TREES, "")
            form.text("node", hint="The line's end")
            form.text("target", hint="Automatic")
            form.choice("exact", METHODS, "no")
            form.choice("narrow", NARROWINGS, "solve")


def _compared(values: Values, job: Job) -> Comparison:
    return compare(
        sizes=split_sizes(values["sizes"]),
        line=values["line"],
        from_street=values["from"] or None,
        quick=values["exact"] == "no",
        progress=job.progress,
        stop=job.stop,
        **filled(values, "oop_range", "ip_range", "tree", "node", "target", "narrow", *PRIZE_FIELDS),
    )


def _show(comparison: Comparison) -> None:
    with card():
        Markup().cards(comparison.board)
        ui.label(subject(comparison)).classes("muted")
        ui.label(verdict(comparison)).classes("headline").props("role=heading aria-level=2 data-verdict")
        longest = max(_scale(option) for option in comparison.options)
        with ui.element("div").classes("cmp-options"):
            for option in comparison.options:
                _option(option, longest, best=option.formula in comparison.best)
        Markup().figures(figures(comparison))
        Markup().remarks(comparison.warnings, comparison.notes)


def _scale(option: SizeOption) -> float:
    """The accuracy is in chips, so it does not scale a loss in prizes."""
    return max(amount_lost(option), (option.accuracy or 0) if option.prize_ev is None else 0, 1e-9)


def _option(option: SizeOption, longest: float, *, best: bool) -> None:
    with ui.element("div").classes("cmp-option cmp-best" if best else "cmp-option"):
        with ui.element("div"):
            ui.label(option.formula).classes("headline")
            amount = format_amount(option.amount) + (" all-in" if option.all_in else "")
            ui.label(f"{amount} · best" if best else amount).classes("muted")
        with ui.element("div"):
            ui.label(f"EV lost: {loss(option)}").props("data-loss")
            with ui.element("div").classes("cmp-track"):
                ui.element("div").style(
                    f"width: {0 if option.tie else max(amount_lost(option), 0) / longest:.1%}"
                )
            used = format_rate(option.frequency)
            unit = "" if option.prize_ev is None else " chips"
            ui.label(f"EV alone {format_amount(option.ev)}{unit} · used {used} in the mix").classes("muted")
