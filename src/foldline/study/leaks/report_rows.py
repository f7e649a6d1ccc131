"""The rows of a report: what the store's sums say about folds, and about bluffs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, TypeAlias

from foldline.core.results import HIDDEN, IF_KNOWN, MERGED
from foldline.formula import Formula
from foldline.history.filters import HERO, POOL, Filters
from foldline.history.queries import Tally
from foldline.history.store import Store
from foldline.odds.statistics import wilson
from foldline.study.leaks.report_selection import UNDATED, Selection

Keys: TypeAlias = Mapping[str, str | int]

PREFLOP, OOP_FLOP, MULTIWAY = "preflop", "oop-flop", "multiway"

_PEOPLE = ("who", "player")
_SUMS = [each.name for each in fields(Tally) if each.name != "keys"]


@dataclass(frozen=True)
class Bluffs:
    """Called river wagers. The shares are of those shown down, and are None when none was."""

    called: int
    shown: int
    unshown: int
    bluffs: int
    share: float | None
    interval: tuple[float, float]
    balanced: float | None
    gap: float | None


@dataclass(frozen=True)
class SolverFolds:
    """The decisions of a row that were reviewed, beside the solver's play with the very same cards."""

    count: int
    folds: int
    fold_rate: float
    interval: tuple[float, float]
    solver_fold_rate: float
    gap: float


@dataclass(frozen=True)
class Figures:
    count: int
    folds: int
    fold_rate: float
    interval: tuple[float, float]
    folds_needed: float
    gap: float
    bluff_ev_bb: float
    bluffs: Bluffs | None = field(metadata=IF_KNOWN)


@dataclass(frozen=True)
class Row(Figures):
    """One group. `hero` and `pool` are for the same spot, whichever players the row itself covers."""

    id: str
    keys: Keys = field(metadata=MERGED)
    marks: tuple[str, ...]
    hero: Figures | None
    pool: Figures | None
    selection: Selection = field(metadata=HIDDEN, repr=False)
    solver: SolverFolds | None = field(default=None, metadata=IF_KNOWN)

    @property
    def sample(self) -> int:
        """Its decisions, or from the bettor's side its called wagers."""
        return self.bluffs.called if self.bluffs else self.count

    @property
    def filters(self) -> Filters:
        """With `where`, what asks the store for this row's decisions."""
        return self.selection.filters

    @property
    def where(self) -> Formula | None:
        return self.selection.where


def rows_of(store: Store, by: Sequence[str], selection: Selection) -> list[Row]:
    spot, everyone = [name for name in by if name not in _PEOPLE], selection.without(*_PEOPLE)
    halves = _tally(store, [*spot, "who"], everyone)
    sides = {tuple(half.keys.values()): Figures(**_figures(half, selection)) for half in halves}
    # A formula makes a query slow, so the halves are added up wherever they can be.
    own = (
        _tally(store, by, selection)
        if "player" in (*by, *selection.chosen)
        else _merged(halves, by, selection)
    )
    rows, solved = [], _solver_folds(store, by, selection)
    for tally in own:
        place, narrowed = [tally.keys[name] for name in spot], selection.narrowed(tally.keys)
        counts = {PREFLOP: tally.preflop, OOP_FLOP: tally.oop_flop, MULTIWAY: tally.multiway}
        rows.append(
            Row(
                **_figures(tally, selection),
                id=narrowed.id,
                keys=tally.keys,
                marks=tuple(mark for mark, count in counts.items() if count),
                hero=sides.get((*place, HERO)),
                pool=sides.get((*place, POOL)),
                selection=narrowed,
                solver=solved.get(tuple(tally.keys[name] for name in by)),
            )
        )
    rows = [row for row in rows if row.sample]
    return _most_seen_first(rows, by[: by.index("player")]) if "player" in by else rows


def _most_seen_first(rows: Sequence[Row], outer: Sequence[str]) -> list[Row]:
    """Players by their sample, within each of the groups that come before theirs."""
    groups: dict[tuple[str | int, ...], dict[str | int, list[Row]]] = {}
    for row in rows:
        players = groups.setdefault(tuple(row.keys[name] for name in outer), {})
        players.setdefault(row.keys["player"], []).append(row)
    return [
        row
        for players in groups.values()
        for own in sorted(players.values(), key=lambda own: -sum(row.sample for row in own))
        for row in own
    ]


def _solver_folds(
    store: Store, by: Sequence[str], selection: Selection
) -> dict[tuple[str | int, ...], SolverFolds]:
    names = ["month" if name == "date" else name for name in by]
    sums = {} if selection.bettors else store.solver_folds(names, selection.filters, selection.where)
    return {
        tuple(
            key or UNDATED if name == "date" else key for name, key in zip(by, keys, strict=True)
        ): SolverFolds(
            count, folds, folds / count, wilson(folds, count), solver / count, (folds - solver) / count
        )
        for keys, (count, folds, solver) in sums.items()
    }


def _tally(store: Store, by: Sequence[str], selection: Selection) -> list[Tally]:
    names = ["month" if name == "date" else name for name in by]
    found = store.tally(names, selection.filters, selection.where)
    if "date" not in by:
        return found
    return [
        _sum(
            {name: each.keys["month"] or UNDATED if name == "date" else each.keys[name] for name in by},
            [each],
        )
        for each in found
    ]


def _merged(halves: Iterable[Tally], by: Sequence[str], selection: Selection) -> list[Tally]:
    groups: dict[tuple[str | int, ...], list[Tally]] = {}
    for half in halves:
        if half.keys["who"] in selection.chosen.get("who", (HERO, POOL)):
            groups.setdefault(tuple(half.keys[name] for name in by), []).append(half)
    merged = [_sum(dict(zip(by, values, strict=True)), group) for values, group in groups.items()]
    return sorted(merged, key=lambda tally: tally.keys["who"]) if by and by[0] == "who" else merged


def _sum(keys: Keys, tallies: Sequence[Tally]) -> Tally:
    sums: dict[str, Any] = {name: sum(getattr(each, name) for each in tallies) for name in _SUMS}
    return Tally(keys, **sums)


def _figures(tally: Tally, selection: Selection) -> dict[str, Any]:
    return {
        "count": tally.count,
        "folds": tally.folds,
        "fold_rate": tally.folds / tally.count,
        "interval": wilson(tally.folds, tally.count),
        "folds_needed": tally.folds_needed / tally.count,
        "gap": (tally.folds - tally.folds_needed) / tally.count,
        "bluff_ev_bb": tally.bluff_ev_bb / tally.count,
        "bluffs": _bluffs(tally) if selection.bettors else None,
    }


def _bluffs(tally: Tally) -> Bluffs:
    shown = tally.shown
    return Bluffs(
        called=tally.river_calls,
        shown=shown,
        unshown=tally.river_calls - shown,
        bluffs=tally.bluffs,
        share=tally.bluffs / shown if shown else None,
        interval=wilson(tally.bluffs, shown),
        balanced=tally.balanced / shown if shown else None,
        gap=(tally.bluffs - tally.balanced) / shown if shown else None,
    )
