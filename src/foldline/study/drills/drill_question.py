"""A question of the drill, and how an answer to it is marked."""

import math
import re
from dataclasses import dataclass, field

from foldline.core.amounts import parse_rate
from foldline.core.cards import Cards
from foldline.core.errors import FoldlineError, quoted
from foldline.core.results import HIDDEN, IF_KNOWN, Result
from foldline.table import Line

HAND = "hand"  # the one kind that is played, not asked
PREFLOP = "preflop"  # asked only by name, since it may take a solve
MISTAKE = "mistake"  # asked once hands have been reviewed
KINDS = {
    "folds-bet": "Folds needed by a bet",
    "folds-raise": "Folds needed by a raise",
    "mdf-bet": "MDF against a bet",
    "mdf-raise": "MDF against a raise",
    "bluffs-bet": "Bluff share of a bet",
    "bluffs-raise": "Bluff share of a raise",
    "equity-bet": "Equity to call a bet",
    "equity-raise": "Equity to call a raise",
    "which": "Which figure is this?",
    "outs": "Count the clean outs",
    "defence": "Is it in the defence?",
    MISTAKE: "Your costliest decisions",
    PREFLOP: "Play before the flop",
    HAND: "Play against a solution",
}
PERCENT, OUTS = "%", "outs"  # units
TOLERANCE = 0.02  # how far off a rate may be: it is a sum to do at the table
SLIP_BB = 0.05  # a smaller loss before the flop is no mistake
MAX_ANSWER_CHARACTERS = 100

_FRACTION = re.compile(r"([0-9]+)\s*/\s*([0-9]+)")
_COUNT = re.compile(r"([0-9]{1,2})(?:\s*outs?)?")


@dataclass(frozen=True, kw_only=True)
class Question(Result):
    """`answer`, `expected`, `working` and `losses` give it away, so show them only afterwards."""

    number: int  # from 1, within its drill
    kind: str
    prompt: str
    choices: tuple[str, ...] | None = None  # None when the answer is a number
    unit: str = ""  # of that number
    seconds: int  # allowed
    line: Line  # it ends at the decision
    board: Cards = ()
    hand: Cards = ()
    villain_hand: Cards = ()  # face up, for counting outs
    source: str  # where the spot came from, in words
    row: str | None = field(default=None, metadata=IF_KNOWN)  # the id of the report's row
    stored: str | None = field(default=None, metadata=IF_KNOWN)  # the key of the stored hand
    answer: float | str  # a rate as a fraction, a count, or one of the choices
    expected: str  # the answer as it is shown
    working: tuple[str, ...]
    losses: tuple[float, ...] | None = field(default=None, metadata=IF_KNOWN)  # by choice, in big blinds
    item: str | None = field(default=None, metadata=HIDDEN)  # for one that has a schedule of its own


@dataclass(frozen=True)
class Marked(Result):
    kind: str
    correct: bool
    in_time: bool
    seconds: float  # taken
    expected: str
    working: tuple[str, ...]
    lost_bb: float | None = field(default=None, metadata=IF_KNOWN)  # beside the best action


def mark(question: Question, typed: str, seconds: float) -> Marked:
    if not (math.isfinite(seconds) and seconds >= 0):
        raise FoldlineError(f"seconds must be zero or more, not {seconds}.", argument="seconds")
    if len(typed) > MAX_ANSWER_CHARACTERS:
        raise FoldlineError(f"The answer is too long: the limit is {MAX_ANSWER_CHARACTERS} characters.")
    text, lost = typed.strip(), None
    if question.choices and question.losses:
        lost = question.losses[question.choices.index(_choice(text, question.choices))]
        correct = lost <= SLIP_BB
    elif question.choices:
        correct = _choice(text, question.choices) == question.answer
    elif question.unit == OUTS:
        correct = _count(text) == question.answer
    else:
        # The figure shown is rounded, and an answer that is two points from it must pass too.
        correct = abs(_rate(text) - float(question.answer)) <= TOLERANCE + 0.0005
    in_time = seconds <= question.seconds
    return Marked(question.kind, correct, in_time, seconds, question.expected, question.working, lost)


def _choice(text: str, choices: tuple[str, ...]) -> str:
    """By its number, or by the start of one of its words."""
    numbered = {str(number): choice for number, choice in enumerate(choices, 1)}
    if text in numbered:
        return numbered[text]
    fitting = [choice for choice in choices if f" {text.lower()}" in f" {choice.lower()}"]
    if len(fitting) != 1:
        listed = ", ".join(f"{number} for {choice}" for number, choice in numbered.items())
        raise FoldlineError(f"{quoted(text)} is not one of the choices.", fix=f"Type {listed}.")
    return fitting[0]


def _count(text: str) -> int:
    if not (found := _COUNT.fullmatch(text.lower())):
        raise FoldlineError(f"{quoted(text)} is not a number of outs.", fix="Type a whole number, such as 9.")
    return int(found[1])


def _rate(text: str) -> float:
    if (found := _FRACTION.fullmatch(text)) and int(found[2]):
        return parse_rate(int(found[1]) / int(found[2]), "The answer")
    return parse_rate(text, "The answer")
