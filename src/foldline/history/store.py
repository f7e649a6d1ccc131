"""Reading the store of hands."""

import json
import math
import os
import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Any, Literal, Self

from foldline.core.cards import Cards, parse_cards
from foldline.core.errors import FileError, FoldlineError, HandError, quoted
from foldline.core.files import PathLike
from foldline.core.messages import advice
from foldline.core.work import Progress
from foldline.formula import Formula
from foldline.history.anonymous import is_anonymous
from foldline.history.backlog import backlog, clear_backlog
from foldline.history.database import connect, is_current, store_path
from foldline.history.filters import HERO, POOL, SEATS, STREETS, Filters, storable
from foldline.history.plays import BLOCK_HANDS, results_in
from foldline.history.queries import (
    WHERE_FUNCTION,
    Tally,
    condition,
    solver_query,
    solver_sums,
    tallies,
    tally_query,
)
from foldline.history.records import DIGEST_BYTES, HAND_COLUMNS, StoredHand, key_of, stored_hand
from foldline.table import Decision, Line
from foldline.table.seats import seat_names

if TYPE_CHECKING:
    from foldline.history.play_arrays import Plays

ALL = Filters()

_KEY = re.compile(rf"[0-9a-f]{{4,{2 * DIGEST_BYTES}}}")
_NO_LIMIT = -1


@dataclass(frozen=True, slots=True)
class StoredDecision:
    """One of the decisions behind a tally."""

    key: str
    id: str
    line: Line  # up to the decision
    action: int  # its place in the whole hand's actions
    street: str
    site: str
    stakes: str
    date: str  # empty when unknown
    player: str  # the defender
    seat: str
    bettor: str
    against: str
    pot_share: float
    folds_needed: float
    response: str  # fold, call or raise
    showdown: str  # for the first call of a river wager: bluff, value or unseen
    cards: Cards | None = None  # the defender's
    bettor_cards: Cards | None = None
    won_bb: float | None = None  # by the defender, over the whole hand
    bettor_won_bb: float | None = None


@dataclass(frozen=True, slots=True)
class PlayerHand:
    """A hand, from the side of one of its players."""

    number: int  # the hand's row in the store
    key: str
    line: str
    player: str
    seat: str
    cards: Cards | None
    stakes: str
    time: datetime | None
    won_bb: float | None


