"""The library's errors and advice in a page's words: its fields' labels, and the names of other pages."""

from collections.abc import Container, Sequence
from functools import partial
from weakref import WeakKeyDictionary

from nicegui import Client, ui

from foldline.core.errors import FoldlineError
from foldline.core.messages import Key, Mention, worded

# Each tab's labels, by its fields' names. Its form keeps them up.
LABELS: WeakKeyDictionary[Client, dict[str, str]] = WeakKeyDictionary()

# A field has the name of its argument or its key, but for these.
_FIELD_NAMES = {
    "from_street": "from",
    "sizes": "size",
    "solution": "saved",
    "leads_flop": "oop_leads_flop",
    "leads_turn": "oop_leads_turn",
    "leads_river": "oop_leads_river",
}
_PAGES = {
    "the Calculators page": ("bet", "raise_to", "call", "chart", "plan"),
    "the Spot page": ("spot", "defend", "outs"),
    "the Ranges page": ("named_ranges", "save_range", "describe_range"),
    "the Solver page": ("solve",),
    "the Hands page": ("import_hands", "report"),
    "the Table page": ("profile", "apply_profile", "audit"),
    "the Compare page": ("compare",),
    "the Review page": ("review",),
    "the Exploit page": ("exploit",),
    "the Drill page": ("drill",),
}


class Mistake(ui.label):
    """It takes no room while it is empty."""

    def __init__(self, name: str = "") -> None:
        super().__init__()
        self.classes("mistake").props("role=alert").props["data-mistake"] = name

    def show(self, error: FoldlineError | str | None) -> None:
        self.text = page_text(error or "", self)


def page_text(said: FoldlineError | str, on: ui.element) -> str:
    """An error, a warning or a note, as it reads on the page that `on` is part of."""
    word = partial(page_word, LABELS.get(on.client, {}))
    return worded(said, word) if isinstance(said, str) else said.worded(word)


def page_word(labels: dict[str, str], part: Mention | Key) -> str:
    if isinstance(part, Key):
        if name := field_of(part.path, labels):
            return labels[name]
        # It is in a text that the player wrote, such as a profile.
        return ", ".join(step if isinstance(step, str) else f"item {step + 1}" for step in part.path)
    name = "" if part.command else field_of([part.option], labels)
    place = next((page for page, done in _PAGES.items() if part.command in done), "")
    if not part.option:
        return place or "the command line"
    label = labels[name] if name else declared_label(part.option, part.command)
    setting = f"“{label}: {part.value[0].upper()}{part.value[1:]}”" if part.value else f"“{label}”"
    return setting if name else f"{setting} on {place or 'the command line'}"


def field_of(path: Sequence[str | int], fields: Container[str]) -> str:
    """The field that holds an argument or a key: `oop_bets_turn` has all that is under those three steps."""
    for end in range(len(path), 0, -1):
        name = "_".join(map(str, path[:end]))
        for each in (name, _FIELD_NAMES.get(name, name)):
            if each in fields:
                return each
    return ""


def declared_label(option, command):
    return option
