"""Who folds more or less than MDF, in the hands that were imported."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from foldline.core.cards import Street
from foldline.core.errors import FoldlineError, concerning, quoted
from foldline.core.files import PathLike
from foldline.core.messages import advice
from foldline.core.results import HIDDEN, IF_KNOWN, Result
from foldline.core.work import Progress
from foldline.history.filters import HERO, Filters
from foldline.history.store import Store, StoredDecision
from foldline.study.facing import mdf_cautions
from foldline.study.leaks.gaps import GRID, largest_gaps, rows_to_test
from foldline.study.leaks.report_rows import MULTIWAY, OOP_FLOP, PREFLOP, Row, rows_of
from foldline.study.leaks.report_selection import MAX_LISTED as MAX_LISTED
from foldline.study.leaks.report_selection import Choice, Selection, check_limit, not_stored, read_groups

LISTED = 20  # hands behind a row

_EMPTY = advice("The store has no hands. Add some with {@import_hands}.")
_NO_MATCH = advice(
    "No decision matches. Drop a filter, or see what there is with {by:street}, stakes, site or date."
)
_NO_HERO = advice("These hands name no hero, so everyone is in the pool. For one player, use {player}.")
_ANONYMOUS = "Players named only by position have no row here. They count in the pool."
_SHOWN_ONLY = (
    "Only called wagers whose cards were shown count. If losers muck unseen, the true share is higher."
)


@dataclass(frozen=True)
class Report(Result):
    by: tuple[str, ...]
    rows: tuple[Row, ...]
    stored: int  # hands in the store
    tested: int | None = field(metadata=IF_KNOWN)  # rows, when these are the largest gaps among them
    hands: tuple[StoredDecision, ...] | None = field(metadata=IF_KNOWN)  # behind the one row
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    selection: Selection = field(metadata=HIDDEN, repr=False)


def report(
    by: Choice = None,
    *,
    db: PathLike | None = None,
    street: Choice = None,
    against: Choice = None,
    size: Choice = None,
    relative: Choice = None,
    seat: Choice = None,
    pot_type: Choice = None,
    players: Choice = None,
    stakes: Choice = None,
    site: Choice = None,
    date: str | datetime.date | None = None,
    since: str | datetime.date | None = None,
    until: str | datetime.date | None = None,
    who: str | None = None,
    player: str | None = None,
    where: str | None = None,
    bluffs: bool = False,
    hands: str | int | None = None,
    limit: int = LISTED,
    minimum: int = 1,
    progress: Progress | None = None,
) -> Report:
    """The folds seen against the folds needed. With no group and no filter, the largest gaps.

    `bluffs` takes the bettor's side. `hands` is a row's id or number, and lists the hands behind it.
    Rows with fewer than `minimum` decisions are left out.
    """
    spot = {"street": street, "against": against, "size": size, "relative": relative, "seat": seat}
    game = {"pot_type": pot_type, "players": players, "stakes": stakes, "site": site}
    rest = {"date": date, "since": since, "until": until, "who": who, "player": player, "where": where}
    groups, selection = read_groups(by), Selection.read(spot | game | rest)
    if bluffs:
        selection = _bettors(selection)
    check_limit(limit)
    if minimum < 1:
        raise FoldlineError(advice("{minimum}") + f" must be 1 or more, not {minimum}.", argument="minimum")
    with Store.open(db, progress) as store:
        store.catch_up()
        if "stakes" in selection.chosen:
            selection = selection.with_stakes([str(each.keys["stakes"]) for each in store.tally(["stakes"])])
        if hands is None:
            return _table(store, groups, selection, minimum)
        with concerning(argument="hands"):
            row = _find(store, str(hands), groups, selection, minimum)
        filters = replace(row.selection.filters, called=row.selection.bettors)
        listed = tuple(store.decisions(filters, row.where, limit))
        return Report((), (row,), store.count(), None, listed, _notes([row]), (), row.selection)


def report_row(row_id: str, *, db: PathLike | None = None) -> Row:
    """The figures of the row that has this id. Its `filters` and `where` select the decisions behind it."""
    with Store.open(db) as store:
        return _total(store, Selection.parse(row_id))


def _bettors(selection: Selection) -> Selection:
    if "river" not in selection.chosen.get("street", ("river",)):
        raise FoldlineError(
            "Bluffs are counted on the river only.", fix=advice("Leave out {street}."), argument="street"
        )
    return selection.narrowed({"side": "bettor", "street": "river"})


def _table(store: Store, by: tuple[str, ...], selection: Selection, minimum: int) -> Report:
    stored, tested = store.count(), None
    if by or selection.chosen:
        rows = _rows(store, by, selection, from_options=True) if stored else []
        warnings = () if rows else (_NO_HERO if _lacks_hero(store, selection) else _NO_MATCH,)
    else:
        candidates = rows_to_test(store)
        by, rows, tested = GRID, largest_gaps(candidates), len(candidates)
        warnings = (_NO_HERO,) if _lacks_hero(store, Selection({"who": (HERO,)})) else ()
    largest = max((row.sample for row in rows), default=minimum)
    rows = [row for row in rows if row.sample >= minimum]
    if largest < minimum:
        warnings = (advice("No row reaches {minimum}.") + f" The largest sample is {largest:,}.",)
    notes = (*_notes(rows), *[_ANONYMOUS] * ("player" in by and "ignition" in store.known("site")))
    return Report(by, tuple(rows), stored, tested, None, notes, warnings if stored else (_EMPTY,), selection)


def _lacks_hero(store: Store, selection: Selection) -> bool:
    return selection.chosen.get("who") == (HERO,) and not store.tally((), Filters(who=HERO))


def _rows(store: Store, by: Sequence[str], selection: Selection, *, from_options: bool = False) -> list[Row]:
    """A filter is an argument of its own only with `from_options`. Otherwise it is part of a row's id."""
    _require_stored(store, selection, "site", from_options)
    _require_stored(store, selection, "stakes", from_options)
    rows = rows_of(store, by, selection)
    if not rows:
        _require_stored(store, selection, "player", from_options)
    return rows


