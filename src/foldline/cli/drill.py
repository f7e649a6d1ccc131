"""The `drill` command."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, TypeVar

from foldline.cli import options as shared
from foldline.cli.command import Commands
from foldline.cli.options import Text, option, switch
from foldline.cli.output import emit, show
from foldline.core.errors import FileError, FoldlineError, printable

if TYPE_CHECKING:
    from foldline.study.drills.drill import Drill, Question
    from foldline.study.drills.solved_hand import SolvedHand

commands = Commands()

_Reply = TypeVar("_Reply")
_KINDS = "folds, mdf, bluffs or equity (add -bet or -raise), which, outs, defence or hand. Repeat for more."


@commands.add("drill --kind mdf --count 5")
def drill(
    count: Annotated[int, option("--count", "N", "How many questions or hands.")] = 10,
    kinds: Annotated[list[str] | None, option("--kind", "KIND", _KINDS)] = None,
    row: Annotated[Text, option("--row", "ID", "Take the spots from this row of a report.")] = None,
    line: Annotated[Text, option("--line", "LINE", "Take the spots from this line.")] = None,
    solution: Annotated[Text, option("--solution", "FILE|NAME", "Play hands against this solution.")] = None,
    seed: shared.Seed = None,
    db: shared.Db = None,
    progress: Annotated[bool, switch("--progress", "Show your record, and what is due.")] = False,
    as_json: Annotated[
        bool, switch("--json", "Print the questions with their answers, and store nothing.")
    ] = False,
) -> None:
    """Timed questions on your leaks, or hands against a solution."""
    from foldline.study.drills.drill import HAND, Drill, read_count

    read_count(count)
    sitting = Drill(kinds=kinds, row=row, line=line, solution=solution, db=db, seed=seed)
    if progress:
        emit(sitting.progress(), as_json)
    elif not as_json:
        _sit(sitting, count)
    elif HAND in sitting.kinds:
        fix = "Leave out --json to play, or read the solution with: foldline solve FILE --node PATH"
        raise FoldlineError("A hand against a solution is played, so it has no JSON.", fix=fix)
    else:
        emit(sitting.questions(count), as_json)


def _sit(sitting: "Drill", count: int) -> None:
    from foldline.study.drills.drill import Question

    with suppress(EOFError, KeyboardInterrupt):
        for number in range(1, count + 1):
            turn = sitting.next_turn()
            if number == 1:
                print("Type q to stop. Each answer is saved as you give it.")
            print()
            if isinstance(turn, Question):
                _ask(sitting, turn)
            else:
                _play(sitting, turn, number)
    print()
    show(sitting.summary())


def _ask(sitting: "Drill", question: "Question") -> None:
    show(question)
    start = time.monotonic()
    show(_reply(question.unit, lambda typed: sitting.answer(question, typed, time.monotonic() - start)))


def _play(sitting: "Drill", hand: "SolvedHand", number: int) -> None:
    print(f"{number}. A hand against the solution")
    try:
        show(hand)
        while not hand.is_over:
            show(_reply("", hand.play))
            print()
            show(hand)
    finally:
        sitting.record_hand(hand)


def _reply(unit: str, take: Callable[[str], _Reply]) -> _Reply:
    """Ask until `take` can read what is typed. Stopping is an EOFError, however it is asked for."""
    while True:
        try:
            typed = input(f"{unit}> ").strip()
        except (EOFError, KeyboardInterrupt):
            print()
            raise
        except UnicodeDecodeError:
            raise FoldlineError("The answers on standard input are not text.") from None
        if not sys.stdin.isatty():
            print()
        if typed.lower() in ("q", "quit"):
            raise EOFError
        try:
            if typed:
                return take(typed)
        except FileError:
            raise
        except FoldlineError as error:
            print("\n".join(map(printable, str(error).splitlines())))
