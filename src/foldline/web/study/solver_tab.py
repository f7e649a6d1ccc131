"""The Solver tab: set up a tree, solve it, walk it, lock it and keep it."""

from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from nicegui import background_tasks

from foldline.core.cards import Street
from foldline.core.errors import FoldlineError
from foldline.solver.offers import build_tree
from foldline.solver.paths import parse_path
from foldline.solver.tree import Tree
from foldline.study.game.solver import History, line_solver
from foldline.study.game.street_game import before, is_in_tree, line_after, path_along
from foldline.study.game.typed_game import TYPED, USUAL_TREE, fields_of, read_game, solve_options
from foldline.study.line_building import last_decision, leads_to
from foldline.study.solving.saved_solutions import SAVED_SOLUTIONS, open_solution
from foldline.study.solving.solve import solve
from foldline.table import Line
from foldline.web.focus import on_enter
from foldline.web.form import Form
from foldline.web.frame import card, div
from foldline.web.jobs import Run
from foldline.web.solver.convergence import Convergence
from foldline.web.solver.explorer import Explorer
from foldline.web.solver.locks import LockDialog, LockList
from foldline.web.solver.saved import SavedSolutions
from foldline.web.solver.setup import Setup
from foldline.web.solving import Question, Solving
from foldline.web.study.hand import Hand, parsed

if TYPE_CHECKING:  # it loads Numba
    from foldline.solver.solution import Solution

_LEFT = "The hand above is not in this game. “From a line” solves the hand."


@dataclass(frozen=True)
class _Solved:
    solution: "Solution"
    tree: Tree
    notes: tuple[str, ...] = ()
    fields: dict[str, str] | None = None  # of a saved solution


