import csv
import io
import subprocess
import sys
from random import Random

import pytest

from foldline import FoldlineError, Spot
from foldline.history.queries import Tally
from foldline.study.leaks.gaps import largest_gaps, rows_to_test
from foldline.study.leaks.importing import import_hands
from foldline.study.leaks.report import report, report_row

ODD_NAME = "=1+1,x"


def hand(number, *, bet, folds, defender, bettor_cards="AsAd", month=3):
    """Two big blinds go in, and the small blind bets the river at the big blind, who has kings."""
    end = ["p2 f"] if folds else ["p2 cc", f"p1 sm {bettor_cards}", "p2 sm KsKd"]
    checks = ["p1 cc", "p2 cc"]
    actions = [
        f"d dh p1 {bettor_cards}",
        "d dh p2 KsKd",
        "d dh p3 ????",
        "p3 f",
        *checks,
        "d db 2c7dJh",
        *checks,
    ]
    actions += ["d db 9s", *checks, "d db 3h", f"p1 cbr {bet}", *end]
    date = f"year = 2024\nmonth = {month}\nday = 9\ntime = 12:00:00\n" if month else ""
    return (
        f"[{number}]\nvariant = 'NT'\nantes = [0, 0, 0]\nblinds_or_straddles = [50, 100, 0]\nmin_bet = 100\n"
        f"starting_stacks = [10000, 10000, 10000]\nactions = {actions}\nhand = {number}\n"
        f"players = {['Bo', defender, 'Cy']}\n{date}\n"
    )


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    """Hero folds 18 of 20 to half pot. The pool folds 5 of 10 to pot, and 2 of its 5 calls see a bluff."""
    hands = [hand(n, bet=100, folds=n > 2, defender="Ann") for n in range(1, 21)]
    hands += [
        hand(
            21 + n, bet=200, folds=n > 4, defender=ODD_NAME, bettor_cards="5s4d" if n < 2 else "AsAd", month=0
        )
        for n in range(10)
    ]
    path = tmp_path_factory.mktemp("store") / "hands.db"
    assert import_hands(text="".join(hands), db=path, hero="Ann", threads=1).imported == 30
    return path


def test_a_row_covers_everyone_with_hero_beside_the_pool(foldline, db):
    (row,) = foldline("report", "--db", db, "--by", "street", "--against", "bet", "--json").json["rows"]
    assert (row["street"], row["count"], row["folds"], row["marks"]) == ("river", 30, 23, [])
    assert row["folds_needed"] == pytest.approx((20 / 3 + 10 / 2) / 30)
    assert row["gap"] == pytest.approx(23 / 30 - 35 / 90)
    assert row["bluff_ev_bb"] == pytest.approx((18 * 2 - 2 * 1 + 5 * 2 - 5 * 2) / 30)
    assert (row["hero"]["fold_rate"], row["pool"]["fold_rate"]) == (0.9, 0.5)
    assert row["pool"]["interval"] == pytest.approx([0.2366, 0.7634], abs=1e-4)


@pytest.mark.parametrize(
    ("filters", "count"),
    [
        ({"who": "hero"}, 20),
        ({"player": ODD_NAME}, 10),
        ({"size": "45-60,85-120%"}, 30),
        ({"where": "call >= 2bb"}, 10),
        ({"since": "2024-03", "until": "2024-03"}, 20),
        ({"date": "unknown"}, 10),
        ({"street": "River", "seat": "bb", "relative": "IP", "pot_type": "limped", "players": 2}, 30),
    ],
)
def test_filters_alone_give_one_total(db, filters, count):
    assert [row.count for row in report(db=db, **filters).rows] == [count]


@pytest.mark.parametrize("by", ["player", "date,who", "size,relative,seat", "pot-type,players,stakes,site"])
def test_an_id_leads_back_to_its_row_and_hands(db, by):
    rows = report(by, db=db).rows
    assert sum(row.count for row in rows) == 30
    for row in rows:
        again = report_row(row.id, db=db)
        assert (again.id, again.count, again.folds) == (row.id, row.count, row.folds)
        assert len(report(db=db, hands=row.id, limit=100).hands) == row.count


def test_listed_lines_stop_at_the_decision(foldline, db):
    listed = foldline("report", "--db", db, "--by", "size", "--hands", 2, "--json").json["hands"]
    assert [Spot.parse(each["line"]).study().facing.mdf for each in listed] == [0.5] * 10
    assert listed[0]["key"] in foldline("report", "--db", db, "--by", "size", "--hands", 2).out


def test_no_options_show_only_the_gap_that_holds(foldline, db):
    (row,) = report(db=db).rows
    assert row.id == "who=hero,street=river,against=bet,relative=ip,size=45-60%,players=2"
    assert "+56.7" in foldline("report", "--db", db).out


def test_bluffs_are_the_bettors(foldline, db):
    (row,) = report(db=db, bluffs=True, player="Bo", size="85-120%").rows
    assert (row.bluffs.called, row.bluffs.unshown, row.bluffs.share) == (5, 0, 0.4)
    assert row.bluffs.balanced == pytest.approx(1 / 3)
    assert len(report(db=db, hands=row.id).hands) == 5
    assert "28.6" in foldline("report", "--db", db, "--bluffs").out


