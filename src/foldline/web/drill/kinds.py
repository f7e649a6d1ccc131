"""The kinds of question: which are chosen, and how each has gone so far."""

from nicegui import ui

from foldline.render.views.drill_progress import due_words
from foldline.study.drills.drill import HAND, KINDS, DrillProgress
from foldline.web.form import Form


def chosen_kinds(typed: str) -> list[str]:
    return [kind.strip() for kind in typed.split(",") if kind.strip()]


class Kinds:
    def __init__(self, form: Form) -> None:
        self._form = form
        self._rows: dict[str, tuple[ui.element, ui.label, ui.label]] = {}
        form.hidden("kinds")
        with ui.element("div").classes("drill-kinds"):
            for kind, name in KINDS.items():
                with ui.element("button").props(f"data-kind={kind}") as button:
                    ui.label(name)
                    self._rows[kind] = button, ui.label().classes("drill-right"), ui.label().classes("muted")
                button.on("click", lambda kind=kind: self._toggle(kind), [])
        ui.label("With none ticked, all but preflop are asked. Missed kinds return sooner.").classes("muted")
        form.watch(self._tick, ["kinds", "saved"])

    def show(self, progress: DrillProgress) -> None:
        self._tick()
        for kind in progress.kinds:
            _, right, due = self._rows[kind.kind]
            right.text, due.text = f"{kind.correct}/{kind.asked}" if kind.asked else "", due_words(kind)

    def _toggle(self, kind: str) -> None:
        chosen = {*chosen_kinds(self._form["kinds"])} ^ {kind}
        self._form["kinds"] = ",".join(each for each in KINDS if each in chosen)

    def _tick(self) -> None:
        chosen = chosen_kinds(self._form["kinds"])
        for kind, (button, _, _) in self._rows.items():
            button.props["aria-pressed"] = "true" if kind in chosen else "false"
        self._rows[HAND][0].props["disabled"] = not self._form["saved"] and HAND not in chosen
