"""Full disks, damaged caches and a lack of memory. The faults are made up, as root can be refused nothing."""

import csv
import errno
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from threading import Event

import numpy as np
import pytest

import foldline as library
from foldline.commands import COMMANDS
from foldline.preflop import charts
from foldline.solver.spot_file import spot_from_document
from foldline.study.game.kept_answers import kept_answer
from foldline.study.game.limits import Limits
from foldline.study.game.solver import Solver
from foldline.study.solving.saved_solutions import open_solution, saved_solutions

# Aces and 3/7 as many bluffs bet 75 into 100, and each of those bets wins the pot.
POLAR = {
    "board": "Ks8d4c2h2s",
    "pot": 100,
    "stack": 75,
    "oop_range": "AA:0.4,55:0.6",
    "ip_range": "QQ",
    "bets": {"river": ["allin"]},
}
POLAR_EV = pytest.approx(40 * (1 + 3 / 7), abs=0.5)
FLOP = {"pot": 10, "stack": 10, "oop_range": "AA", "ip_range": "QQ", "bets": {"flop": ["allin"]}}


def read_only(*_):
    raise OSError(errno.EROFS, "Read-only file system")


@pytest.fixture
def spot(tmp_path):
    (tmp_path / "spot.json").write_text(json.dumps(POLAR))
    return tmp_path / "spot.json"


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    return tmp_path / "temporary"


@pytest.fixture
def fill(monkeypatch):
    """Make folders fill up during the work: a first try succeeds, and so do `spare` saves."""
    replace = Path.replace

    def fill(*folders, spare=0):
        left = iter(range(spare))

        def finish(draft, target):
            if set(folders) & set(target.parents) and next(left, None) is None:
                raise OSError(errno.ENOSPC, "No space left on device")
            return replace(draft, target)

        monkeypatch.setattr(Path, "replace", finish)

    return fill


@pytest.mark.parametrize("option", ["--out=a.fold", "--save-spot=a.toml", "--plot=a.svg"])
def test_a_read_only_folder_is_refused_before_the_solve(foldline, spot, out, monkeypatch, option):
    monkeypatch.chdir(out)
    monkeypatch.setattr(Path, "write_bytes", read_only)
    monkeypatch.setattr(Solver, "run", lambda *_: pytest.fail("it began to solve"))
    run = foldline("solve", spot, option)
    assert (run.code, run.out) == (2, "")
    assert f"Cannot write {option.partition('=')[2]}: Read-only file system." in run.err


def test_a_batch_s_folder_is_tried_first_and_not_made(out, monkeypatch):
    with pytest.raises(library.FoldlineError, match="flop"):
        library.batch(FLOP, "nonsense", out / "new" / "deeper")
    assert not list(out.iterdir())
    monkeypatch.setattr(Path, "write_bytes", read_only)
    with pytest.raises(library.FileError, match="new: Read-only"):
        library.batch(FLOP, "nonsense", out / "new" / "deeper")


def test_a_solve_whose_files_fail_is_printed_and_kept(foldline, spot, out, home, fill):
    fill(out)
    run = foldline("solve", spot, "--out", out / "a.fold", "--plot", out / "a.svg", "--json")
    assert (run.code, json.loads(run.out)["oop_ev"], list(out.iterdir())) == (1, POLAR_EV, [])
    (name,), (plot,) = saved_solutions(), (home / "rescued").iterdir()
    assert open_solution(name).outcome.oop_ev == POLAR_EV
    assert "Exploitability" in plot.read_text(encoding="utf-8")
    for said in (f"Cannot write {out / 'a.fold'}: No space", f"{home / 'solutions' / name}.fold", str(plot)):
        assert said in run.err


def test_a_script_gets_the_solution_with_the_error(out, home, temporary, fill):
    fill(out, home)
    with pytest.raises(library.FileError, match="No space") as failure:
        library.solve(POLAR, out=out / "a.fold")
    assert temporary in failure.value.kept.parents
    assert library.solve(failure.value.kept).oop_ev == POLAR_EV

    fill(out, home, temporary)
    with pytest.raises(library.FileError, match="not be kept anywhere") as failure:
        library.solve(POLAR, out=out / "a.fold")
    assert (failure.value.kept, failure.value.result.solution.outcome.oop_ev) == (None, POLAR_EV)
    assert len(list(temporary.iterdir())) == 1


def test_a_solution_that_fits_nowhere_whole_is_kept_small(out, monkeypatch):
    save = library.Solution.save

    def only_small(solution, path, small):
        if not small:
            raise MemoryError
        save(solution, path, small)

    monkeypatch.setattr(library.Solution, "save", only_small)
    with pytest.raises(library.FileError, match=r"not enough memory(?s:.*)without its rivers") as failure:
        library.solve(POLAR | {"board": "Ks8d4c2h"}, out=out / "a.fold", iterations=5)
    assert library.Solution.load(failure.value.kept).is_small


