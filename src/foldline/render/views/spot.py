"""A spot: the table, the price, the defence, the hand and the sizes."""

from collections.abc import Iterator

from foldline.core.amounts import format_amount, format_rate
from foldline.core.cards import format_cards
from foldline.core.messages import advice
from foldline.render.blocks import Block, Facts, Heading, Table, Text
from foldline.render.views import calculator, notes, view
from foldline.render.views.facing import price_rows, prize_rows
from foldline.render.views.pricing import signed, size_notes, sizes_table
from foldline.study.spots.spot import Spot, SpotReport


@view.register
def _spot(spot: Spot) -> Iterator[Block]:
    yield from view(spot.study())


@view.register
def _spot_report(report: SpotReport) -> Iterator[Block]:
    yield from _table_summary(report)
    if facing := report.facing:
        yield Heading(
            f"Facing {report.opponent}: {format_amount(facing.risk)} into {format_amount(facing.pot_before)}"
        )
        yield Facts([*price_rows(facing.mdf, facing.pot_odds, facing.call_equity), *prize_rows(facing.icm)])
    yield from narrowing(report)
    if report.defence:
        from foldline.render.views.defence import defending_range  # needs NumPy, as a plain spot does not

        yield from defending_range(report.defence)
    yield from _verdicts(report)
    yield from sizes(report)
    yield from sums(report)
    yield from notes(report.notes)
    if not (report.sizes or report.ranges or report.hand):
        more = advice("Add {sizes} for a size's price, and {hero_range} and {villain_range} for the hands.")
        yield Text(more, "note")


def sums(report: SpotReport) -> Iterator[Block]:
    if report.facing_working:
        yield from calculator.working("The sums for a call", report.facing_working)
    for size, steps in zip(report.sizes, report.working or (), strict=False):
        yield from calculator.working(f"The sums for {size.formula}", steps)


def _ev(chips: float, prizes: float | None) -> str:
    return signed(chips) if prizes is None else f"{signed(prizes)} in prizes, {signed(chips)} in chips"


def _table_summary(report: SpotReport) -> Iterator[Block]:
    known = {name: format_amount(value) for name, value in report.variables.items()}
    board = f" {format_cards(report.board, ' ')}" if report.board else ""
    owed = f", {known['call']} to call" if report.variables["call"] else ""
    yield Text(
        f"{str(report.street).title()}{board}: pot {known['pot']}, {report.to_act} to act{owed}.", "strong"
    )
    stacks = [
        f"{player.seat} {format_amount(player.stack)}"
        + (f" ({format_amount(player.bet)} in)" if player.bet else "")
        for player in report.players
    ]
    yield Text(f"Behind: {', '.join(stacks)}. Effective stack {known['effStack']}.")


def narrowing(report: SpotReport) -> Iterator[Block]:
    if report.narrowing:
        yield Heading("What each call left")
        rows = [
            (
                str(step.street),
                step.seat,
                format_rate(step.mdf),
                *map(format_amount, (step.combos_before, step.combos)),
            )
            for step in report.narrowing
        ]
        yield Table(("Street", "Caller", "MDF", "Combos before", "Combos left"), rows, words=(0, 1))


def _verdicts(report: SpotReport) -> Iterator[Block]:
    if not (hand := report.hand):
        return
    yield Heading(
        f"Your hand: {format_cards(hand.cards, ' ')}" + (f", {hand.hand_class}" if hand.hand_class else "")
    )
    questions, answers = [], []
    if hand.defend is not None:
        questions.append("Inside the MDF range?")
        answers.append({0.0: "No", 1.0: "Yes"}.get(hand.defend, f"{format_rate(hand.defend, 0)} of the time"))
    if hand.equity is not None and hand.ev_showdown is not None:
        if hand.call_pays is not None:
            questions.append("Does a call pay?")
            answers.append(f"{'Yes' if hand.call_pays else 'No'}, EV {_ev(hand.ev_showdown, hand.prize_ev)}")
        questions.append(f"Equity against {report.opponent}")
        answers.append(format_rate(hand.equity))
    if questions:
        yield Table(questions, [answers], words=range(len(questions)))
    if hand.why:
        yield Text(hand.why)


def sizes(report: SpotReport) -> Iterator[Block]:
    if report.sizes:
        yield Heading("Sizes")
        yield sizes_table(report.sizes)
    if (
        report.hand
        and report.hand.ev_showdown is not None
        and (report.sizes or report.hand.call_pays is None)
    ):
        passive = "calling" if report.variables["call"] else "checking"
        yield Text(
            f"EV of just {passive}, to showdown: {_ev(report.hand.ev_showdown, report.hand.prize_ev)}",
            "strong",
        )
    yield from size_notes(report.sizes)
