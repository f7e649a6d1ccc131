"""The Compare page: which size to keep at one decision."""

from dataclasses import replace

from nicegui import ui

from foldline.core.amounts import format_amount, format_rate
from foldline.core.errors import FoldlineError
from foldline.render.views.compare import figures, loss, remarks, subject, verdict
from foldline.study.compare import Comparison, SizeOption, compare
from foldline.study.line_building import split_sizes
from foldline.web.figures import Markup
from foldline.web.form import Form, Values, filled
from foldline.web.frame import Query, card, page
from foldline.web.jobs import Job
from foldline.web.range_field import range_field

EXAMPLE = "6max 0.5/1 100bb: BTN r2.5, BB c | 6s4d2h x, b1.5, c | 2c x, b4.5, c | 7h x"

_TREES = {"": "Automatic", "small": "Small", "standard": "Standard", "large": "Large"}
_STARTS = {"": "This street", "flop": "Flop", "turn": "Turn", "river": "River"}


@page("/compare", "Compare", order=7)
def compare_page(query: Query) -> None:
    _Compare(query)


class _Compare:
    def __init__(self, query: Query) -> None:
        self._form = form = Form(query)
        with ui.element("div").classes("split"):
            with card("Which size?"):
                form.text("line", "Line, or paste a hand history", EXAMPLE, lines=True)
                sizes = form.text("sizes", "Sizes", "33%, 75%, 150%", called=("size",))
                sizes.on("keydown.enter", self._go)
                for name, label in (("oop_range", "Out of position"), ("ip_range", "In position")):
                    range_field(form, name, label).props["placeholder"] = "Picked from the line"
                with ui.element("div").classes("fields"):
                    form.choice("from", "Solve from", _STARTS, "")
                    form.choice("tree", "Other sizes", _TREES, "")
                    form.text("node", "Node", hint="The line's end")
                    form.text("target", "Target", hint="Automatic")
                ui.button("Compare", icon="play_arrow", on_click=self._go).props("unelevated data-go")
                self._job = Job()
            with card() as self._answer:
                ui.label("What does keeping only one size cost?").classes("cmp-verdict")
                ui.label("Press Compare to solve each size alone, then all of them together.").classes(
                    "muted"
                )
        self._shown: Values | None = None
        form.watch(self._fade)

    async def _go(self) -> None:
        values = self._form.values
        self._form.forgive()
        answer = await self._job.run(lambda: self._work(values))
        if isinstance(answer, FoldlineError):
            self._form.blame(answer)
        elif answer:
            self._shown = values
            with self._answer.clear():
                _show(answer)
            self._fade()

    def _work(self, values: Values) -> Comparison | FoldlineError | None:
        try:
            return compare(
                sizes=split_sizes(values["sizes"]),
                line=values["line"],
                from_street=values["from"] or None,
                progress=self._job.progress,
                stop=self._job.stop,
                **filled(values, "oop_range", "ip_range", "tree", "node", "target"),
            )
        except FoldlineError as error:
            return None if self._job.stop.is_set() else error

    def _fade(self) -> None:
        if self._shown in (None, self._form.values):
            self._answer.classes(remove="stale")
        else:
            self._answer.classes("stale")


def _show(comparison: Comparison) -> None:
    Markup().cards(comparison.board)
    ui.label(subject(comparison)).classes("muted")
    ui.label(verdict(comparison)).classes("cmp-verdict").props("role=heading aria-level=2 data-verdict")
    longest = max(max(option.ev_lost, option.accuracy) for option in comparison.options)
    with ui.element("div").classes("cmp-options"):
        for option in comparison.options:
            _option(option, longest, best=option.formula in comparison.best)
    Markup().figures(figures(comparison))
    notes = tuple(
        note.replace("--from", "“Solve from”").replace("--tree", "“Other sizes”") for note in comparison.notes
    )
    Markup().blocks(remarks(replace(comparison, notes=notes)))


def _option(option: SizeOption, longest: float, *, best: bool) -> None:
    with ui.element("div").classes("cmp-option cmp-best" if best else "cmp-option"):
        with ui.element("div"):
            ui.label(option.formula).classes("cmp-size")
            amount = format_amount(option.amount) + (" all-in" if option.all_in else "")
            ui.label(f"{amount} · best" if best else amount).classes("muted")
        with ui.element("div"):
            ui.label(f"EV lost: {loss(option)}").props("data-loss")
            with ui.element("div").classes("cmp-track"):
                ui.element("div").style(f"width: {0 if option.tie else max(option.ev_lost, 0) / longest:.1%}")
            used = format_rate(option.frequency)
            ui.label(f"EV alone {format_amount(option.ev)} · used {used} in the mix").classes("muted")
