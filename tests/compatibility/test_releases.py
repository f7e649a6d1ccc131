"""Every release's promises hold, and its files open. CONTRIBUTING.md says how a release is added."""

import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from compatibility import samples
from compatibility.surface import MANUAL, read_pins, surface
from generated_hands import generate
from pytest import approx

import foldline as library

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.txt"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path, monkeypatch):
    """A copy, since opening a store may migrate it."""
    copy = shutil.copytree(request.param, tmp_path / "release")
    monkeypatch.setenv("FOLDLINE_HOME", str(copy / "home"))
    return copy


since_the_second = pytest.mark.parametrize(
    "release", RELEASES[1:], ids=lambda folder: folder.name, indirect=True
)


def test_every_release_is_here():
    assert {"0.1.0", "0.2.0"} <= {folder.name for folder in RELEASES}


def test_nothing_promised_has_gone_or_changed(release):
    now = surface()
    now |= {(place, name) for place, given in now for name in once_required(given)}
    assert sorted(read_pins(release / "surface.txt") - now) == []


def once_required(argument):
    """An argument may gain a default."""
    return argument + "!", argument.partition("=")[0] + "!"


def test_no_call_needs_more_than_it_did(release):
    then = read_pins(release / "surface.txt")
    places = {place for place, _ in then}
    assert [(place, name) for place, name in surface() - then if place in places and name[-1] == "!"] == []


def test_the_manual_names_every_export():
    manual = MANUAL.read_text(encoding="utf-8")
    assert [name for name in library.__all__ if f"`{name}`" not in manual] == []


def test_the_store_keeps_its_decisions_and_knows_its_hands(release, foldline):
    hands = list(generate(samples.HANDS))
    faced = [each for hand in hands for each in hand.faced]
    expected = Counter(each.street for each in faced), Counter(each.street for each in faced if each.folded)

    def counted():
        rows = foldline("report", "--by", "street", "--json").json["rows"]
        return tuple(Counter({row["street"]: row[key] for row in rows}) for key in ("count", "folds"))

    assert counted() == expected
    again = library.import_hands(text="".join(hand.text for hand in hands), threads=1)
    assert (again.imported, again.duplicates) == (0, samples.HANDS)
    assert library.import_hands(rebuild=True, threads=1).rebuilt == samples.HANDS
    assert counted() == expected


def test_the_store_keeps_the_drills_record(release, foldline):
    record = foldline("drill", "--progress", "--json").json
    assert (record["asked"], record["correct"]) == (2, 1)
    assert [kind["kind"] for kind in record["kinds"] if kind["due"]] == ["mdf-bet"]
    drill = library.Drill(kinds=["mdf-bet"], seed=2)
    question = drill.next_question()
    drill.answer(question, question.expected, seconds=1)
    assert drill.progress().correct == 2


def test_a_saved_range(release):
    assert library.Range("kept").combos == 3 * 6 + 4 * 0.5


def test_a_profile(release, foldline):
    profile = release / "home" / "profiles" / "kept.toml"
    shown = foldline("profile", profile, "--line", "6max 0.5/1: CO r3, BTN", "--json").json
    assert (shown["betbox"], shown["errors"], shown["warnings"]) == (3 * 3, {}, [])
    assert all(shown[part] for part in ("hotkeys", "buttons", "panels"))


def test_a_river_solution(release, foldline):
    """A pot-sized bet is called half the time, and has one bluff to two value bets."""
    read = foldline("solve", release / "home" / "solutions" / "kept.fold", "--node", "b100", "--json").json
    assert read["node"]["frequencies"]["c"] == approx(0.5, abs=0.02)
    assert read["node"]["reach"] == approx(0.4 + 0.2, abs=0.01)
    assert read["oop_ev"] == approx(0.6 * 100, abs=0.1)


