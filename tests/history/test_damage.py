import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import pytest
from full_stores import ANSWERS, REVIEWS, fill, is_same, keys_in, readings
from generated_hands import HERO, history
from old_stores import take_back

from foldline import import_hands, review_all, stats
from foldline.core.errors import FileError
from foldline.history import database, drill_log, salvage, seals
from foldline.history.pages import PAGE_BYTES, Pages
from foldline.history.seals import DamagedError, seal
from foldline.history.store import Store
from foldline.study.leaks import importing
from foldline.web.messages import PageWords

HANDS = 20


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    path = tmp_path_factory.mktemp("original") / "hands.db"
    fill(path, HANDS)
    return path


@pytest.fixture(scope="module")
def reads(original):
    return readings(keys_in(original))


@pytest.fixture
def db(original, tmp_path):
    return Path(shutil.copy(original, tmp_path))


def run_sql(db, sql):
    with closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(sql).fetchall()


def overwrite(db, at, data):
    with db.open("r+b") as file:
        file.seek(at)
        file.write(data)


def spoil_text(db, number):
    [(text,)] = run_sql(db, f"SELECT text FROM hands WHERE number = {number}")
    db.write_bytes(db.read_bytes().replace(text, text[:40] + bytes([text[40] ^ 1]) + text[41:]))


def test_a_seal_is_the_same_for_what_sqlite_stores_alike():
    assert seal(2.0, -0.0, True, float("nan")) == seal(2, 0, 1, None)
    assert len({seal("a", "b"), seal("ab", ""), seal("a", b"b"), seal("b", "a"), seal("a", "b", None)}) == 5


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize(
    ("change", "reading"),
    [
        ("UPDATE hands SET line = replace(line, ' f', ' c') WHERE number = 3", "hands"),
        ("UPDATE hands SET seal = NULL WHERE number = 3", "hands"),
        ("DELETE FROM hands WHERE number = 20", "report"),
        ("DELETE FROM hands WHERE number = 18", "page"),
        ("UPDATE plays SET data = zeroblob(length(data)) WHERE hero", "stats"),
        ("DELETE FROM plays WHERE hero", "stats"),
        ("DELETE FROM plays WHERE NOT hero", "listed"),
        ("UPDATE by_spot SET folds = folds + 1 WHERE street = 1", "report"),
        ("UPDATE by_spot SET stakes = '5/10 USD' WHERE street = 1", "report"),
        ("DELETE FROM by_defender WHERE street = 1", "players"),
        ("UPDATE by_date SET needed = needed + 0.01", "months"),
        ("UPDATE decisions SET street = 77", "listed"),
        ("UPDATE grades SET lost_bb = 9", "reviews"),
        ("DELETE FROM reviews WHERE hand = 20", "reviews"),
        ("UPDATE drill_answers SET correct = NOT correct", "drill"),
        ("UPDATE drill_schedule SET card = 'x'", "drill"),
        ("UPDATE backlog SET last = 7", "stats"),
        ("PRAGMA user_version = 4", "stats"),
    ],
)
def test_a_changed_or_lost_row_is_noticed(db, reads, monkeypatch, large, change, reading):
    if large:
        monkeypatch.setattr(database, "CHECKED_BYTES", 0)
    run_sql(db, change)
    with pytest.raises(DamagedError, match=r"hands\.db is damaged"):
        reads[reading](db)


def test_a_zero_that_became_a_blob_is_noticed_and_rebuilt(db, original, reads):
    run_sql(db, "UPDATE by_spot SET folds = x'' WHERE folds = 0")
    with pytest.raises(DamagedError):
        reads["report"](db)
    import_hands(rebuild=True, db=db, threads=1)
    assert is_same(reads["report"](db), reads["report"](original))


def test_no_damaged_byte_or_block_gives_a_wrong_figure(original, reads, tmp_path):
    data, rng = original.read_bytes(), Random(0)
    right = {name: read(original) for name, read in reads.items()}
    used = [at for at, byte in enumerate(data) if byte]
    for at in (16, 47, 60, 63, 68, 100, *rng.sample(used, 40)):
        db = Path(shutil.copy(original, tmp_path / f"{at}.db"))
        if at % 3 or at < PAGE_BYTES:
            overwrite(db, at, bytes([data[at] ^ 4]))
        else:
            overwrite(db, at - at % 512, bytes(512))
        with suppress(DamagedError):
            for name, read in reads.items():
                assert is_same(read(db), right[name]), (at, name)


def test_keys_too_many_to_check_on_reading_are_checked_by_a_rebuild(tmp_path, monkeypatch):
    monkeypatch.setattr(seals, "MOST_KEYS_CHECKED", 30)
    monkeypatch.setattr(importing, "BATCH_HANDS", 3)
    db = tmp_path / "hands.db"
    import_hands(text=history(HANDS), db=db, threads=1)
    assert import_hands(db=db, rebuild=True, threads=1).damaged_file is None
    run_sql(db, "UPDATE by_spot SET stakes = '5/10 USD' WHERE street = 1")
    monkeypatch.setattr(database, "CHECKED_BYTES", 0)
    assert import_hands(db=db, rebuild=True, threads=1).damaged_file


