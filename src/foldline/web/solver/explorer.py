"""Walking a solution, by a strip of decisions and cards that can each be chosen again."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from nicegui import ui

from foldline.core.cards import Card, Cards, Street, parse_cards
from foldline.core.errors import FoldlineError
from foldline.render.blocks import Text
from foldline.render.views.node import action_keys
from foldline.solver.node import Follows, NodeReport
from foldline.solver.paths import Step, format_path, parse_path
from foldline.solver.spot import PLAYERS
from foldline.web.card_field import pick_cards
from foldline.web.figures import Markup, remarks
from foldline.web.focus import keep_focus
from foldline.web.form import Form
from foldline.web.solver.node_view import POSITIONS, NodeView
from foldline.web.solver.strip_parts import SCROLL_TO_END, action_button, strip_button

if TYPE_CHECKING:  # it loads Numba
    from foldline.solver.solution import Solution

_NODES_KEPT = 32


class Explorer(ui.element):
    def __init__(self, form: Form, lock: Callable[[NodeReport, str], None]) -> None:
        super().__init__("div")
        self._form, self._visits = form, 0
        self._names: Mapping[str, str] = POSITIONS
        self._notes: Sequence[Text] = ()
        with self.classes("stack"):
            self._strip = _Strip(self.go)
            form.hidden("node")
            with ui.element("div").classes("spread"):
                self._title = ui.label().classes("headline").props("role=heading aria-level=2")
                with ui.element("div").classes("buttons"):
                    self._copiers = {
                        player: ui.button(icon="content_copy").props("flat dense") for player in PLAYERS
                    }
                    locker = ui.button("Lock node", icon="lock").props("outline dense padding='2px 10px'")
            self._view, self._remarks = NodeView(), Markup()
        locker.on_click(lambda: lock(self._node, self._names[self._node.to_act]))
        for player, button in self._copiers.items():
            button.on_click(lambda _, player=player: self._copy(player))
        self.visible = False

    async def open(
        self,
        solution: "Solution",
        path: str,
        names: Mapping[str, str] = POSITIONS,
        notes: Sequence[Text] = (),
    ) -> FoldlineError | None:
        """Show the node at `path`. If there is none, show the root and say why."""
        self._solution, self._names, self._notes = solution, names, notes
        self._report = lru_cache(_NODES_KEPT)(solution.node)
        for player, button in self._copiers.items():
            button.text = f"{names[player]} range"
            button.props["aria-label"] = f"Copy {names[player]}'s range"
        try:
            await self.go(path)
        except FoldlineError as error:
            await self.go("")
            return error
        return None

    async def go(self, path: str) -> None:
        self._visits = visit = self._visits + 1
        trail = await asyncio.to_thread(_trail, self._report, path)
        if visit != self._visits or self.is_deleted:
            return
        self._node = node = trail[-1]
        self._form["node"] = node.path or "root"
        self._title.text = f"{self._names[node.to_act]} to act on the {node.street}"
        marks = {lock.node: "forced" if lock.at_least else "locked" for lock in self._solution.spot.locks}
        self._strip.show(trail, self._names, marks)
        self._view.show(node, self._names)
        self._remarks.blocks([*remarks(node.warnings), *self._notes])
        self.visible = True

    async def _copy(self, player: str) -> None:
        held = await asyncio.to_thread(self._solution.range_at, self._node.path, player)
        ui.clipboard.write(held.export("pio"))
        ui.notify(f"Copied {self._names[player]}'s range.")


def _trail(report: Callable[[str], NodeReport], path: str) -> list[NodeReport]:
    """Each decision from the root to the end of `path`."""
    last = report(path)
    steps = parse_path(last.path)
    earlier = (format_path(steps[:number]) for number, step in enumerate(steps) if isinstance(step, str))
    return [*map(report, earlier), last]


class _Strip(ui.element):
    def __init__(self, go: Callable[[str], Awaitable[None]]) -> None:
        super().__init__("nav")
        self._go = go
        self.classes("sv-strip").props('aria-label="The way to this decision"')
        keep_focus(self, "[aria-current] button")

    def show(self, trail: Sequence[NodeReport], names: Mapping[str, str], marks: Mapping[str, str]) -> None:
        """`trail` is each decision from the root to the one shown. `marks` are by path."""
        steps, board = parse_path(trail[-1].path), trail[-1].board
        decisions = iter(trail)
        with self.clear():
            with ui.element("div").classes("sv-stop sv-deal"):
                ui.label(str(trail[0].street).title()).classes("sv-who")
                Markup().cards(trail[0].board)
            for number, step in enumerate([*steps, None]):
                if isinstance(step, Card):
                    self._card(steps, number, step, board)
                else:
                    node = next(decisions)
                    self._decision(node, step, names[node.to_act], marks.get(node.path))
        self.client.run_javascript(SCROLL_TO_END)

    def _decision(self, node: NodeReport, taken: str | None, name: str, mark: str | None) -> None:
        with ui.element("div").classes("sv-stop").props("aria-current=step" if taken is None else ""):
            with strip_button(partial(self._go, node.path)).classes("sv-who") as back:
                back.props["aria-label"] = f"{name} to act after {node.path or 'the deal'}"
                ui.label(name)
                if mark:
                    ui.label(mark).classes("sv-locked")
            for action, key in zip(node.actions, action_keys(node), strict=True):
                play = partial(self._play, node, action)
                button = action_button(action, key, node.frequencies[action], play, pressed=action == taken)
                if node.follows[action] is Follows.END:
                    button.props('disabled title="No decision follows"')

    def _card(self, steps: list[Step], number: int, card: Card, board: Cards) -> None:
        street = Street.of(board[: board.index(card) + 1])
        others = tuple(other for other in board if other != card)
        deal = partial(self._deal, steps[:number], street, others, steps[number + 1 :])
        with strip_button(deal).classes("sv-stop sv-deal").props(f'aria-label="Change the {street}, {card}"'):
            ui.label(str(street).title()).classes("sv-who")
            Markup().cards([card])

    async def _play(self, node: NodeReport, action: str) -> None:
        steps = [*parse_path(node.path), action]
        if node.follows[action] is Follows.CARD:
            await self._deal(steps, Street(node.street + 1), node.board, [])
        else:
            await self._go(format_path(steps))

    async def _deal(self, before: list[Step], street: Street, taken: Cards, after: list[Step]) -> None:
        assert self.parent_slot
        with self.parent_slot:  # the dialog must outlive the button that opened it
            picked = await pick_cards(1, taken, f"Deal the {street}")
        if picked:
            await self._go(format_path([*before, *parse_cards(picked), *after]))
