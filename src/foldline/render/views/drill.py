"""A sheet of questions, and the summary of a sitting."""

from collections.abc import Iterator

from foldline.core.amounts import format_amount, format_rate
from foldline.core.messages import advice
from foldline.render.blocks import Block, Heading, Text
from foldline.render.views import blocks_of, counted, view
from foldline.study.drills.drill import KINDS, Questions, Summary


@view.register
def _questions(sheet: Questions) -> Iterator[Block]:
    for question in sheet.questions:
        yield from blocks_of(question)
        yield Text(f"Answer: {question.expected}")
        yield from (Text(f"  {step}") for step in question.working)


@view.register
def _summary(summary: Summary) -> Iterator[Block]:
    if not (summary.asked or summary.hands):
        yield Text("Nothing was answered.")
        return
    yield Heading("Summary")
    if summary.seconds is not None:
        late = f", {summary.late} of them late" if summary.late else ""
        yield Text(
            f"{summary.correct} of {summary.asked} right{late}, at {summary.seconds:.1f} s a question."
        )
    if summary.lost is not None and summary.lost_share is not None:
        hands = counted(summary.hands, "hand")
        each = f"{format_rate(summary.lost_share)} of the pot a hand"
        yield Text(f"EV lost in {hands}: {format_amount(summary.lost, 2)}, which is {each}.")
    if summary.lost_bb is not None:
        yield Text(f"EV lost in questions: {summary.lost_bb:.2f}bb.")
    if summary.missed:
        yield Text(f"Missed, and soon to return: {'; '.join(KINDS[kind] for kind in summary.missed)}")
    yield Text(advice("Your progress is saved. See it with: {@Drill.progress}"), "note")
