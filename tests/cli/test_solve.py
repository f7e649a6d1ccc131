import json
import signal
import subprocess
import sys

import pytest

from foldline import Range
from foldline.cli.progress import Meter

# Aces and 3/7 as many bluffs bet 75 into 100, and queens call 100/175 of the time.
POLAR = {
    "board": "Ks8d4c2h2s",
    "pot": 100,
    "stack": 75,
    "oop_range": "AA:0.4,55:0.6",
    "ip_range": "QQ",
    "bets": {"river": ["allin"]},
}


@pytest.fixture
def spot(tmp_path):
    (tmp_path / "spot.json").write_text(json.dumps(POLAR))
    return tmp_path / "spot.json"


def test_the_polar_game_is_solved_saved_and_read(foldline, spot, tmp_path):
    saved = tmp_path / "saved"
    solved = foldline("solve", spot, "--target", "0.01%", "--out", saved, "--json").json
    assert solved["oop_ev"] == pytest.approx(40 * (1 + 3 / 7), abs=0.05)
    assert (solved["stopped"], solved["warnings"], "node" in solved) == ("target", [], False)
    node = foldline("solve", saved, "--node", "b75", "--json").json["node"]
    assert node["frequencies"]["c"] == pytest.approx(4 / 7, abs=0.01)
    betting = Range(foldline("solve", saved, "--node", "b75", "--export", "oop").out)
    assert betting["5h5s"] / betting["AhAs"] == pytest.approx(3 / 7, abs=0.01)


def test_the_table_and_the_plot(foldline, spot, tmp_path):
    run = foldline("solve", spot, "--plot", tmp_path / "solve.svg")
    assert "River Ks 8d 4c 2h 2s: pot 100, stack 75" in run.out
    assert "Exploitability" in (tmp_path / "solve.svg").read_text()


def test_a_line_shows_the_node_where_it_ends(foldline):
    line = "6max 0.5/1: BTN r2.5, BB c | Ks8d4c x, x | 2h x, x | 2s x, b4.4"
    result = foldline("solve", "--line", line, "--hero-range", "QQ", "--ip-range", "AA,55", "--json").json
    assert result["seats"] == ["BB", "BTN"]
    assert result["node"]["mdf"] == pytest.approx(5.5 / 9.9)


def test_a_missed_target_is_a_warning(foldline, spot):
    result = foldline("solve", spot, "--iterations", 2, "--target", "0.001%", "--json").json
    assert result["iterations"] == 2
    assert "over the target of 0.001%" in result["warnings"][0]


def test_ctrl_c_keeps_and_saves_the_result(foldline, spot, tmp_path, monkeypatch):
    monkeypatch.setattr(Meter, "__call__", lambda *_: signal.raise_signal(signal.SIGINT))
    result = foldline("solve", spot, "--out", tmp_path / "saved", "--json").json
    assert (result["stopped"], result["iterations"]) == ("interrupted", 1)
    assert foldline("solve", tmp_path / "saved", "--json").json["oop_ev"] == result["oop_ev"]


def test_a_second_ctrl_c_quits(foldline, spot, monkeypatch):
    monkeypatch.setattr(Meter, "__call__", lambda *_: [signal.raise_signal(signal.SIGINT) for _ in "12"])
    assert foldline("solve", spot).code == 130


def test_a_dry_run_loads_no_numba(spot):
    code = "import sys; from foldline.study.solving.solve import solve;"
    code += "print(solve(sys.argv[1], dry_run=True).decision_nodes, 'numba' in sys.modules)"
    run = subprocess.run([sys.executable, "-c", code, spot], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["4", "False"]


def test_a_tree_that_does_not_fit_gets_advice(foldline):
    arguments = ("solve", "--line", "6max 0.5/1: BTN r2.5, BB c | Ks7d2c", "--memory", "0.1GB")
    assert "does not fit in the 102 MB" in foldline(*arguments, "--dry-run").out
    assert "Cut sizes from the flop" in foldline(*arguments).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--node", "b50"), "It has x, b75"),
        (("--node", "b75, c"), "nobody is to act"),
        (("--out", "no/such/folder"), "folder does not exist"),
        (("--plot", "a.gif"), ".png or .svg"),
        (("--small",), "Add --out"),
        (("--tree", "small"), "only with --line"),
        (("--line", "BTN r2.5"), "not both"),
        (("--time", "soon"), "90s"),
        (("--export", "hero"), "oop or ip"),
    ],
)
def test_mistakes_are_refused_before_the_solve(foldline, spot, monkeypatch, arguments, message):
    monkeypatch.setattr("foldline.study.game.solver.Solver.run", None)
    run = foldline("solve", spot, *arguments)
    assert (run.code, run.out) == (2, "")
    assert message in run.err


def test_the_solution_cannot_replace_the_spot_file(foldline, spot):
    assert foldline("solve", spot, "--out", spot).code == 2
    assert json.loads(spot.read_text()) == POLAR
