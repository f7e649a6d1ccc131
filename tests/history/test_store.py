import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from dataclasses import astuple, replace
from datetime import date

import pytest
from generated_hands import HERO, generate, history
from old_stores import take_back

from foldline.core.errors import FileError, FoldlineError, HandError
from foldline.formula import Formula
from foldline.history import database, schema
from foldline.history.filters import GROUPS, Filters
from foldline.history.sites import pokerstars
from foldline.history.store import Store
from foldline.odds import NO_RAKE
from foldline.study.leaks import importing
from foldline.study.leaks.importing import import_hands

HANDS = list(generate(150))
TEXT = "".join(hand.text for hand in HANDS)
FACED = [faced for hand in HANDS for faced in hand.faced]
IMPORT = (
    "import sys; from foldline.study.leaks import importing; importing.BATCH_HANDS = 20;"
    "print(importing.import_hands(sys.argv[1], db=sys.argv[2], threads=1).imported)"
)


@pytest.fixture
def db(tmp_path):
    # Each of these signs means something in an address, which is how SQLite is given the path.
    return tmp_path / ("hands%41#.db" if sys.platform == "win32" else "hands?%41#.db")


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    path = tmp_path_factory.mktemp("store") / "hands.db"
    import_hands(text=TEXT, db=path)
    with Store.open(path) as opened:
        yield opened


def run_sql(db, sql):
    with closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(sql).fetchall()


def assert_holds(db, hands):
    """Every summary, and the decisions themselves, agree with the generator."""
    faced = [faced for hand in hands for faced in hand.faced]
    with Store.open(db) as store:
        assert store.count() == len(hands)
        for by, side in [
            ("seat", "defender"),
            ("date", "defender"),
            ("player", "defender"),
            ("player", "bettor"),
        ]:
            for groups in ([by], [by, "player", "seat"]):
                rows = store.tally(groups, Filters(side=side))
                assert sum(row.count for row in rows) == len(faced)
                assert sum(row.folds for row in rows) == sum(each.folded for each in faced)


def test_tallies_match_the_generator(store):
    rows = store.tally(["street"])
    assert [row.keys["street"] for row in rows] == ["preflop", "flop", "turn", "river"]
    for row in rows:
        faced = [each for each in FACED if each.street == row.keys["street"]]
        assert (row.count, row.folds) == (len(faced), sum(each.folded for each in faced))
        assert row.folds_needed == pytest.approx(sum(each.folds_needed for each in faced))
        assert row.variance == pytest.approx(
            sum(each.folds_needed * (1 - each.folds_needed) for each in faced)
        )


@pytest.mark.parametrize("side", ["defender", "bettor"])
def test_who(store, side):
    def count(who):
        return sum(row.count for row in store.tally([], Filters(who=who, side=side)))

    heros = sum(getattr(each, side) == HERO for each in FACED)
    assert (count("hero"), count(HERO), count("pool")) == (heros, heros, len(FACED) - heros)
    assert count("x' OR 1=1 --") == 0


def checked_by_replay(store, by, filters):
    fast, slow = store.tally(by, filters), store.tally(by, filters, Formula("1"))
    assert [row.keys for row in fast] == [row.keys for row in slow] != []
    for one, other in zip(fast, slow, strict=True):
        assert astuple(one)[1:] == pytest.approx(astuple(other)[1:])
    return fast


@pytest.mark.parametrize("by", GROUPS)
def test_summaries_agree_with_a_replay(store, by):
    checked_by_replay(store, [by], Filters(street=("river",)))


@pytest.mark.parametrize("by", ["who", "street", "players", "size"])
@pytest.mark.parametrize("filters", [Filters(), Filters(relative=("ip",), since=date(2024, 3, 15))])
def test_months_agree_with_a_replay(store, by, filters):
    rows = checked_by_replay(store, [by, "month"], filters)
    assert len({row.keys["month"] for row in rows}) >= 10


