import csv
import json

import pytest
from flops.tiny import SPOT

from foldline.flops import job as jobs


@pytest.fixture
def batch(foldline, tmp_path, monkeypatch):
    """A batch of two flops, in which those that are named run out of memory."""
    (tmp_path / "spot.json").write_text(json.dumps(SPOT))
    solve_flop = jobs.solve_flop

    def run(failing, *options):
        def solve(job, threads):
            if job.spot["board"] in failing:
                raise MemoryError("no room")
            return solve_flop(job, threads)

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
