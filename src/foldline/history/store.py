"""Reading the store of hands."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import Any, Self

from foldline.core.errors import FoldlineError, HandError, quoted
from foldline.core.files import PathLike
from foldline.formula import Formula
from foldline.history.database import connect
from foldline.history.filters import HERO, POOL, STREETS, Filters
from foldline.history.queries import WHERE_FUNCTION, Tally, condition, tallies, tally_query
from foldline.history.records import DIGEST_BYTES, HAND_COLUMNS, StoredHand, key_of, stored_hand
from foldline.table import Decision, Line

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


class Store:
    """The hands as they were when it was opened, whatever an import adds meanwhile."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    @classmethod
    @contextmanager
    def open(cls, db: PathLike | None = None) -> Iterator[Self]:
        """Raises FileError, and creates nothing, when there is no store."""
        with connect(db) as connection:
            connection.execute("BEGIN")
            connection.execute("SELECT 1 FROM hands LIMIT 1").fetchall()  # the first read fixes the view
            yield cls(connection)

    def count(self) -> int:
        """The number of hands."""
        return int(self._connection.execute("SELECT ifnull(max(number), 0) FROM hands").fetchone()[0])

    def tally(self, by: Sequence[str], filters: Filters = ALL, where: Formula | None = None) -> list[Tally]:
        """One tally for each group that has a decision. `by` holds names from `GROUPS`, or none."""
        by, filters = list(dict.fromkeys(by)), self._as_hero(filters)
        with self._testing(where):
            rows = self._connection.execute(*tally_query(by, filters, formula=where is not None)).fetchall()
        return tallies(by, rows)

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
        sql = "SELECT digest, id, line FROM hands WHERE number = ?"
        digest, hand_id, line = self._connection.execute(sql, (number,)).fetchone()
        up_to = Line.parse(line).up_to(action)
        return StoredDecision(key_of(digest), hand_id, up_to, action, STREETS[street], *rest)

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
