"""Questions on the price of a wager. Each answer is the wager's own figure."""

from random import Random
from typing import Any, NamedTuple

from foldline.core.amounts import format_amount, format_rate
from foldline.odds import Wager
from foldline.study.drills.drill_question import PERCENT, TOLERANCE, Question
from foldline.study.drills.drill_spots import DrillSpot

SECONDS = {"bet": 15, "raise": 25}


class _Figure(NamedTuple):
    name: str
    attribute: str  # of a Wager
    asks: str
    rule: str
    sum: str


_FIGURES = {
    "folds": _Figure(
        "Folds needed",
        "folds_needed",
        "How often must a pure bluff win the pot at once, to break even?",
        "risk / (pot + risk)",
        "{risk} / ({pot} + {risk})",
    ),
    "mdf": _Figure(
        "MDF",
        "mdf",
        "What is the minimum defence frequency?",
        "pot / (pot + risk)",
        "{pot} / ({pot} + {risk})",
    ),
    "equity": _Figure(
        "Equity to call",
        "call_equity",
        "What equity does {defender} need to call?",
        "call / (pot + risk + call)",
        "{call} / ({pot} + {risk} + {call})",
    ),
    "bluffs": _Figure(
        "Bluff share",
        "bluff_share",
        "If {bettor} has the nuts or nothing, and no cards were to come, what share may be bluffs?",
        "call / (pot + risk + call)",
        "{call} / ({pot} + {risk} + {call})",
    ),
}
_CONFUSED = ("folds", "mdf", "equity")  # the bluff share is the same number as the equity to call


def price_question(number: int, kind: str, spot: DrillSpot, rng: Random) -> Question:
    figure = _FIGURES[kind.partition("-")[0]]
    answer = _value(figure, spot.wager)
    return Question(
        **about(number, kind, spot),
        prompt=f"{describe(spot)} {figure.asks.format(bettor=spot.bettor, defender=spot.defender)}",
        unit=PERCENT,
        seconds=SECONDS[spot.against],
        answer=answer,
        expected=format_rate(answer),
        working=(f"{figure.name} = {figure.rule}", _worked(figure, spot.wager)),
    )


def which_question(number: int, kind: str, spot: DrillSpot, rng: Random) -> Question:
    figures = [_FIGURES[name] for name in _CONFUSED]
    values = {figure.name: _value(figure, spot.wager) for figure in figures}

    def apart(name: str) -> float:
        return min(abs(values[name] - value) for other, value in values.items() if other != name)

    # Two may be equal, as MDF and the folds needed are for a pot-sized bet.
    name = rng.choice([name for name in values if apart(name) > 2 * TOLERANCE] or [max(values, key=apart)])
    return Question(
        **about(number, kind, spot),
        prompt=f"{describe(spot)} Which figure is {format_rate(values[name])}?",
        choices=tuple(values),
        seconds=SECONDS[spot.against],
        answer=name,
        expected=name,
        working=tuple(_worked(figure, spot.wager) for figure in figures),
    )


def about(number: int, kind: str, spot: DrillSpot) -> dict[str, Any]:
    """The fields that every question takes from its spot."""
    origin = {"source": spot.source, "row": spot.row, "stored": spot.stored}
    return {"number": number, "kind": kind, "line": spot.line, "board": spot.line.board, **origin}


def describe(spot: DrillSpot) -> str:
    wager, action = spot.wager, spot.action
    pot, risk, call, total = map(format_amount, (wager.pot, wager.risk, wager.call, action.total))
    if spot.against == "bet" and wager.risk == wager.call == action.total:
        said = f"{spot.bettor} bets {risk} into {pot}."
    else:
        move = "bets" if spot.against == "bet" else "raises to"
        said = (
            f"The pot is {pot}, with all bets so far. {spot.bettor} {move} {total}, which risks {risk},"
            f" and {spot.defender} has {call} to call."
        )
    return said + (" Leave out the rake." if spot.line.setup.rake else "")


def worked_mdf(wager: Wager) -> str:
    return _worked(_FIGURES["mdf"], wager)


def _value(figure: _Figure, wager: Wager) -> float:
    return float(getattr(wager, figure.attribute))


def _worked(figure: _Figure, wager: Wager) -> str:
    pot, risk, call = map(format_amount, (wager.pot, wager.risk, wager.call))
    numbers = figure.sum.format(pot=pot, risk=risk, call=call)
    return f"{figure.name} = {numbers} = {format_rate(_value(figure, wager))}"
