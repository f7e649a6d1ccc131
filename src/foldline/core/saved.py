"""Things that a user saves under a name: a folder for each kind, one rule for names, no silent overwrite."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from foldline.core.errors import FileError, FoldlineError, did_you_mean, quoted, reason_of
from foldline.core.files import data_folder

MAX_NAME_CHARACTERS = 40

_NAME = re.compile(rf"[a-z0-9][a-z0-9_-]{{0,{MAX_NAME_CHARACTERS - 1}}}")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)[0-9]")


class NameTakenError(FileError):
    """Something is saved under that name already."""


@dataclass(frozen=True)
class SavedKind:
    thing: str  # such as "range"; the folder is its plural
    suffix: str
    example: str  # of a good name
    error: type[FoldlineError] = FileError  # for a bad name
    objection: Callable[[str], str | None] = lambda _: None  # a further reason against a name

    @property
    def folder(self) -> Path:
        return data_folder() / f"{self.thing}s"

    def as_name(self, text: str) -> str | None:
        """The name that `text` spells, in lower case, or None when nothing here could have that name."""
        name = text.strip().lower()
        return None if self._why_no_name(name) else name

    def require_name(self, text: str) -> str:
        name = text.strip().lower()
        if why := self._why_no_name(name):
            cause = f"{quoted(text)} cannot name a {self.thing}: {why}."
            raise self.error(cause, fix=f"Try a name such as {self.example}.", argument="name")
        return name

    def path(self, name: str) -> Path:
        """The file for a name, which need not exist."""
        return self.folder / f"{self.require_name(name)}{self.suffix}"

    def find(self, name: str) -> Path:
        if not (path := self.path(name)).is_file():
            fix = did_you_mean(name, self.names())
            raise FileError(f"There is no saved {self.thing} called {path.stem}.", fix=fix)
        return path

    def names(self) -> list[str]:
        try:
            files = [path for path in self.folder.iterdir() if path.suffix == self.suffix and path.is_file()]
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            cause = f"Cannot read the saved {self.thing}s in {self.folder}: {reason_of(error)}."
            raise FileError(cause) from None
        return sorted(path.stem for path in files if self.as_name(path.stem) == path.stem)

    def versions(self, text: str) -> tuple[int, ...]:
        """When each saved thing that `text` may name was last written."""
        with suppress(OSError, FileError):  # reading it will say what is wrong
            return tuple(self.path(name).stat().st_mtime_ns for name in self.names() if name in text.lower())
        return ()

    @contextmanager
    def saving(self, name: str, *, replace: bool = False) -> Iterator[Path]:
        """The file to write. If the writing fails, a name that was free is free again."""
        path = self.path(name)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            is_new = _claim(path)
            if not (is_new or replace):
                cause = f"There is a {self.thing} called {path.stem} already."
                raise NameTakenError(cause, fix="Choose another name, or replace it.", argument="name")
            try:
                yield path
            except BaseException:
                if is_new:
                    path.unlink()
                raise
        except FoldlineError:
            raise
        except OSError as error:
            raise FileError(f"Cannot write {path}: {reason_of(error)}.") from None

    def rename(self, name: str, new: str, *, replace: bool = False) -> str:
        """The new name, as it is kept."""
        if (old := self.find(name)) != self.path(new):
            with self.saving(new, replace=replace) as path:
                old.replace(path)
        return self.require_name(new)

    def delete(self, name: str) -> None:
        path = self.find(name)
        try:
            path.unlink()
        except OSError as error:
            raise FileError(f"Cannot delete {path}: {reason_of(error)}.") from None

    def _why_no_name(self, name: str) -> str | None:
        if not _NAME.fullmatch(name):
            return (
                f"a name is 1 to {MAX_NAME_CHARACTERS} of a-z, 0-9, - and _,"
                " and starts with a letter or a digit"
            )
        if _WINDOWS_DEVICE.fullmatch(name):
            return "Windows keeps it for a device"
        return self.objection(name)


def _claim(path: Path) -> bool:
    """Take the name in one step, so that two saves at once cannot both think it free."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True
