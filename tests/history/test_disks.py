"""A store on a read-only, full or network disk. Root may write anywhere, so each disk is imitated."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import psutil
import pytest
from full_stores import REVIEWS, fill, is_same, keys_in, readings
from generated_hands import history
from old_stores import take_back

from foldline import import_hands, report, review_all, stats
from foldline.core.errors import FileError
from foldline.history import database, stand_in
from foldline.history.disk_faults import is_on_network
from foldline.history.store import Store

HANDS = 20
not_on_windows = pytest.mark.skipif(os.name == "nt", reason="needs POSIX paths and links")


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    path = tmp_path_factory.mktemp("original") / "hands.db"
    fill(path, HANDS)
    return path


@pytest.fixture
def db(original, tmp_path):
    (tmp_path / "disk").mkdir()
    return Path(shutil.copy(original, tmp_path / "disk"))


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(stand_in, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


def make_read_only(db, monkeypatch):
    access = os.access
    monkeypatch.setattr(
        os, "access", lambda path, mode: access(path, mode) and not (Path(path) == db and mode == os.W_OK)
    )


def leave_no_room(db, monkeypatch):
    """SQLite gives the same error at this limit as on a full disk."""
    with closing(sqlite3.connect(db)) as connection:
        connection.execute("VACUUM")
    opened = database.opened

    def cramped(name, options):
        connection = opened(name, options)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    monkeypatch.setattr(database, "opened", cramped)


def files(db):
    return {path.name: path.read_bytes() for path in db.parent.iterdir()}


def assert_reads_like(db, other, names=None):
    for name, read in readings(keys_in(other)).items():
        if names is None or name in names:
            assert is_same(read(db), read(other)), name


def with_a_leftover_log(db, more):
    """As a kill leaves it: the newest hands are only in the log. Gives a whole store of the same hands."""
    whole = Path(shutil.copy(db, db.parent.parent / "whole.db"))
    with Store.open(whole):
        import_hands(text=history(more, seed=1), db=whole, threads=1)
        for old, new in zip(database.files_of(whole)[:2], database.files_of(db), strict=False):
            shutil.copy(old, new)
    return whole


def test_a_read_only_store_is_read_and_left_as_it_was(db, original, monkeypatch, foldline):
    make_read_only(db, monkeypatch)
    before = files(db)
    assert_reads_like(db, original)
    reviewed = review_all(db=db)
    assert (reviewed.reused, reviewed.left) == (REVIEWS, HANDS - REVIEWS)
    assert "read-only" in reviewed.warnings[0]
    refused = foldline("import", "--rebuild", "--db", db)
    assert (refused.code, "read-only" in refused.err) == (2, True)
    assert files(db) == before


def test_the_hands_in_a_leftover_log_are_read(db, monkeypatch):
    whole = with_a_leftover_log(db, 5)
    make_read_only(db, monkeypatch)
    before = files(db)
    assert stats(db=db).hands == HANDS + 5
    assert_reads_like(db, whole, ["report", "hands"])
    assert files(db) == before


@not_on_windows
def test_a_store_is_read_where_the_logs_index_cannot_be_made(db):
    with_a_leftover_log(db, 5)
    database.files_of(db)[2].symlink_to(db.parent / "no" / "where")
    assert stats(db=db).hands == HANDS + 5


def test_a_change_under_a_reader_without_locks_is_noticed(db, monkeypatch):
    make_read_only(db, monkeypatch)
    with pytest.raises(FileError, match="changed while"), Store.open(db):
        os.utime(db, (0, 0))


@pytest.mark.parametrize("spoil", [make_read_only, leave_no_room])
@pytest.mark.parametrize("cache_has_room", [True, False])
def test_an_old_store_is_read_where_it_cannot_be_upgraded(
    db, original, cache, monkeypatch, spoil, cache_has_room
):
    take_back(db, 2)
    if not cache_has_room:
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    spoil(db, monkeypatch)
    before, shares = files(db), []
    for _ in "ab":
        assert stats(db=db, progress=shares.append).hands == HANDS
    assert shares == [1]  # the copy is made once
    assert_reads_like(db, original, ["report", "listed", "stats", "hands", "drill"])
    assert review_all(db=db, stored_only=True).left == HANDS
    assert files(db) == before
    assert len(list(cache.glob("stores/*"))) == cache_has_room


def test_an_upgrade_that_was_cut_off_is_finished_in_a_copy(db, original, monkeypatch):
    take_back(db, 2)
    with database.connect(db):
        pass
    make_read_only(db, monkeypatch)
    assert_reads_like(db, original, ["stats"])


def test_an_import_to_a_full_disk_exits_1_and_changes_nothing(db, tmp_path, monkeypatch, foldline):
    (tmp_path / "more.txt").write_text(history(30, seed=1))
    leave_no_room(db, monkeypatch)
    before = files(db)
    refused = foldline("import", tmp_path / "more.txt", "--db", db)
    assert (refused.code, "is full" in " ".join(refused.err.split())) == (1, True)
    assert files(db) == before


@not_on_windows
def test_a_path_that_begins_as_a_shares_does(db):
    with closing(database.opened(f"/{db}", "mode=rw")) as connection:
        assert connection.execute("SELECT count(*) FROM hands").fetchone() == (HANDS,)


@pytest.mark.parametrize(
    ("path", "remote"),
    [
        (r"\\nas\poker\h.db", True),
        (r"\\?\UNC\nas\poker\h.db", True),
        (r"\\?\C:\h.db", False),
        (r"C:\h", False),
    ],
)
def test_a_share_is_known_by_its_path(path, remote):
    assert is_on_network(PureWindowsPath(path)) == remote


@not_on_windows
def test_a_network_drive_is_named_as_the_cause(db, original, monkeypatch):
    assert not import_hands(text=history(1), db=db).warnings
    mounts = [SimpleNamespace(mountpoint=str(db.parent), fstype="cifs"), *psutil.disk_partitions(all=True)]
    monkeypatch.setattr(psutil, "disk_partitions", lambda **_: mounts)
    assert "network drive" in import_hands(text=history(1), db=db).warnings[0]
    database.files_of(db)[2].symlink_to(db.parent / "no" / "where")
    with pytest.raises(FileError, match="network drive") as refusal:
        import_hands(text=history(1), db=db)
    assert "room" not in str(refusal.value)
    assert report(db=db).stored == HANDS