def test_a_csv_that_fails_is_kept(foldline, out, home, fill):
    fill(out)
    run = foldline("chart", "--csv", out / "a.csv")
    (kept,) = (home / "rescued").iterdir()
    assert (run.code, run.out, str(kept) in run.err) == (1, foldline("chart").out, True)
    rows = csv.reader(kept.read_text(encoding="utf-8-sig").splitlines())
    assert list(rows) == list(csv.reader(foldline("chart", "--csv").out.splitlines()))


def test_a_batch_whose_folder_fills_goes_on_elsewhere(foldline, tmp_path, out, home, temporary, fill):
    (spot := tmp_path / "flop.json").write_text(json.dumps(FLOP))
    command = ("batch", spot, "--flops", "Ks7d2c,Jh8h4h,9c5d3s", "--target", "5%", "--json", "--out")
    fill(out, spare=2)  # the list, and one flop
    run = foldline(*command, out)
    (kept,) = (home / "batches").iterdir()
    assert (run.code, len(json.loads(run.out)["flops"]), str(kept) in run.err) == (1, 3, True)
    assert (len(library.read_batch(out).flops), len(library.read_batch(kept).flops)) == (1, 3)

    fill(out, home, temporary, spare=2)
    run = foldline(*command, out)
    assert (run.code, len(json.loads(run.out)["flops"]), "No space" in run.err) == (1, 2, True)

    flop = next((kept / "flops").iterdir())
    data = flop.read_bytes()
    at = data.index(b'"oop_ev": ') + len(b'"oop_ev": 1')
    flop.write_bytes(data[:at] + b"\0" + data[at + 1 :])  # closed up, it would be another number
    assert len(library.read_batch(kept).flops) == 2


def test_a_full_data_folder_is_no_bad_input(foldline, home, fill):
    fill(home)
    run = foldline("range", "AA", "--save", "mine")
    assert (run.code, f"Cannot write {home / 'ranges' / 'mine.txt'}: No space" in run.err) == (1, True)
    for kind in (library.FileError, OSError):
        with pytest.raises(kind):
            library.save_range("AA", "mine")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
def test_full_standard_output_is_named():
    with Path("/dev/full").open("wb") as full:
        command = [sys.executable, "-m", "foldline", "bet", "--size", "50%", "--json"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    said = "Error: Cannot write to standard output: No space left on device.\nFree some room on that disk.\n"
    assert (done.returncode, done.stderr) == (1, said)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (lambda: np.empty(2**60, np.uint8), "There is not enough memory.\n"),
        (lambda: os.stat("no-such-file"), "Cannot use no-such-file: "),  # noqa: PTH116
    ],
)
def test_the_system_s_faults_are_put_plainly(foldline, monkeypatch, fault, words):
    from foldline.web.api import routes

    monkeypatch.setattr(type(COMMANDS["bet"]), "call", lambda *_, **__: fault())
    run = foldline("bet", "--size", "50%")
    assert (run.code, run.err.startswith(f"Error: {words}")) == (1, True)
    answer = routes._answer(COMMANDS["bet"], routes.Body(COMMANDS["bet"]), b'{"size": "50%"}', Event())
    assert (answer.status_code, json.loads(answer.body)["detail"].startswith(words)) == (500, True)


def damaged(path, places):
    """Damage the file in one way after another."""
    whole = path.read_bytes()
    for data in (b"", whole[: len(whole) // 2], bytes(len(whole))):
        yield path.write_bytes(data)
    for at in range(0, len(whole), max(1, len(whole) // places)):
        yield path.write_bytes(whole[:at] + bytes(len(whole[at : at + 16])) + whole[at + 16 :])
        yield path.write_bytes(whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :])


def test_a_damaged_answer_is_worked_out_again(solve_cache):
    squares = [number**2 for number in range(100)]
    kept_answer("squares", lambda: squares)
    for _ in damaged(*(solve_cache / "answers").iterdir(), 40):
        assert kept_answer("squares", lambda: squares) == squares


def test_a_damaged_chart_is_never_used(solve_cache):
    play = charts.Play("fc", [0, 0], [[0.5]], np.full((2, 169), 0.5), np.arange(338.0).reshape(2, 169), None)
    charts.keep_chart("question", charts.Chart({"": play}, [0.25]))
    assert charts.cached_chart("question").gains == [0.25]
    for _ in damaged(*(solve_cache / charts.TABLES).iterdir(), 300):
        if chart := charts.cached_chart("question"):  # a zip has bytes that mean nothing
            assert (chart.gains, chart.plays[""].evs.tolist()) == ([0.25], play.evs.tolist())
            assert (chart.plays[""].strategy == 0.5).all()


def test_a_damaged_solve_is_made_again_and_a_read_only_one_is_used(solve_cache, monkeypatch):
    solver, spot = Solver(Limits(), threads=1), spot_from_document(POLAR)
    solver.cached(spot)
    for _ in damaged(*(solve_cache / "solves").iterdir(), 3):
        assert solver.cached(spot).node("b75").frequencies["c"] == pytest.approx(4 / 7, abs=0.03)
    monkeypatch.setattr(os, "utime", read_only)
    monkeypatch.setattr(Solver, "run", lambda *_: pytest.fail("it solved again"))
    assert solver.cached(spot).outcome.oop_ev == POLAR_EV
