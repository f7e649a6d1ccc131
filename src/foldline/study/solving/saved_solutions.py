"""Solutions kept under a name in the user's data folder."""

from functools import partial
from typing import TYPE_CHECKING

from foldline.core.cards import Street
from foldline.core.errors import FileError
from foldline.core.rescue import UnsavedError, rescue, unsaved
from foldline.core.saved import NameTakenError, SavedKind

if TYPE_CHECKING:  # it loads Numba
    from foldline.solver.solution import Solution

__all__ = [
    "SAVED_SOLUTIONS",
    "SUFFIX",
    "NameTakenError",
    "open_solution",
    "rescue_solution",
    "save_solution",
    "saved_solutions",
]

SUFFIX = ".fold"

SAVED_SOLUTIONS = SavedKind("solution", SUFFIX, "btn-bb-k72")


def saved_solutions() -> list[str]:
    return SAVED_SOLUTIONS.names()


def save_solution(solution: "Solution", name: str, *, replace: bool = False) -> str:
    """Keep a solution, and give the name as it is spelt from now on."""
    with SAVED_SOLUTIONS.saving(name, replace=replace) as path:
        solution.save(path, small=solution.is_small)
    return path.stem


def rescue_solution(solution: "Solution", error: FileError | MemoryError, *, small: bool) -> UnsavedError:
    """Keep one whose own file failed, among the saved solutions if there is room, and small if it must be."""
    folder = SAVED_SOLUTIONS.folder.name
    if kept := rescue(partial(solution.save, small=small), SUFFIX, folder):
        return unsaved(error, "solution", kept)
    has_smaller = not (small or solution.is_quick) and solution.spot.street < Street.RIVER
    if has_smaller and (kept := rescue(partial(solution.save, small=True), SUFFIX, folder)):
        return unsaved(error, "solution, without its rivers,", kept)
    return unsaved(error, "solution", None)


def open_solution(name: str) -> "Solution":
    from foldline.solver.solution import Solution

    return Solution.load(SAVED_SOLUTIONS.find(name))
