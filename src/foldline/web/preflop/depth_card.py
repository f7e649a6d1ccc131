"""The push/fold chart on a page, made when it is asked for."""

from nicegui import ui

from foldline.study.preflop.depths import DEPTHS, DepthChart, HandDepth, depth_chart
from foldline.table import Line
from foldline.web.figures import Markup
from foldline.web.frame import card
from foldline.web.jobs import Job


def depth_card(line: Line) -> Job:
    """The job is for the page to stop when it moves on."""

    async def make() -> None:
        chart = await job.run(lambda: depth_chart(line, progress=job.progress, stop=job.stop))
        if chart:
            drawn.content, button.visible = _html(chart, has_others=bool(line.setup.others)), False

    with card("Deepest stack for each hand"):
        with ui.element("div").classes("buttons"):
            button = ui.button(f"Solve {DEPTHS[0]}bb to {DEPTHS[-1]}bb", icon="grid_on", on_click=make)
            button.props("outline data-depths")
        job, drawn = Job(), Markup()
    return job


def _html(chart: DepthChart, *, has_others: bool) -> str:
    verb, low, high = "calls" if chart.calls else "shoves", chart.depths[0], chart.depths[-1]
    cells = "".join(_cell(name, hand, high, verb) for name, hand in chart.hands.items())
    others = ", and the stacks at other tables stay as given" * has_others
    gaps = "; ".join(f"{name} at {_listed(hand.gaps)}" for name, hand in chart.hands.items() if hand.gaps)
    return (
        f'<div class="sv-grid pf-depths" role="group" aria-label="Deepest stack by hand">{cells}</div>'
        f'<p class="sv-legend">The deepest stack, in big blinds before posting, at which {chart.to_act}'
        f" {verb} at least half the time. Everyone at the table has that stack{others}."
        f" It is solved at {len(chart.depths)} depths, from {low:g}bb to {high:g}bb."
        " A hand that about breaks even may fall on either side.</p>"
        + f'<p class="sv-legend">* It folds at some shallower stacks: {gaps}.</p>'
        * bool(gaps)
    )


def _cell(name: str, hand: HandDepth, high: float, verb: str) -> str:
    figure, said = "-", "always folds"
    if hand.deepest:
        figure = f"{hand.deepest:g}{'+' * (hand.deepest == high)}{'*' * bool(hand.gaps)}"
        said = f"{verb} up to {hand.deepest:g}bb" + f", but not at {_listed(hand.gaps)}" * bool(hand.gaps)
    return (
        f'<div data-depth="{name}" role="img" aria-label="{name} {said}" title="{name} {said}"'
        f' style="--depth:{(hand.deepest or 0) / high:.0%}"><b>{name}</b><strong>{figure}</strong></div>'
    )


def _listed(depths: tuple[float, ...]) -> str:
    return ", ".join(f"{depth:g}" for depth in depths) + "bb"
