"""The push/fold chart: the deepest stack for each hand."""

from collections.abc import Iterator

from foldline.render.blocks import GREEN, RED, Block, Cell, Grid, Key, Text
from foldline.study.preflop.depths import DepthChart, HandDepth


def depth_blocks(chart: DepthChart, *, has_others: bool) -> Iterator[Block]:
    verb, low, high = "calls" if chart.calls else "shoves", chart.depths[0], chart.depths[-1]
    cells = [_cell(name, hand, high) for name, hand in chart.hands.items()]
    yield Grid(cells, [Key(f"{chart.to_act} {verb} up to this stack", GREEN if chart.calls else RED)])
    others = ", and the stacks at other tables stay as given" * has_others
    yield Text(
        f"The deepest stack, before posting, at which {chart.to_act} {verb} at least half the time."
        f" Everyone at the table has that stack{others}."
        f" It is solved at {len(chart.depths)} depths, from {low:g}bb to {high:g}bb."
        " A hand that about breaks even may fall on either side.",
        "note",
    )
    gaps = [
        f"{name} at {', '.join(f'{depth:g}' for depth in hand.gaps)}bb"
        for name, hand in chart.hands.items()
        if hand.gaps
    ]
    if gaps:
        yield Text(f"Hands with gaps fold at some shallower stacks: {'; '.join(gaps)}.", "note")


def _cell(name: str, hand: HandDepth, high: float) -> Cell:
    if not hand.deepest:
        return Cell(name, "", 0, ())
    mark = f"{hand.deepest:g}{'+' if hand.deepest == high else 'bb'}{' gaps' * bool(hand.gaps)}"
    return Cell(name, mark, hand.deepest / high, (1,))
