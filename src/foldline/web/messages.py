"""The library's errors and advice in a page's words: its fields' labels, and the names of other pages."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from nicegui import Client, ui

from foldline.commands import COMMANDS, OPTIONS, Option, command_of
from foldline.core.cards import Street
from foldline.core.errors import FoldlineError
from foldline.core.messages import Key, Mention, worded

STUDY_TABS = {
    "answer": "spot",
    "solver": "solve",
    "sizes": "compare",
    "review": "review",
    "read": "exploit",
    "flops": "batch",
}

_STREETS = [str(street) for street in Street]  # a menu shows them with a capital
# A field has the name of its argument or its key, but for these.
_FIELD_NAMES = {
    **{name: option.key for name, option in OPTIONS.items()},
    **{f"leads_{street}": f"oop_leads_{street}" for street in _STREETS},
    "solution": "saved",
}
_PAGES = {
    **dict.fromkeys(("bet", "raise", "call", "chart", "plan"), "the Calculators page"),
    **dict.fromkeys(("import", "report"), "the Hands page"),
    **{name: f"the {name.title()} page" for name in ("preflop", "drill")},
    **{command: f"Study's {tab.title()} tab" for tab, command in STUDY_TABS.items()},
    "range": "the range editor",
    "profile": "the Table page",
}


@dataclass
class PageWords:
    command: str = ""  # the one that the page runs
    labels: dict[str, str] = field(default_factory=dict)  # by the names of the page's fields
    aliases: Mapping[str, str] = field(default_factory=dict)  # the field that an argument is in just now

    def __call__(self, part: Mention | Key) -> str:
        if isinstance(part, Key):
            # With no field of its own, it is in a text that the player wrote, such as a profile.
            steps = (step if isinstance(step, str) else f"item {step + 1}" for step in part.path)
            return self.labels.get(field_of(part.path, self.labels)) or ", ".join(steps)
        other = command_of(part.command) if part.command else None
        command = other.name if other else self.command
        page = _PAGES[command] if other and command in _PAGES else "the command line"
        if not part.option:
            return page
        value = part.value and f": {part.value.title() if part.value in _STREETS else part.value}"
        if command == self.command and (
            name := field_of([part.option], self.labels, self.aliases) or field_of([part.option], self.labels)
        ):
            return f"“{self.labels[name]}{value}”"
        option = declared(part.option, command)
        if other and option and option.is_switch and option.only == "terminal":
            return f"foldline {other.name} {option.flag}"
        if not option or option.only == "terminal":
            page = "the command line"
        return f"“{option.label if option else part.option.replace('_', ' ')}{value}” on {page}"


TABS: WeakKeyDictionary[Client, PageWords] = WeakKeyDictionary()  # each tab's form keeps its own up to date


class Mistake(ui.label):
    """It takes no room while it is empty."""

    def __init__(self, name: str = "") -> None:
        super().__init__()
        self.classes("mistake").props("role=alert").props["data-mistake"] = name

    def show(self, error: FoldlineError | str | None) -> None:
        self.text = page_text(error or "", self)


def page_words(on: ui.element) -> PageWords:
    return TABS.get(on.client) or PageWords()


def page_text(said: FoldlineError | str, on: ui.element) -> str:
    """An error, a warning or a note, as it reads on the page that `on` is part of."""
    return worded(said, page_words(on)) if isinstance(said, str) else said.worded(page_words(on))


def declared(name: str, command: str) -> Option | None:
    """The option with this name or key, as the command has it, or else as commands share it."""
    own = COMMANDS[command].options if command else ()
    return next((option for option in (*own, *OPTIONS.values()) if name in (option.name, option.key)), None)


def field_of(
    path: Sequence[str | int], fields: Container[str], aliases: Mapping[str, str] | None = None
) -> str:
    """The field that holds an argument or a key: `oop_bets_turn` has all that is under those three steps."""
    for end in range(len(path), 0, -1):
        name = "_".join(map(str, path[:end]))
        name = (aliases or {}).get(name, name)
        for each in (name, _FIELD_NAMES.get(name, name)):
            if each in fields:
                return each
    return ""
