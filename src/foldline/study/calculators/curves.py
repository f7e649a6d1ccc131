"""A wager's figures as one thing about it varies. The plots and the web pages draw the same points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TypeAlias

from foldline.odds import Wager

Point: TypeAlias = tuple[float, float]

_BEND_STEPS = 25


@dataclass(frozen=True)
class SizeCurves:
    """Wagers from tiny to large in one spot, each with its share of the pot."""

    widest: float
    wagers: tuple[tuple[float, Wager], ...]

    def line(self, figure: str) -> list[Point]:
        return [(share, getattr(wager, figure)) for share, wager in self.wagers]


@dataclass(frozen=True)
class EvCurve:
    """EV against a rate from 0 to 1."""

    line: tuple[Point, ...]
    break_even: float | None  # None when the line never crosses zero


def pot_share(wager: Wager) -> float:
    """A bet's share of the pot, or a raise's share of the pot after a call."""
    return float(wager.call / (wager.pot + wager.risk - wager.call))


def against_size(wagers: Sequence[Wager], *, at_least: float = 2.0, steps: int = 120) -> SizeCurves:
    """Sizes up to `at_least` pots, and past all of `wagers`. They are closest where the curves bend most."""
    base = wagers[0]
    owed, widest = base.risk - base.call, max(at_least, *map(pot_share, wagers)) * 1.05
    shares = (widest * (step / steps) ** 2 for step in range(1, steps + 1))
    calls = ((share, (base.pot + owed) * Decimal(share)) for share in shares)
    return SizeCurves(
        widest, tuple((share, replace(base, risk=owed + call, call=call)) for share, call in calls)
    )


def against_folds(wager: Wager, equity: float = 0, opponents: int = 1) -> EvCurve:
    """The bettor's EV against how often each opponent folds."""
    steps = 1 if opponents == 1 else _BEND_STEPS
    line = tuple(
        (step / steps, wager.ev(step / steps, equity=equity, opponents=opponents))
        for step in range(steps + 1)
    )
    return EvCurve(line, wager.folds_needed_semi_bluff(equity) ** (1 / opponents) or None)


def against_equity(wager: Wager) -> EvCurve:
    """The caller's EV against their equity."""
    even = wager.call_equity
    return EvCurve(((0, wager.call_ev(0)), (1, wager.call_ev(1))), even if even <= 1 else None)
