"""A question, and its marking."""

from collections.abc import Iterator

from foldline.render.blocks import Block, Heading, Text
from foldline.render.views import view
from foldline.study.drills.drill_question import KINDS, MISTAKE, PREFLOP, Marked, Question


def verdict(marked: Marked) -> str:
    word = ("Right" if marked.in_time else "Right, but late") if marked.correct else "Wrong"
    lost = f" You lose {marked.lost_bb:.2f}bb." if marked.lost_bb else ""
    return f"{word}. The answer is {marked.expected}.{lost} You took {marked.seconds:.1f} s."


@view.register
def _question(question: Question) -> Iterator[Block]:
    yield Heading(f"{question.number}. {KINDS[question.kind]} ({question.seconds} s)")
    yield Text(question.source, "note")
    if question.kind in ("defence", PREFLOP, MISTAKE):
        yield Text(str(question.line), "note")
    yield Text(question.prompt, "strong")
    if question.choices:
        yield Text("   ".join(f"{number}) {choice}" for number, choice in enumerate(question.choices, 1)))


@view.register
def _marked(marked: Marked) -> Iterator[Block]:
    yield Text(verdict(marked), ("good" if marked.in_time else "plain") if marked.correct else "bad")
    yield from (Text(f"  {step}") for step in marked.working)
