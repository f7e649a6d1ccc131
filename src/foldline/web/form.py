"""A page's fields: kept in its URL, worked out as they are typed, and each showing its own mistake."""

import asyncio
import json
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any, Generic, TypeAlias, TypeVar
from urllib.parse import urlencode

from nicegui import background_tasks, ui
from nicegui.elements.mixins.value_element import ValueElement

from foldline.core.errors import FoldlineError, explained
from foldline.core.work import note_typing
from foldline.web.frame import Query, div
from foldline.web.jobs import Job
from foldline.web.messages import TABS, Mistake, PageWords, declared, field_of

Values: TypeAlias = Mapping[str, str]
Result = TypeVar("Result")
Field = TypeVar("Field", bound=ValueElement[Any])

MAX_URL_CHARACTERS = 30_000  # the server refuses a longer request line
# A message on the socket holds a megabyte. A longer text is cut to this, which the library then refuses.
MAX_FIELD_CHARACTERS = 600_000


class Form:
    """Every value is text, as on the command line: the library reads it and names any mistake."""

    def __init__(self, command: str, query: Query, *, home: str = "") -> None:
        """The fields take their labels from the declaration of `command`, unless they are given their own.

        A form with a `home` has that address, and keeps the keys that have no field yet.
        """
        self._query, self._home = query, home
        self._values = dict(query) if home else {}
        self._client = ui.context.client
        self._fields: dict[str, ValueElement[Any]] = {}
        self._defaults: dict[str, str] = {}
        self.mistakes: dict[str, Mistake] = {}
        self.labels: dict[str, str] = {}
        self.words = TABS[self._client] = PageWords(command, self.labels)
        self.before_typing: list[Callable[[str], None]] = []  # each is told the field's name
        self._watchers: list[tuple[Callable[[], None], Sequence[str] | None]] = []
        self._warned = False

    def text(
        self, name: str, default: str = "", *, label: str = "", hint: str = "", lines: bool = False
    ) -> ui.input:
        with div("field"):
            box = (ui.textarea if lines else ui.input)(
                label or self.label(name), value=self.given(name, default)
            )
            if lines:
                box.props("autogrow").classes("lines")
            box.props.update(placeholder=hint, maxlength=MAX_FIELD_CHARACTERS)
            return self.add(name, box, default)

    def choice(self, name: str, options: Mapping[str, str], default: str, *, label: str = "") -> ui.select:
        """One of `options`, which maps each value to the words shown for it."""
        with div("field"):
            menu = ui.select(dict(options), label=label or self.label(name), value=default)
            return self.add(name, menu, default, allowed=options)

    def hidden(self, name: str, default: str = "") -> None:
        """A part of the address that is set by clicking."""
        self.add(name, ui.input().classes("hidden"), default)

    def add(
        self, name: str, field: Field, default: str = "", *, allowed: Mapping[str, str] | None = None
    ) -> Field:
        """Take in any element whose value is text. Its mistakes show just after it."""
        given = self.given(name, default)
        field.value = self._values[name] = given if allowed is None or given in allowed else default
        field.props["data-field"] = name
        self._fields[name], self._defaults[name] = field, default
        self.mistakes[name] = Mistake(name)
        if label := field.props.get("label"):
            self.labels[name] = label
        field.on_value_change(lambda: self._typed(name, str(field.value or "")))
        return field

    def label(self, name: str) -> str:
        option = declared(name, self.words.command)
        assert option or name in self.labels, f"No option is declared as {name}."
        return option.label if option else self.labels[name]

    def given(self, name: str, default: str = "") -> str:
        """Make a text box with this. Text set later would wipe what is typed while the page connects."""
        return (self._values if self._home else self._query).get(name, default)

    def __getitem__(self, name: str) -> str:
        return self._values.get(name, "").strip()

    def __setitem__(self, name: str, value: str) -> None:
        self.fill(**{name: value})

    def fill(self, /, **fields: str) -> None:
        """Watchers see all the new values at once."""
        changed = {name: text for name, text in fields.items() if text.strip() != self[name]}
        self._values.update(changed)
        for name in changed.keys() & self._fields.keys():
            self._fields[name].value = changed[name]
        if changed:
            self._write_address()
            self.notify(changed)

    def restore(self, values: Values) -> None:
        """Every key that `values` lacks goes back to its default."""
        self.fill(**{**dict.fromkeys(self._values, ""), **self._defaults, **values})

    @property
    def values(self) -> Values:
        return {name: self[name] for name in self._values}

    def new_entry(self) -> None:
        """Let the browser's Back return to the values as they are now."""
        self._write_address()
        self._client.run_javascript("history.pushState(history.state, '', location.href)")

    def notify(self, changed: Collection[str] = ()) -> None:
        for react, names in self._watchers:
            if names is None or any(name in changed for name in names):
                react()

    def watch(self, react: Callable[[], None], names: Sequence[str] | None = None) -> None:
        """Call `react` after a change to one of `names`, or to any field."""
        self._watchers.append((react, names))

    def live(
        self,
        work: Callable[[Values], Result],
        show: Callable[[Result], object],
        into: ui.element,
        names: Sequence[str] | None = None,
        job: Job | None = None,
    ) -> Callable[[], None]:
        """Show `work(values)` now and after each change. `work` runs in a thread, away from the page.

        After a mistake, `into` keeps the last answer and fades. The function returned works it out again.
        Slow work runs as `job`: a change stops it, and `into` fades while it runs.
        """
        refresh = _Live(self, work, show, into, job).refresh
        self.watch(refresh, names)
        refresh()
        return refresh

    def foot(self) -> None:
        """Lay the place for a mistake that is about no one field."""
        self.mistakes[""] = Mistake("form")

    def show_mistake(self, error: FoldlineError, foot: Mistake | None = None) -> Mistake:
        """Show it beside the field that it is about, if that is in sight, or else at the foot."""
        about = partial(field_of, fields=self._fields, aliases=self.words.aliases)
        name = about([error.argument]) or about(error.key)
        in_sight = name and all(part.visible for part in self.mistakes[name].ancestors())
        mistake = self.mistakes[name] if in_sight else foot or self.mistakes[""]
        mistake.show(error)
        return mistake

    def clear_mistakes(self) -> None:
        for mistake in self.mistakes.values():
            mistake.text = ""

    def _typed(self, name: str, text: str) -> None:
        if text != self._values[name]:  # or it is the echo of `fill`
            note_typing()
            for prepare in self.before_typing:
                prepare(name)
            self._values[name] = text
            self._write_address()
            self.notify([name])

    def _write_address(self) -> None:
        query = urlencode(
            {name: text for name, text in self.values.items() if text != self._defaults.get(name, "")}
        )
        if len(query) <= MAX_URL_CHARACTERS:
            path, state = json.dumps(self._home), json.dumps(f"?{query}" if query else "")
            self._client.run_javascript(
                f"history.replaceState(history.state, '', ({path} || location.pathname) + {state})"
            )
        elif not self._warned:
            self._warned = True
            with self._client:
                ui.notify("Too long for the address bar, so a reload loses it. Save long ranges by name.")


