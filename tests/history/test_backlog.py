import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from generated_hands import HERO, generate
from old_stores import take_back

from foldline import import_hands, report, stats
from foldline.history import backlog, drill_log, reviews, writer
from foldline.history.database import connect

TEXT = "".join(hand.text for hand in generate(60))
KEPT = "SELECT number, digest, hero, line FROM hands"
# Dies inside its third batch, after that batch's rows are written and before they are committed.
KILLED = """
import os, sys, foldline
from foldline.history import backlog, writer

def renew(self, records, renew=writer.Writer.renew):
    renew(self, records)
    if 21 in records:
        os._exit(9)

backlog.BATCH_HANDS, writer.Writer.renew = 10, renew
foldline.report(db=sys.argv[1])
"""


@pytest.fixture
def db(tmp_path):
    import_hands(text=TEXT, db=tmp_path / "hands.db", threads=1)
    return tmp_path / "hands.db"


def run_sql(db, sql):
    with closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(sql).fetchall()


def state(db):
    return (
        stats("seat", db=db).to_json(),
        [row.count for row in report("street", db=db).rows],
        run_sql(db, KEPT),
    )


@pytest.mark.parametrize("version", [2, 3])
def test_an_old_store_ends_like_a_new_one(db, version):
    with connect(db, write=True) as connection:
        drill_log.put_card(connection, "mdf-bet", "card")
    fresh, shares = state(db), []
    take_back(db, version)
    assert stats(db=db, progress=shares.append).hands == 60
    assert shares[-1] == 1
    assert state(db) == fresh
    assert drill_log.schedule(db) == {"mdf-bet": "card"}


def test_a_killed_migration_goes_on_from_where_it_was(db, monkeypatch):
    fresh, shares = state(db), []
    take_back(db, 2)
    assert subprocess.run([sys.executable, "-c", KILLED, db], check=False).returncode == 9
    monkeypatch.setattr(backlog, "BATCH_HANDS", 10)
    report(db=db, progress=shares.append)
    assert shares == [30 / 60, 40 / 60, 50 / 60, 1]
    assert state(db) == fresh


def test_a_hand_that_no_longer_reads_stays_without_a_result(db):
    before = stats(db=db)
    take_back(db, 2)
    run_sql(db, "UPDATE hands SET text = x'00' WHERE number = 7")
    after = stats(db=db)
    assert (after.hands, after.no_result, after.stats["vpip"]) == (60, 1, before.stats["vpip"])


def test_deriving_a_hand_again_keeps_its_review_and_repeats_no_play(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "BLOCK_HANDS", 7)
    db = tmp_path / "hands.db"
    import_hands(text=TEXT, db=db)
    with connect(db, write=True) as connection:
        reviews.keep(connection, 3, "a", [reviews.Grade(0, 0, "BB", 1, "f", "c", "fold", 1, None)], 0)
    import_hands(db=db, rebuild=True)
    assert run_sql(db, "SELECT hand FROM reviews UNION SELECT hand FROM grades") == [(3,)]
    assert stats(db=db, player=HERO).hands == 60
