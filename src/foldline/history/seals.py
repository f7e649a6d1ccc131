"""Noticing damage as the store is read. SQLite checks the shape of its pages, and not what they hold.

A row's seal is a checksum of its values. The ledger has totals, by which a lost row is missed.
"""

import math
import sqlite3
from collections.abc import Sequence
from struct import Struct
from typing import Any
from zlib import crc32

from foldline.core.errors import FileError
from foldline.core.messages import advice
from foldline.history.schema import LEDGER, SEALED, Summary

# Sums of floats differ in their last digits by the order of adding.
ROUNDING, RELATIVE_ROUNDING = 1e-5, 1e-10

MOST_KEYS_CHECKED = 60_000  # about a tenth of a second. Stores rely on it: it may be lowered, never raised
_number_bytes = Struct("<d").pack


class DamagedError(FileError):
    def __init__(self, store: object = "The store") -> None:
        fix = "Run `{@import_hands.rebuild}` on it, which saves all that can be read and keeps the old file."
        super().__init__(f"{store} is damaged.", fix=advice(fix), argument="db")


def require(sound: object) -> None:
    if not sound:
        raise DamagedError


def seal(*values: Any) -> int:
    """Stored seals need this very sum. If the last value is bytes, `crc32(more, seal)` seals more of them."""
    total = 0
    for value in values:
        if isinstance(value, str):
            total = crc32(value.encode(), total + 1)
        elif isinstance(value, bytes):
            total = crc32(value, total + 2)
        elif value is None or math.isnan(value):  # SQLite keeps NaN as NULL
            total = crc32(b"\0", total + 3)
        else:  # and 2.0 as 2, and -0.0 as 0
            total = crc32(_number_bytes(value + 0.0), total)
    return total


def sealed(*values: Any) -> tuple[Any, ...]:
    return *values, seal(*values)


def is_intact(row: Sequence[Any]) -> bool:
    """For a row that ends in its seal."""
    return bool(seal(*row[:-1]) == row[-1])


def sealed_rows(
    connection: sqlite3.Connection, table: str, test: str = "1", values: Sequence[object] = ()
) -> list[tuple[Any, ...]]:
    """The columns of `SEALED[table]`."""
    rows = connection.execute(f"SELECT {SEALED[table]}, seal FROM {table} WHERE {test}", values).fetchall()
    require(all(map(is_intact, rows)))
    return [row[:-1] for row in rows]


def enter(connection: sqlite3.Connection, name: str, change: int) -> None:
    """In the transaction that makes the change."""
    sql = "UPDATE ledger SET total = total + ?, negated = negated - ? WHERE name = ?"
    connection.execute(sql, (change, change, name))


def check_total(connection: sqlite3.Connection, name: str, found_by: str = "") -> None:
    sql = f"SELECT total = -negated AND total = ifnull(({found_by or LEDGER[name]}), 0) FROM ledger"
    require(connection.execute(f"{sql} WHERE name = ?", (name,)).fetchall() == [(1,)])


def check_table(connection: sqlite3.Connection, table: str) -> None:
    """Every row is there, and as it was written."""
    check_total(connection, table)
    sealed_rows(connection, table)


def check_summary(connection: sqlite3.Connection, summary: Summary) -> None:
    """It counts every decision and, unless it is too long to tell quickly, under the right keys."""
    check_total(connection, "decisions", f"SELECT sum(count) FROM {summary.table}")
    if is_short(connection, summary):
        check_total(connection, summary.table)


def is_short(connection: sqlite3.Connection, summary: Summary) -> bool:
    """Only then does the ledger follow its keys. A summary never loses a row."""
    sql = f"SELECT 1 FROM {summary.table} LIMIT 1 OFFSET {MOST_KEYS_CHECKED}"
    return not connection.execute(sql).fetchall()


def check_sums(sums: Sequence[float | None]) -> None:
    """Measures, then their seal. A summary's seal is the sum of its measures, so it holds for any group."""
    *measures, total = (each or 0 for each in sums)
    require(math.isclose(sum(measures), total, rel_tol=RELATIVE_ROUNDING, abs_tol=ROUNDING))