class _Live(Generic[Result]):
    """One calculation at a time. Keys typed meanwhile cause one more, with the newest values."""

    def __init__(
        self,
        form: Form,
        work: Callable[[Values], Result],
        show: Callable[[Result], object],
        into: ui.element,
        job: Job | None,
    ) -> None:
        self._form, self._work, self._show, self._into, self._job = form, work, show, into, job
        self._running = self._wanted = False
        self._mistake: Mistake | None = None

    def refresh(self) -> None:
        self._wanted = True
        if self._job:
            self._job.stop.set()
        if not self._running:
            self._running = True
            background_tasks.create(self._run())

    async def _run(self) -> None:
        try:
            while self._wanted and not self._into.is_deleted:
                self._wanted = False
                await self._once()
        finally:
            self._running = False

    async def _once(self) -> None:
        work, job = partial(self._work, self._form.values), self._job
        try:
            answer = await (job.attempt(work, self._outdate) if job else asyncio.to_thread(work))
        except (FoldlineError, OSError, MemoryError) as error:
            if not self._is_overtaken():
                self._outdate()
                self._mistake = self._form.show_mistake(explained(error))
            return
        except Exception:
            self._outdate()
            raise
        if not self._is_overtaken():
            self._into.classes(remove="stale")
            self._clear_mistake()
            with self._into:
                self._show(answer)

    def _is_overtaken(self) -> bool:
        return self._into.is_deleted or bool(self._job and self._job.stop.is_set())

    def _outdate(self) -> None:
        self._into.classes("stale")
        self._clear_mistake()

    def _clear_mistake(self) -> None:
        if self._mistake:
            self._mistake.text, self._mistake = "", None


def filled(values: Values, *names: str) -> dict[str, Any]:
    """The named fields that are not empty, as arguments for a function of the library."""
    return {name: values[name] for name in names if values[name]}
