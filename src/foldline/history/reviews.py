"""The store's reviews: each graded decision of a player, kept under the version of the method."""

import sqlite3
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from foldline.history.database import transaction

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


_COLUMNS = ", ".join(Grade._fields)


def keep(
    connection: sqlite3.Connection, hand: int, player: str, grades: Sequence[Grade], ungraded: int
) -> None:
    """One hand, whole, in place of any older review of it."""
    totals = (len(grades), ungraded, sum(grade.lost_bb for grade in grades))
    with transaction(connection):
        connection.execute("DELETE FROM grades WHERE hand = ? AND player = ?", (hand, player))
        connection.execute("REPLACE INTO reviews VALUES (?, ?, ?, ?, ?, ?)", (hand, player, METHOD, *totals))
        connection.executemany(
            f"REPLACE INTO grades (hand, player, {_COLUMNS}) VALUES (?, ?{', ?' * len(Grade._fields)})",
            [(hand, player, *grade) for grade in grades],
        )


def reviewed(connection: sqlite3.Connection) -> dict[tuple[int, str], Reviewed]:
    """By hand and player."""
    sql = "SELECT hand, player, graded, ungraded, lost_bb FROM reviews WHERE method = ?"
    return {(row[0], row[1]): Reviewed(*row[2:]) for row in connection.execute(sql, (METHOD,))}


def mistakes(connection: sqlite3.Connection) -> Iterator[tuple[tuple[int, str], Grade]]:
    """Each with its hand and player, the costliest first."""
    columns = ", ".join(f"grades.{name}" for name in Grade._fields)
    sql = (
        f"SELECT hand, player, {columns} FROM grades JOIN reviews USING (hand, player)"
        " WHERE method = ? AND grades.lost_bb > 0 ORDER BY grades.lost_bb DESC, hand, action"
    )
    return (((row[0], row[1]), Grade(*row[2:])) for row in connection.execute(sql, (METHOD,)))


def costliest(connection: sqlite3.Connection, count: int, least_bb: float) -> list[tuple[str, int]]:
    """The digests and places of hero's mistakes or, in hands that name no hero, of any that were reviewed."""
    sql = (
        "SELECT lower(hex(digest)), action FROM grades JOIN reviews USING (hand, player)"
        " JOIN hands ON number = hand"
        " WHERE method = ? AND grades.lost_bb >= ? AND ifnull(hero, player) = player"
        " ORDER BY grades.lost_bb DESC LIMIT ?"
    )
    return connection.execute(sql, (METHOD, least_bb, count)).fetchall()
