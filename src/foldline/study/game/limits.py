"""How far a solve goes: its accuracy, iterations, time and memory, as they are typed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from foldline.core.amounts import RateLike, format_rate, parse_amount, parse_rate
from foldline.core.cards import Street
from foldline.core.errors import AmountError, FoldlineError, concerning, quoted

# For work that compares EVs. They often differ by tenths of a percent of the pot, so each street is solved
# as far as it can afford. A plain solve goes as far as a flop's, whatever its street.
TARGETS = {Street.FLOP: 0.003, Street.TURN: 0.001, Street.RIVER: 0.0002}

_SUSPECT_TARGET = 0.05
_SECONDS = {"": 1, "s": 1, "sec": 1, "m": 60, "min": 60, "h": 3600}
_MEGABYTES = {"": 1, "m": 1, "mb": 1, "mib": 1, "g": 1024, "gb": 1024, "gib": 1024}
_WITH_UNIT = re.compile(r"([^a-z]+)([a-z]*)")


@dataclass(frozen=True)
class Limits:
    target: float | None = None
    iterations: int | None = None
    seconds: float | None = None
    memory_mb: float | None = None
    warnings: tuple[str, ...] = ()

    def target_on(self, street: Street = Street.FLOP) -> float:
        return TARGETS[street] if self.target is None else self.target

    @property
    def given(self) -> bool:
        return (self.target, self.iterations, self.seconds) != (None, None, None)


def read_limits(
    target: RateLike | None,
    iterations: int | None = None,
    seconds: float | str | None = None,
    memory: float | str | None = None,
) -> Limits:
    with concerning(argument="target"):
        share, warnings = None if target is None else parse_rate(target, "target"), []
    if share and _SUSPECT_TARGET <= share < 1 and parse_amount(str(target).strip(" %")) < 1:
        warnings.append(
            f"A target of {target} is {format_rate(share)} of the pot, which is very loose."
            f" For {target}% of the pot, type the percent sign."
        )
    with concerning(argument="time_limit"):
        seconds = _measure(seconds, "time", _SECONDS, "90s, 5m or 1h")
    with concerning(argument="memory"):
        memory = _measure(memory, "memory", _MEGABYTES, "500MB or 4GB")
    return Limits(share, iterations, seconds, memory, tuple(warnings))


def by_mdf(narrow: str | None) -> bool:
    """Whether the option asks for the named ranges, cut to MDF at each call."""
    if (method := (narrow or "solve").strip().lower()) not in ("solve", "mdf"):
        raise FoldlineError(
            f"narrow: {quoted(method)} is not a method.", fix="Use solve or mdf.", argument="narrow"
        )
    return method == "mdf"


def _measure(typed: float | str | None, name: str, units: Mapping[str, int], examples: str) -> float | None:
    if not isinstance(typed, str):
        return None if typed is None else float(parse_amount(typed, name, positive=True))
    found = _WITH_UNIT.fullmatch(typed.strip().lower())
    if not found or found[2] not in units:
        raise AmountError(f"{name} {quoted(typed)} cannot be read.", fix=f"Type it as {examples}.")
    return float(parse_amount(found[1], name, positive=True)) * units[found[2]]
