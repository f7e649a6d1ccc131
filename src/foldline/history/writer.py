"""Writing to the store. Each batch commits whole, with its decisions and its summary rows."""

import json
import sqlite3
from collections.abc import Iterator, Sequence

from foldline.history.database import transaction
from foldline.history.facts import Fact
from foldline.history.records import HAND_COLUMNS, Record, key_of, original_text
from foldline.history.schema import MEASURES, SUMMARIES, Summary

_PAGE = 500  # hands looked up at a time

_ADD_HAND = (
    f"INSERT INTO hands (number, {HAND_COLUMNS}, identity) VALUES (?, ?{', ?' * len(HAND_COLUMNS.split())})"
)
_RENEW_HAND = (
    "UPDATE hands SET (id, time, stakes, line, players, cards, hero, text) = (?, ?, ?, ?, ?, ?, ?, ?)"
    " WHERE number = ?"
)
_DECISION_COLUMNS = ("hand", *Fact._fields, "site", "stakes", "date", "hero_defends", "hero_bets")
_PLACES = ", ".join("?" * len(_DECISION_COLUMNS))
_ADD_DECISION = f"INSERT INTO decisions ({', '.join(_DECISION_COLUMNS)}) VALUES ({_PLACES})"
_HAND_WIDTH = Record._fields.index("facts")
_DEFENDER, _BETTOR = map(Fact._fields.index, ("defender", "bettor"))


class Writer:
    """`hero` is the hero of any hand that has that player and no hero of its own.

    With `respell`, a known hand whose names were decoded another way takes the new names.
    """

    def __init__(
        self, connection: sqlite3.Connection, hero: str | None = None, *, respell: bool = False
    ) -> None:
        self._connection, self._hero, self._respell = connection, hero, respell
        self.met_hero = False

    def write(self, records: Sequence[Record], *, renew: bool = False) -> int:
        """Gives the number of new hands. A known one is derived again with `renew`, or for a new hero."""
        with transaction(self._connection):
            new, changed = self._sort_out(records, renew)
            if changed:
                self._forget(list(changed))
                renewed = [(*record[2:10], number) for number, record in changed.items()]
                self._connection.executemany(_RENEW_HAND, renewed)
            self._connection.executemany(_ADD_HAND, [(number, *new[number][:_HAND_WIDTH]) for number in new])
            self._connection.executemany(_ADD_DECISION, _decision_rows(changed | new))
            spans = [(number, number) for number in changed]
            self._summarise([*spans, (min(new), max(new))] if new else spans, 1)
        return len(new)

    def count(self) -> int:
        return int(self._connection.execute("SELECT ifnull(max(number), 0) FROM hands").fetchone()[0])

    def texts(self) -> Iterator[tuple[str, str, str]]:
        """The key, the site and the text of each hand. No statement stays open while the caller writes."""
        sql = "SELECT digest, site, text FROM hands WHERE number > ? AND number <= ?"
        for start in range(0, self.count(), _PAGE):
            for digest, site, text in self._connection.execute(sql, (start, start + _PAGE)).fetchall():
                yield key_of(digest), site, original_text(digest, text)

    def _sort_out(
        self, records: Sequence[Record], renew: bool
    ) -> tuple[dict[int, Record], dict[int, Record]]:
        """The hands to add and those to derive again, by their numbers."""
        new: dict[int, Record] = {}
        changed: dict[int, Record] = {}
        first, seen = self.count() + 1, set()
        by_digest = self._known("digest", [record.digest for record in records])
        by_identity = self._known("identity", [record.identity for record in records if record.identity])
        for record in records:
            identity = record.identity or record.digest
            number, hero, players = by_digest.get(record.digest) or by_identity.get(identity) or (0, None, "")
            marked = self._with_hero(record, hero)
            if not number:
                if identity not in seen:
                    new[first + len(new)] = marked
                seen.add(identity)
            elif players != record.players:  # a guess must not undo the names that are stored
                if renew or self._respell or (marked.hero and not hero):
                    changed[number] = marked
            elif renew or marked.hero != hero:
                changed[number] = marked
        return new, changed

    def _known(self, column: str, values: list[bytes]) -> dict[bytes, tuple[int, str | None, str]]:
        """The number, the hero and the players of those that are stored."""
        known: dict[bytes, tuple[int, str | None, str]] = {}
        for start in range(0, len(values), _PAGE):
            page = values[start : start + _PAGE]
            places = ", ".join("?" * len(page))
            sql = f"SELECT {column}, number, hero, players FROM hands WHERE {column} IN ({places})"
            known |= {row[0]: row[1:] for row in self._connection.execute(sql, page)}
        return known

    def _with_hero(self, record: Record, stored: str | None) -> Record:
        if self._hero is None and (record.hero or stored is None):
            return record
        players = json.loads(record.players)
        self.met_hero = self.met_hero or self._hero in players
        names = (record.hero, self._hero, stored)
        return record._replace(hero=next((name for name in names if name and name in players), None))

    def _forget(self, numbers: list[int]) -> None:
        spans = [(number, number) for number in numbers]
        self._summarise(spans, -1)
        self._connection.executemany("DELETE FROM decisions WHERE hand BETWEEN ? AND ?", spans)

    def _summarise(self, spans: list[tuple[int, int]], sign: int) -> None:
        """Each span is the numbers of a first hand and a last."""
        for summary in SUMMARIES:
            self._connection.executemany(_adding_to(summary, sign), spans)


def _decision_rows(records: dict[int, Record]) -> Iterator[tuple[object, ...]]:
    for number, record in records.items():
        site, stakes, date, hero = record.site, record.stakes, record.time[:10], record.hero
        for fact in record.facts:
            # sqlite3 binds an int several times faster than a bool.
            yield number, *fact, site, stakes, date, int(fact[_DEFENDER] == hero), int(fact[_BETTOR] == hero)


def _adding_to(summary: Summary, sign: int) -> str:
    """Decision by decision, since sorting them into groups first costs more than it saves."""
    columns = ", ".join(summary.columns)
    sums = ", ".join(each if sign > 0 else f"-({each})" for each in MEASURES.values())
    updates = ", ".join(f"{name} = {name} + excluded.{name}" for name in MEASURES)
    return (
        f"INSERT INTO {summary.table} ({columns}, {', '.join(MEASURES)})"
        f" SELECT {columns}, {sums} FROM decisions WHERE hand BETWEEN ? AND ?"
        f" ON CONFLICT ({columns}) DO UPDATE SET {updates}"
    )
