import gc
import json
import subprocess
import sys
import weakref
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

from foldline.core.errors import FileError, LineError, RangeError, TreeError
from foldline.ranges import Range
from foldline.render.views.node import action_keys, strategy_grid
from foldline.solver import storage
from foldline.solver.iteration import Settings, iterate
from foldline.solver.sizing import lay_out
from foldline.solver.solution import Solution
from foldline.solver.spot_file import spot_from_document
from foldline.study.spots.spot import Spot

POLAR = {
    "board": "Ks8d4c2h2s",
    "pot": 100,
    "stack": 75,
    "oop_range": "AA:0.4,55:0.6",
    "ip_range": "QQ",
    "bets": {"river": ["allin"]},
}
TURN = {
    "board": "Ks8s4s2s",
    "pot": 10,
    "stack": 20,
    "oop_range": "AA,KQs,76s,99:0.5",
    "ip_range": "QQ,AKo,T9s",
    "bets": {"turn": ["50%", "allin"], "river": ["50%"]},
    "raises": {"turn": ["allin"]},
    "rake": {"rate": "5%", "cap": 1},
    "locks": [{"node": "x, x | 3s b5", "strategy": {"f": 0.25, "c": 0.75}}],
}
FLOP = {**TURN, "board": "Ks8s4s", "bets": {"flop": ["50%"], "river": ["50%"]}, "raises": {}, "locks": []}
SPOTS = {"polar": POLAR, "turn": TURN, "flop": FLOP}


def solve(document, *, isomorphism=True, **settings):
    layout = lay_out(spot_from_document(document), isomorphism=isomorphism)
    return Solution(
        *iterate(layout, Settings(threads=1, **{"target": 0.0001, "iterations": 600, **settings}))
    )


@cache
def solved(name):
    return solve(SPOTS[name])


def figures(node):
    return {
        (name, key, action): value
        for name, hand in node.hands.items()
        for key, values in (("weight", {"": hand.weight}), ("strategy", hand.strategy), ("evs", hand.evs))
        for action, value in values.items()
    }


def test_the_polar_river_matches_the_textbook():
    root, facing = solved("polar").node(), solved("polar").node("b75")
    assert root.wagers["b75"].bluff_share == pytest.approx(75 / 250)
    assert root.wagers["b75"].bluffs == pytest.approx(75 / 250, abs=0.005)
    assert root.equity == pytest.approx({"oop": 0.4, "ip": 0.6})
    assert root.ev["oop"] == pytest.approx(400 / 7, abs=0.05)
    assert root.classes["overpair"].combos == pytest.approx(2.4)
    assert root.hands["AsAh"].evs["b75"] == pytest.approx(100 + 75 * 4 / 7, abs=0.5)
    assert (facing.mdf, facing.defence, facing.reach) == pytest.approx((4 / 7,) * 3, abs=0.01)
    assert facing.hands["QsQh"].evs == pytest.approx({"f": 0, "c": 0}, abs=0.5)
    assert sum(facing.ev.values()) == pytest.approx(175)


def test_frequencies_count_card_removal():
    # AsAh meets one of the two opposing hands, and 5s5h both.
    lock = [{"node": "", "hands": hands, "strategy": {act: 1}} for hands, act in (("AA", "b75"), ("55", "x"))]
    solution = solve({**POLAR, "oop_range": "AsAh,5s5h", "ip_range": "AsQs,QhQd", "locks": lock})
    assert solution.node().frequencies == pytest.approx({"x": 2 / 3, "b75": 1 / 3})
    assert solution.range_at("b75", "oop") == Range("AsAh")
    absent = solution.node("x, b75").hands["AsAh"]
    assert absent.weight == 0
    assert absent.evs == pytest.approx({"f": 0, "c": 175})


def test_a_node_that_is_never_reached_says_so():
    solution = solve({**POLAR, "locks": [{"node": "", "strategy": {"x": 1}}]})
    node = solution.node("b75")
    assert node.reach == 0
    assert "rough" in node.warnings[0]
    assert not solution.range_at("b75", "oop")


@pytest.mark.parametrize("name", ["turn", "flop"])
def test_the_root_is_worth_what_the_kernels_measured(name):
    outcome = solved(name).outcome
    assert solved(name).node().ev == pytest.approx({"oop": outcome.oop_ev, "ip": outcome.ip_ev}, abs=1e-3)


@pytest.mark.parametrize(
    ("name", "path"), [("turn", "x, x | Qh"), ("turn", "b5, c | Ad x"), ("flop", "x, x | Qh | Ad b5")]
)
def test_isomorphism_is_invisible(name, path):
    # Rounding grows from one iteration to the next, so only the first ones can be compared hand by hand.
    shared, plain = (solve(SPOTS[name], isomorphism=on, iterations=2).node(path) for on in (True, False))
    assert figures(shared) == pytest.approx(figures(plain), abs=1e-4)


def test_what_follows_each_action():
    solution = solved("turn")
    assert solution.node("b5").follows == {"f": "end", "c": "card", "r20": "decision"}
    assert solution.node("b20").follows == {"f": "end", "c": "end"}
    assert solved("flop").node("x, x | 2d").frequencies == {"x": 1}
    for path, why in (
        ("x, x", "a card comes"),
        ("b5, f", "is over"),
        ("b20, c", "all-in"),
        ("b7", "no action"),
    ):
        with pytest.raises(TreeError, match=why):
            solution.node(path)


def test_threads_read_the_same():
    paths = ["", "b5", "x, x | 7d", "x"] * 3
    expected, fresh = [solved("turn").node(path) for path in paths], solve(TURN)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(fresh.node, paths)) == expected


