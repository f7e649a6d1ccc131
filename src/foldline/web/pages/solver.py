"""The Solver page: set up a tree, solve it, walk it, lock it and keep it."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from nicegui import background_tasks, ui

from foldline.core.documents import parse_document
from foldline.core.errors import FoldlineError, concerning
from foldline.solver.pio_tree import is_pio_tree
from foldline.solver.spot import PLAYERS
from foldline.solver.spot_file import spot_from_document
from foldline.study.game.street_game import Game
from foldline.study.solving.saved_solutions import open_solution
from foldline.study.solving.solve import SolveReport, solve
from foldline.web.figures import remarks
from foldline.web.focus import on_enter
from foldline.web.form import Form, Values
from foldline.web.frame import Query, card, page
from foldline.web.jobs import Job
from foldline.web.messages import Mistake
from foldline.web.solver.convergence import Convergence
from foldline.web.solver.explorer import Explorer
from foldline.web.solver.fields import GAME, fields_of, read_game
from foldline.web.solver.locks import LockDialog, LockList
from foldline.web.solver.node_view import POSITIONS
from foldline.web.solver.saved import SavedSolutions
from foldline.web.solver.setup import Setup, sized_game, solve_options

if TYPE_CHECKING:  # it loads Numba
    from foldline.solver.solution import Solution

_UNASKED_MB = 60  # a tree this small takes seconds, so it is solved as the page opens


@page("/solver", "Solver")
def solver(query: Query) -> None:
    background_tasks.create(_Solver(query).start(query))


class _Solver:
    def __init__(self, query: Query) -> None:
        self._form = form = Form("solve", query)
        self._solved: Values | None = None  # the fields of the solution on show
        with ui.element("div").classes("split sv-page"):
            with ui.element("div").classes("stack"):
                with card("Tree") as tree:
                    on_enter(tree, self._solve)
                    self._setup = Setup(form)
                    LockList(form, self._solve)
                    self._button = ui.button("Solve", icon="play_arrow", on_click=self._solve)
                    self._button.props("unelevated").classes("sv-solve")
                    self._job, self._convergence = Job(), Convergence()
                with card("Saved solutions") as saved:
                    saved.classes("sv-solutions")
                    self._saved = SavedSolutions(lambda name: form.fill(saved=name), self._reopen)
                    form.hidden("saved")
            with card():
                self._mistake = Mistake("solution")
                self._outdated = ui.label("The tree has changed. This is the last solution: solve again.")
                self._outdated.classes("sv-outdated").props("role=status").visible = False
                self._empty = ui.label("Press Solve, and the strategy shows here.").classes("invitation")
                self._explorer = Explorer(form, LockDialog(form, self._solve_with).ask)
        form.watch(self._edited, [*GAME, "locks"])
        form.watch(lambda: self._saved.offer_drill(form["saved"]), ["saved"])
        self._saved.offer_drill(form["saved"])
        self._setup.start()

    async def start(self, query: Query) -> None:
        await self._saved.list_saved()
        if query.get("saved"):
            await self._reopen(query["saved"], query.get("node", ""))
            return
        try:
            if query.get("spot"):
                self._form.fill(**await asyncio.to_thread(_linked_fields, query["spot"]))
        except FoldlineError as error:
            self._mistake.show(error)
            return
        try:
            _, size = await asyncio.to_thread(sized_game, self._form.values)
        except FoldlineError:
            return  # it shows beside its field
        if size.memory_mb <= _UNASKED_MB and self._solved is None:
            await self._solve()

    async def _solve(self) -> None:
        if mistake := await self._solve_with(self._form["locks"]):
            self._mistake.show(mistake)

    async def _solve_with(self, locks: str) -> FoldlineError | None:
        """Solve, and keep `locks` if the solver takes them."""
        if self._job.running:
            return FoldlineError("A solve is under way.", fix="Wait for it, or stop it.")
        values = {**self._form.values, "locks": locks}
        self._mistake.text, self._button.enabled = "", False
        self._empty.text = "Solving"
        try:
            answer = await self._job.run(lambda: self._work(values), self._convergence.draw)
        finally:
            self._empty.text, self._button.enabled = "Press Solve, and the strategy shows here.", True
        if not isinstance(answer, tuple):
            return answer
        game, report = answer
        same_tree = self._solved is None or all(self._solved[name] == values[name] for name in GAME)
        self._form.fill(locks=locks, saved="")
        path = self._form["node"] if same_tree else ""
        names = dict(zip(PLAYERS, game.names, strict=True))
        await self._show(report.solution, values, path, game.path, names, (*game.spot.warnings, *game.notes))
        return None

    def _work(self, values: Values) -> tuple[Game, SolveReport] | FoldlineError:
        try:
            game = read_game(values, self._job)
            return game, solve(
                game.spot,
                progress=self._job.progress,
                convergence=self._convergence.measure,
                stop=self._job.stop,
                **solve_options(values),
            )
        except FoldlineError as error:
            return error

    async def _reopen(self, name: str, path: str = "") -> None:
        def load() -> tuple["Solution", dict[str, str]]:
            solution = open_solution(name)
            return solution, fields_of(solution.spot)

        if loaded := await self._job.run(load):
            solution, fields = loaded
            self._form.fill(**fields)
            await self._show(solution, self._form.values, path)
            self._form["saved"] = name

    async def _show(
        self,
        solution: "Solution",
        values: Values,
        path: str,
        line_end: str = "",
        names: Mapping[str, str] = POSITIONS,
        notes: Sequence[str] = (),
    ) -> None:
        self._solved = values
        self._convergence.finish(solution.outcome)
        self._saved.hold(solution)
        said = remarks(solution.warnings, notes)
        missing = await self._explorer.open(solution, path or line_end, names, said)
        # A line may end with its street, where there is no decision. That is no mistake.
        self._mistake.show(missing if path else None)
        self._empty.visible = False
        self._edited()

    def _edited(self) -> None:
        solved = self._solved
        changed = solved is not None and any(self._form[name] != solved[name] for name in (*GAME, "locks"))
        self._outdated.visible = changed
        if changed:  # or a reload would bring the saved solution back over the edits
            self._form["saved"] = ""


def _linked_fields(text: str) -> dict[str, str]:
    if is_pio_tree(text):
        return {"setup": "pasted", "pasted": text}
    with concerning("The spot in the address"):
        return fields_of(spot_from_document(parse_document(text, ".json")))