def test_csv_keeps_a_name_as_text(foldline, db, tmp_path):
    printed = foldline("report", "--csv", "--db", db, "--by", "player").out
    assert {row["player"]: row["folds"] for row in csv.DictReader(io.StringIO(printed))} == {
        f"'{ODD_NAME}": "5",
        "Ann": "18",
    }
    foldline("report", "--db", db, "--by", "player", "--csv", tmp_path / "rows.csv")
    assert (tmp_path / "rows.csv").read_text(encoding="utf-8-sig") == printed
    assert "write over the store" in foldline("report", "--db", db, "--csv", db).err


def test_the_plot_names_both_sides_and_the_curve(foldline, db, tmp_path):
    foldline("report", "--db", db, "--by", "size", "--plot", tmp_path / "folds.svg")
    picture = (tmp_path / "folds.svg").read_text(encoding="utf-8")
    assert all(words in picture for words in ("Hero, 95%", "Pool, 95%", "Folds at MDF"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "stret"}, "Did you mean street"),
        ({"street": "rivr"}, "Did you mean river"),
        ({"player": "Anne"}, "Did you mean Ann"),
        ({"site": "phhh"}, "Did you mean phh"),
        ({"since": "2024-02-30"}, "not a date"),
        ({"players": "1"}, "not a choice"),
        ({"hands": 9}, "no row 9"),
        ({"hands": "river"}, "not a row"),
        ({"bluffs": True, "street": "flop"}, "river only"),
    ],
)
def test_bad_options_are_named(db, options, message):
    with pytest.raises(FoldlineError, match=message):
        report(db=db, **options)


def test_nothing_to_show_says_what_to_do(foldline, db):
    assert "foldline import" in foldline("report").err
    assert "Drop a filter" in foldline("report", "--db", db, "--street", "flop").out


def test_a_report_loads_no_numpy(db):
    code = "import sys, foldline.render.views.report; foldline.report(db=sys.argv[1])"
    subprocess.run([sys.executable, "-c", f"{code}; assert 'numpy' not in sys.modules", db], check=True)


class SimulatedStore:
    """Players who fold just as often as needed, but for `extra` in hero's river row against half pot."""

    def __init__(self, rng, extra=0.0):
        self.tallies = []
        for who in ("hero", "pool"):
            for street in ("flop", "turn", "river"):
                for size, needed in (("0-30%", 0.2), ("45-60%", 1 / 3), ("85-120%", 0.5)):
                    keys = {"street": street, "against": "bet", "relative": "oop", "size": size, "who": who}
                    rate = needed + extra * ((who, street, size) == ("hero", "river", "45-60%"))
                    self.tallies.append((keys, sum(rng.random() < rate for _ in range(200)), needed))

    def tally(self, by, filters, where):
        return list(self.grouped(by))

    def solver_folds(self, by, filters, where):
        return {}

    def grouped(self, by):
        groups = {}
        for keys, folds, needed in self.tallies:
            groups.setdefault(tuple(keys[name] for name in by), []).append((folds, needed))
        for values, cells in groups.items():
            keys, count = dict(zip(by, values, strict=True)), 200 * len(cells)
            folds, needed = map(sum, zip(*cells, strict=True))
            marked = count * (keys["street"] == "flop")
            yield Tally(keys, count, folds, 200 * needed, 0, 0, 0, 0, 0, marked, 0, 0, 0, 0, 0)


def test_players_who_fold_at_mdf_rarely_raise_an_alarm():
    rng = Random(1)
    reports = [rows_to_test(SimulatedStore(rng)) for _ in range(300)]
    assert {len(rows) for rows in reports} == {2 * 2 * (3 + 1)}
    assert sum(bool(largest_gaps(rows)) for rows in reports) <= 300 * 0.05


@pytest.mark.parametrize("extra", [0.2, -0.2])
def test_a_planted_gap_is_found_and_marked_rows_are_not_tested(extra):
    rows = rows_to_test(SimulatedStore(Random(2), extra))
    assert {row.keys["street"] for row in rows} == {"turn", "river"}
    first = largest_gaps(rows)[0]
    assert (first.keys["who"], first.keys["street"], first.keys["size"]) == ("hero", "river", "45-60%")


@pytest.mark.parametrize(
    ("given", "argument"),
    [
        ({"by": "colour"}, "by"),
        ({"pot_type": "huge"}, "pot_type"),
        ({"since": "soon"}, "since"),
        ({"where": "1 +"}, "where"),
        ({"limit": 0}, "limit"),
        ({"site": "nowhere"}, "site"),
        ({"bluffs": True, "street": "flop"}, "street"),
        ({"hands": "street=fifth"}, "hands"),
        ({"hands": "site=nowhere"}, "hands"),
        ({"db": "no such store"}, "db"),
    ],
)
def test_an_error_has_its_argument_and_names_no_flag(db, given, argument):
    with pytest.raises(FoldlineError) as refusal:
        report(**{"db": db} | given)
    assert refusal.value.argument == argument
    assert "--" not in str(refusal.value)
