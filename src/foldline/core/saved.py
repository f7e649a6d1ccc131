"""Things that a user saves under a name: a folder for each kind, one rule for names, no silent overwrite."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from foldline.core.drafts import patiently
from foldline.core.errors import FileError, FoldlineError, did_you_mean, disk_error, on_disk, quoted
from foldline.core.files import data_folder
from foldline.core.locking import locked
from foldline.core.windows_names import windows_objection

MAX_NAME_CHARACTERS = 40

_NAME = re.compile(rf"[a-z0-9][a-z0-9_-]{{0,{MAX_NAME_CHARACTERS - 1}}}")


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
        if not _is_saved(path := self.path(name)):
            fix = did_you_mean(name, self.names())
            raise FileError(f"There is no saved {self.thing} called {path.stem}.", fix=fix)
        return path

    def names(self) -> list[str]:
        try:
            files = [path for path in self.folder.iterdir() if path.suffix == self.suffix and _is_saved(path)]
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            raise disk_error(f"read the saved {self.thing}s in {self.folder}", error) from None
        return sorted(path.stem for path in files if self.as_name(path.stem) == path.stem)

    def versions(self, text: str) -> tuple[int, ...]:
        """When each saved thing that `text` may name was last written."""
        with suppress(OSError, FileError):  # reading it will say what is wrong
            return tuple(self.path(name).stat().st_mtime_ns for name in self.names() if name in text.lower())
        return ()

    @contextmanager
    def saving(self, name: str, *, replace: bool = False) -> Iterator[Path]:
        """The file to write, whole or not at all. Other saves wait, so that two cannot both find it free."""
        path = self.path(name)
        with on_disk(f"write {path}"):
            self.folder.mkdir(parents=True, exist_ok=True)
            with locked(self.folder):
                if _is_saved(path) and not replace:
                    cause = f"There is a {self.thing} called {path.stem} already."
                    raise NameTakenError(cause, fix="Choose another name, or replace it.", argument="name")
                yield path

    def rename(self, name: str, new: str, *, replace: bool = False) -> str:
        """The new name, as it is kept."""
        if (old := self.find(name)) != self.path(new):
            with self.saving(new, replace=replace) as path:
                patiently(lambda: old.replace(path))
        return self.require_name(new)

    def delete(self, name: str) -> None:
        path = self.find(name)
        with on_disk(f"delete {path}"):
            patiently(path.unlink)

    def _why_no_name(self, name: str) -> str | None:
        if not _NAME.fullmatch(name):
            return (
                f"a name is 1 to {MAX_NAME_CHARACTERS} of a-z, 0-9, - and _,"
                " and starts with a letter or a digit"
            )
        return windows_objection(name) or self.objection(name)


def _is_saved(path: Path) -> bool:
    """Nothing is saved as an empty file: that is what a killed save of 0.1.0 left."""
    with on_disk(f"read {path}"), suppress(FileNotFoundError):  # another tab has just deleted it
        return path.is_file() and path.stat().st_size > 0
    return False
