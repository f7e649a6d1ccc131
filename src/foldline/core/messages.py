"""Sentences that refer to options, commands and a file's keys, so that each front end can word them.

Options and commands are known by their names in Python, and a message reads as a script's author needs it.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from string import Formatter
from typing import Self, TypeAlias


@dataclass(frozen=True)
class Mention:
    """An option of the command that is running, another command, or an option of that other command."""

    option: str = ""
    value: str = ""
    command: str = ""

    def __str__(self) -> str:
        option = self.option and f"{self.option}={repr(self.value) if self.value else ''}"
        return f"{self.command}({option})" if self.command else option


@dataclass(frozen=True)
class Key:
    """A place in a spot or a profile. A number is a list's item, counted from 0."""

    path: tuple[str | int, ...]

    def __str__(self) -> str:
        steps = (f", item {step + 1}" if isinstance(step, int) else f".{step}" for step in self.path)
        return "".join(steps).lstrip(".")


Part: TypeAlias = str | Mention | Key


class Message(str):
    """Text that remembers what it refers to. `+` keeps that, and an f-string or `join` loses it."""

    parts: tuple[Part, ...]

    def __new__(cls, *parts: Part) -> Self:
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = tuple(each for part in parts for each in getattr(part, "parts", (part,)))
        return message

    def __add__(self, other: Part) -> "Message":
        return Message(self, other)

    def __radd__(self, other: str) -> "Message":
        return Message(other, self)


def advice(template: str) -> Message:
    """Read `{calls}`, `{from_street:flop}`, `{@import_hands}` and `{@report.by:street}` as mentions.

    The template is our own text. Add a user's text with `+`, since it may hold braces.
    """
    parts: list[Part] = []
    for text, name, value, _ in Formatter().parse(template):
        parts.append(text)
        if name:
            command, _, option = name[1:].partition(".") if name[0] == "@" else ("", "", name)
            parts.append(Mention(option, value or "", command))
    return Message(*parts)


def joined(texts: Iterable[str], between: str = " ") -> Message:
    """`between.join(texts)`, with their mentions kept."""
    return Message(*[part for text in texts for part in (between, text)][1:])


def worded(text: str, word: Callable[[Mention | Key], str]) -> str:
    """`text` in the words of one front end."""
    return "".join(part if isinstance(part, str) else word(part) for part in getattr(text, "parts", (text,)))
