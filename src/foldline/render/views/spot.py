"""A spot: the table, the price, the defence, the hand and the sizes."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from foldline.core.amounts import format_amount, format_rate
from foldline.core.cards import format_cards
from foldline.core.messages import advice
from foldline.render.blocks import Block, Facts, Heading, Table, Text
from foldline.render.views import calculator, remarks, view
from foldline.render.views.facing import price_rows, prize_rows
from foldline.render.views.pricing import choices_table, signed, signed_chips, size_notes, sizes_table
from foldline.study.spots.spot import Spot, SpotReport
from foldline.table.action import action_words

if TYPE_CHECKING:
    from foldline.study.spots.verdict import Verdict


@view.register
def _spot(spot: Spot) -> Iterator[Block]:
    yield from view(spot.study())


@view.register
def _spot_report(report: SpotReport) -> Iterator[Block]:
    yield from opening(report)
    is_worked_out = bool(report.streets or (report.hand and report.hand.advice))
    if not is_worked_out:
        yield from (*narrowing(report), *defence(report))
    yield from verdict(report)
    if is_worked_out:
        yield from defence(report) if report.explain or not report.hand else ()
        yield from (*betting(report), *narrowing(report))
    yield from sizes(report)
    yield from sums(report)
    yield from remarks(report.caveats, report.notes, in_full=report.explain)
    if not (report.sizes or report.ranges or report.hand):
        yield Text(advice("Add {hand} for what to do, and {sizes} for a size's price."), "note")


def opening(report: SpotReport) -> Iterator[Block]:
    """What needs no cards, and so is known at once."""
    yield from _table_summary(report)
    if facing := report.facing:
        yield Heading(
            f"Facing {report.opponent}: {format_amount(facing.risk)} into {format_amount(facing.pot_before)}"
        )
        yield Facts([*price_rows(facing.mdf, facing.pot_odds, facing.call_equity), *prize_rows(facing.icm)])


def defence(report: SpotReport) -> Iterator[Block]:
    if report.defence:
        from foldline.render.views.defence import defending_range  # needs NumPy, as a plain spot does not

        yield from defending_range(report.defence)


def betting(report: SpotReport) -> Iterator[Block]:
    if wager := report.betting:
        from foldline.render.grids import betting_grid

        value, bluffs = format_amount(wager.value_combos, 1), format_amount(wager.bluff_combos, 1)
        share = format_rate(wager.bluff_share, 0)
        yield Heading(f"{wager.seat}'s wager: {value} combos of value, {bluffs} of bluffs ({share})")
        yield betting_grid(wager.value, wager.bluffs, report.board)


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
    if report.streets:
        yield Heading("How the ranges narrowed")
        rows = [
            (
                str(step.street),
                step.seat,
                ", ".join(map(action_words, step.actions)) + " (rare)" * step.rare,
                *(format_amount(combos, 1) for combos in (step.combos_before, step.combos)),
            )
            for step in report.streets
        ]
        yield Table(("Street", "Seat", "Played", "Combos before", "Combos left"), rows, words=(0, 1, 2))
    elif report.narrowing:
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


def verdict(report: SpotReport) -> Iterator[Block]:
    if not (hand := report.hand):
        return
    yield Heading(
        f"Your hand: {format_cards(hand.cards, ' ')}" + (f", {hand.hand_class}" if hand.hand_class else "")
    )
    if hand.advice:
        yield from _advice(report, hand)
        return
    questions, answers = [], []
    if hand.defend is not None:
        questions.append("Inside the MDF range?")
        answers.append({0.0: "No", 1.0: "Yes"}.get(hand.defend, f"{format_rate(hand.defend, 0)} of the time"))
    if hand.equity is not None and hand.ev_showdown is not None:
        if hand.call_pays is not None:
            questions.append("Does a call pay?")
            answers.append(f"{'Yes' if hand.call_pays else 'No'}, EV {_ev(hand.ev_showdown, hand.prize_ev)}")
        questions.append(f"Equity against {_listed(hand.against)}")
        answers.append(format_rate(hand.equity))
    if questions:
        yield Table(questions, [answers], words=range(len(questions)))
    if hand.why:
        yield Text(hand.why)


def verdict_figures(report: SpotReport) -> Iterator[tuple[str, str, str]]:
    """The verdict's figures, each with its name and a few words, for a page's tiles."""
    for block in verdict(report):
        if isinstance(block, Facts):
            yield from block.rows
        elif isinstance(block, Table) and report.hand and not report.hand.advice:
            for question, answer in zip(block.columns, block.rows[0], strict=True):
                figure, _, words = answer.replace(",", "", 1).partition(" ")
                yield question, figure, words


def _advice(report: SpotReport, hand: "Verdict") -> Iterator[Block]:
    yield Text(hand.advice or "", "strong")
    if solver := hand.solver:
        yield choices_table(solver.evs, solver.prize_evs, solver.strategy, solver.frequencies, signed_chips)
    facts = []
    if hand.equity is not None:
        needs = report.defence and f", and a call needs {format_rate(report.defence.call_equity)}"
        facts.append(("Equity", format_rate(hand.equity), f"against {_listed(hand.against)}{needs or ''}"))
    if report.defence and hand.place is not None:
        kept = format_rate(report.defence.defended / report.defence.combos, 0)
        where = {0.0: "outside", 1.0: "inside"}.get(hand.defend or 0.0, "on the edge of")
        name = "MDF range" if len(hand.against) == 1 else "shared defence"
        facts.append(
            (
                "In your range",
                f"top {format_rate(max(hand.place, 0.01), 0)}",
                f"{where} the {name}, the top {kept}",
            )
        )
    yield from [Facts(facts)] if facts else ()
    yield from [Text(hand.why)] if hand.why else ()


def _listed(seats: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(seats[:-1]), seats[-1])))


def sizes(report: SpotReport) -> Iterator[Block]:
    if report.sizes:
        yield Heading("Sizes")
        yield sizes_table(report.sizes)
    if (
        report.hand
        and not (report.hand.solver and all(size.is_summed for size in report.sizes))
        and report.hand.ev_showdown is not None
        and (report.sizes or report.hand.call_pays is None)
    ):
        passive = "calling" if report.variables["call"] else "checking"
        yield Text(
            f"EV of just {passive}, to showdown: {_ev(report.hand.ev_showdown, report.hand.prize_ev)}",
            "strong",
        )
    yield from size_notes(report.sizes)
