"""Boxes that set the table. The line is the one source: they show its setup, and write a new one into it."""

from contextlib import suppress
from dataclasses import replace

from nicegui import ui

from foldline.core.amounts import format_exact
from foldline.core.errors import FoldlineError
from foldline.odds import NO_RAKE
from foldline.study.preflop.preflop import MAX_SEATS
from foldline.table import Line, Setup
from foldline.table.read_setup import read_setup
from foldline.table.seats import seat_names
from foldline.web.form import Form
from foldline.web.frame import div
from foldline.web.messages import Mistake

# By the word that a line has for it: the label, the hint, and what it sets.
_BOXES = {
    "": ("Stack", "Such as 20bb", ("stacks",)),
    "ante": ("Ante", "None", ("ante",)),
    "bbante": ("Big-blind ante", "None", ("bb_ante",)),
    "rake": ("Rake", "5% cap 3", ("rake", "nfnd")),
    "prizes": ("Prizes", "50/30/20", ("prizes",)),
}


class TableFields:
    def __init__(self, form: Form, usual: str) -> None:
        self._form, self._setup, self._busy = form, Line.parse(usual).setup, False
        with suppress(FoldlineError):
            self._setup = Line.parse(form.given("line", usual)).setup
        self._boxes: dict[str, ui.input] = {}
        self._mistakes: dict[str, Mistake] = {}
        with div("fields"):
            counts = list(range(2, MAX_SEATS + 1))
            self._seats = ui.select(counts, label="Seats", value=self._count(), on_change=self._seat)
            for word, text in _texts(self._setup).items():
                label, hint, _ = _BOXES[word]
                with div("field"):
                    box = self._boxes[word] = ui.input(label, value=text, placeholder=hint)
                    self._mistakes[word] = Mistake(word or "stack")
                box.props("maxlength=500")
                box.on_value_change(lambda _, word=word: self._type(word))
        self._mistakes["seats"] = Mistake("seats")
        form.watch(self._follow_line, ["line"])

    def check(self) -> bool:
        """Whether the line has all that is typed in the boxes."""
        return not any(mistake.text for mistake in self._mistakes.values())

    def _count(self) -> int | None:
        return len(self._setup.seats) if len(self._setup.seats) <= MAX_SEATS else None

    def _follow_line(self) -> None:
        if not self._busy:
            with suppress(FoldlineError):  # solving names the mistake
                self._show(Line.parse(self._form["line"]).setup)

    def _show(self, setup: Setup) -> None:
        if setup == self._setup and self.check():
            return
        self._setup, self._busy = setup, True
        for mistake in self._mistakes.values():
            mistake.text = ""
        self._seats.value = self._count()
        for word, text in _texts(setup).items():
            self._boxes[word].value = text
        self._busy = False

    def _seat(self) -> None:
        if not self._busy:
            stacks, count = self._setup.stacks, self._seats.value
            usual = max(filter(None, stacks), key=stacks.count)
            self._write("seats", seats=seat_names(count), stacks=(usual,) * count, extras=())

    def _type(self, word: str) -> None:
        if self._busy:
            return
        setup, typed = self._setup, (self._boxes[word].value or "").strip()
        text = f"{len(setup.seats)}max {format_exact(setup.sb)}/{format_exact(setup.bb)}"
        text += f", {word} {typed}" if typed else ""
        try:
            read = read_setup(text, len(text))
        except FoldlineError as error:
            self._mistakes[word].show(error)
            return
        changes = {name: getattr(read, name) for name in _BOXES[word][2]}
        self._write(word, **changes, **({} if changes.get("prizes", True) else {"others": ()}))

    def _write(self, box: str, **changes: object) -> None:
        """Another table starts at its first decision."""
        try:
            self._setup = replace(self._setup, **changes)  # type: ignore[arg-type]
        except FoldlineError as error:
            self._mistakes[box].show(error)
            return
        self._busy, self._mistakes[box].text = True, ""
        self._form["line"] = str(self._setup)
        self._busy = False


def _texts(setup: Setup) -> dict[str, str]:
    stack = setup.stacks[0]
    blinds = round(stack / setup.bb, 1)
    depth = f"{format_exact(blinds)}bb" if blinds * setup.bb == stack else format_exact(stack)
    return {
        "": depth if len(set(setup.stacks)) == 1 else "",
        "ante": format_exact(setup.ante) if setup.ante else "",
        "bbante": format_exact(setup.bb_ante) if setup.bb_ante else "",
        "rake": "" if setup.rake == NO_RAKE else f"{setup.rake}{' nfnd' * setup.nfnd}",
        "prizes": "/".join(map(format_exact, setup.prizes)),
    }
