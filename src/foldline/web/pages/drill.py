"""Drill: timed questions on your own spots, and hands against a saved solution."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from nicegui import background_tasks, ui

from foldline.core.errors import FoldlineError, about_field
from foldline.core.work import Reporter
from foldline.render.views.node import chips, rate
from foldline.study.drills.drill import Drill, Marked, Question
from foldline.study.solving.saved_solutions import open_solution, saved_solutions
from foldline.web.drill.hand import HandView
from foldline.web.drill.kinds import Kinds, chosen_kinds
from foldline.web.drill.question import QuestionView
from foldline.web.figures import Markup
from foldline.web.form import Form, Values, filled
from foldline.web.frame import Query, card, div, page
from foldline.web.jobs import Job
from foldline.web.messages import Mistake

if TYPE_CHECKING:  # it loads Numba
    from foldline.study.drills.solved_hand import SolvedHand

_NARROW = {"solve": "Solving the line", "mdf": "Named ranges, cut to MDF"}

Exercise: TypeAlias = "Question | tuple[SolvedHand, dict[str, str]]"


@page("/drill", "Drill")
def drill(query: Query) -> None:
    background_tasks.create(_DrillPage(query).start())


class _DrillPage:
    def __init__(self, query: Query) -> None:
        self._form = form = Form("drill", query)
        self._drill: Drill | None = None
        with div("drill-page"):
            with div("stack"):
                self._mistake = Mistake()
                self._dealing = Job(can_stop=False)
                with card() as self._stage:
                    ui.label("The questions come here.").classes("invitation")
                self._score = Markup().classes("compact drill-tally")
            with div("stack"):
                with card("Kinds and progress"):
                    self._kinds = Kinds(form)
                with card("Spots"):
                    form.text("line", hint="Empty: your own leaks", lines=True, label="Line or history")
                    form.text("row", hint="Used when there is no line")
                    form.choice("narrow", _NARROW, "solve", label="Ranges by")
                    form.foot()
                with card("Play against a solution"):
                    form.hidden("saved")
                    self._solutions = div("buttons")

    async def start(self) -> None:
        try:
            self._list_saved(await asyncio.to_thread(saved_solutions))
        except FoldlineError as error:
            self._form.mistakes["saved"].show(error)
        await self._stage.client.connected()  # or the clock would run while the page loads
        job = self._dealing
        self._form.live(partial(_begin, progress=job.progress), self._begun, self._stage, job=job)

    def _list_saved(self, names: list[str]) -> None:
        with self._solutions:
            if not names:
                ui.link("Solve a spot and save it first", "/study?tab=solver")
                return
            options, asked = {"": "None", **{name: name for name in names}}, self._form["saved"]
            choice = ui.toggle(options, value=asked if asked in options else None).classes("wrap")
            choice.on_value_change(lambda: self._form.fill(saved=choice.value))

    def _begun(self, begun: tuple[Drill, Exercise]) -> None:
        self._drill = begun[0]
        self._show(*begun)
        background_tasks.create(self._show_score(self._drill))

    def _show(self, sitting: Drill, exercise: Exercise) -> None:
        self._mistake.text = ""
        with self._stage.clear():
            if isinstance(exercise, Question):
                QuestionView(exercise, partial(self._mark, sitting, exercise), self._next)
            else:
                HandView(*exercise, partial(self._record, sitting, exercise[0]), self._next)

    async def _next(self) -> None:
        if not (sitting := self._drill) or self._dealing.running:
            return
        work = partial(_next_exercise, sitting, self._dealing.progress)
        try:
            exercise = await self._dealing.attempt(work, None)
        except FoldlineError as error:
            self._mistake.show(error)
        else:
            if sitting is self._drill and not self._stage.is_deleted:
                self._show(sitting, exercise)

    async def _mark(self, sitting: Drill, question: Question, typed: str, seconds: float) -> Marked:
        marked = await asyncio.to_thread(sitting.answer, question, typed, seconds)
        await self._show_score(sitting)
        return marked

    async def _record(self, sitting: Drill, hand: "SolvedHand") -> None:
        await asyncio.to_thread(sitting.record_hand, hand)
        await self._show_score(sitting)

    async def _show_score(self, sitting: Drill) -> None:
        progress, now = await asyncio.to_thread(sitting.progress), sitting.summary()
        self._kinds.show(progress)
        figures = [
            ("Score", f"{now.correct} of {now.asked}", f"{now.late} late" if now.late else "this sitting"),
            ("Pace", "-" if now.seconds is None else f"{now.seconds:.1f} s", "a question"),
        ]
        if now.lost_bb is not None:
            figures.append(("Lost in questions", f"{now.lost_bb:.2f}bb", "this sitting"))
        if sitting.solution:
            share = f"{rate(now.lost_share)} of the pot a hand" if now.hands else ""
            hands = [("EV lost", chips(now.lost), share), ("Hands", str(now.hands), "this sitting")]
            figures = hands + (figures if now.asked else [])
        self._score.figures([*figures, ("All time", f"{progress.correct:,} of {progress.asked:,}", "right")])


def _begin(values: Values, progress: Reporter) -> tuple[Drill, Exercise]:
    # Opened here by name, since Drill would take the text for a path too.
    with about_field("saved"):
        solution = open_solution(values["saved"]) if values["saved"] else None
    sitting = Drill(
        kinds=chosen_kinds(values["kinds"]), solution=solution, **filled(values, "row", "line", "narrow")
    )
    return sitting, _next_exercise(sitting, progress)


def _next_exercise(sitting: Drill, progress: Reporter) -> Exercise:
    exercise = sitting.next_turn(progress=progress)
    return exercise if isinstance(exercise, Question) else (exercise, exercise.actions)
