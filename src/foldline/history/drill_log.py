"""The drill's part of the store: every answer, and when each kind of question is next due."""

import sqlite3
from collections.abc import Callable, Sequence
from typing import NamedTuple

from foldline.core.files import PathLike
from foldline.history.database import connect, store_exists, transaction
from foldline.history.seals import check_table, enter, sealed, sealed_rows


class LoggedAnswer(NamedTuple):
    time: str
    kind: str
    correct: bool
    in_time: bool
    seconds: float | None  # None for a hand against a solution, which is not timed
    lost_share: float | None  # for such a hand, the EV lost over the first pot; preflop, over the big blind


class Totals(NamedTuple):
    asked: int
    correct: int
    late: int  # of the correct ones
    seconds: float | None  # the mean
    lost_share: float | None  # the mean


def add_answer(
    db: PathLike | None, answer: LoggedAnswer, reschedule: Callable[[str | None], str], names: Sequence[str]
) -> None:
    """Commit one answer, making the store if need be. `reschedule` gives each name's next card."""
    with connect(db, create=not store_exists(db), write=True) as connection, transaction(connection):
        for name in names:
            last = dict(sealed_rows(connection, "drill_schedule", "kind = ?", (name,)))
            put_card(connection, name, reschedule(last.get(name)))
        put_answer(connection, answer)


def put_card(connection: sqlite3.Connection, name: str, card: str) -> None:
    """The caller commits."""
    replaced = connection.execute("DELETE FROM drill_schedule WHERE kind = ?", (name,)).rowcount
    connection.execute("INSERT INTO drill_schedule VALUES (?, ?, ?)", sealed(name, card))
    enter(connection, "drill_schedule", 1 - replaced)


def put_answer(connection: sqlite3.Connection, answer: Sequence[object]) -> None:
    """The caller commits."""
    connection.execute("INSERT INTO drill_answers VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", sealed(*answer))
    enter(connection, "drill_answers", 1)


def schedule(db: PathLike | None) -> dict[str, str]:
    """The card of each kind that has been answered."""
    if not store_exists(db):
        return {}
    with connect(db) as connection:
        check_table(connection, "drill_schedule")
        return dict(connection.execute("SELECT kind, card FROM drill_schedule"))


def totals(db: PathLike | None) -> dict[str, Totals]:
    if not store_exists(db):
        return {}
    sql = (
        "SELECT kind, count(*), sum(correct), sum(correct AND NOT in_time), avg(seconds), avg(lost_share)"
        " FROM drill_answers GROUP BY kind"
    )
    with connect(db) as connection:
        check_table(connection, "drill_answers")
        return {kind: Totals(*figures) for kind, *figures in connection.execute(sql)}
