"""The drill's part of the store: every answer, and when each kind of question is next due."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from foldline.core.files import PathLike
from foldline.history.database import connect, store_exists, transaction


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
    with connect(db, create=not store_exists(db)) as connection, transaction(connection):
        for name in names:
            last = connection.execute("SELECT card FROM drill_schedule WHERE kind = ?", (name,)).fetchone()
            card = reschedule(last[0] if last else None)
            connection.execute("REPLACE INTO drill_schedule VALUES (?, ?)", (name, card))
        connection.execute("INSERT INTO drill_answers VALUES (NULL, ?, ?, ?, ?, ?, ?)", answer)


def schedule(db: PathLike | None) -> dict[str, str]:
    """The card of each kind that has been answered."""
    if not store_exists(db):
        return {}
    with connect(db) as connection:
        return dict(connection.execute("SELECT kind, card FROM drill_schedule"))


def totals(db: PathLike | None) -> dict[str, Totals]:
    if not store_exists(db):
        return {}
    sql = (
        "SELECT kind, count(*), sum(correct), sum(correct AND NOT in_time), avg(seconds), avg(lost_share)"
        " FROM drill_answers GROUP BY kind"
    )
    with connect(db) as connection:
        return {kind: Totals(*figures) for kind, *figures in connection.execute(sql)}
