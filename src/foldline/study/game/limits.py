"""How far a solve goes: its accuracy, iterations, time and memory, as they are typed."""

from dataclasses import dataclass

from foldline.core.amounts import RateLike, format_rate, parse_amount, parse_measure, parse_rate
from foldline.core.cards import Street
from foldline.core.errors import FoldlineError, concerning, quoted
from foldline.core.memory import parse_memory

# For work that compares EVs. They often differ by tenths of a percent of the pot, so each street is solved
# as far as it can afford. A plain solve goes as far as a flop's, whatever its street.
TARGETS = {Street.FLOP: 0.003, Street.TURN: 0.001, Street.RIVER: 0.0002}

_SUSPECT_TARGET = 0.05
_SECONDS = {"": 1, "s": 1, "sec": 1, "m": 60, "min": 60, "h": 3600}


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
        seconds = parse_measure(seconds, "time", _SECONDS, "90s, 5m or 1h")
    return Limits(share, iterations, seconds, parse_memory(memory), tuple(warnings))


def by_mdf(narrow: str | None) -> bool:
    """Whether the option asks for the named ranges, cut to MDF at each call."""
    if (method := (narrow or "solve").strip().lower()) not in ("solve", "mdf"):
        raise FoldlineError(
            f"narrow: {quoted(method)} is not a method.", fix="Use solve or mdf.", argument="narrow"
        )
    return method == "mdf"
