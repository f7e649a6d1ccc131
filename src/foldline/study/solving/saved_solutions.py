"""Solutions kept under a name in the user's data folder."""

from typing import TYPE_CHECKING

from foldline.core.saved import NameTakenError, SavedKind

if TYPE_CHECKING:  # it loads Numba
    from foldline.solver.solution import Solution

__all__ = ["SAVED_SOLUTIONS", "SUFFIX", "NameTakenError", "open_solution", "save_solution", "saved_solutions"]

SUFFIX = ".fold"

SAVED_SOLUTIONS = SavedKind("solution", SUFFIX, "btn-bb-k72")


def saved_solutions() -> list[str]:
    return SAVED_SOLUTIONS.names()


def save_solution(solution: "Solution", name: str, *, replace: bool = False) -> str:
    """Keep a solution, and give the name as it is spelt from now on."""
    with SAVED_SOLUTIONS.saving(name, replace=replace) as path:
        solution.save(path, small=solution.is_small)
    return path.stem


def open_solution(name: str) -> "Solution":
    from foldline.solver.solution import Solution

    return Solution.load(SAVED_SOLUTIONS.find(name))
