"""The errors that bad input, a disk or a lack of memory raises. Anything else that escapes is a bug."""

import errno
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from foldline.core.messages import Key, Mention, Message, Part, worded

_EXCERPT = 70  # characters of input shown, so that the caret fits an 80-column terminal
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)


class FoldlineError(ValueError):
    """Bad input: the cause, the place in `text` when there is one, and the fix.

    `argument` is the Python name of the argument at fault. In a file, `line` counts from 1 and `key` is the
    path to the value. The cause and the fix may be `Message`s, which `worded` puts in a front end's words.
    """

    is_failure = False  # True where the input is not at fault: a command exits 1, and the API answers 500

    def __init__(
        self,
        cause: str,
        *,
        text: str = "",
        at: int | None = None,
        fix: str = "",
        argument: str = "",
        line: int | None = None,
        key: tuple[str | int, ...] = (),
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.text = text
        self.at = at
        self.fix = fix
        self.argument = argument
        self.line = line
        self.key = key

    def __str__(self) -> str:
        return self.worded(str)

    def worded(self, word: Callable[[Mention | Key], str]) -> str:
        place = _point_at(self.text, self.at) if self.text else ""
        return "\n".join(part for part in (worded(self.cause, word), place, worded(self.fix, word)) if part)


class AmountError(FoldlineError):
    """An amount, rate or count that cannot be read or is out of range."""


class CardError(FoldlineError):
    """Cards that cannot be read, or cannot be dealt together."""


class RangeError(FoldlineError):
    """A range that cannot be read, or has no hand left."""


class FormulaError(FoldlineError):
    """A size formula that cannot be read, or has no value in this spot."""


class LineError(FoldlineError):
    """A line that cannot be read."""


class IllegalActionError(LineError):
    """An action that the rules of the game forbid."""


class TreeError(FoldlineError):
    """A betting tree that is too large, or a node or lock that it does not have."""


class NoRoomError(TreeError):
    """A tree that does not fit in the memory just now. It may fit later, so this is no answer to keep."""


class HandError(FoldlineError):
    """A hand history that is cut off, does not add up, or is of another game."""


class StoppedError(FoldlineError):
    """Work that was stopped before it had an answer."""


class FileError(FoldlineError):
    """A file that is missing, damaged, too large or from a newer version."""


class DiskError(FileError, OSError):
    """A file that the system fails to write or read, as on a full disk. A script may catch either base."""

    is_failure = True


def disk_error(doing: str, error: OSError) -> DiskError:
    """`doing` follows "Cannot", and names the file."""
    fix = "Free some room on that disk." if error.errno in _NO_ROOM else ""
    failure = DiskError(f"Cannot {doing}: {reason_of(error).rstrip('.')}.", fix=fix)
    failure.errno = error.errno
    return failure


@contextmanager
def on_disk(doing: str) -> Iterator[None]:
    """A fault of the system's inside becomes a DiskError."""
    try:
        yield
    except FoldlineError:
        raise
    except OSError as error:
        raise disk_error(doing, error) from None


def explained(error: FoldlineError | OSError | MemoryError) -> FoldlineError:
    """What a front end shows: never an error's number, or the shape of an array that did not fit."""
    if isinstance(error, FoldlineError):
        return error
    if isinstance(error, MemoryError) or error.errno == errno.ENOMEM:
        fix = "Close other programs, or ask for less at once."
        failure = FoldlineError("There is not enough memory.", fix=fix)
    elif error.errno is None:  # it has words of its own
        failure = FoldlineError(str(error))
    else:
        return disk_error(f"use {error.filename}" if error.filename else "go on", error)
    failure.is_failure = True
    return failure


@contextmanager
def concerning(place: Part = "", *, argument: str = "") -> Iterator[None]:
    """Say what any error raised inside is about: `place` goes before its cause.

    The innermost `argument` and the innermost `Key` are the ones that the error keeps.
    """
    try:
        yield
    except FoldlineError as error:
        error.argument = error.argument or argument
        if isinstance(place, Key):
            error.key = error.key or place.path
        if place:
            error.cause = Message(place, ": ", error.cause)
        raise


@contextmanager
def about_field(name: str, only: str = "") -> Iterator[None]:
    """An error inside is this field's, whatever argument it names; with `only`, if it names that one."""
    try:
        yield
    except FoldlineError as error:
        if only in ("", error.argument):
            error.argument = name
        raise


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or nothing when none is near."""
    from difflib import get_close_matches

    spelling = {name.lower(): name for name in known}
    nearest = get_close_matches(word[:_EXCERPT].lower(), spelling, n=1)
    return f"Did you mean {spelling[nearest[0]]}?" if nearest else ""


def quoted(text: str) -> str:
    """The user's text for a message: short, and with no control character."""
    return f"'{printable(text[:_EXCERPT])}{'...' if len(text) > _EXCERPT else ''}'"


def reason_of(error: Exception) -> str:
    """The system's words for a fault, without its number and its file's name."""
    return str(getattr(error, "strerror", None) or error)


def printable(text: str) -> str:
    """The same length of text, unable to steer a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _point_at(text: str, at: int | None) -> str:
    start = max(0, min((at or 0) - _EXCERPT // 2, len(text) - _EXCERPT))
    before = "  ..." if start else "  "
    shown = (
        before + printable(text[start : start + _EXCERPT]) + ("..." if len(text) > start + _EXCERPT else "")
    )
    return shown if at is None else f"{shown}\n{' ' * (len(before) + at - start)}^"
