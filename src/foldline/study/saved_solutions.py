"""Solutions kept under a name in the user's data folder."""

from pathlib import Path
from typing import TYPE_CHECKING

from foldline.core.errors import FileError, did_you_mean, quoted
from foldline.core.files import data_folder
from foldline.ranges.names import MAX_NAME_CHARACTERS, as_name

if TYPE_CHECKING:  # it loads Numba
    from foldline.solver.solution import Solution

SUFFIX = ".fold"


class NameTakenError(FileError):
    """A solution has that name already."""


def saved_solutions() -> list[str]:
    try:
        files = [path for path in _folder().iterdir() if path.suffix == SUFFIX and path.is_file()]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise FileError(f"Cannot read the saved solutions in {_folder()}: {error.strerror}.") from None
    return sorted(path.stem for path in files if as_name(path.stem) == path.stem)


def save_solution(solution: "Solution", name: str, *, replace: bool = False) -> str:
    """Keep a solution, and give the name as it is spelt from now on."""
    path = _path(name)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        is_new = _claim(path)
    except OSError as error:
        raise FileError(f"Cannot save in {path.parent}: {error.strerror}.") from None
    if not (is_new or replace):
        cause = f"There is a solution called {path.stem} already."
        raise NameTakenError(cause, fix="Choose another name, or replace it.")
    try:
        solution.save(path, small=solution.is_small)
    except BaseException:
        if is_new:
            path.unlink()
        raise
    return path.stem


def open_solution(name: str) -> "Solution":
    from foldline.solver.solution import Solution

    path = _path(name)
    if not path.is_file():
        fix = did_you_mean(name, saved_solutions())
        raise FileError(f"There is no saved solution called {path.stem}.", fix=fix)
    return Solution.load(path)


def _claim(path: Path) -> bool:
    """Take the name in one step, so that two saves at once cannot both think it free."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def _folder() -> Path:
    return data_folder() / "solutions"


def _path(typed: str) -> Path:
    if (name := as_name(typed)) is None:
        fix = (
            f"Use up to {MAX_NAME_CHARACTERS} of a-z, 0-9, - and _, such as btn-bb-k72."
            " Hands, and words that Windows keeps, are not names."
        )
        raise FileError(f"{quoted(typed)} cannot name a solution.", fix=fix)
    return _folder() / f"{name}{SUFFIX}"