def test_a_dropped_solution_frees_its_memory_at_once():
    engine, outcome = iterate(lay_out(spot_from_document(TURN)), Settings(iterations=1, threads=1))
    gc.collect()
    solution, alive = Solution(engine, outcome), weakref.ref(engine)
    solution.node()
    del solution, engine
    assert alive() is None


@pytest.mark.parametrize("small", [False, True])
@pytest.mark.parametrize(
    ("name", "path"), [("polar", "b75"), ("turn", "x"), ("flop", ""), ("flop", "x, x | Qh")]
)
def test_a_file_reads_back(tmp_path, name, path, small):
    solved(name).save(tmp_path / "a", small=small)
    Solution.load(tmp_path / "a").save(tmp_path / "b", small=small)
    loaded = Solution.load(tmp_path / "b")
    assert loaded.outcome == solved(name).outcome
    assert figures(loaded.node(path)) == pytest.approx(figures(solved(name).node(path)), abs=0.03)


def test_a_small_file_solves_a_river_again_with_its_locks(tmp_path):
    solved("turn").save(tmp_path / "a", small=True)
    small = Solution.load(tmp_path / "a")
    assert small.node("x, x | 3s b5").frequencies == pytest.approx({"f": 0.25, "c": 0.75})
    river = small.node("x, x | Qh")
    assert "solved again" in river.warnings[0]
    assert river.ev == pytest.approx(solved("turn").node("x, x | Qh").ev, abs=0.1)
    with pytest.raises(FileError, match="no rivers"):
        small.save(tmp_path / "b")


def rewritten(path, change=(), **members):
    solved("turn").save(path)
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts["header.json"] = json.dumps(json.loads(parts["header.json"]) | dict(change))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in (parts | members).items():
            archive.writestr(name, data)
    return path


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"version": 3}, "newer"),
        ({"quick": True}, "quick"),
        ({"format": "other"}, "not a Foldline"),
        ({"wagers": []}, "wagers"),
        ({"wagers": [["21"]]}, "wagers"),
        ({"symmetries": [[0, 1, 2, 3], [3, 1, 2, 0]]}, "symmetries"),
        ({"symmetries": [[0, 1, 2, 3], [1, 2, 0, 3]]}, "symmetries"),
        ({"symmetries": [[0, 1, 2, 3]]}, "does not fit"),
        ({"outcome": {"history": [], "stopped": []}}, "outcome"),
        ({"spot": {}}, "damaged"),
        ({"small": True}, "does not fit"),
    ],
)
def test_a_wrong_header_is_refused(tmp_path, change, why):
    with pytest.raises(FileError, match=why):
        Solution.load(rewritten(tmp_path / "a", change))


def test_the_stored_wagers_outrank_the_formulas(tmp_path):
    path = rewritten(tmp_path / "a", {"spot": {**TURN, "bets": {"turn": ["10%"]}}})
    assert Solution.load(path).node().actions == ("x", "b5", "b20")


def test_a_file_that_is_too_large_is_refused(tmp_path, monkeypatch):
    with pytest.raises(FileError, match="does not fit"):
        Solution.load(rewritten(tmp_path / "a", strategies=bytes(5_000_000)))
    monkeypatch.setattr(storage, "room_megabytes", lambda: 0)
    with pytest.raises(FileError, match="of memory"):
        Solution.load(rewritten(tmp_path / "a"))


def test_a_changed_byte_is_refused_or_harmless(tmp_path):
    path = tmp_path / "a"
    solved("polar").save(path)
    data, expected = path.read_bytes(), Solution.load(path).node()
    for at in range(0, len(data), 5):
        path.write_bytes(data[:at])
        with pytest.raises(FileError):
            Solution.load(path)
        path.write_bytes(data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :])
        try:
            loaded = Solution.load(path)
        except FileError:
            continue
        assert loaded.node() == expected


def test_telling_a_solution_needs_no_numba():
    code = "import sys, foldline.solver.solution_file; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_grid_reads_without_colour():
    node = solved("polar").node()
    marks = {cell.name: cell.mark for cell in strategy_grid(node).cells if cell.presence}
    assert marks in [{"AA": "allin", "55": f"check {near}%"} for near in (71, 72)]  # 55 bluffs 2 times in 7
    assert len({key.colour for key in action_keys(solved("turn").node())}) == 3


LINE = "6max 0.5/1: SB r5, BB c | Ks8s4s x, x | 2s"


def test_a_spot_takes_its_ranges_from_a_solve(foldline, tmp_path):
    solution = solved("turn")
    report = Spot.parse(f"{LINE} x, x | Qh x").study(solution=solution)
    for seat, player in (("SB", "oop"), ("BB", "ip")):
        expected = solution.range_at("x, x | Qh x", player).rounded(3)
        assert Range(report.ranges[seat], report.board) == expected
    assert "stacks of 20" in report.warnings[-1] + report.warnings[-2]
    solution.save(tmp_path / "a")
    assert "from the solve" in foldline("spot", LINE, "--solution", str(tmp_path / "a")).out


@pytest.mark.parametrize(
    ("line", "error", "why"),
    [
        (LINE.replace("2s", "2d"), LineError, "starts on"),
        (LINE.replace("r5", "r4"), LineError, "pot of 10"),
        (f"{LINE} b6", TreeError, "leaves the solve"),
    ],
)
def test_a_line_must_match_the_solve(line, error, why):
    with pytest.raises(error, match=why):
        Spot.parse(line).study(solution=solved("turn"))


def test_a_solution_takes_no_other_range():
    with pytest.raises(RangeError, match="both ranges"):
        Spot.parse(LINE).study(solution=solved("turn"), hero_range="AA")
