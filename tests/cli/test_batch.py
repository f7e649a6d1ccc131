import csv
import json
import signal

import pytest
from flops.tiny import SPOT

from foldline.flops import job as jobs


@pytest.fixture
def batch(foldline, tmp_path, monkeypatch):
    """A batch of two flops, in which those that are named run out of memory."""
    (tmp_path / "spot.json").write_text(json.dumps(SPOT))
    solve_flop = jobs.solve_flop

    def run(failing, *options):
        def solve(job, *how):
            if job.spot["board"] in failing:
                raise MemoryError("no room")
            return solve_flop(job, *how)

        monkeypatch.setattr(jobs, "solve_flop", solve)
        flops = ("--flops", "Ks7d2c,Jh8h4h", "--target", "5%")
        return foldline("batch", tmp_path / "spot.json", *flops, "--out", tmp_path / "out", *options)

    return run


def test_a_batch_with_no_result_reports_and_fails(batch, tmp_path):
    run = batch(["Ks7d2c", "Jh8h4h"], "--json", "--plot", tmp_path / "flops.svg")
    assert (run.code, json.loads(run.out)["failed"]) == (1, 2)
    assert "no plot was made" in run.err


def test_one_result_is_enough_and_a_failure_is_told_beside_the_csv(batch):
    run = batch(["Jh8h4h"], "--csv")
    flops = [row["name"] for row in csv.DictReader(run.out.splitlines()) if row["kind"] == "flop"]
    assert (run.code, flops) == (0, ["Ks7d2c"])
    assert "Jh8h4h" in run.err


LINE = ("--line", "6max 0.5/1 4bb: BTN r2.5, BB c | Ks7d2c x", "--oop-range", "AA,76s", "--ip-range", "KK")


def test_a_line_needs_no_file_no_flops_and_no_folder(foldline):
    shown = " ".join(foldline("batch", *LINE).out.split())
    for words in ("BTN r2.5, BB c 12 solved", "Pot 5.5", "Stack 1.5", "BB equity", "are ignored"):
        assert words in shown
    assert "BB, out of position: 10 combos AA,76s" in shown
    again = foldline("batch", *LINE, "--json").json
    assert (again["reused"], again["quick"], again["name"]) == (12, True, "btn-bb-srp-4bb")
    assert foldline("batch", again["folder"], "--json").json["seats"] == ["BB", "BTN"]
    assert not foldline("batch", *LINE, "--exact", "--flops", "Ks7d2c", "--json").json["quick"]
    assert "opposites" in foldline("batch", *LINE, "--exact", "--quick").err


def test_a_file_is_exact_and_is_kept_under_its_name(foldline, tmp_path):
    (file := tmp_path / "My spot.json").write_text(json.dumps(SPOT))
    report = foldline("batch", file, "--flops", "Ks7d2c", "--target", "5%", "--json").json
    assert (report["name"], report["quick"], report["line"]) == ("my-spot", False, None)
    assert "--flops 25" in foldline("batch", file).err


def test_ctrl_c_shows_the_flops_that_are_done(foldline, monkeypatch):
    solve_flop = jobs.solve_flop

    def solve(*how):
        figures = solve_flop(*how)
        signal.raise_signal(signal.SIGINT)
        return figures

    monkeypatch.setattr(jobs, "solve_flop", solve)
    run = foldline("batch", *LINE, "--json")
    assert (run.code, len(json.loads(run.out)["flops"]), "Finished flops are kept" in run.err) == (
        130,
        1,
        True,
    )
