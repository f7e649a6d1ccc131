"""Looking a whole store over for damage."""

import re
import sqlite3
from contextlib import closing
from functools import cache

from foldline.history import schema
from foldline.history.seals import RELATIVE_ROUNDING, ROUNDING, check_summary, check_total, is_intact, require

_Steps = tuple[tuple[str, ...], ...]


def check_tables(connection: sqlite3.Connection, version: int) -> None:
    """They are declared as that version declares them. A user may have added others."""
    require(_declared_by(schema.MIGRATIONS[:version]) <= _declared(connection))


def check_ends(connection: sqlite3.Connection) -> None:
    """The number of hands, and the backlog, whose hands alone have no seal."""
    check_total(connection, "hands")
    sql = (
        "SELECT done BETWEEN 0 AND last AND (done = last OR 2 = (SELECT"
        " sum((number = done + 1) + (number = last)) FROM hands"
        " WHERE number IN (done + 1, last) AND seal IS NULL)) FROM backlog"
    )
    require(connection.execute(sql).fetchall() == [(1,)])


def check_pages(connection: sqlite3.Connection) -> None:
    require(connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))


def check_everything(connection: sqlite3.Connection) -> None:
    """It reads every row, so its time grows with the store."""
    require(connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    if connection.execute("PRAGMA user_version").fetchone()[0] < len(schema.MIGRATIONS):
        require(all(connection.execute("SELECT * FROM hands")))  # which fails on letters that are not UTF-8
        return
    check_ends(connection)
    for name in schema.LEDGER.keys() - {summary.table for summary in schema.SUMMARIES}:
        check_total(connection, name)
    for table, columns in schema.SEALED.items():
        test = schema.PAST_BACKLOG if table == "hands" else "1"
        require(all(map(is_intact, connection.execute(f"SELECT {columns}, seal FROM {table} WHERE {test}"))))
    for summary in schema.SUMMARIES:
        check_summary(connection, summary)
        require(not connection.execute(_disagreements(summary)).fetchall())
        # One bit turns a stored 0 into an empty blob. It sums as 0, so no seal shows it.
        blobs = " OR ".join(f"typeof({measure}) = 'blob'" for measure in schema.MEASURES)
        require(not connection.execute(f"SELECT 1 FROM {summary.table} WHERE {blobs} LIMIT 1").fetchall())


def _disagreements(summary: schema.Summary) -> str:
    """Between a summary's measures, its seals, and the decisions that it sums."""
    keys = ", ".join(summary.columns)
    slack = f"{ROUNDING} + {RELATIVE_ROUNDING} * max(abs(kept))"
    return (
        f"SELECT 1 FROM (SELECT {keys}, count, seal AS kept, {' + '.join(schema.MEASURES)} AS summed"
        f" FROM {summary.table} UNION ALL SELECT {keys}, -1, -({schema.DECISION_SEAL}), NULL FROM decisions)"
        f" GROUP BY {keys} HAVING total(count) OR abs(total(kept)) > {slack}"
        f" OR abs(total(summed) - max(kept)) > {slack} LIMIT 1"
    )


def _declared(connection: sqlite3.Connection) -> set[tuple[str, ...]]:
    """As words, since SQLite words an altered table in its own way."""
    rows = connection.execute("SELECT type, name, tbl_name, sql FROM sqlite_master")
    return {(*row[:3], *sorted(re.findall(r"\w+|\S", str(row[3])))) for row in rows}


@cache
def _declared_by(steps: _Steps) -> set[tuple[str, ...]]:
    with closing(sqlite3.connect(":memory:")) as connection:
        for step in steps:
            for statement in step:
                if statement.startswith(("CREATE", "ALTER", "DROP")):
                    connection.execute(statement)
        return _declared(connection)
