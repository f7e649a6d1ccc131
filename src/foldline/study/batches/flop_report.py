"""What a batch shows: each flop, each texture, and the whole."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

from pydantic import ValidationError

from foldline.core.amounts import format_rate
from foldline.core.cards import parse_board
from foldline.core.errors import concerning
from foldline.core.files import PathLike
from foldline.core.results import HIDDEN, MERGED, Result
from foldline.flops.folder import Folder, Listed, Setting, Solved
from foldline.flops.texture import KINDS, Texture, texture_of

_NODES_CHECKED_TO = ("", "x")
_SETTING_KEYS = ("line", "seats", "pot", "stack", "oop_range", "ip_range")
_RARE = 0.001
_ROUNDING = 0.0005  # a gap that would not show in a percentage to one place


@dataclass(frozen=True)
class BetDefence:
    """How a first bet is met."""

    to_act: str
    pot_share: float  # the bet's size
    mdf: float
    defence: float
    reach: float  # how often the bet is made

    @property
    def rare(self) -> bool:
        """A solve says little about the answer to a bet that is all but never made."""
        return self.reach < _RARE

    @property
    def short(self) -> bool:
        return self.defence < self.mdf - _ROUNDING


@dataclass(frozen=True)
class FlopFigures:
    weight: float
    oop_equity: float
    oop_ev: float
    ip_ev: float
    frequencies: Mapping[str, float]  # out of position's first action
    ip_frequencies: Mapping[str, float]  # after a check
    answers: Mapping[str, BetDefence]  # by path, such as "x, b33"

    def frequency(self, path: str) -> float:
        """How often the bet at the end of `path` is made, when its player has the choice."""
        checked, _, bet = path.rpartition(", ")
        return (self.ip_frequencies if checked else self.frequencies)[bet]


@dataclass(frozen=True)
class FlopRow:
    board: str
    texture: Texture = field(metadata=MERGED)
    figures: FlopFigures = field(metadata=MERGED)
    exploitability: float | None  # a quick solve measures none
    seconds: float
    likelihood: float = field(metadata=HIDDEN)  # its weight, times the pairs of hands that it leaves
    spot: Mapping[str, Any] = field(metadata=HIDDEN, repr=False)


@dataclass(frozen=True)
class TextureRow:
    by: str
    texture: str
    flops: int
    figures: FlopFigures = field(metadata=MERGED)


@dataclass(frozen=True)
class FlopReport(Result):
    line: str | None  # up to the flop; None for a spot file
    seats: tuple[str, str] | None  # of a line, out of position first
    pot: Decimal | None  # these four are None in a folder of 0.1.0's that has no flop solved
    stack: Decimal | None
    oop_range: str | None
    ip_range: str | None
    flops: tuple[FlopRow, ...]
    textures: tuple[TextureRow, ...]
    overall: FlopFigures | None
    equity_error: float | None  # out of position's equity over these flops, less that over all of them
    quick: bool
    solved: int
    reused: int
    failed: int
    failures: Mapping[str, str]  # the reason, by flop
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    folder: str
    setting: Setting | None = field(metadata=HIDDEN, repr=False)
    name: str | None = None  # among the user's flop reports
    stopped: bool = False

    @property
    def names(self) -> tuple[str, str]:
        return self.seats or ("OOP", "IP")

    def solver_options(self, row: FlopRow) -> dict[str, str]:
        """What solves one flop of the report again, as text: its line, or else its whole spot."""
        setting = self.setting
        if not (setting and setting.line):
            return {"spot": json.dumps(row.spot, separators=(",", ":"))}
        options = {"line": f"{setting.line} | {row.board}", "tree": setting.tree, "narrow": setting.narrow}
        typed = {key: row.spot.get(key) for key in setting.typed}
        return {key: str(value) for key, value in (options | typed).items() if value}


def mean_of(rows: Sequence[FlopRow]) -> FlopFigures | None:
    return _mean(rows) if rows else None


def by_texture(by: str, rows: Sequence[FlopRow]) -> list[TextureRow]:
    groups: dict[str, list[FlopRow]] = defaultdict(list)
    for row in rows:
        groups[getattr(row.texture, by)].append(row)
    return [
        TextureRow(by, name, len(groups[name]), _mean(groups[name])) for name in KINDS[by] if name in groups
    ]


def read_batch(folder: PathLike) -> FlopReport:
    """The report of a batch's folder, as far as it is solved."""
    with concerning(argument="folder"):
        return report_on(Folder(folder), solved=0, failures={}, warnings=())


