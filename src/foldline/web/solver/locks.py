"""Locking a node, and the list of locks."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

from nicegui import ui

from foldline.core.amounts import format_rate, parse_rate
from foldline.core.errors import FoldlineError
from foldline.render.views.node import action_keys
from foldline.solver.node import NodeReport
from foldline.study.game.typed_game import read_locks, write_locks
from foldline.web.focus import on_enter
from foldline.web.frame import div
from foldline.web.messages import Mistake

# It solves with a text of locks, is told whether one is new, and gives the mistake if there is one.
SolveWith: TypeAlias = Callable[[str, bool], Awaitable[FoldlineError | None]]

_KINDS = {"total": "In total", "strategy": "Every hand"}
_MEANINGS = {
    "total": "The solver picks which hands move. Actions left empty share the rest.",
    "strategy": "Each hand plays exactly so. The frequencies add up to 100%.",
}
_HOLDS = {"total": "in total", "strategy": "with every hand", "at_least": "or more"}
_MOST_SHOWN = 60  # characters of a lock's hands


class LockDialog(ui.dialog):
    def __init__(self, solve_with: SolveWith) -> None:
        super().__init__()
        self._solve_with = solve_with
        self.locks = ""  # those in force
        self._path = ""
        self._shares: dict[str, ui.input] = {}
        with self, ui.card().classes("card dialog") as fields:
            on_enter(fields, self._apply)
            self._title = ui.label().classes("card-title").props("role=heading aria-level=2")
            self._kind = ui.toggle(_KINDS, value="total")
            meaning = ui.label(_MEANINGS["total"]).classes("muted")
            self._kind.on_value_change(lambda: meaning.set_text(_MEANINGS[str(self._kind.value)]))
            self._boxes = div("fields")
            self._hands = _box("Only these hands", "all; or such as top pair, AK")
            self._mistake = Mistake("lock")
            with div("buttons"):
                ui.button("Lock and solve", on_click=self._apply).props("unelevated")
                ui.button("Cancel", on_click=self.close).props("flat")

    def ask(self, node: NodeReport, name: str) -> None:
        """It opens on the node's own lock, if it has one."""
        own = (
            lock
            for lock in _locks(self.locks)
            if lock.get("node", "") == node.path and "at_least" not in lock
        )
        lock = next(own, {})
        self._kind.value = kind = "strategy" if lock.get("strategy") else "total"
        self._path, self._mistake.text, self._hands.value = node.path, "", str(lock.get("hands") or "")
        self._title.text = f"Lock {name}'s decision"
        with self._boxes.clear():
            self._shares = {
                action: _box(key.label, f"now {format_rate(node.frequencies[action], 0)}")
                for action, key in zip(node.actions, action_keys(node), strict=True)
            }
        for action, share in (lock.get(kind) or {}).items():
            if action in self._shares:
                self._shares[action].value = _percent(share)
        self.open()

    async def _apply(self) -> None:
        if not self.value:  # a second press, while it closes
            return
        try:
            shares = {
                action: parse_rate(box.value, f"The frequency of {box.props['label']}")
                for action, box in self._shares.items()
                if (box.value or "").strip()
            }
        except FoldlineError as error:
            self._mistake.show(error)
            return
        if not shares:
            self._mistake.text = "Give the frequency of one action or more."
            return
        hands = (self._hands.value or "").strip() or None
        lock = {"node": self._path, str(self._kind.value): shares} | ({"hands": hands} if hands else {})
        kept = [
            old for old in _locks(self.locks) if (old.get("node"), old.get("hands")) != (self._path, hands)
        ]
        self.close()
        if mistake := await self._solve_with(write_locks([*kept, lock]), True):
            self._mistake.show(mistake)
            self.open()


class LockList(ui.element):
    def __init__(self, solve_with: SolveWith) -> None:
        super().__init__("div")
        self._solve_with, self._text = solve_with, ""
        self.classes("sv-locks")

    def show(self, text: str) -> None:
        if text == self._text:
            return
        self._text, locks = text, _locks(text)
        with self.clear():
            for at, lock in enumerate(locks):
                with div("sv-lock"):
                    ui.icon("lock")
                    ui.label(_described(lock))
                    remove = ui.button(icon="close", color=None).props("flat round dense size=sm")
                    remove.props["aria-label"] = f"Remove lock {at + 1}"
                    remove.on_click(
                        partial(self._solve_with, write_locks(locks[:at] + locks[at + 1 :]), False)
                    )


def _locks(text: str) -> list[dict[str, Any]]:
    with suppress(FoldlineError):  # the size of the tree reports it
        return read_locks(text)
    return []


def _described(lock: Mapping[str, Any]) -> str:
    kind = next((kind for kind in _HOLDS if lock.get(kind)), "strategy")
    shares = lock[kind].items() if isinstance(lock.get(kind), dict) else ()
    said = ", ".join(f"{action} {_percent(share)}" for action, share in shares)
    hands = str(lock.get("hands") or "")
    only = f" of {hands[:_MOST_SHOWN]}{'...' * (len(hands) > _MOST_SHOWN)}" if hands else ""
    where = f"After {lock['node']}" if lock.get("node") else "At the root"
    return f"{where}: {said} {_HOLDS[kind]}{only}"


def _percent(share: Any) -> str:
    with suppress(FoldlineError, TypeError):
        return format_rate(parse_rate(share))
    return str(share)


def _box(label: str, hint: str) -> ui.input:
    return ui.input(label, placeholder=hint)
