"""The store's reviews: each graded decision of a player, kept under the version of the method."""

import sqlite3
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from foldline.history.database import transaction
from foldline.history.schema import SEALED
from foldline.history.seals import check_table, enter, sealed, sealed_rows

METHOD = "1"  # raise it when a grade would come out differently, and every hand is reviewed again

# The grades of the present method, under names that the table of decisions does not have.
SOLVER_FOLDS = (
    "(SELECT hand, action, solver_folds FROM grades JOIN reviews USING (hand, player)"
    f" WHERE method = '{METHOD}' AND solver_folds IS NOT NULL)"
)


class Grade(NamedTuple):
    action: int  # its place in the line's actions
    street: int
    seat: str
    pot_type: int  # a place in POT_TYPES, by the raises before this decision
    played: str
    best: str
    kind: str  # of mistake; empty for none
    lost_bb: float  # 0 for a loss that is none to speak of
    solver_folds: float | None  # with these very cards, against a wager


class Reviewed(NamedTuple):
    graded: int
    ungraded: int
    lost_bb: float


def keep(
    connection: sqlite3.Connection, hand: int, player: str, grades: Sequence[Grade], ungraded: int
) -> None:
    """One hand, whole, in place of any older review of it."""
    review = (hand, player, METHOD, len(grades), ungraded, sum(grade.lost_bb for grade in grades))
    with transaction(connection):
        put(connection, review, [(hand, grade.action, player, *grade[1:]) for grade in grades])


def put(connection: sqlite3.Connection, review: Sequence[object], grades: Sequence[Sequence[object]]) -> None:
    """As their tables have them, without seals. The caller commits."""
    for table, rows in (("reviews", [review]), ("grades", grades)):
        count = f"SELECT count(*) FROM {table} WHERE hand = ?"
        [(before,)] = connection.execute(count, review[:1])
        connection.execute(f"DELETE FROM {table} WHERE hand = ? AND player = ?", review[:2])
        places = "?, " * len(SEALED[table].split())
        connection.executemany(f"REPLACE INTO {table} VALUES ({places}?)", [sealed(*row) for row in rows])
        [(after,)] = connection.execute(count, review[:1])
        enter(connection, table, after - before)


def check(connection: sqlite3.Connection) -> None:
    check_table(connection, "reviews")
    check_table(connection, "grades")


def reviewed(connection: sqlite3.Connection) -> dict[tuple[int, str], Reviewed]:
    """By hand and player."""
    check_table(connection, "reviews")
    sql = "SELECT hand, player, graded, ungraded, lost_bb FROM reviews WHERE method = ?"
    return {(row[0], row[1]): Reviewed(*row[2:]) for row in connection.execute(sql, (METHOD,))}


def mistakes(connection: sqlite3.Connection) -> Iterator[tuple[tuple[int, str], Grade]]:
    """Each with its hand and player, the costliest first."""
    check(connection)
    columns = ", ".join(f"grades.{name}" for name in Grade._fields)
    sql = (
        f"SELECT hand, player, {columns} FROM grades JOIN reviews USING (hand, player)"
        " WHERE method = ? AND grades.lost_bb > 0 ORDER BY grades.lost_bb DESC, hand, action"
    )
    return (((row[0], row[1]), Grade(*row[2:])) for row in connection.execute(sql, (METHOD,)))


def costliest(connection: sqlite3.Connection, count: int, least_bb: float) -> list[tuple[str, int]]:
    """The digests and places of hero's mistakes or, in hands that name no hero, of any that were reviewed."""
    check(connection)
    sql = (
        "SELECT hand, player, action FROM grades JOIN reviews USING (hand, player)"
        " WHERE method = ? AND grades.lost_bb >= ? ORDER BY grades.lost_bb DESC"
    )

    def own() -> Iterator[tuple[str, int]]:
        for hand, player, action in connection.execute(sql, (METHOD, least_bb)).fetchall():
            [(_, digest, *_, hero, _)] = sealed_rows(connection, "hands", "number = ?", (hand,))
            if hero in (None, player):
                yield digest.hex(), action

    return list(islice(own(), count))
