"""Writing to the store. Each batch commits whole, with its decisions and its summary rows."""

import json
import sqlite3
from collections.abc import Iterator, Sequence

from foldline.history.database import transaction
from foldline.history.facts import Fact
from foldline.history.records import HAND_COLUMNS, Record, key_of, original_text
from foldline.history.schema import MEASURES, SUMMARIES, Summary

_PAGE = 500  # hands read at a time for a rebuild

_ADD_HAND = f"INSERT INTO hands (number, {HAND_COLUMNS}) VALUES (?{', ?' * len(HAND_COLUMNS.split())})"
_RENEW_HAND = (
    "UPDATE hands SET (id, time, stakes, line, players, cards, hero) = (?, ?, ?, ?, ?, ?, ?) WHERE number = ?"
)
_DECISION_COLUMNS = ("hand", *Fact._fields, "site", "stakes", "date", "hero_defends", "hero_bets")
_PLACES = ", ".join("?" * len(_DECISION_COLUMNS))
_ADD_DECISION = f"INSERT INTO decisions ({', '.join(_DECISION_COLUMNS)}) VALUES ({_PLACES})"
_DEFENDER, _BETTOR = map(Fact._fields.index, ("defender", "bettor"))
_IN_BATCH = "hand IN (SELECT value FROM json_each(?))"


class Writer:
    """`hero` is the hero of any hand that has that player and no hero of its own."""

    def __init__(self, connection: sqlite3.Connection, hero: str | None = None) -> None:
        self._connection, self._hero = connection, hero
        self.met_hero = False

    def write(self, records: Sequence[Record], *, renew: bool = False) -> int:
        """Gives the number of new hands. A known one is derived again with `renew`, or for a new hero."""
        with transaction(self._connection):
            new, changed = self._sort_out(records, renew)
            if changed:
                self._forget(list(changed))
                renewed = [(*record[2:9], number) for number, record in changed.items()]
                self._connection.executemany(_RENEW_HAND, renewed)
            self._connection.executemany(_ADD_HAND, [(number, *new[number][:-1]) for number in new])
            self._connection.executemany(_ADD_DECISION, _decision_rows(changed | new))
            self._summarise([*changed, *new], 1)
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
        first, find = self.count() + 1, "SELECT number, hero FROM hands WHERE digest = ?"
        for record in {record.digest: record for record in records}.values():
            number, hero = self._connection.execute(find, (record.digest,)).fetchone() or (None, None)
            marked = self._with_hero(record, hero)
            if number is None:
                new[first + len(new)] = marked
            elif renew or marked.hero != hero:
                changed[number] = marked
        return new, changed

    def _with_hero(self, record: Record, stored: str | None) -> Record:
        if self._hero is None and (record.hero or stored is None):
            return record
        players = json.loads(record.players)
        self.met_hero = self.met_hero or self._hero in players
        names = (record.hero, self._hero, stored)
        return record._replace(hero=next((name for name in names if name and name in players), None))

    def _forget(self, numbers: list[int]) -> None:
        self._summarise(numbers, -1)
        self._connection.execute(f"DELETE FROM decisions WHERE {_IN_BATCH}", (json.dumps(numbers),))

    def _summarise(self, numbers: list[int], sign: int) -> None:
        batch = json.dumps(numbers)
        for summary in SUMMARIES:
            self._connection.execute(_adding_to(summary, sign), (batch,))


def _decision_rows(records: dict[int, Record]) -> Iterator[tuple[object, ...]]:
    for number, record in records.items():
        site, stakes, date, hero = record.site, record.stakes, record.time[:10], record.hero
        for fact in record.facts:
            # sqlite3 binds an int several times faster than a bool.
            yield number, *fact, site, stakes, date, int(fact[_DEFENDER] == hero), int(fact[_BETTOR] == hero)


def _adding_to(summary: Summary, sign: int) -> str:
    columns = ", ".join(summary.columns)
    sums = ", ".join(f"{sign} * sum({each})" for each in MEASURES.values())
    updates = ", ".join(f"{name} = {name} + excluded.{name}" for name in MEASURES)
    return (
        f"INSERT INTO {summary.table} ({columns}, {', '.join(MEASURES)})"
        f" SELECT {columns}, {sums} FROM decisions WHERE {_IN_BATCH} GROUP BY {columns}"
        f" ON CONFLICT ({columns}) DO UPDATE SET {updates}"
    )
