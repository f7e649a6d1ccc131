"""Reading the store of hands."""

import json
import math
import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Literal, Self

from foldline.core.cards import Cards, parse_cards
from foldline.core.errors import FoldlineError, HandError, quoted
from foldline.core.files import PathLike
from foldline.core.work import Progress
from foldline.formula import Formula
from foldline.history import reviews
from foldline.history.anonymous import is_anonymous
from foldline.history.backlog import BATCH_HANDS, backlog, clear_backlog
from foldline.history.database import connect, store_path
from foldline.history.disk_faults import is_disk_fault
from foldline.history.filters import HERO, POOL, SEATS, STREETS, Filters, storable
from foldline.history.plays import BLOCK_HANDS, results_in
from foldline.history.queries import (
    WHERE_FUNCTION,
    Tally,
    condition,
    solver_query,
    solver_sums,
    summary_for,
    tallies,
    tally_query,
)
from foldline.history.records import DIGEST_BYTES, StoredHand, key_of, stored_hand
from foldline.history.schema import SEALED
from foldline.history.seals import DamagedError, check_summary, check_sums, is_intact, require, sealed_rows
from foldline.history.stand_in import stand_in
from foldline.table import Decision, Line
from foldline.table.seats import seat_names

if TYPE_CHECKING:
    from foldline.history.play_arrays import Plays

ALL = Filters()

