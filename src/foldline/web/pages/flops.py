"""The Flop reports page: the reports that the user has, with one of them open."""

import asyncio
from functools import partial

from nicegui import background_tasks, ui

from foldline.core.errors import FoldlineError
from foldline.study.batches.known_batches import known_batches, open_batch
from foldline.web.flops_view import FlopsView
from foldline.web.frame import Query, card, div, link, links, page
from foldline.web.messages import Mistake


@page("/flops", "Flop reports")
def flops(query: Query) -> None:
    with card():
        with div("spread"):
            choices = div("buttons fp-batches")
            links({"Start one from a hand": link("/study", tab="flops")})
        mistake = Mistake("batch")
    place = div()

    async def show() -> None:
        try:
            names = await asyncio.to_thread(known_batches)
            chosen = query.get("batch") or next(iter(names), "")
            address = partial(link, "/flops", batch=chosen)
            with choices:
                for name in names:
                    ui.link(name, address(batch=name)).props("aria-current=true" * (name == chosen))
                if not names:
                    ui.label("No flop reports yet. One shows where each size is bet, and how it is met.")
            if chosen:
                report = await asyncio.to_thread(open_batch, chosen)
                with place:
                    FlopsView(report, query, lambda view: ui.navigate.history.replace(address(**view)))
        except FoldlineError as error:
            mistake.show(error)

    background_tasks.create(show())
