"""The drill's record, kind by kind."""

from collections.abc import Iterator

from foldline.core.amounts import format_rate
from foldline.core.messages import advice
from foldline.render.blocks import Block, Table, Text
from foldline.render.views import view
from foldline.study.drills.drill_progress import DrillProgress, KindProgress


def due_words(kind: KindProgress) -> str:
    if not kind.due_in:
        return "new" if kind.due_in is None else "now"
    minutes = max(1, round(kind.due_in / 60))
    if minutes < 60:
        return f"in {minutes} min"
    hours = round(minutes / 60)
    return f"in {hours} h" if hours < 48 else f"in {round(hours / 24)} days"


@view.register
def _progress(progress: DrillProgress) -> Iterator[Block]:
    if not progress.asked:
        yield Text(advice("No answers yet. Start with: {@Drill}"))
        return
    yield Text(f"{progress.correct:,} of {progress.asked:,} right", "strong")
    rows = [
        (
            each.kind,
            f"{each.asked:,}",
            format_rate(each.correct / each.asked, 0) if each.asked else "",
            f"{each.late:,}" if each.seconds is not None else "",
            "" if each.seconds is None else f"{each.seconds:.1f}",
            due_words(each),
        )
        for each in progress.kinds
    ]
    yield Table(("Kind", "Asked", "Right", "Late", "Seconds", "Due"), rows, words=(0, 5))
    for each in progress.kinds:
        if each.lost_bb is not None:
            yield Text(f"{each.name}: you lose {each.lost_bb:.2f}bb a question.")
        if each.lost_share is not None:
            yield Text(f"Against solutions you lose {format_rate(each.lost_share)} of the pot a hand.")
