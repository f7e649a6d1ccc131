"""A spot with all that can be said of it: the report, both ranges' equities, and the outs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from foldline.core.cards import Cards, Street
from foldline.core.errors import FoldlineError
from foldline.core.work import thread_count
from foldline.ranges import Range, RangeLike
from foldline.ranges.combos import Weights
from foldline.showdown.headsup import matchup
from foldline.study.cards.outs import Outs, outs
from foldline.study.line_building import last_decision, quick_sizes
from foldline.study.spots.spot import Spot, SpotReport
from foldline.study.spots.spot_ranges import SpotRanges
from foldline.table import Line

_STEPS = 200  # points along a curve
_CARRIED = "A picked range is narrowed to MDF by each call. A bet, raise or check keeps every hand."


@dataclass(frozen=True)
class Distribution:
    """One range's equity against the other."""

    seat: str
    combos: float
    equity: float
    curve: tuple[tuple[float, float], ...]  # a share of the range, weakest first, and the equity there


@dataclass(frozen=True)
class Overview:
    line: Line  # up to the decision that is studied
    is_past: bool  # the line went on from there, and closed the betting
    report: SpotReport
    distributions: tuple[Distribution, ...]  # hero's first
    outs: Outs | None


def overview(
    line: Line,
    sizes: Sequence[str] = (),
    *,
    hand: str | None = None,
    hero_range: RangeLike | None = None,
    villain_range: RangeLike | None = None,
    calls: RangeLike | None = None,
    folds: str | None = None,
    from_street: str | None = None,
) -> Overview:
    """Study the last decision. With no `from_street`, a range that is not given is picked from the line."""
    whole, line = line, last_decision(line)
    spot, table = Spot(line, seed=0), line.table()
    usual = [size.formula for size in quick_sizes(table).values()]
    given = {table.hero: hero_range, table.opponent(): villain_range}
    missing = [seat for seat, hands in given.items() if hands is None]
    picks = _Picks(line, [] if from_street else missing)
    hero, villain = {**given, **picks.held}.values()
    report = spot.study(
        (sizes or usual) if usual else (),
        hand=hand,
        hero_range=hero,
        villain_range=villain,
        calls=calls,
        folds=folds,
        from_street=from_street,
    )
    report = picks.told_in(report)
    held = {seat: Range.of(text, report.board) for seat, text in report.ranges.items()}
    theirs = held.get(report.opponent)
    drawing = report.street in (Street.FLOP, Street.TURN)
    return Overview(
        line,
        line != whole,
        report,
        _distributions(held, (report.to_act, report.opponent), report.board),
        outs(hand, board=report.board, vs=theirs) if drawing and hand and theirs is not None else None,
    )


class _Picks:
    """The ranges of `seats` as the line suggests them, carried from preflop to its end."""

    def __init__(self, line: Line, seats: Sequence[int]) -> None:
        self.held: dict[int, Range] = {}
        self._names = [line.setup.seats[seat] for seat in seats]
        self._found: SpotRanges | None = None
        self._notes: list[str] = []
        if not seats:
            return
        try:
            self._found = SpotRanges(line, None, None, Street.PREFLOP, thread_count(None))
        except FoldlineError as error:
            self._notes = [f"No range could be picked from the line. {error.cause}"]
            return
        # Without its name, a range that has been carried here is not taken for a stale one.
        self.held = {seat: Range.from_weights(self._found.held[seat].weights) for seat in seats}
        self._notes = list(self._found.notes)
        if any(action.street > Street.PREFLOP for action in line.actions):
            self._notes.append(_CARRIED)
        if len(seats) == 1:
            self._notes.insert(1, f"Only {self._names[0]}'s pick is used: the other range is as typed.")

    def told_in(self, report: SpotReport) -> SpotReport:
        report = replace(report, notes=(*self._notes, *report.notes))
        if not self._found:
            return report
        return replace(
            report,
            picked_ranges={name: self._found.picked[name] for name in self._names},
            narrowing=tuple(step for step in self._found.narrowing if step.seat in self._names),
        )


def _distributions(held: Mapping[str, Range], seats: Sequence[str], board: Cards) -> tuple[Distribution, ...]:
    if len(held) < 2:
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
