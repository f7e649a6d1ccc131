"""The push/fold chart on a page, made when it is asked for."""

from nicegui import ui

from foldline.render.views.depths import depth_blocks
from foldline.study.preflop.depths import DEPTHS, depth_chart
from foldline.table import Line
from foldline.web.figures import Markup
from foldline.web.frame import card, div
from foldline.web.jobs import Job


def depth_card(line: Line) -> Job:
    """The job is for the page to stop when it moves on."""

    async def make() -> None:
        chart = await job.run(lambda: depth_chart(line, progress=job.progress, stop=job.stop))
        if chart:
            drawn.blocks(depth_blocks(chart, has_others=bool(line.setup.others)))
            row.visible = False

    with card("Deepest stack for each hand"):
        with div("buttons") as row:
            button = ui.button(f"Solve {DEPTHS[0]}bb to {DEPTHS[-1]}bb", icon="grid_on", on_click=make)
            button.props("outline data-depths")
        job, drawn = Job(), Markup()
    return job
