"""A spot with all that can be said of it: the report, both ranges' equities, and the outs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from threading import Event

import numpy as np

from foldline.core.cards import Cards, Street
from foldline.core.work import Reporter
from foldline.ranges import Range, RangeLike
from foldline.ranges.combos import Weights
from foldline.showdown.headsup import matchup
from foldline.study.cards.outs import Outs, outs
from foldline.study.game.limits import by_mdf
from foldline.study.line_building import last_decision, quick_sizes
from foldline.study.spots.spot import MOST_CAVEATS, Spot, SpotReport
from foldline.study.spots.spot_ranges import read_typed
from foldline.table import Line, Table

_STEPS = 200  # points along a curve
# Each size that is asked about is a branch of the solve, and the earlier the street, the larger the branch.
_SOLVED_SIZES = {
    Street.PREFLOP: ("2.5bb", "3x"),
    Street.FLOP: ("33%", "75%", "3x"),
    Street.TURN: ("33%", "75%", "150%", "3x"),
    Street.RIVER: ("33%", "75%", "150%", "3x", "All-in"),
}


@dataclass(frozen=True)
class Distribution:
    """One range's equity against the other."""

    seat: str
    combos: float
    equity: float
    curve: tuple[tuple[float, float], ...]  # a share of the range, weakest first, and the equity there


@dataclass(frozen=True)
class Overview:
    report: SpotReport
    distributions: tuple[Distribution, ...]  # hero's first
    outs: Outs | None


def last_spot(line: Line) -> Spot:
    """A random size is drawn alike each time."""
    return Spot(replace(last_decision(line), warnings=line.warnings), seed=0)


def overview(
    line: Line,
    sizes: Sequence[str] = (),
    *,
    hand: str | None = None,
    hero_range: RangeLike | None = None,
    villain_range: RangeLike | None = None,
    calls: RangeLike | None = None,
    folds: str | None = None,
    from_street: Street | str | None = None,
    narrow: str | None = None,
    progress: Reporter | None = None,
    stop: Event | None = None,
) -> Overview:
    """Study the last decision. A range that is not given is worked out along the line.

    With no `from_street`, one that is given is held at this decision, so no solve gives the verdict.
    """
    spot, line = last_spot(line), last_decision(line)
    table, worked = line.table(), None
    if from_street is None and hero_range is None and villain_range is None:
        from_street = Street.PREFLOP
    elif from_street is None and (hero_range is None or villain_range is None):
        read_typed(line, hero_range, villain_range, table.street, [], carried=False)  # no wait for a mistake
        worked = spot.study(from_street=Street.PREFLOP, narrow=narrow, progress=progress, stop=stop)
        hero_range = worked.ranges[worked.to_act] if (is_hero := hero_range is None) else hero_range
        villain_range = villain_range if is_hero else worked.ranges[worked.opponent]
    usual = _usual_sizes(table, is_solved=from_street is not None and not by_mdf(narrow))
    report = spot.study(
        (sizes or usual) if usual else (),
        hand=hand,
        hero_range=hero_range,
        villain_range=villain_range,
        calls=calls,
        folds=folds,
        from_street=from_street,
        narrow=narrow,
        progress=progress,
        stop=stop,
    )
    if worked:
        report = _with_source(report, worked, report.to_act if is_hero else report.opponent)
    held = {seat: Range.of(text, report.board) for seat, text in report.ranges.items()}
    theirs = held.get(report.opponent)
    drawing = report.street in (Street.FLOP, Street.TURN)
    return Overview(
        report,
        _distributions(held, (report.to_act, report.opponent), report.board),
        outs(hand, board=report.board, vs=theirs) if drawing and hand and theirs is not None else None,
    )


def _usual_sizes(table: Table, *, is_solved: bool) -> list[str]:
    usual = quick_sizes(table)
    few = [size for name, size in usual.items() if is_solved and name in _SOLVED_SIZES[table.street]]
    return [size.formula for size in few or usual.values()]


def _with_source(report: SpotReport, worked: SpotReport, seat: str) -> SpotReport:
    """Tell how the range of `seat`, which came from `worked`, was found."""
    said = f"{seat}'s range is worked out along the line, without regard to the one that is typed."
    return replace(
        report,
        picked_ranges={seat: worked.picked_ranges[seat]},
        narrowing=tuple(step for step in worked.narrowing if step.seat == seat),
        streets=tuple(step for step in worked.streets if step.seat == seat),
        caveats=(said, *report.caveats)[:MOST_CAVEATS],
        notes=tuple(dict.fromkeys((said, *report.notes, *worked.notes))),
    )


def _distributions(held: Mapping[str, Range], seats: Sequence[str], board: Cards) -> tuple[Distribution, ...]:
    if any(seat not in held for seat in seats):
        return ()
    pair = matchup(held[seats[0]], held[seats[1]], board)
    return tuple(
        Distribution(seat, held[seat].combos, equity, equity_curve(held[seat].weights, by_combo))
        for seat, equity, by_combo in zip(seats, pair.equities, pair.by_combo, strict=True)
    )


def equity_curve(weights: Weights, equities: Weights) -> tuple[tuple[float, float], ...]:
    """The equity at even steps through a range, from its weakest hand to its best."""
    known = np.flatnonzero((weights > 0) & ~np.isnan(equities))
    order = known[np.argsort(equities[known])]
    reached = np.cumsum(weights[order])
    shares = np.linspace(0, 1, _STEPS + 1)
    places = np.searchsorted(reached, shares * reached[-1])
    return tuple(zip(shares.tolist(), equities[order[places]].tolist(), strict=True))