class SolverTab:
    """The key `solved` is the line that the tree was made for. The hand moves inside that tree unsolved."""

    def __init__(self, form: Form, hand: Hand) -> None:
        self._form, self._hand = form, hand
        self._is_open = False
        self._root: Line | None = None  # of the solution on show, if the hand leads to it
        self._solving = solving = Solving(
            form, self._question, _solved, self._show, unasked=lambda asked: "saved" in asked, bulky=True
        )
        with div("split sv-page"):
            with div("stack"):
                with card("Tree") as tree:
                    Setup(form, self._game, self._pin, small=solving.start)
                    self._locks = LockList(self._lock)
                    solving.button("Solve", self._solve)
                    self._convergence = Convergence()
                with card("Saved solutions", "sv-solutions"):
                    self._saved = SavedSolutions(self._reopen, solving.release)
            solving.place("Press Solve, and the strategy shows here.")
        on_enter(tree, self._solve)
        self._dialog, solving.meanwhile = LockDialog(self._lock), self._convergence.draw
        form.before_typing.append(lambda name: form.fill(saved="") if name in (*TYPED, "setup") else None)
        form.watch(self._place)

    def _question(self) -> Question | None:
        if (name := self._form["saved"]) and self._hand.is_on("solver"):
            return {"saved": name, "version": SAVED_SOLUTIONS.versions(name)}
        return self._game()

    def _game(self, setup: str = "") -> Question | None:
        form, hand = self._form, self._hand
        if not hand.is_on("solver"):
            return None
        game, setup = hand.game(), setup or form["setup"]
        how = {name: form[name] for name in ("locks", "compress")} | {"setup": setup}
        if setup != "line":
            typed = {name: form[name] for name in TYPED}
            return how | typed | {"quick": game["quick"], "target": game["target"]}
        line, tree = game["line"], game["tree"] or USUAL_TREE

        def root(of: Line) -> Line:
            return before(of, game["from_street"] or Street.of(of.board))

        if solved := parsed(form["solved"]):
            solved = hand.priced(solved) if solved.setup == hand.line.setup else solved
            if is_in_tree(solved, Street.of(root(solved).board), tree, line):
                line = solved
            elif root(solved) != root(line):
                how["locks"] = ""  # their paths are from another root
        start = Street.of(root(line).board) if line.board else None
        return game | how | {"line": line, "from_street": start, "tree": tree}

    def _pin(self) -> None:
        """Keep this tree while the hand moves in it."""
        if game := self._game("line"):
            self._form.fill(solved=self._hand.text_of(game["line"]), locks=game["locks"])

    async def _solve(self) -> FoldlineError | None:
        self._form["saved"] = ""
        if self._form["setup"] == "line":
            self._pin()
        return await self._solving.run()

    async def _lock(self, locks: str, is_new: bool) -> FoldlineError | None:
        """Solve with these locks, and take a new one back if the solver refuses it."""
        form = self._form
        if not await self._solving.make_room():
            return None
        self._hand.remember()
        if form["setup"] == "line":
            self._pin()
        earlier = form["locks"]
        form.fill(locks=locks, saved="")
        mistake = await self._solving.run()
        if mistake and is_new and form["locks"] == locks:
            form["locks"] = earlier
        return mistake

    async def _reopen(self, name: str) -> None:
        if await self._solving.make_room():
            self._hand.remember()
            self._form.fill(saved=name, node="")

    def _show(self, found: _Solved) -> None:
        form, hand, solution = self._form, self._hand, found.solution
        self._tree, self._is_open = found.tree, False
        if found.fields and self._solving.is_current:
            root = parsed(solution.line or "")
            fields = {**found.fields, "saved": form["saved"], "node": form["node"]}
            if root and not leads_to(root, hand.priced(hand.line)):
                hand.start(root, remember=False, solved=str(root), **fields)
            else:
                form.fill(solved=hand.text_of(root) if root else "", **fields)
        elif not solution.line and (solved := parsed(form["solved"])):
            with suppress(FoldlineError):  # the game has been edited away from it
                solution.line = str(hand.priced(solved))
        elif form["locks"] and form["setup"] == "line" and self._solving.is_current:
            self._pin()
        self._root = parsed(solution.line or "")
        self._convergence.finish(solution.outcome)
        self._saved.hold(solution, form["saved"] if found.fields else "")
        with card():
            self._explorer = Explorer(solution, found.notes, self._walk, self._dialog.ask)
        self._is_open = True
        self._place()

    def _walk(self, path: str) -> None:
        if not self._solving.is_current:
            return
        if self._root is None:
            self._form["node"] = path or "root"
            return
        if self._form["setup"] == "line":
            self._pin()
        self._form["node"] = ""
        self._hand.go(line_after(self._root, parse_path(path)))

    def _place(self) -> None:
        """Show the node where the hand stands, or the one that the address names."""
        form, hand = self._form, self._hand
        self._dialog.locks = (self._game() or form.values).get("locks", "")
        self._locks.show(self._dialog.locks)
        if not (self._solving.is_current and self._is_open):
            return
        if self._root is None or form["node"]:
            caution = _LEFT if form["solved"] and not self._root else ""
            shown = self._explorer.show(form["node"], caution, follow=bool(self._root))
        else:
            path = path_along(self._tree, self._root, last_decision(hand.priced(hand.line)))
            shown = self._explorer.show(path or "", _LEFT * (path is None))
        background_tasks.create(shown)


def _solved(question: Question, run: Run[Any]) -> _Solved:
    if "saved" in question:
        solution = open_solution(question["saved"])
        return _Solved(solution, build_tree(solution.spot), fields=fields_of(solution.spot))

    def measured(history: History) -> None:
        run.so_far = history

    game = read_game(question, line_solver(None, run.progress, run.stop))
    solution = solve(
        game.spot,
        progress=run.progress,
        convergence=measured,
        stop=run.stop,
        **solve_options(question),
    ).solution
    with suppress(FoldlineError):  # a large field's stacks make a line too long to read back
        solution.line = game.line
    return _Solved(solution, build_tree(game.spot), (*game.spot.warnings, *game.notes))