def test_where_sees_the_defenders_spot(store):
    where, expected = Formula("mdf < 54.321%"), sum(each.folds_needed > 0.45679 for each in FACED)
    assert store.tally([], where=where)[0].count == len(store.decisions(where=where)) == expected
    with pytest.raises(FoldlineError, match="zero"):
        store.tally([], where=Formula("pot / antes > 1"))


def test_dates_include_both_ends(store):
    first = Filters(since=date(2024, 1, 1), until=date(2024, 1, 1))
    assert store.tally([], first)[0].count == len(HANDS[0].faced) > 0


def test_a_wrong_word_is_named(store):
    with pytest.raises(FoldlineError, match="Did you mean street"):
        store.tally(["stret"])
    with pytest.raises(FoldlineError, match="Did you mean river"):
        store.tally([], Filters(street=("rivr",)))


def test_from_a_row_to_its_hands(store):
    decisions = store.decisions(Filters(street=("turn",), who="hero"), limit=3)
    assert len(decisions) == 3
    for decision in decisions:
        hand, table = store.hand(decision.key.upper()), decision.line.table()
        assert hand.players[table.to_act] == hand.hero == HERO
        assert hand.hero_seat == decision.seat
        assert replace(table.decision().facing, rake=NO_RAKE).folds_needed == decision.folds_needed
        assert hand.text in TEXT
        assert len(hand.cards[HERO]) == 2
    with pytest.raises(HandError, match="No stored hand"):
        store.hand("nonsense")
    on_river = sum(any(each.street == "river" for each in hand.faced) for hand in HANDS)
    assert len(list(store.hands(Filters(street=("river",))))) == on_river


def test_duplicates_whatever_their_encoding(db, tmp_path):
    text, path = history(5), tmp_path / "again.txt"
    path.write_bytes(text.replace("\n", "\r\n\r\n").encode("utf-16"))
    first, again = import_hands(text=text + text, db=db), import_hands(path, db=db)
    assert (first.imported, first.duplicates, again.imported, again.duplicates) == (5, 5, 0, 5)


def test_different_hands_with_one_id_are_both_kept(db):
    assert import_hands(text=HANDS[0].text + HANDS[1].text.replace("001:", "000:", 1), db=db).imported == 2
    with Store.open(db) as store:
        one, other = store.hands()
    assert one.id == other.id
    assert one.key != other.key


def test_a_hero_can_be_named_later_and_survives_a_rebuild(db):
    text = "\n".join(line for line in TEXT.split("\n") if not line.startswith("Dealt"))
    assert "nobody" in import_hands(text=text, db=db, hero="nobody").warnings[0]
    assert import_hands(text=text, db=db, hero=HERO).duplicates == len(HANDS)
    assert import_hands(db=db, rebuild=True).rebuilt == len(HANDS)
    assert_holds(db, HANDS)
    with Store.open(db) as store:
        assert store.tally(["who"])[0].count == sum(each.defender == HERO for each in FACED)


def test_rebuild_derives_again_and_keeps_what_no_longer_reads(db, monkeypatch):
    import_hands(text=TEXT, db=db)
    take_back(db, 3)
    run_sql(db, "UPDATE hands SET line = '' WHERE number > 1")
    read = pokerstars.read
    monkeypatch.setattr(pokerstars, "read", lambda text: read(text[:300] if "000000:" in text else text))
    result = import_hands(db=db, rebuild=True, threads=1)
    assert (result.rebuilt, result.kept, result.imported) == (len(HANDS) - 1, 1, 0)
    assert run_sql(db, "SELECT count(*) FROM hands WHERE line = ''") == [(0,)]
    assert_holds(db, HANDS)


