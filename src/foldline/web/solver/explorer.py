"""Walking a solution, by a strip of decisions and cards that can each be chosen again."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from nicegui import ui

from foldline.core.cards import Card, Cards, Street, parse_cards
from foldline.core.errors import FoldlineError
from foldline.render.views.node import action_keys
from foldline.solver.node import Follows, NodeReport
from foldline.solver.paths import Step, format_path, parse_path
from foldline.solver.spot import PLAYERS
from foldline.web.card_field import pick_cards
from foldline.web.figures import Markup
from foldline.web.focus import keep_focus
from foldline.web.frame import div, headline
from foldline.web.messages import Mistake
from foldline.web.solver.node_view import NodeView
from foldline.web.solver.strip_parts import action_button, strip_button

if TYPE_CHECKING:  # it loads Numba
    from foldline.solver.solution import Solution

_NODES_KEPT = 32


class Explorer:
    """It shows the node that it is told to. `walk` is given the path of the one that is clicked."""

    def __init__(
        self,
        solution: "Solution",
        notes: Sequence[str],
        walk: Callable[[str], None],
        lock: Callable[[NodeReport, str], None],
    ) -> None:
        self._solution, self._notes, self._walk = solution, notes, walk
        self._names = dict(zip(PLAYERS, solution.seats or ("OOP", "IP"), strict=True))
        self._report = lru_cache(_NODES_KEPT)(solution.node)
        self._wanted: tuple[str, str] | None = None
        self._mistake = Mistake("solution")
        with div("stack") as self._body:
            self._strip = _Strip(self._go)
            with div("spread"):
                self._title = headline()
                with div("buttons"):
                    for player, name in self._names.items():
                        copy = ui.button(
                            f"{name} range", icon="content_copy", on_click=partial(self._copy, player)
                        )
                        copy.props("flat dense").props["aria-label"] = f"Copy {name}'s range"
                    locker = ui.button("Lock node", icon="lock").props("outline dense padding='2px 10px'")
            self._view, self._remarks = NodeView(), Markup()
        locker.on_click(lambda: lock(self._node, self._names[self._node.to_act]))
        self._body.visible = False

    async def show(self, path: str, caution: str = "", *, follow: bool = False) -> None:
        """With no node at `path`, show the root and say why. `follow` walks to the node as well."""
        if self._wanted == (path, caution) and not follow:
            return
        self._wanted = wanted = (path, caution)
        said: FoldlineError | str = caution
        try:
            trail = await asyncio.to_thread(_trail, self._report, path)
        except FoldlineError as error:
            trail, said, follow = await asyncio.to_thread(_trail, self._report, ""), error, False
        if wanted is not self._wanted or self._body.is_deleted:
            return
        self._mistake.show(said)
        self._node = node = trail[-1]
        self._title.text = f"{self._names[node.to_act]} to act on the {node.street}"
        marks = {lock.node: "forced" if lock.at_least else "locked" for lock in self._solution.spot.locks}
        self._strip.show(trail, self._names, marks)
        self._view.show(node, self._names)
        self._remarks.remarks(
            (*node.warnings, *self._solution.warnings),
            (note for note in self._notes if note not in self._solution.warnings),
        )
        self._body.visible = True
        if follow:
            self._walk(node.path)

    async def _go(self, path: str) -> None:
        self._walk(path)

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
            with div("sv-stop sv-deal"):
                ui.label(str(trail[0].street).title()).classes("sv-who")
                Markup().cards(trail[0].board)
            for number, step in enumerate([*steps, None]):
                if isinstance(step, Card):
                    self._card(steps, number, step, board)
                else:
                    node = next(decisions)
                    self._decision(node, step, names[node.to_act], marks.get(node.path))

    def _decision(self, node: NodeReport, taken: str | None, name: str, mark: str | None) -> None:
        with div("sv-stop").props("aria-current=step" if taken is None else ""):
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
        if picked := await pick_cards(1, taken, f"Deal the {street}"):
            await self._go(format_path([*before, *parse_cards(picked), *after]))