@pytest.mark.parametrize("name", ["turn", "small", "compressed"])
def test_a_locked_turn_solution(release, name):
    solution = library.Solution.load(release / f"{name}.fold")
    assert solution.node("b50").frequencies == approx({"f": 0.25, "c": 0.75}, abs=0.001)
    assert solution.node().hands["AdAc"].evs["b50"] == approx(100 + 0.75 * 50, abs=0.2)
    assert solution.node("b50, c | 9h b100").frequencies["f"] == approx(1, abs=0.01)


def test_a_solution_with_draws_and_merged_suits_is_still_an_equilibrium(release):
    """It would not be, if a later reader took the boards, hands or actions in another order."""
    solution = library.Solution.load(release / "draws.fold")
    gains = sum(solution.best_response_ev(player) for player in ("oop", "ip")) - samples.DRAWS["pot"]
    assert 0 <= gains / 2 < 0.002 * samples.DRAWS["pot"]


@pytest.mark.parametrize("name", ["spot.toml", "spot.json"])
def test_a_spot(release, name):
    solution = library.solve(release / name, iterations=20, threads=1).solution
    assert solution.node().actions == ("x", "b3.5", "b40")  # rounded to the chip; past the threshold
    assert solution.node("x").actions == ("x", "b5")
    assert solution.node("x, b5").actions == ("f", "c", "r10")
    assert solution.node("x, b5, r10").actions == ("f", "c")
    assert solution.node("x, b5, c | 9s").actions == ("x",)
    assert solution.node("x, b5").hands["AsAh"].strategy["c"] == approx(1, abs=0.001)
    assert solution.range_at("", "oop").combos == 6 + 3 * 0.5
    assert sum(solution.node("x, x | As x, b7.5").ev.values()) < 10 + 7.5  # rake


def test_a_batch_is_read_and_reused(release, foldline):
    read = foldline("batch", release / "batch", "--json").json
    assert [flop["board"] for flop in read["flops"]] == samples.FLOPS
    # Four aces lose only to a royal flush, and an ace, a king and two more are a card short.
    assert [flop["oop_equity"] for flop in read["flops"]] == approx([1, 1])
    assert [flop["oop_ev"] for flop in read["flops"]] == approx([10, 10], abs=0.1)
    assert (read["pot"], read["line"]) == (samples.NUTS_ON_FLOPS["pot"], None)
    assert library.Range(read["ip_range"]) == library.Range(samples.NUTS_ON_FLOPS["ip_range"])
    again = library.batch(samples.NUTS_ON_FLOPS, samples.FLOPS, release / "batch", threads=1)
    assert (again.solved, again.reused) == (0, 2)


@since_the_second
def test_a_quick_solution_has_its_line(release):
    solution = library.Solution.load(release / "quick.fold")
    assert (solution.line, solution.seats) == (samples.QUADS["line"], ("BB", "CO"))
    assert solution.node().ev["oop"] == approx(5.5, abs=0.1)


@since_the_second
def test_a_spot_and_a_solution_with_prizes(release):
    again = library.solve(release / "prizes.toml", target="0.01%", threads=1).solution
    for solution in (library.Solution.load(release / "prizes.fold"), again):
        assert solution.node("b100").frequencies["c"] == approx(0.25, abs=0.02)
        assert solution.node().ev["oop"] == approx(100 + 0.25 * 100, abs=2)
        assert solution.node().prize_ev["oop"] > 0


@since_the_second
def test_a_flop_report_from_a_line_is_found_again(release):
    again = library.batch(**samples.QUADS, flops=samples.FLOPS, threads=1)
    assert (again.solved, again.reused, again.seats) == (0, 2, ("BB", "CO"))


@since_the_second
def test_the_store_keeps_its_reviews(release):
    """A later method may grade them again, so the table is asked and not `review_all`."""
    library.stats()  # it migrates the store
    with closing(sqlite3.connect(release / "home" / "hands.db")) as store:
        assert store.execute("SELECT count(*) FROM reviews").fetchone() == (samples.HANDS,)
