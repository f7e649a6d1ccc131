"""The way to a node as a row of decisions and cards, each of which can be chosen again."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from functools import partial

from nicegui import ui

from foldline.core.amounts import format_rate
from foldline.core.cards import Card, Cards, Street, parse_cards
from foldline.render.views.node import action_keys
from foldline.solver.node import Follows, NodeReport
from foldline.solver.paths import Step, format_path, parse_path
from foldline.web.attention import keep_focus
from foldline.web.card_field import pick_cards
from foldline.web.figures import Markup

_REVEAL = 'setTimeout(() => document.querySelector(".sv-strip").scrollTo(1e6, 0), 30)'


class Strip(ui.element):
    def __init__(self, go: Callable[[str], Awaitable[None]]) -> None:
        super().__init__("nav")
        self._go = go
        self.classes("sv-strip").props('aria-label="The way to this decision"')
        keep_focus(self, "[aria-current] button")

    def show(self, trail: Sequence[NodeReport], names: Mapping[str, str], locked: Collection[str]) -> None:
        """`trail` is each decision from the root to the one shown."""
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
                    self._decision(node, step, names[node.to_act], locked=node.path in locked)
        self.client.run_javascript(_REVEAL)

    def _decision(self, node: NodeReport, taken: str | None, name: str, *, locked: bool) -> None:
        with ui.element("div").classes("sv-stop").props("aria-current=step" if taken is None else ""):
            with _button(partial(self._go, node.path)).classes("sv-who") as back:
                back.props["aria-label"] = f"{name} to act after {node.path or 'the deal'}"
                ui.label(name)
                if locked:
                    ui.label("locked").classes("sv-locked")
            for action, key in zip(node.actions, action_keys(node), strict=True):
                with _button(partial(self._play, node, action)).classes("sv-action") as button:
                    button.style(f"--action: {key.colour}; --share: {node.frequencies[action]:.1%}")
                    button.props(f"data-action={action} aria-pressed={str(action == taken).lower()}")
                    if node.follows[action] is Follows.END:
                        button.props('disabled title="No decision follows"')
                    ui.label(key.label)
                    ui.label(format_rate(node.frequencies[action]))

    def _card(self, steps: list[Step], number: int, card: Card, board: Cards) -> None:
        street = Street.of(board[: board.index(card) + 1])
        others = tuple(other for other in board if other != card)
        deal = partial(self._deal, steps[:number], street, others, steps[number + 1 :])
        with _button(deal).classes("sv-stop sv-deal").props(f'aria-label="Change the {street}, {card}"'):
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


def _button(press: Callable[[], Awaitable[None]]) -> ui.element:
    return ui.element("button").props("type=button").on("click", lambda: press())
