"""The `stats` command: what a player won in the stored hands, and how they played."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from foldline.core.errors import FoldlineError, did_you_mean, quoted
from foldline.core.files import PathLike
from foldline.core.messages import advice
from foldline.core.results import HIDDEN, IF_KNOWN, MERGED, Result
from foldline.core.work import Progress
from foldline.history.all_ins import all_in_worth
from foldline.history.facts import POT_TYPES
from foldline.history.filters import HERO, POOL, SEATS
from foldline.history.play_arrays import MONTH, Column, Plays
from foldline.history.plays import ALL_IN, SHOWN
from foldline.history.store import PlayerHand, Store
from foldline.study.leaks.report_selection import (
    UNDATED,
    Choice,
    Selection,
    check_limit,
    read_words,
    stored_selection,
)
from foldline.study.leaks.stakes import TOURNAMENT, parts_of
from foldline.study.leaks.stats_figures import Point, Results, graph_of, results_of

GROUPS = ("seat", "stakes", "month", "pot_type", "site")
LISTED = 10  # hands shown down

_FEW_HANDS = 1000  # fewer hold too few large pots to tell how much results vary
_EMPTY = advice("The store has no hands. Add some with {@import_hands}.")
_NO_HERO = advice("These hands name no hero. Choose a player with {player}, or give {@import_hands.hero}.")
_NO_MATCH = advice("No hand matches. Drop a filter, or see what there is with {by:stakes} or month.")


@dataclass(frozen=True)
class Group(Results):
    keys: Mapping[str, str] = field(metadata=MERGED)


@dataclass(frozen=True)
class Stats(Results, Result):
    player: str  # a name, hero or pool
    tournament: bool  # the totals are of tournament hands, and otherwise of cash games
    left_out: int  # tournament hands, where there are cash games too
    by: tuple[str, ...]
    rows: tuple[Group, ...]
    graph: tuple[Point, ...]
    showdowns: int  # hands shown down with known cards
    shown: tuple[PlayerHand, ...] | None = field(metadata=IF_KNOWN)  # the last imported of them
    stored: int = field(metadata=HIDDEN)  # hands in the store
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    only_shown: bool = field(metadata=HIDDEN, repr=False)
    selection: Selection = field(metadata=HIDDEN, repr=False)


def stats(
    by: Choice = None,
    *,
    db: PathLike | None = None,
    player: str | None = None,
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
    where: str | None = None,
    shown: bool = False,
    limit: int = LISTED,
    progress: Progress | None = None,
) -> Stats:
    """The results and the statistics of hero, or of `player`, in the hands that pass a report's filters.

    The last `limit` hands shown down are listed for a named player, and with `shown` for anyone.
    """
    spot = {"street": street, "against": against, "size": size, "relative": relative, "seat": seat}
    game = {"pot_type": pot_type, "players": players, "stakes": stakes, "site": site}
    rest = {"date": date, "since": since, "until": until, "who": who, "player": player, "where": where}
    groups, selection = _read_groups(by), Selection.read(spot | game | rest)
    check_limit(limit)
    with Store.open(db, progress) as store:
        selection = stored_selection(store, selection)
        every = store.plays(selection.filters, selection.where)
        worth = all_in_worth(store.connection, every, progress)
        every = replace(every, columns=every.columns | {"worth_bb": worth})
        plays = _one_kind(every)
        showdowns = plays.only(plays["marks"] & SHOWN > 0)
        results = results_of(plays)
        left_out, tournament = len(every) - len(plays), bool(_in_tournament(plays).any())
        return Stats(
            **results,
            player=selection.filters.player or selection.filters.who or HERO,
            tournament=tournament,
            left_out=left_out,
            by=groups,
            rows=tuple(_rows(every if "stakes" in groups else plays, groups)),
            graph=graph_of(plays),
            showdowns=len(showdowns),
            shown=tuple(store.listed(showdowns, limit)) if shown or player is not None else None,
            stored=store.count(),
            notes=tuple(_notes(Results(**results), selection, tournament)),
            warnings=tuple(_warnings(store, selection, plays, left_out)),
            only_shown=shown,
            selection=selection,
        )


def _read_groups(by: Choice) -> tuple[str, ...]:
    names = [word.lower().replace("-", "_") for word in read_words(by)]
    for name in names:
        if name not in (*GROUPS, "date"):
            fix = f"{did_you_mean(name, GROUPS)} Use seat, stakes, month, pot-type or site.".lstrip()
            raise FoldlineError(f"Results cannot be grouped by {quoted(name)}.", fix=fix, argument="by")
    return tuple(dict.fromkeys(names))


def _in_tournament(plays: Plays) -> Column:
    code = plays.stakes.index(TOURNAMENT) if TOURNAMENT in plays.stakes else -1
    chosen: Column = plays["stakes"] == code
    return chosen


def _one_kind(plays: Plays) -> Plays:
    """The cash games, if there are any."""
    tournament = _in_tournament(plays)
    return plays.only(~tournament) if tournament.any() and not tournament.all() else plays


def _rows(plays: Plays, by: Sequence[str], keys: Mapping[str, str] | None = None) -> Iterator[Group]:
    if not by:
        if keys:
            yield Group(**results_of(plays), keys=keys)
        return
    name, *rest = by
    column = plays["time"] // MONTH if name in ("month", "date") else plays[name]
    order = column.argsort(kind="stable")
    parts = np.split(order, np.flatnonzero(np.diff(column[order])) + 1) if len(plays) else []
    labelled = [(_label(name, int(column[part[0]]), plays), part) for part in parts]
    for (_, label), part in sorted(labelled, key=lambda each: each[0]):
        yield from _rows(plays.only(part), rest, {**(keys or {}), name: label})


def _label(name: str, code: int, plays: Plays) -> tuple[Any, str]:
    """A group's place among the rows, and its name."""
    if name == "stakes":
        stakes = plays.stakes[code]
        return (True,) if stakes == TOURNAMENT else (False, *parts_of(stakes)[::-1]), stakes
    if name == "site":
        return 0, plays.sites[code]
    if name in ("month", "date"):
        return code, f"{code // 100:04}-{code % 100:02}" if code else UNDATED
    return code, (SEATS if name == "seat" else POT_TYPES)[code]


