"""A plan, street by street."""

from collections.abc import Iterator

from foldline.core.amounts import format_amount, format_rate
from foldline.render.blocks import Block, Table, Text
from foldline.render.views import notes, view
from foldline.study.calculators.plan import Plan


def headline(plan: Plan) -> str:
    each = "" if plan.share is None else f": bet {format_rate(plan.share)} of the pot"
    again = " each street" if each and len(plan.streets) > 1 else ""
    return f"Pot {format_amount(plan.pot)}, stack {format_amount(plan.stack)}{each}{again}"


@view.register
def _plan(plan: Plan) -> Iterator[Block]:
    yield Text(headline(plan), "strong")
    columns = (
        "Street",
        "Bet",
        "Pot share",
        "Pot after",
        "Stack after",
        "MDF",
        "Still defending",
        "Value",
        "Bluffs",
    )
    rows = [
        (
            str(step.street).title(),
            format_amount(step.bet),
            format_rate(step.pot_share),
            format_amount(step.pot),
            "all-in" if step.all_in else format_amount(step.stack),
            *map(format_rate, (step.mdf, step.defending, step.value_share, step.bluff_share)),
        )
        for step in plan.streets
    ]
    yield Table(columns, rows)
    first = plan.streets[0]
    yield Text(f"At MDF, {format_rate(plan.defended_to_showdown)} of their range reaches showdown.")
    bluffs = format_amount(first.bluff_share / first.value_share)
    yield Text(f"Bluffs for each value hand in the first bet: {bluffs}.")
    if plan.share is None or abs(plan.share - plan.geometric_share) > 1e-9:
        yield Text(
            f"The geometric size, all-in on the river, is {format_rate(plan.geometric_share)} of the pot."
        )
    yield from notes(plan.notes)
