"""Showing a mistake, and finding the field that it is about."""

import re
from collections.abc import Mapping, Sequence

from nicegui import ui

from foldline.core.errors import FoldlineError
from foldline.web.page_words import fields_named, in_page_words, with_labels


class Mistake(ui.label):
    """It takes no room while it is empty. `labels` are those of the fields that its advice may name."""

    def __init__(self, name: str = "", labels: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self._labels = {} if labels is None else labels
        self.classes("mistake").props("role=alert").props["data-mistake"] = name

    def show(self, error: FoldlineError | None) -> None:
        if error is None:
            self.text = ""
            return
        cause, fix = with_labels(error.cause, self._labels), in_page_words(error.fix, self._labels)
        self.text = str(FoldlineError(cause, text=error.text, at=error.at, fix=fix))


def culprit(
    error: FoldlineError, values: Mapping[str, str], words: Mapping[str, Sequence[str]], edited: str
) -> str:
    """The field whose text is quoted, else the one that the cause starts with, else one that the fix names.

    Failing those, it is the one `edited` last. `words` are those by which a cause may speak of each field.
    """
    found = {
        name: (match.start(), -len(match[0]))
        for name, said in words.items()
        if (match := re.search(rf"\b({'|'.join(map(re.escape, said))})\b", error.cause, re.IGNORECASE))
    }
    named = sorted(found, key=found.__getitem__)
    quoted = [name for name, value in values.items() if value and value == error.text.strip()]
    within = [name for name, value in values.items() if error.text and error.text in value]
    first = [name for name in named if found[name][0] <= 1]
    if suspects := quoted or within or first or fields_named(error.fix, values):
        return edited if edited in suspects else suspects[0]
    return edited or next(iter(named or values))
