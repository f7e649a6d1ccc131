"""The `drill` command, which asks and listens."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from foldline.cli.invocation import Invocation
from foldline.cli.progress import progress_meter
from foldline.core.errors import FileError, FoldlineError, StoppedError, printable

if TYPE_CHECKING:
    from foldline.study.drills.drill import Drill, Question
    from foldline.study.drills.solved_hand import SolvedHand

_Reply = TypeVar("_Reply")
_DEALING = "Dealing"


def drill(run: Invocation) -> None:
    from foldline.study.drills.drill import COUNT, HAND, read_count

    count, progress = read_count(run.given.pop("count", COUNT)), run.given.pop("progress", False)
    sitting = run.call()
    if progress:
        run.emit(sitting.progress())
    elif not run.json:
        _sit(run, sitting, count)
    elif HAND in sitting.kinds:
        fix = "Leave out --json to play, or read the solution with: foldline solve FILE --node PATH"
        raise FoldlineError("A hand against a solution is played, so it has no JSON.", fix=fix)
    else:
        with progress_meter(_DEALING) as meter:
            questions = sitting.questions(count, progress=meter)
        run.emit(questions)


def _sit(run: Invocation, sitting: "Drill", count: int) -> None:
    from foldline.study.drills.drill import Question

    with suppress(EOFError, KeyboardInterrupt, StoppedError):
        for number in range(1, count + 1):
            with progress_meter(_DEALING) as meter:
                turn = sitting.next_turn(progress=meter)
            if number == 1:
                print("Type q to stop. Each answer is saved as you give it.")
            print()
            if isinstance(turn, Question):
                _ask(run, sitting, turn)
            else:
                _play(run, sitting, turn, number)
    print()
    run.show(sitting.summary())


def _ask(run: Invocation, sitting: "Drill", question: "Question") -> None:
    run.show(question)
    start = time.monotonic()
    run.show(
        _reply(run, question.unit, lambda typed: sitting.answer(question, typed, time.monotonic() - start))
    )


def _play(run: Invocation, sitting: "Drill", hand: "SolvedHand", number: int) -> None:
    print(f"{number}. A hand against the solution")
    try:
        run.show(hand)
        while not hand.is_over:
            run.show(_reply(run, "", hand.play))
            print()
            run.show(hand)
    finally:
        sitting.record_hand(hand)


def _reply(run: Invocation, unit: str, take: Callable[[str], _Reply]) -> _Reply:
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
            print("\n".join(map(printable, error.worded(run.word).splitlines())))