_KEY = re.compile(rf"[0-9a-f]{{4,{2 * DIGEST_BYTES}}}")
_NO_LIMIT = -1
_HANDS = f"SELECT {SEALED['hands']}, seal FROM hands"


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
        self, connection: sqlite3.Connection, path: Path, exits: ExitStack, progress: Progress | None
    ) -> None:
        self._connection, self._path, self._exits, self._progress = connection, path, exits, progress
        self._results = lru_cache(maxsize=256)(self._read_results)
        self._check_summary = cache(lambda summary: check_summary(self._connection, summary))
        self._check_reviews = cache(lambda: reviews.check(self._connection))

    @classmethod
    @contextmanager
    def open(cls, db: PathLike | None = None, progress: Progress | None = None) -> Iterator[Self]:
        """Raises FileError, and creates nothing, when there is no store. `progress` follows `catch_up`."""
        with connect(db, progress=progress) as connection, ExitStack() as exits:
            store = cls(connection, store_path(db), exits, progress)
            store._fix_view()
            if len(backlog(connection)) <= BATCH_HANDS:
                store.catch_up()
            yield store

    @property
    def connection(self) -> sqlite3.Connection:
        """For reading: it is inside the transaction that fixes the view."""
        return self._connection

    def catch_up(self) -> None:
        """Derive the results that an older store lacks, which renews the view."""
        if not backlog(self._connection):
            return
        self._connection.commit()
        try:
            clear_backlog(self._connection, self._progress)
        except sqlite3.OperationalError as error:
            if not is_disk_fault(error):
                raise
            copy = stand_in(self._connection, self._path, self._progress)
            self._connection = self._exits.enter_context(copy)
        self._results.cache_clear()
        self._fix_view()

    def plays(self, filters: Filters = ALL, where: Formula | None = None) -> "Plays":
        """The hands of hero, or of whoever `filters` name, as arrays in no order.

        Seat, pot type, stakes, site and dates are the hand's. Any other filter, or `where`, keeps the hands
        in which the player faced such a wager.
        """
        from foldline.history.play_arrays import read_plays  # which loads NumPy

        self.catch_up()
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
        return tallies(by, self._sums(by, filters, where))

    def solver_folds(
        self, by: Sequence[str], filters: Filters, where: Formula | None
    ) -> dict[tuple[Any, ...], tuple[int, int, float]]:
        """By a group's keys: its reviewed decisions, their folds, and the solver's folds there."""
        self._check_reviews()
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
        self.catch_up()
        rows = self._connection.execute(f"SELECT DISTINCT {column} FROM plays")
        return sorted(value for (value,) in rows if not is_anonymous(value))

    def has_player(self, name: str) -> bool:
        self.catch_up()
        sql = "SELECT 1 FROM plays WHERE player = ? LIMIT 1"
        return not is_anonymous(name) and bool(self._connection.execute(sql, (storable(name),)).fetchall())

    def has_hero(self) -> bool:
        self.catch_up()
        return bool(self._connection.execute("SELECT 1 FROM plays WHERE hero LIMIT 1").fetchall())

    def hand(self, key: str) -> StoredHand:
        """The hand whose key is, or begins with, `key`."""
        start = key.strip().lower()
        rows = []
        if _KEY.fullmatch(start):
            ends = [bytes.fromhex(start.ljust(2 * DIGEST_BYTES, digit)) for digit in "0f"]
            found = self._connection.execute(
                f"{_HANDS} WHERE digest BETWEEN ? AND ? LIMIT 2", ends
            ).fetchall()
            rows = [self._checked(row) for row in found]
            if not rows:  # it may be the index that has lost it
                sql = "SELECT 1 FROM hands NOT INDEXED WHERE digest BETWEEN ? AND ?"
                require(not self._connection.execute(sql, ends).fetchall())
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
        sql = f"{_HANDS} WHERE {' AND '.join(tests)} ORDER BY number DESC LIMIT ?"
        rows = self._connection.execute(sql, (*test.values, _sql_limit(limit)))
        return (stored_hand(self._checked(row)) for row in rows)

    def _sums(self, by: Sequence[str], filters: Filters, where: Formula | None) -> list[tuple[Any, ...]]:
        """Each group's keys and measures."""
        with self._testing(where):
            rows = self._connection.execute(*tally_query(by, filters, formula=where is not None)).fetchall()
        if not (summary := summary_for(by, filters, formula=where is not None)):
            return rows
        self._check_summary(summary)
        for row in rows:
            check_sums(row[len(by) :])
        return [row[:-1] for row in rows]

    def _checked(self, row: tuple[Any, ...] | None) -> tuple[Any, ...]:
        """A row of `_HANDS`, less its number and its seal."""
        if row is None:
            raise DamagedError
        if row[-1] is not None:
            require(is_intact(row))
        else:  # with no seal yet, all that can be asked is that it reads
            require(row[0] in backlog(self._connection))
            try:
                stored_hand(row[1:-1])
            except (ValueError, TypeError, AttributeError):
                raise DamagedError from None
        return row[1:-1]

    def _hand_row(self, number: int) -> tuple[Any, ...]:
        return self._checked(self._connection.execute(f"{_HANDS} WHERE number = ?", (number,)).fetchone())

    def _fix_view(self) -> None:
        self._connection.execute("BEGIN")
        self._connection.execute("SELECT 1 FROM hands LIMIT 1").fetchall()  # the first read does it

    def _player_hand(self, number: int, place: int, won_bb: float) -> PlayerHand:
        digest, _, _, time, stakes, line, players, cards, *_ = self._hand_row(number)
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
            return [row[:2] for row in self._sums(["who"], chosen, None) if row[1]]

        named, hero = Filters(player=names.pop(), side=filters.side), Filters(who=HERO, side=filters.side)
        return replace(filters, who=HERO, player=None) if counts(named) == counts(hero) else filters

    def _decision(self, number: int, action: int, street: int, *rest: Any) -> StoredDecision:
        digest, _, hand_id, _, _, line, _, cards, *_ = self._hand_row(number)
        up_to = Line.parse(line).up_to(action)
        found = StoredDecision(key_of(digest), hand_id, up_to, action, STREETS[street], *rest)
        held = {name: parse_cards(text) for name, text in json.loads(cards).items()}
        return replace(
            found,
            cards=held.get(found.player),
            bettor_cards=held.get(found.bettor),
            won_bb=self._won(found.player, number),
            bettor_won_bb=self._won(found.bettor, number),
        )

    def _won(self, player: str, number: int) -> float | None:
        results = self._results(player, number // BLOCK_HANDS)
        require(number in results or number in backlog(self._connection))
        return results.get(number)

    def _read_results(self, player: str, block: int) -> dict[int, float | None]:
        rows = sealed_rows(self._connection, "plays", "player = ? AND block = ?", (player, block))
        return results_in(b"".join(row[-1] for row in rows))

    def _spots(self, number: int) -> dict[int, Decision]:
        _, _, _, _, _, line, *_ = self._hand_row(number)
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
