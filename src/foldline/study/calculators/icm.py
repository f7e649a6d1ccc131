"""The `icm` calculator: what each stack is worth in prizes, and what an all-in between two of them risks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import combinations

from foldline.core.errors import AmountError
from foldline.core.results import IF_KNOWN, Result
from foldline.odds.icm import (
    EXACT_STACKS,
    AmountsLike,
    is_summed,
    parse_prizes,
    parse_stacks,
    prize_equities,
    unpaid_warnings,
)
from foldline.study.facing import ICM_SCOPE

_TABLE = 10  # in a large field, only so many stacks get bubble factors
_ERROR = 1e-9  # of the first prize: the most that the integral is out by


@dataclass(frozen=True)
class IcmReport(Result):
    stacks: tuple[Decimal, ...]
    prizes: tuple[Decimal, ...]
    equities: tuple[float, ...]
    chip_shares: tuple[float, ...]
    # [i][j] is what i loses over what i gains, all-in against j. None where there is nothing to gain.
    bubble_factors: tuple[tuple[float | None, ...], ...]
    exact: bool
    error: float | None = field(metadata=IF_KNOWN)  # the most in any equity, when not exact
    notes: tuple[str, ...]
    warnings: tuple[str, ...]


def icm(*stacks: AmountsLike, prizes: AmountsLike) -> IcmReport:
    """Each stack's prize equity by Malmuth-Harville, and the bubble factor of each pair."""
    listed = ([each] if isinstance(each, str | Decimal | int | float) else each for each in stacks)
    chips, paid = parse_stacks(stack for each in listed for stack in each), parse_prizes(prizes)
    if len(chips) < 2:
        raise AmountError("ICM needs two stacks or more.", fix="Give every player's.", argument="stacks")
    equities, total = prize_equities(chips, paid), sum(chips)
    paired = len(chips) if len(chips) <= EXACT_STACKS else _TABLE
    exact = len(chips) <= EXACT_STACKS or is_summed(len(chips), sum(map(bool, paid)))
    notes = [ICM_SCOPE]
    if not exact:
        notes.append("In a field this large the equities are integrated, to a billionth of the first prize.")
    if paired < len(chips):
        notes.append(f"Bubble factors are for the first {paired} stacks, so put your table first.")
    return IcmReport(
        stacks=chips,
        prizes=paid[: len(chips)],
        equities=equities,
        chip_shares=tuple(float(stack / total) for stack in chips),
        bubble_factors=_bubble_factors(chips, paid, equities[:paired]),
        exact=exact,
        error=None if exact else _ERROR * float(paid[0]),
        notes=tuple(notes),
        warnings=unpaid_warnings(paid, len(chips)),
    )


def _bubble_factors(
    stacks: Sequence[Decimal], prizes: Sequence[Decimal], now: Sequence[float]
) -> tuple[tuple[float | None, ...], ...]:
    def after(winner: int, loser: int) -> tuple[float, ...]:
        moved, stake = list(stacks), min(stacks[winner], stacks[loser])
        moved[winner] += stake
        moved[loser] -= stake
        return prize_equities(moved, prizes, first=len(now))

    factors: list[list[float | None]] = [[None] * len(now) for _ in now]
    for one, other in combinations(range(len(now)), 2):
        ends = after(one, other), after(other, one)
        for seat, against, (won, lost) in ((one, other, ends), (other, one, ends[::-1])):
            if (gain := won[seat] - now[seat]) > _ERROR * float(prizes[0]):
                factors[seat][against] = (now[seat] - lost[seat]) / gain
    return tuple(map(tuple, factors))
