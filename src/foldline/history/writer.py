"""Writing to the store. Each batch commits whole, with its decisions, its plays and its summary rows."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from foldline.history.database import transaction
from foldline.history.facts import Fact
from foldline.history.plays import BLOCK_HANDS, HAND_STRUCT, PLAY_BYTES, time_digits
from foldline.history.records import Record, key_of, original_text
from foldline.history.schema import (
    DECISION_DETAILS,
    DECISION_SEAL,
    MEASURES,
    SEALED,
    SUMMARIES,
    Summary,
    key_sum,
)
from foldline.history.seals import enter, is_intact, is_short, require, seal, sealed

_PAGE = 500  # hands looked up at a time

_ADD_HAND = (
    f"INSERT INTO hands ({SEALED['hands']}, seal, identity)"
    f" VALUES ({'?, ' * len(SEALED['hands'].split())}?, ?)"
)
_RENEW_HAND = (
    "UPDATE hands SET (id, time, stakes, line, players, cards, hero, text, seal)"
    " = (?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE number = ?"
)
_DECISION_COLUMNS = ("hand", *Fact._fields, "site", "stakes", "date", "hero_defends", "hero_bets")
_PLACES = ", ".join("?" * len(_DECISION_COLUMNS))
_ADD_DECISION = f"INSERT INTO decisions ({', '.join(_DECISION_COLUMNS)}) VALUES ({_PLACES})"
_ADD_PLAYS = (
    "INSERT INTO plays (player, block, site, stakes, hero, data, seal) VALUES (?, ?, ?, ?, ?, ?, ?)"
    " ON CONFLICT (player, block, site, stakes, hero)"
    " DO UPDATE SET data = CAST(data || excluded.data AS BLOB), seal = crc32(excluded.data, seal)"
)
_HAND_WIDTH = Record._fields.index("identity")
_DEFENDER, _BETTOR = map(Fact._fields.index, ("defender", "bettor"))

# A hand's number, site, stakes, time, hero and plays.
_HandPlays = tuple[int, str, str, str, str | None, Sequence[tuple[str, bytes]]]


class Writer:
    """`hero` is the hero of any hand that has that player and no hero of its own.

    With `respell`, a known hand whose names were decoded another way takes the new names.
    """

    def __init__(
        self, connection: sqlite3.Connection, hero: str | None = None, *, respell: bool = False
    ) -> None:
        self._connection, self._hero, self._respell = connection, hero, respell
        self.met_hero = False
        self.marked: set[int] = set()  # the stored hands that got a hero, or another one

    def write(self, records: Sequence[Record], *, renew: bool = False) -> int:
        """Gives the number of new hands. A known one is derived again with `renew`, or for a new hero."""
        with transaction(self._connection):
            new, changed = self._sort_out(records, renew)
            self._derive_again(changed)
            rows = [(*sealed(number, *each[:_HAND_WIDTH]), each.identity) for number, each in new.items()]
            self._connection.executemany(_ADD_HAND, rows)
            enter(self._connection, "hands", len(new))
            self._derive(new)
        return len(new)

    def renew(self, records: dict[int, Record]) -> None:
        """Derive the hands with these numbers again, and keep their heroes. The caller commits."""
        sql = "SELECT hero FROM hands WHERE number = ?"
        self._derive_again(
            {
                number: self._with_hero(record, self._connection.execute(sql, (number,)).fetchone()[0])
                for number, record in records.items()
            }
        )

    def replace_plays(self, number: int, plays: Sequence[tuple[str, bytes]]) -> None:
        """The caller commits."""
        sql = "SELECT site, stakes, time, hero FROM hands WHERE number = ?"
        site, stakes, time, hero = self._connection.execute(sql, (number,)).fetchone()
        self._forget_plays([(number, number)])
        self._add_plays([(number, site, stakes, time, hero, plays)])

    def count(self) -> int:
        return int(self._connection.execute("SELECT ifnull(max(number), 0) FROM hands").fetchone()[0])

    def texts(self) -> Iterator[tuple[str, str, str]]:
        """The key, the site and the text of each hand. No statement stays open while the caller writes."""
        sql = "SELECT digest, site, text FROM hands WHERE number > ? AND number <= ?"
        for start in range(0, self.count(), _PAGE):
            for digest, site, text in self._connection.execute(sql, (start, start + _PAGE)).fetchall():
                yield key_of(digest), site, original_text(text)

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
            if number in changed and marked.hero and marked.hero != hero:
                self.marked.add(number)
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

    def _derive(self, records: dict[int, Record]) -> None:
        self._connection.executemany(_ADD_DECISION, _decision_rows(records))
        self._summarise(_spans(records), 1)
        self._add_plays(
            (number, each.site, each.stakes, each.time, each.hero, each.plays)
            for number, each in records.items()
        )

    def _derive_again(self, records: dict[int, Record]) -> None:
        spans = _spans(records)
        self._summarise(spans, -1)
        self._forget_plays(spans)
        for table in ("decisions", "all_ins"):
            self._connection.executemany(f"DELETE FROM {table} WHERE hand BETWEEN ? AND ?", spans)
        self._forget_reviews(records)
        self._connection.executemany(_RENEW_HAND, [self._renewed(*each) for each in records.items()])
        self._derive(records)

    def _forget_reviews(self, records: dict[int, Record]) -> None:
        """Reviews take hours, so those of a hand that reads as it did are kept."""
        differs = "SELECT number FROM hands WHERE number = ? AND (line, players, cards) IS NOT (?, ?, ?)"
        hands = [(number, each.line, each.players, each.cards) for number, each in records.items()]
        for table in ("reviews", "grades") if hands else ():
            gone = self._connection.executemany(f"DELETE FROM {table} WHERE hand = ({differs})", hands)
            enter(self._connection, table, -gone.rowcount)

    def _renewed(self, number: int, record: Record) -> tuple[object, ...]:
        """A hand keeps its key and its site."""
        [kept] = self._connection.execute(
            "SELECT number, digest, site FROM hands WHERE number = ?", (number,)
        )
        values = record[len(kept) - 1 : _HAND_WIDTH]
        return *values, seal(*kept, *values), number

    def _add_plays(self, hands: Iterable[_HandPlays]) -> None:
        rows = defaultdict[tuple[int, str, str], defaultdict[str, bytearray]](lambda: defaultdict(bytearray))
        heroes = rows.copy()
        for number, site, stakes, time, hero, plays in hands:
            start, game = HAND_STRUCT.pack(number, time_digits(time)), (number // BLOCK_HANDS, site, stakes)
            others = rows[game]
            for name, play in plays:
                (heroes[game] if name == hero else others)[name] += start + play
        self._connection.executemany(
            _ADD_PLAYS,
            [
                sealed(name, *game, is_hero, bytes(data))
                for is_hero, games in enumerate((rows, heroes))
                for game, players in games.items()
                for name, data in players.items()
            ],
        )
        added = sum(len(data) for players in heroes.values() for data in players.values())
        enter(self._connection, "hero_bytes", added)

    def _forget_plays(self, spans: list[tuple[int, int]]) -> None:
        run = self._connection.execute
        gone: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
        for span in spans:
            for number, players in run(
                "SELECT number, players FROM hands WHERE number BETWEEN ? AND ?", span
            ):
                for name in json.loads(players):
                    gone[name, number // BLOCK_HANDS].add(number)
        for place, numbers in gone.items():
            sql = f"SELECT rowid, {SEALED['plays']}, seal FROM plays WHERE player = ? AND block = ?"
            for row, *stored in run(sql, place).fetchall():
                require(is_intact(stored))  # a new seal must not vouch for damage
                *game, is_hero, data, _ = stored
                plays = (data[start : start + PLAY_BYTES] for start in range(0, len(data), PLAY_BYTES))
                if kept := b"".join(
                    play for play in plays if HAND_STRUCT.unpack_from(play)[0] not in numbers
                ):
                    renewed = (kept, seal(*game, is_hero, kept), row)
                    run("UPDATE plays SET data = ?, seal = ? WHERE rowid = ?", renewed)
                else:
                    run("DELETE FROM plays WHERE rowid = ?", (row,))
                if is_hero:
                    enter(self._connection, "hero_bytes", len(kept) - len(data))

    def _summarise(self, spans: list[tuple[int, int]], sign: int) -> None:
        """Each span is the numbers of a first hand and a last."""
        for summary in SUMMARIES if spans else ():
            if is_short(self._connection, summary):
                self._connection.execute(_entering_keys(summary))
            else:  # a trigger slows the adding by a quarter
                self._connection.execute(f"DROP TRIGGER IF EXISTS temp.new_{summary.table}")
            self._connection.executemany(_adding_to(summary, sign), spans)
        sql = f"SELECT count(*), ifnull(sum({DECISION_DETAILS}), 0) FROM decisions WHERE hand BETWEEN ? AND ?"
        for span in spans:
            [(count, details)] = self._connection.execute(sql, span)
            enter(self._connection, "decisions", sign * count)
            enter(self._connection, "details", sign * details)


def _spans(numbers: Iterable[int]) -> list[tuple[int, int]]:
    """The first and the last of each run of consecutive numbers."""
    held = set(numbers)
    firsts = sorted(number for number in held if number - 1 not in held)
    return list(zip(firsts, sorted(number for number in held if number + 1 not in held), strict=True))


def _decision_rows(records: dict[int, Record]) -> Iterator[tuple[object, ...]]:
    for number, record in records.items():
        site, stakes, date, hero = record.site, record.stakes, record.time[:10], record.hero
        for fact in record.facts:
            # sqlite3 binds an int several times faster than a bool.
            yield number, *fact, site, stakes, date, int(fact[_DEFENDER] == hero), int(fact[_BETTOR] == hero)


def _entering_keys(summary: Summary) -> str:
    """Only a new row is entered, and only SQLite knows which those are."""
    change = key_sum(summary, "new.")
    return (
        f"CREATE TEMP TRIGGER IF NOT EXISTS new_{summary.table} AFTER INSERT ON main.{summary.table} BEGIN"
        f" UPDATE ledger SET total = total + {change}, negated = negated - {change}"
        f" WHERE name = '{summary.table}'; END"
    )


def _adding_to(summary: Summary, sign: int) -> str:
    """Decision by decision, since sorting them into groups first costs more than it saves."""
    columns = ", ".join(summary.columns)
    added = MEASURES | {"seal": DECISION_SEAL}
    sums = ", ".join(each if sign > 0 else f"-({each})" for each in added.values())
    updates = ", ".join(f"{name} = {name} + excluded.{name}" for name in added)
    return (
        f"INSERT INTO {summary.table} ({columns}, {', '.join(added)})"
        f" SELECT {columns}, {sums} FROM decisions WHERE hand BETWEEN ? AND ?"
        f" ON CONFLICT ({columns}) DO UPDATE SET {updates}"
    )