def test_reading_no_store_creates_nothing(db):
    with pytest.raises(FileError, match="no store"), Store.open(db):
        pass
    with pytest.raises(FileError, match="Cannot read"):
        import_hands(db.parent / "missing.txt", db=db)
    assert not list(db.parent.iterdir())


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda db: run_sql(db, "PRAGMA user_version = 99"), "newer Foldline"),
        (lambda db: run_sql(db, "PRAGMA application_id = 0"), "damaged"),
        (lambda db: db.unlink() or run_sql(db, "CREATE TABLE hands (text)"), "not a Foldline store"),
        (lambda db: db.write_text("My notes on the hand. " * 20), "not a Foldline store"),
        (lambda db: db.write_bytes(db.read_bytes()[:9000]), "damaged"),
        (lambda db: db.write_bytes(db.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
    ],
)
def test_a_file_that_is_not_ours_is_not_touched(db, spoil, words):
    import_hands(text=history(20), db=db)
    spoil(db)
    before = db.read_bytes()
    with pytest.raises(FileError, match=words):
        import_hands(text=TEXT, db=db)
    assert db.read_bytes() == before


def test_a_migration_runs_once_and_whole(db, monkeypatch):
    import_hands(text=TEXT, db=db)
    steps, step = schema.MIGRATIONS, "ALTER TABLE hands ADD COLUMN note"
    monkeypatch.setattr(schema, "MIGRATIONS", (*steps, (step, "not SQL")))
    with pytest.raises(FileError), Store.open(db):
        pass
    assert run_sql(db, "PRAGMA user_version") == [(len(steps),)]
    monkeypatch.setattr(schema, "MIGRATIONS", (*steps, (step,)))
    assert_holds(db, HANDS)
    assert_holds(db, HANDS)
    assert run_sql(db, "SELECT count(note) FROM hands") == [(0,)]


def test_a_full_disk_leaves_whole_batches(db, monkeypatch):
    @contextmanager
    def cramped(*args, **options):
        with database.connect(*args, **options) as connection:
            connection.execute("PRAGMA max_page_count = 45")
            yield connection

    with monkeypatch.context() as patch:
        patch.setattr(importing, "connect", cramped)
        patch.setattr(importing, "BATCH_HANDS", 10)
        with pytest.raises(FileError, match="is full"):
            import_hands(text=TEXT, db=db)
    [(done,)] = run_sql(db, "SELECT count(*) FROM hands")
    assert 0 < done < len(HANDS)
    assert_holds(db, HANDS[:done])
    assert import_hands(text=TEXT, db=db).imported == len(HANDS) - done
    assert_holds(db, HANDS)


def test_a_report_during_an_import_and_then_a_kill(db):
    hands = list(generate(600))
    text = "".join(hand.text for hand in hands)
    import_hands(text=hands[0].text, db=db)
    # The pipe stays open, so the import cannot finish before it is killed.
    with subprocess.Popen([sys.executable, "-c", IMPORT, "-", db], stdin=subprocess.PIPE) as child:
        child.stdin.write(text.encode())
        child.stdin.flush()
        seen = 1
        while seen == 1 and child.poll() is None:
            with Store.open(db) as store:
                seen = store.count()
                time.sleep(0.01)
                assert store.tally([])[0].count == sum(len(hand.faced) for hand in hands[:seen])
        child.kill()
    [(done,)] = run_sql(db, "SELECT count(*) FROM hands")
    assert 1 < done < len(hands)
    assert_holds(db, hands[:done])
    assert import_hands(text=text, db=db).imported == len(hands) - done
    assert_holds(db, hands)


def test_two_imports_at_once_count_each_hand_once(db, tmp_path):
    path = tmp_path / "hands.txt"
    path.write_text(TEXT)
    children = [
        subprocess.Popen([sys.executable, "-c", IMPORT, path, db], stdout=subprocess.PIPE) for _ in "ab"
    ]
    assert sum(int(child.communicate()[0]) for child in children) == len(HANDS)
    assert_holds(db, HANDS)


def test_the_command_counts_and_bounds_its_reasons(foldline, db, tmp_path):
    path = tmp_path / "hands.txt"
    path.write_text(history(2, seed=1) + "".join(hand.text[:400] + "\n\n" for hand in HANDS))
    result = foldline("import", str(path), "--db", str(db), "--json").json
    assert (result["imported"], result["duplicates"], result["skipped"]) == (2, 0, len(HANDS))
    assert len(result["skips"]) == importing.MAX_LISTED_SKIPS
    assert "And 147 more" in foldline("import", str(path), "--db", str(db)).out