def _notes(results: Results, selection: Selection, tournament: bool) -> Iterator[str]:
    if tournament:
        yield "These are tournament hands: big blinds won are chips, not prizes."
    if len(results.money) > 1:
        yield "Big blinds are summed over all the cash games. Money is summed only within a currency."
    if results.interval and results.hands - results.no_result < _FEW_HANDS:
        yield f"With under {_FEW_HANDS:,} hands the interval of bb/100 is rough, and likely too narrow."
    if selection.filters.about_decisions or selection.where:
        yield "Only hands in which the player faced such a wager count, each with its whole result."
    if selection.filters.who == POOL and results.hands:
        yield "A hand counts once for each player of the pool who was in it."


def _warnings(store: Store, selection: Selection, plays: Plays, left_out: int) -> Iterator[str]:
    if not store.count():
        yield _EMPTY
    elif not len(plays):
        about_hero = selection.filters.player is None and selection.filters.who != POOL
        yield _NO_HERO if about_hero and not store.has_hero() else _NO_MATCH
    if left_out:
        yield f"Tournament hands are left out of the totals: {left_out:,}. " + advice(
            "See them with {stakes:tournament}."
        )
    known = ~np.isnan(plays["won_bb"])
    if unread := np.count_nonzero(known & (plays["marks"] & ALL_IN > 0) & np.isnan(plays["worth_bb"])):
        yield f"All-ins that count as they fell, since their stored text no longer reads: {unread:,}."
    if no_result := np.count_nonzero(~known):
        yield (
            f"Hands whose history gives no result: {no_result:,} of {len(plays):,}."
            " They count in the statistics, and not in the winnings."
        )
