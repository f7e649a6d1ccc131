"""Locking a node, and the list of locks."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from nicegui import ui

from foldline.core.amounts import format_rate
from foldline.core.errors import FoldlineError
from foldline.render.views.node import action_keys
from foldline.solver.node import NodeReport
from foldline.web.focus import on_enter
from foldline.web.form import Form
from foldline.web.messages import Mistake
from foldline.web.solver.fields import read_locks, write_locks

_KINDS = {"total": "In total", "strategy": "Every hand"}
_MEANINGS = {
    "total": "The solver picks which hands move. Actions left empty share the rest.",
    "strategy": "Each hand plays exactly so. The frequencies add up to 100%.",
}
_HOLDS = {"total": "in total", "strategy": "with every hand", "at_least": "or more"}
_MOST_SHOWN = 60  # characters of a lock's hands


class LockDialog(ui.dialog):
    """`solve_with` solves with the given text of locks, and gives the mistake if there is one."""

    def __init__(self, form: Form, solve_with: Callable[[str], Awaitable[FoldlineError | None]]) -> None:
        super().__init__()
        self._form, self._solve_with = form, solve_with
        self._path = ""
        self._shares: dict[str, ui.input] = {}
        with self, ui.card().classes("card dialog") as fields:
            on_enter(fields, self._apply)
            self._title = ui.label().classes("card-title").props("role=heading aria-level=2")
            self._kind = ui.toggle(_KINDS, value="total").props("no-caps unelevated spread dense")
            self._kind.classes("switch")
            meaning = ui.label(_MEANINGS["total"]).classes("muted")
            self._kind.on_value_change(lambda: meaning.set_text(_MEANINGS[str(self._kind.value)]))
            self._boxes = ui.element("div").classes("fields")
            self._hands = _box("Only these hands", "all; or such as top pair, AK")
            self._mistake = Mistake("lock")
            with ui.element("div").classes("buttons"):
                ui.button("Lock and solve", on_click=self._apply).props("unelevated")
                ui.button("Cancel", on_click=self.close).props("flat")

    def ask(self, node: NodeReport, name: str) -> None:
        self._path, self._mistake.text, self._hands.value = node.path, "", ""
        self._title.text = f"Lock {name}'s decision"
        with self._boxes.clear():
            self._shares = {
                action: _box(key.label, f"now {node.frequencies[action] * 100:.0f}").props("suffix=%")
                for action, key in zip(node.actions, action_keys(node), strict=True)
            }
        self.open()

    async def _apply(self) -> None:
        if not self.value:  # a second press, while it closes
            return
        typed = {action: (box.value or "").strip(" %") for action, box in self._shares.items()}
        shares = {action: f"{share}%" for action, share in typed.items() if share}
        if not shares:
            self._mistake.text = "Give the frequency of one action or more."
            return
        hands = (self._hands.value or "").strip() or None
        lock = {"node": self._path, str(self._kind.value): shares} | ({"hands": hands} if hands else {})
        kept = [
            old for old in _locks(self._form) if (old.get("node"), old.get("hands")) != (self._path, hands)
        ]
        self.close()
        if mistake := await self._solve_with(write_locks([*kept, lock])):
            self._mistake.show(mistake)
            self.open()


class LockList(ui.element):
    def __init__(self, form: Form, removed: Callable[[], Awaitable[object]]) -> None:
        super().__init__("div")
        self._form, self._removed = form, removed
        self.classes("sv-locks")
        form.hidden("locks")
        form.watch(self._show, ["locks"])
        self._show()

    def _show(self) -> None:
        with self.clear():
            for number, lock in enumerate(_locks(self._form)):
                with ui.element("div").classes("sv-lock"):
                    ui.icon("lock")
                    ui.label(_described(lock))
                    remove = ui.button(icon="close", color=None).props("flat round dense size=sm")
                    remove.props["aria-label"] = f"Remove lock {number + 1}"
                    remove.on_click(lambda _, number=number: self._remove(number))

    async def _remove(self, number: int) -> None:
        locks = _locks(self._form)
        self._form["locks"] = write_locks(locks[:number] + locks[number + 1 :])
        await self._removed()


def _locks(form: Form) -> list[dict[str, Any]]:
    with suppress(FoldlineError):  # the size of the tree reports it
        return read_locks(form["locks"])
    return []


def _described(lock: Mapping[str, Any]) -> str:
    kind = next((kind for kind in _HOLDS if lock.get(kind)), "strategy")
    shares = lock[kind].items() if isinstance(lock.get(kind), dict) else ()
    said = ", ".join(
        f"{action} {share if isinstance(share, str) else _percent(share)}" for action, share in shares
    )
    hands = str(lock.get("hands") or "")
    only = f" of {hands[:_MOST_SHOWN]}{'...' * (len(hands) > _MOST_SHOWN)}" if hands else ""
    where = f"After {lock['node']}" if lock.get("node") else "At the root"
    return f"{where}: {said} {_HOLDS[kind]}{only}"


def _percent(share: Any) -> str:
    with suppress(TypeError, OverflowError):
        if 0 <= share <= 1:
            return format_rate(float(share))
    return f"{share}%"


def _box(label: str, hint: str) -> ui.input:
    return ui.input(label, placeholder=hint).props("outlined dense stack-label autocomplete=off")
