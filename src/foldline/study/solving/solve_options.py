"""The options of a solve, read and checked before it starts, so that none can fail after it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from foldline.core.amounts import RateLike, format_rate, parse_amount, parse_rate
from foldline.core.errors import AmountError, FileError, FoldlineError, quoted
from foldline.core.files import PathLike, reading, require_writable
from foldline.solver.spot import PLAYERS

_SUSPECT_TARGET = 0.05
_SECONDS = {"": 1, "s": 1, "sec": 1, "m": 60, "min": 60, "h": 3600}
_MEGABYTES = {"": 1, "m": 1, "mb": 1, "mib": 1, "g": 1024, "gb": 1024, "gib": 1024}
_WITH_UNIT = re.compile(r"([^a-z]+)([a-z]*)")


@dataclass(frozen=True)
class Limits:
    target: float | None
    iterations: int | None
    seconds: float | None
    memory_mb: float | None
    warnings: tuple[str, ...]

    @property
    def given(self) -> bool:
        return (self.target, self.iterations, self.seconds) != (None, None, None)


def read_limits(
    target: RateLike | None,
    iterations: int | None = None,
    seconds: float | str | None = None,
    memory: float | str | None = None,
) -> Limits:
    share, warnings = None if target is None else parse_rate(target, "target"), []
    if share and _SUSPECT_TARGET <= share < 1 and parse_amount(str(target).strip(" %")) < 1:
        warnings.append(
            f"A target of {target} is {format_rate(share)} of the pot, which is very loose."
            f" For {target}% of the pot, type the percent sign."
        )
    return Limits(
        share,
        iterations,
        _measure(seconds, "time", _SECONDS, "90s, 5m or 1h"),
        _measure(memory, "memory", _MEGABYTES, "500MB or 4GB"),
        tuple(warnings),
    )


def read_player(typed: str | None) -> str | None:
    if typed is not None and typed.strip().lower() not in PLAYERS:
        raise FoldlineError(f"export: {quoted(typed)} is not a player.", fix="Use oop or ip.")
    return typed and typed.strip().lower()


def check_outputs(source: PathLike | None, out: PathLike | None, small: bool, spot: PathLike | None) -> None:
    if small and out is None:
        raise FoldlineError("--small is a way to save the solution.", fix="Add --out FILE.")
    taken = []
    if source is not None:
        reading(source).close()  # it refuses a name that no file could have
        taken.append(Path(source).expanduser().resolve())
    for path in (spot, out):
        if path is None:
            continue
        if (target := require_writable(path)) in taken:
            cause = f"Cannot write {path}: this solve already reads or writes that file."
            raise FileError(cause, fix="Give another name.")
        taken.append(target)


def _measure(typed: float | str | None, name: str, units: Mapping[str, int], examples: str) -> float | None:
    if not isinstance(typed, str):
        return None if typed is None else float(parse_amount(typed, name, positive=True))
    found = _WITH_UNIT.fullmatch(typed.strip().lower())
    if not found or found[2] not in units:
        raise AmountError(f"{name} {quoted(typed)} cannot be read.", fix=f"Type it as {examples}.")
    return float(parse_amount(found[1], name, positive=True)) * units[found[2]]
