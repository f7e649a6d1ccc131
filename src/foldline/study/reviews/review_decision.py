"""One of hero's decisions in a review: what each action was worth, and what the one taken gave up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from foldline.core.cards import Cards, Street
from foldline.core.results import HIDDEN, IF_KNOWN
from foldline.ranges import Range
from foldline.solver.node import NodeReport
from foldline.study.spots.spot import SpotReport


@dataclass(frozen=True, kw_only=True)
class ReviewedDecision:
    """Amounts are in chips. Without a grade, `reason` says why; `spot` has what needs no solve."""

    street: Street
    board: Cards
    line: str  # up to this decision
    pot: Decimal  # this street's wagers included
    call: Decimal
    action: str | None  # None where the line stops at hero's turn
    evs: Mapping[str, float | None] = field(default_factory=dict)  # counted from here, where a fold is 0
    best: str | None = None
    ev_lost: float | None = None
    ev_lost_bb: float | None = None
    bb: float = field(default=1.0, metadata=HIDDEN)
    # With prizes, `best`, `within_accuracy` and `tolerance` follow these two.
    prize_evs: Mapping[str, float | None] | None = field(default=None, metadata=IF_KNOWN)
    prize_ev_lost: float | None = field(default=None, metadata=IF_KNOWN)
    accuracy: float | None = None  # a quick solve measures none
    tolerance: float = field(default=0.0, metadata=HIDDEN)  # the accuracy, or a quick solve's usual error
    within_accuracy: bool = False  # the loss is none to speak of
    strategy: Mapping[str, float] = field(default_factory=dict)  # of hero's hand
    equity: float | None = None  # of hero's hand
    frequencies: Mapping[str, float] = field(default_factory=dict)  # of hero's range
    mdf: float | None = None
    call_equity: float | None = None
    defence: float | None = None
    why: tuple[str, ...] = ()  # when the defence is far from MDF
    notes: tuple[str, ...] = ()
    reason: str | None = None
    spot: SpotReport | None = field(default=None, repr=False)
    node: NodeReport | None = field(default=None, metadata=HIDDEN, repr=False)
    oop_range: Range | None = field(default=None, metadata=HIDDEN, repr=False)  # at the street's start
    ip_range: Range | None = field(default=None, metadata=HIDDEN, repr=False)