class Store:
    """The hands as they were when it was opened, whatever an import adds meanwhile."""

    def __init__(
        self, connection: sqlite3.Connection, *, writable: bool = False, progress: Progress | None = None
    ) -> None:
        self._connection, self._writable, self._progress = connection, writable, progress
        self._results = lru_cache(maxsize=256)(self._read_results)

    @classmethod
    @contextmanager
    def open(cls, db: PathLike | None = None, progress: Progress | None = None) -> Iterator[Self]:
        """Raises FileError, and creates nothing, when there is no store. `progress` follows `catch_up`."""
        with connect(db) as connection:
            store = cls(connection, writable=os.access(store_path(db), os.W_OK), progress=progress)
            store._fix_view()
            yield store

    @property
    def connection(self) -> sqlite3.Connection:
        """For reading: it is inside the transaction that fixes the view."""
        return self._connection

    @property
    def has_reviews(self) -> bool:
        """Whether the tables of reviews exist. An older store that is read-only lacks them."""
        return is_current(self._connection)

    def catch_up(self) -> bool:
        """Derive the results that an older store lacks, which renews the view. False if it is read-only."""
        if not is_current(self._connection):
            return False
        if backlog(self._connection) and self._writable:
            self._connection.commit()
            clear_backlog(self._connection, self._progress)
            self._results.cache_clear()
            self._fix_view()
        return not backlog(self._connection)

    def plays(self, filters: Filters = ALL, where: Formula | None = None) -> "Plays":
        """The hands of hero, or of whoever `filters` name, as arrays in no order.

        Seat, pot type, stakes, site and dates are the hand's. Any other filter, or `where`, keeps the hands
        in which the player faced such a wager.
        """
        from foldline.history.play_arrays import read_plays  # which loads NumPy

        self._require_results()
        if filters.who is None and filters.player is None:
            filters = replace(filters, who=HERO)
        plays = read_plays(self._connection, filters)
        if where is None and not filters.about_decisions:
            return plays
        test = condition(replace(filters, pot_type=()), formula=where is not None)
        with self._testing(where):
            return plays.among(
                self._connection.execute(f"SELECT hand, seat FROM decisions WHERE {test.sql}", test.values)
            )

    def played(
        self, filters: Filters = ALL, where: Formula | None = None, limit: int | None = None
    ) -> list[PlayerHand]:
        """The hands that `plays` chooses, the last imported first."""
        return self.listed(self.plays(filters, where), limit)

    def listed(self, plays: "Plays", limit: int | None = None) -> list[PlayerHand]:
        """The last imported first."""
        last = plays.only(plays.ids().argsort()[::-1][:limit])
        columns = (last[name].tolist() for name in ("hand", "seat", "won_bb"))
        return [self._player_hand(*each) for each in zip(*columns, strict=True)]

    def count(self) -> int:
        """The number of hands."""
        return int(self._connection.execute("SELECT ifnull(max(number), 0) FROM hands").fetchone()[0])

    def tally(self, by: Sequence[str], filters: Filters = ALL, where: Formula | None = None) -> list[Tally]:
        """One tally for each group that has a decision. `by` holds names from `GROUPS`, or none."""
        by, filters = list(dict.fromkeys(by)), self._as_hero(filters)
        with self._testing(where):
            rows = self._connection.execute(*tally_query(by, filters, formula=where is not None)).fetchall()
        return tallies(by, rows)

    def solver_folds(
        self, by: Sequence[str], filters: Filters, where: Formula | None
    ) -> dict[tuple[Any, ...], tuple[int, int, float]]:
        """By a group's keys: its reviewed decisions, their folds, and the solver's folds there."""
        if not self.has_reviews:
            return {}
        with self._testing(where):
            rows = self.connection.execute(*solver_query(by, filters, formula=where is not None)).fetchall()
        return solver_sums(by, rows)

    def decisions(
        self, filters: Filters = ALL, where: Formula | None = None, limit: int | None = None
    ) -> list[StoredDecision]:
        """The last imported first."""
        test = condition(filters, formula=where is not None)
        sql = (
            "SELECT hand, action, street, site, stakes, date, defender, seat, bettor, against, pot_share,"
            f" folds_needed, response, showdown FROM decisions WHERE {test.sql}"
            " ORDER BY hand DESC, action DESC LIMIT ?"
        )
        with self._testing(where):
            rows = self._connection.execute(sql, (*test.values, _sql_limit(limit))).fetchall()
        return [self._decision(*row) for row in rows]

    def known(self, column: Literal["site", "stakes", "player"]) -> list[str]:
        """Every value that a stored hand has, in alphabetical order. The anonymous are not players."""
        self._require_results()
        rows = self._connection.execute(f"SELECT DISTINCT {column} FROM plays")
        return sorted(value for (value,) in rows if not is_anonymous(value))

    def has_player(self, name: str) -> bool:
        self._require_results()
        sql = "SELECT 1 FROM plays WHERE player = ? LIMIT 1"
        return not is_anonymous(name) and bool(self._connection.execute(sql, (storable(name),)).fetchall())

    def has_hero(self) -> bool:
        self._require_results()
        return bool(self._connection.execute("SELECT 1 FROM plays WHERE hero LIMIT 1").fetchall())

    def hand(self, key: str) -> StoredHand:
        """The hand whose key is, or begins with, `key`."""
        start = key.strip().lower()
        rows = []
        if _KEY.fullmatch(start):
            ends = [bytes.fromhex(start.ljust(2 * DIGEST_BYTES, digit)) for digit in "0f"]
            sql = f"SELECT {HAND_COLUMNS} FROM hands WHERE digest BETWEEN ? AND ? LIMIT 2"
            rows = self._connection.execute(sql, ends).fetchall()
        if not rows:
            fix = "A key is 12 letters and digits. A report shows them beside the hands that it lists."
            raise HandError(f"No stored hand has the key {quoted(key)}.", fix=fix, argument="stored")
        if len(rows) > 1:
            fix = f"Give more of it, as in {rows[0][0].hex()} or {rows[1][0].hex()}."
            raise HandError(
                f"More than one hand has a key that begins {quoted(key)}.", fix=fix, argument="stored"
            )
        return stored_hand(rows[0])

    def hands(
        self, filters: Filters | None = None, *, with_hero: bool = False, limit: int | None = None
    ) -> Iterator[StoredHand]:
        """The last imported first. With `filters`, only hands that have such a decision."""
        test = condition(filters or ALL, formula=False)
        tests = ["hero IS NOT NULL" if with_hero else "1"]
        if filters is not None:
            tests.append(f"EXISTS (SELECT 1 FROM decisions WHERE hand = number AND {test.sql})")
        sql = f"SELECT {HAND_COLUMNS} FROM hands WHERE {' AND '.join(tests)} ORDER BY number DESC LIMIT ?"
        return map(stored_hand, self._connection.execute(sql, (*test.values, _sql_limit(limit))))

    def _require_results(self) -> None:
        if not self.catch_up():
            raise FileError(
                "This store is read-only, and an older Foldline wrote it without results.",
                fix=advice("Make it writable, or give a writable copy with {db}."),
                argument="db",
            )

    def _fix_view(self) -> None:
        self._connection.execute("BEGIN")
        self._connection.execute("SELECT 1 FROM hands LIMIT 1").fetchall()  # the first read does it

    def _player_hand(self, number: int, place: int, won_bb: float) -> PlayerHand:
        sql = "SELECT digest, line, players, cards, stakes, time FROM hands WHERE number = ?"
        digest, line, players, cards, stakes, time = self._connection.execute(sql, (number,)).fetchone()
        names = json.loads(players)
        player = names[seat_names(len(names)).index(SEATS[place])]
        held = json.loads(cards).get(player)
        return PlayerHand(
            number,
            key_of(digest),
            line,
            player,
            SEATS[place],
            parse_cards(held) if held else None,
            stakes,
            datetime.fromisoformat(time) if time else None,
            None if math.isnan(won_bb) else won_bb,
        )

    def _as_hero(self, filters: Filters) -> Filters:
        """Hero for hero's name, where they mean the same decisions: only hero has summaries by spot."""
        names = {filters.who, filters.player} - {None}
        if len(names) != 1 or filters.who in (HERO, POOL):
            return filters

        def counts(chosen: Filters) -> list[tuple[Any, ...]]:
            rows = self._connection.execute(*tally_query(["who"], chosen, formula=False))
            return [row[:2] for row in rows if row[1]]

        named, hero = Filters(player=names.pop(), side=filters.side), Filters(who=HERO, side=filters.side)
        return replace(filters, who=HERO, player=None) if counts(named) == counts(hero) else filters

    def _decision(self, number: int, action: int, street: int, *rest: Any) -> StoredDecision:
        sql = "SELECT digest, id, line, cards FROM hands WHERE number = ?"
        digest, hand_id, line, cards = self._connection.execute(sql, (number,)).fetchone()
        up_to = Line.parse(line).up_to(action)
        found = StoredDecision(key_of(digest), hand_id, up_to, action, STREETS[street], *rest)
        held = {name: parse_cards(text) for name, text in json.loads(cards).items()}
        return replace(
            found,
            cards=held.get(found.player),
            bettor_cards=held.get(found.bettor),
            won_bb=self._results(found.player, number // BLOCK_HANDS).get(number),
            bettor_won_bb=self._results(found.bettor, number // BLOCK_HANDS).get(number),
        )

    def _read_results(self, player: str, block: int) -> dict[int, float | None]:
        if not is_current(self._connection):
            return {}
        rows = self._connection.execute(
            "SELECT data FROM plays WHERE player = ? AND block = ?", (player, block)
        )
        return results_in(b"".join(data for (data,) in rows))

    def _spots(self, number: int) -> dict[int, Decision]:
        (line,) = self._connection.execute("SELECT line FROM hands WHERE number = ?", (number,)).fetchone()
        turns = enumerate(Line.parse(line).replay())
        return {index: table.decision() for index, (table, action) in turns if action.faced}

    @contextmanager
    def _testing(self, where: Formula | None) -> Iterator[None]:
        """Let SQL ask whether the formula holds. SQLite hides what a callback raises, so it is kept here."""
        if where is None:
            yield
            return
        spots, rng = lru_cache(maxsize=1)(self._spots), Random(0)
        faults: list[BaseException] = []

        def holds(number: int, action: int) -> bool:
            try:
                return bool(where.evaluate(spots(number)[action].variables, rng))
            except (FoldlineError, KeyboardInterrupt) as fault:
                faults.append(fault)
                raise

        self._connection.create_function(WHERE_FUNCTION, 2, holds)
        try:
            yield
        except sqlite3.OperationalError:
            if faults:
                raise faults[0] from None
            raise


def _sql_limit(limit: int | None) -> int:
    return _NO_LIMIT if limit is None else max(0, min(limit, 2**62))
