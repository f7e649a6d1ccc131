"""The kinds of question: which are chosen, and how each has gone so far."""

from nicegui import ui

from foldline.render.views.drill_progress import due_words
from foldline.study.drills.drill import KINDS, DrillProgress
from foldline.web.form import Form
from foldline.web.frame import div


def chosen_kinds(typed: str) -> list[str]:
    return [kind.strip() for kind in typed.split(",") if kind.strip()]


class Kinds:
    def __init__(self, form: Form) -> None:
        self._form = form
        self._boxes: dict[str, ui.checkbox] = {}
        self._records: dict[str, tuple[ui.label, ui.label]] = {}
        form.hidden("kinds")
        chosen = chosen_kinds(form["kinds"])
        for kind, name in KINDS.items():
            with div("drill-kind").props(f"data-kind={kind}"):
                self._boxes[kind] = ui.checkbox(name, value=kind in chosen, on_change=self._ticked)
                self._boxes[kind].props("dense size=sm")
                self._records[kind] = ui.label().classes("text-weight-bold"), ui.label().classes("muted")
        ui.label("With none ticked, all but preflop are asked. Missed kinds return sooner.").classes("muted")

    def show(self, progress: DrillProgress) -> None:
        for kind in progress.kinds:
            right, due = self._records[kind.kind]
            right.text, due.text = f"{kind.correct}/{kind.asked}" if kind.asked else "", due_words(kind)

    def _ticked(self) -> None:
        self._form["kinds"] = ",".join(kind for kind, box in self._boxes.items() if box.value)