def test_a_bug_is_not_blamed_on_a_sound_store(db):
    with pytest.raises(KeyError), Store.open(db):
        raise KeyError


def test_the_commands_say_it_and_rebuild_it(db, foldline):
    keys = keys_in(db)
    spoil_text(db, HANDS)
    damaged = db.read_bytes()
    refused = foldline("spot", "--stored", keys[0], "--db", db)
    assert refused.code == 2
    assert "is damaged. Run `foldline import --rebuild`" in " ".join(refused.err.split())
    assert "`foldline import --rebuild`" in DamagedError().worded(PageWords())
    result = foldline("import", "--rebuild", "--db", db, "--json").json
    assert (result["rebuilt"], result["lost"], result["stored"]) == (HANDS - 1, 1, HANDS - 1)
    assert "Reviews that could not be saved: 1." in result["warnings"]
    assert Path(result["damaged_file"]).read_bytes() == damaged
    assert keys_in(db) == keys[1:]
    assert import_hands(text=history(HANDS), db=db).imported == 1

    spoil_text(db, 1)  # so every hand gets another number
    assert "could not be read from it" in foldline("import", "--rebuild", "--db", db).out
    assert [hand.key for hand in review_all(db=db, stored_only=True).hands] == keys[1:REVIEWS]
    assert sorted(path.name for path in db.parent.iterdir()) == [
        f"hands.db{end}" for end in ("", ".damaged", ".damaged-2")
    ]


@pytest.mark.parametrize("version", [2, None])
@pytest.mark.parametrize("page", [0, 1], ids=["header", "root of the hands"])
def test_a_page_that_hides_every_hand_loses_none(db, original, reads, version, page):
    if version:
        take_back(db, version)
    overwrite(db, page * PAGE_BYTES, bytes(PAGE_BYTES))
    with pytest.raises(DamagedError):
        stats(db=db)
    result = import_hands(db=db, rebuild=True, threads=1)
    assert (result.rebuilt, result.lost) == (HANDS, 0)
    assert drill_log.totals(db)["mdf-bet"].asked == ANSWERS
    for name in ("hands", "stats", "drill", *["reviews"] * (not version)):
        assert is_same(reads[name](db), reads[name](original)), name


def test_a_file_that_was_cut_short_tells_how_many_are_lost(db):
    import_hands(text=history(60, seed=1), db=db, threads=1)
    [(text,)] = run_sql(db, "SELECT text FROM hands WHERE number = 50")
    db.write_bytes(db.read_bytes().partition(text)[0])
    result = import_hands(db=db, rebuild=True, threads=1)
    assert HANDS <= result.stored == HANDS + 60 - result.lost < HANDS + 60


def test_a_rebuild_saves_the_hands_in_the_log_and_a_named_hero(db, tmp_path):
    live = tmp_path / "live.db"
    text = "\n".join(line for line in history(6).split("\n") if not line.startswith("Dealt"))
    import_hands(text=history(1, seed=1), db=live)
    with Store.open(live):
        import_hands(text=text, db=live, hero=HERO)
        for old, new in zip(database.files_of(live)[:2], database.files_of(db), strict=False):
            shutil.copy(old, new)
    saved = salvage.salvage(db, None, 1, None)
    assert (saved.hands, stats(db=db).hands) == (7, 7)
    assert database.files_of(saved.damaged_file)[1].exists()


def test_a_rebuild_that_fails_leaves_the_damaged_store(db, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    spoil_text(db, 1)
    before = db.read_bytes()
    monkeypatch.setattr(salvage, "_save_records", full)
    with pytest.raises(FileError, match="No space"):
        import_hands(db=db, rebuild=True, threads=1)
    assert (list(db.parent.iterdir()), db.read_bytes()) == ([db], before)


def test_pages_give_the_rows_that_sqlite_gives(tmp_path):
    db, rng = tmp_path / "any.db", Random(0)
    sizes = (0, 990, 1010, 4040, 4060, 4600, 9000)  # on both sides of where a row spills to another page
    rows = [
        (-(7**at) * at, 1.5 * at + 0.25, "é" * at, rng.randbytes(size)) for at, size in enumerate(sizes * 3)
    ]
    with closing(sqlite3.connect(db)) as connection, connection:
        for table, rest in (("plain", ")"), ("keyed", ", PRIMARY KEY (a)) WITHOUT ROWID")):
            connection.execute(f"CREATE TABLE {table} (a, b, c, d{rest}")
            connection.executemany(f"INSERT INTO {table} VALUES (?, ?, ?, ?)", rows)
    with Pages.open(*database.files_of(db)[:2]) as pages:
        found = [row for page in range(2, pages.count + 1) for row in pages.rows(page)]
    assert {row.rowid: row.values for row in found if row.rowid} == dict(enumerate(rows, 1))
    assert {row.values for row in found if row.rowid is None} == set(rows)