def report_on(
    folder: Folder, *, solved: int, failures: Mapping[str, str], warnings: Sequence[str]
) -> FlopReport:
    """The keywords tell of a run just made."""
    index = folder.index()
    rows = [_row(flop, figures) for flop in index.flops if (figures := folder.solved(flop))]
    overall = mean_of(rows)
    said = [*warnings, *(f"{board} failed: {reason}" for board, reason in list(failures.items())[:10])]
    if missing := len(index.flops) - len(rows):
        share = 1 - sum(row.figures.weight for row in rows) / sum(flop.weight for flop in index.flops)
        some = f"{missing:,} of {len(index.flops):,} flops ({format_rate(share)} of the weight)"
        said.append(f"Not solved, and left out: {some}.")
    setting = index.setting or _first_setting(rows)
    shown: dict[str, Any] = {key: getattr(setting, key, None) for key in _SETTING_KEYS}
    return FlopReport(
        **shown,
        flops=tuple(rows),
        textures=tuple(row for by in KINDS for row in by_texture(by, rows)),
        overall=overall,
        equity_error=None
        if not overall or index.full_equity is None
        else overall.oop_equity - index.full_equity,
        quick=any(row.exploitability is None for row in rows),
        solved=solved,
        reused=len(rows) - solved,
        failed=len(failures),
        failures=failures,
        notes=setting.notes if setting else (),
        warnings=tuple(said),
        folder=str(folder.path),
        setting=setting,
    )


def _first_setting(rows: Sequence[FlopRow]) -> Setting | None:
    """For a folder whose list has none. Each flop's file has its own."""
    for row in rows:
        with suppress(ValidationError):
            return Setting.model_validate({**row.spot, "notes": [f"The ranges are those on {row.board}."]})
    return None


def _row(flop: Listed, solved: Solved) -> FlopRow:
    first, second = (
        solved.nodes[path].frequencies if path in solved.nodes else {} for path in _NODES_CHECKED_TO
    )
    answers = {
        path: BetDefence(node.to_act, _size(solved, path), node.mdf, node.defence, node.reach)
        for path, node in sorted(solved.nodes.items(), key=lambda item: item[1].to_act == "oop")
        if node.mdf is not None and node.defence is not None
    }
    figures = FlopFigures(flop.weight, solved.oop_equity, solved.oop_ev, solved.ip_ev, first, second, answers)
    texture = texture_of(parse_board(flop.board))
    likelihood = flop.weight * solved.deals
    return FlopRow(
        flop.board, texture, figures, solved.exploitability, solved.seconds, likelihood, solved.spot
    )


def _size(solved: Solved, path: str) -> float:
    before, _, bet = path.rpartition(", ")
    return solved.nodes[before].wagers[bet].pot_share


def _mean(rows: Sequence[FlopRow]) -> FlopFigures:
    """A flop counts as often as it comes with these ranges, and a node as often as it is reached there."""
    each = [(row.figures, row.likelihood) for row in rows]
    checked = [(flop, weight * flop.frequencies.get("x", 0)) for flop, weight in each]
    first = rows[0].figures  # every flop has the same tree
    return FlopFigures(
        weight=sum(flop.weight for flop, _ in each),
        oop_equity=_weighted((flop.oop_equity, weight) for flop, weight in each),
        oop_ev=_weighted((flop.oop_ev, weight) for flop, weight in each),
        ip_ev=_weighted((flop.ip_ev, weight) for flop, weight in each),
        frequencies={
            action: _weighted((flop.frequencies[action], weight) for flop, weight in each)
            for action in first.frequencies
        },
        ip_frequencies={
            action: _weighted((flop.ip_frequencies[action], weight) for flop, weight in checked)
            for action in first.ip_frequencies
        },
        answers={
            path: _mean_defence([(flop.answers[path], weight) for flop, weight in each])
            for path in first.answers
        },
    )


def _mean_defence(each: Sequence[tuple[BetDefence, float]]) -> BetDefence:
    defence = _weighted((answer.defence, weight * answer.reach) for answer, weight in each)
    reach = _weighted((answer.reach, weight) for answer, weight in each)
    return replace(each[0][0], defence=defence, reach=reach)


def _weighted(pairs: Iterable[tuple[float, float]]) -> float:
    """The plain mean where nothing has weight, as at a node that is never reached."""
    values, weights = zip(*pairs, strict=True)
    if not any(weights):
        return float(sum(values) / len(values))
    return float(sum(value * weight for value, weight in zip(values, weights, strict=True)) / sum(weights))
