"""The price of a call, and the answer for a hand."""

from collections.abc import Iterator
from math import isinf

from foldline.core.amounts import format_amount, format_rate
from foldline.render.blocks import Block, Facts, Table, Text
from foldline.render.views import calculator, notes, view
from foldline.render.views.facing import price_rows, prize_rows
from foldline.render.views.pricing import signed
from foldline.study.calculators.call import CallReport


@view.register
def _call(report: CallReport) -> Iterator[Block]:
    action = f"Facing {format_amount(report.facing)}, pot {format_amount(report.pot)}"
    yield calculator.title(action, None, report.rake)
    price = price_rows(report.mdf, report.pot_odds, report.call_equity)
    yield Facts([_cost(report), *price, *prize_rows(report.icm), *_hand(report)])
    if report.outs is not None:
        yield _outs(report)
    if report.verdict:
        yield Text(_verdict(report), "strong")
    if report.working:
        yield from calculator.working("The sums", report.working)
    yield from notes(report.notes)


def _cost(report: CallReport) -> tuple[str, str, str]:
    blinds = "" if report.big_blinds is None else f"{format_amount(report.big_blinds)}bb, "
    words = f"{blinds}{'all-in, ' * report.all_in}for a final pot of {format_amount(report.final_pot)}"
    return "To call", format_amount(report.to_call), words


def _hand(report: CallReport) -> list[tuple[str, str, str]]:
    if report.equity is None or report.ev is None or report.implied_needed is None:
        return []
    implied = (
        ("-", "no later winnings pay for a hand that never wins")
        if isinf(report.implied_needed)
        else (format_amount(round(report.implied_needed, 9)), "more to win later, each time that you win")
    )
    gain = report.icm.ev if report.icm else None
    return [
        ("Your equity", format_rate(report.equity), "" if report.bluffs is None else "their share of bluffs"),
        ("EV of a call", signed(report.ev), "against folding, with no more betting"),
        ("Implied odds needed", *implied)
        if gain is None
        else ("Prize EV of a call", signed(gain), "the same, in prizes"),
    ]


def _outs(report: CallReport) -> Table:
    chances = [
        ("Next card", report.hit_next, report.rule_next),
        ("By the river", report.hit_by_river, report.rule_by_river),
    ]
    rows = [[name, format_rate(exact or 0), format_rate(rule or 0)] for name, exact, rule in chances]
    return Table([f"{report.outs} outs on the {report.street}", "Exact", "Rule of 2 and 4"], rows, (0, 2))


def _verdict(report: CallReport) -> str:
    word = {"call": "Call", "fold": "Fold"}.get(report.verdict or "", "Call or fold")
    have, need = format_rate(report.equity or 0, 2), format_rate((report.icm or report).call_equity, 2)
    need += " in prizes" if report.icm else ""
    if report.bluffs is None:
        return f"{word} on direct odds: you have {have} and need {need}."
    return f"{word} a bluff-catcher: they bluff {have} and you need {need}. MDF gives way to a read."
