"""A player's stored plays as arrays, so that a million of them are chosen and summed at once."""

import datetime
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from foldline.history.filters import HERO, POOL, SEATS, Filters, storable
from foldline.history.plays import HAND_PART, PLAY_BYTES, PLAYER_PART
from foldline.history.seals import check_total, require, sealed_rows

Column: TypeAlias = NDArray[Any]

DAY, MONTH = 10**6, 10**8  # in the digits of a time

_PLAY = np.dtype([(name, f"<{code}") for name, code in (HAND_PART | PLAYER_PART).items()])


@dataclass(frozen=True)
class Plays:
    """One entry for each hand of a player. The columns are those of a stored play, `site` and `stakes`."""

    columns: dict[str, Column]
    sites: tuple[str, ...]  # their columns hold a place in these
    stakes: tuple[str, ...]

    def __len__(self) -> int:
        return len(self["hand"])

    def __getitem__(self, name: str) -> Column:
        return self.columns[name]

    def only(self, chosen: Column) -> "Plays":
        """By a mask, or by places."""
        places = np.flatnonzero(chosen) if chosen.dtype == bool else chosen
        return replace(self, columns={name: column[places] for name, column in self.columns.items()})

    def ids(self) -> Column:
        return np.asarray(play_id(self["hand"].astype(np.int64), self["seat"]))

    def among(self, seated: Iterable[tuple[int, str]]) -> "Plays":
        """Those with one of these hand numbers and seats."""
        return self.only(np.isin(self.ids(), [play_id(hand, SEATS.index(seat)) for hand, seat in seated]))


def play_id(hand: Any, seat: Any) -> Any:
    """One number for a hand's number and a place in SEATS."""
    return hand * len(SEATS) + seat


def read_plays(connection: sqlite3.Connection, filters: Filters) -> Plays:
    """By the filters that are about a whole hand, in no order."""
    terms = {term.column: term for term in filters.terms()}
    tests = [(terms[name].sql, terms[name].values) for name in ("site", "stakes") if name in terms]
    if filters.who in (HERO, POOL):
        tests.append(("hero" if filters.who == HERO else "NOT hero", ()))
    names = {None if filters.who in (HERO, POOL) else filters.who, filters.player}
    tests += [("player = ?", (storable(name),)) for name in names if name is not None]
    if filters.who == HERO:
        check_total(connection, "hero_bytes")
    chosen = " AND ".join(test for test, _ in tests) or "1"
    given = [value for _, values in tests for value in values]
    found = sealed_rows(connection, "plays", chosen, given)
    if any(names):  # the index of names may have lost a row
        [(count,)] = connection.execute(f"SELECT count(*) FROM plays NOT INDEXED WHERE {chosen}", given)
        require(count == len(found))
    rows = [(site, stakes, data) for _, _, site, stakes, _, data in found]
    packed = np.frombuffer(b"".join(data for _, _, data in rows), _PLAY)
    columns = {name: packed[name].copy() for name in (*HAND_PART, *PLAYER_PART)}
    lengths = np.array([len(data) // PLAY_BYTES for _, _, data in rows], np.int64)
    sites, columns["site"] = _coded([row[0] for row in rows], lengths)
    stakes, columns["stakes"] = _coded([row[1] for row in rows], lengths)

    keep = np.ones(len(packed), bool)
    if "seat" in terms:
        keep &= np.isin(columns["seat"], [SEATS.index(str(seat)) for seat in terms["seat"].values])
    if "pot_type" in terms:
        keep &= np.isin(columns["pot_type"], np.array(terms["pot_type"].values))
    if filters.since or filters.until:
        days = columns["time"] // DAY
        keep &= days >= _digits(filters.since or datetime.date.min)
        keep &= days <= _digits(filters.until or datetime.date.max)
    if filters.undated:
        keep &= columns["time"] == 0
    plays = Plays(columns, sites, stakes)
    return plays if keep.all() else plays.only(keep)


def _coded(words: list[str], lengths: Column) -> tuple[tuple[str, ...], Column]:
    places = {word: place for place, word in enumerate(sorted(set(words)))}
    return tuple(places), np.repeat(np.array([places[word] for word in words], np.int32), lengths)


def _digits(day: datetime.date) -> int:
    return day.year * 10_000 + day.month * 100 + day.day