def _require_stored(store: Store, selection: Selection, key: str, from_options: bool) -> None:
    if wanted := selection.chosen.get(key):
        sides = (Filters(), Filters(side="bettor")) if key == "player" else (Filters(),)
        known = {str(tally.keys[key]) for side in sides for tally in store.tally([key], side)}
        for value in wanted:
            if value not in known:
                raise not_stored("decision", key, value, known, argument=key if from_options else "")


def _find(store: Store, row: str, by: tuple[str, ...], selection: Selection, minimum: int) -> Row:
    if not (row.isascii() and row.isdecimal() and len(row) < 10):
        return _total(store, Selection({**selection.chosen, **Selection.parse(row).chosen}))
    rows = _table(store, by, selection, minimum).rows
    if not 1 <= int(row) <= len(rows):
        fix = "Give the options of the report that showed the row, or give the row's id."
        raise FoldlineError(f"There is no row {row}: this report has {len(rows)}.", fix=fix)
    return rows[int(row) - 1]


def _total(store: Store, selection: Selection) -> Row:
    if rows := _rows(store, (), selection):
        keys = {key: values[0] for key, values in selection.chosen.items() if len(values) == 1}
        return replace(
            rows[0], keys={key: int(text) if key == "players" else text for key, text in keys.items()}
        )
    fix = advice("Use {@report} to see the rows that there are.") if store.count() else _EMPTY
    raise FoldlineError(f"No stored decision is in the row {quoted(selection.id)}.", fix=fix)


def _notes(rows: Sequence[Row]) -> tuple[str, ...]:
    if not rows:
        return ()
    if rows[0].selection.bettors:
        return (_SHOWN_ONLY,)
    marks = {mark for row in rows for mark in row.marks}
    early = any(row.selection.chosen.get("street") != ("river",) for row in rows)
    street = Street.FLOP if early else Street.RIVER
    notes = mdf_cautions(street, out_of_position=OOP_FLOP in marks, multiway=MULTIWAY in marks)
    if PREFLOP in marks:
        notes[-1] = mdf_cautions(Street.PREFLOP)[-1]
    return tuple(notes)
