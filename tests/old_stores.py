"""A store as an older Foldline left it."""

import sqlite3
from contextlib import closing


def take_back(db, version):
    """To schema 3, or to the 2 of release 0.1.0."""
    steps = [
        f"DROP TABLE {table}" for table in ("plays", "all_ins", "reviews", "grades", "backlog", "ledger")
    ]
    kept = ("hands", "drill_answers", "drill_schedule", "by_spot", "by_defender", "by_bettor", "by_date")
    steps += [f"ALTER TABLE {table} DROP COLUMN seal" for table in kept]
    if version == 2:
        steps += ["DROP INDEX hands_by_identity", "ALTER TABLE hands DROP COLUMN identity"]
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(";".join([*steps, f"PRAGMA user_version = {version}"]))
