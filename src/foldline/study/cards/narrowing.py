"""Carrying ranges from an earlier street to the end of a line: each caller keeps their MDF defence."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from foldline.core.cards import Street
from foldline.ranges import Range
from foldline.study.cards.defence import rank
from foldline.table import Line, Move


@dataclass(frozen=True)
class Narrowing:
    """What a call left of a range."""

    street: Street
    seat: str
    mdf: float
    combos_before: float
    combos: float
    text: str


def narrow(
    line: Line,
    start: Street,
    ranges: Mapping[int, Range],
    threads: int | None,
    *,
    past_preflop: Collection[int] = (),
) -> tuple[dict[int, Range], list[Narrowing]]:
    """The ranges, by seat, at the end of the line, from those held when `start` began.

    The ranges of the seats in `past_preflop` already show their preflop calls.
    """
    held = dict(ranges)
    steps = []
    for table, action in line.replay():
        if action.street < start or action.kind != Move.CALL or action.seat not in held:
            continue
        if action.street is Street.PREFLOP and action.seat in past_preflop:
            continue
        wager, bettor = table.decision().to_defend, table.last_aggressor
        if wager is None or bettor is None:  # a limp calls no wager
            continue
        seat = line.setup.seats[action.seat]
        held[action.seat].require_hands(f"range of {seat}", table.board)
        ranking = rank(held[action.seat].without(table.board), held.get(bettor), table.board, threads)
        kept = held[action.seat] = ranking.continuing(wager.mdf)
        text = kept.rounded(3).text_on(table.board)
        steps.append(
            Narrowing(action.street, seat, wager.mdf, float(ranking.weights.sum()), kept.combos, text)
        )
    for number, hands in held.items():
        hands.require_hands(f"range of {line.setup.seats[number]}", line.board)
    return {number: hands.without(line.board) for number, hands in held.items()}, steps
