"""How near a solve is to an equilibrium, while it runs and after."""

from typing import TYPE_CHECKING

from nicegui import ui

from foldline.study.game.solver import History, pot_percent
from foldline.web.figures import Chart, Markup

if TYPE_CHECKING:  # it loads Numba
    from foldline.solver.iteration import Outcome

_STOPS = {"target": "target met", "interrupted": "stopped early"}


class Convergence(ui.element):
    def __init__(self) -> None:
        super().__init__("div")
        self._drawn: History = ()
        with self.classes("sv-size compact"):
            self._figures = Markup()
            self._chart = Chart("Exploitability by iteration").classes("sv-chart")
        self.visible = False

    def draw(self, history: History | None) -> None:
        if history and history != self._drawn:
            iterations, exploitability = history[-1]
            self._draw(history, exploitability, iterations, "so far")

    def finish(self, outcome: "Outcome") -> None:
        said = f"in {outcome.seconds:.1f} s"
        if outcome.history:
            said += f", {_STOPS.get(outcome.stopped, 'at its limit')}"
        self._draw(outcome.history, outcome.exploitability, outcome.iterations, said)

    def _draw(self, history: History, exploitability: float | None, iterations: int, said: str) -> None:
        self._drawn, self.visible, self._chart.visible = history, True, len(history) > 1
        measured = (
            ("Not measured", "a quick solve")
            if exploitability is None
            else (pot_percent(exploitability), "of the pot")
        )
        self._figures.figures([("Exploitability", *measured), ("Iterations", f"{iterations:,}", said)])
        points = [[count, float(f"{share * 100:.3g}")] for count, share in history if share > 0]
        series = {"type": "line", "name": "Exploitability, % of the pot", "data": points}
        self._chart.draw([series], {"name": "Iteration", "splitNumber": 4}, {"type": "log", "unit": "%"})
