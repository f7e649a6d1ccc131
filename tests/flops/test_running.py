"""A batch on this machine: what is kept, reused and solved again."""

import gc
import json
import subprocess
import sys

import pytest
from flops.tiny import FLOPS, SPOT, figures
from pytest import approx

from foldline import save_range
from foldline.core.errors import FoldlineError
from foldline.flops.plan import Template
from foldline.solver.engine import Engine
from foldline.study.batches.batch import batch

TWO = ",".join(FLOPS[:2])


def run(out, flops=TWO, spot=SPOT, **options):
    return batch(spot, flops, out, threads=1, **options)


def counts(report):
    return report.solved, report.reused, report.failed


def test_a_flop_that_one_range_cannot_lose_gives_it_the_pot(tmp_path):
    (row,) = run(tmp_path, "AsKsQs", {**SPOT, "oop_range": "JsTs", "ip_range": "22"}).flops
    assert row.figures.oop_equity == approx(1)
    assert row.figures.oop_ev == approx(10, abs=0.06)


def test_a_killed_batch_resumes_with_what_is_missing(tmp_path):
    script = f"""
import sys
from foldline.study.batches.batch import batch

def progress(done, detail):
    if detail.startswith("2 of"):
        print(sorted({{"dask", "distributed"}} & set(sys.modules)), flush=True)
        sys.stdin.read()

batch({SPOT!r}, {",".join(FLOPS)!r}, sys.argv[1], threads=1, progress=progress)
"""
    command = [sys.executable, "-c", script, tmp_path / "out"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            dask_modules = process.stdout.readline().strip()
        finally:
            process.kill()
    assert dask_modules == "[]"
    kept = {file: file.read_bytes() for file in (tmp_path / "out/flops").iterdir()}
    resumed = run(tmp_path / "out", ",".join(FLOPS))
    assert counts(resumed) == (4, 2, 0)
    assert [file.read_bytes() for file in kept] == list(kept.values())
    assert figures(resumed) == figures(run(tmp_path / "whole", ",".join(FLOPS)))


@pytest.mark.parametrize(
    "change",
    [
        {"target": "1%"},
        {"compress": True},
        {"spot": {**SPOT, "pot": 11}},
        {"spot": {**SPOT, "ip_range": "KK,JJ,AQs:0.9999"}},
        {"spot": {**SPOT, "bets": {"flop": ["60%"], "river": ["allin"]}}},
        {"spot": {**SPOT, "rake": {"rate": "5%"}}},
        {"spot": {**SPOT, "locks": [{"node": "", "strategy": {"x": 1}}]}},
        {"spot": {**SPOT, "locks": [{"node": "", "strategy": {"b5": 1}}]}},
    ],
)
def test_a_change_reuses_nothing_and_loses_nothing(tmp_path, change):
    first = run(tmp_path, FLOPS[1])
    changed = run(tmp_path, FLOPS[1], **change)
    assert (counts(changed), len(changed.flops)) == ((1, 0, 0), 1)
    again = run(tmp_path, FLOPS[1])
    assert (counts(again), figures(again)) == ((0, 1, 0), figures(first))


def test_a_named_range_counts_by_its_hands(tmp_path):
    save_range(SPOT["ip_range"], "mine")
    run(tmp_path)
    assert counts(run(tmp_path, spot={**SPOT, "ip_range": "mine"})) == (0, 2, 0)
    save_range("TT", "mine", force=True)
    assert counts(run(tmp_path, spot={**SPOT, "ip_range": "mine"})) == (2, 0, 0)


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[: len(text) // 2],
        lambda text: "",
        lambda text: json.dumps({**json.loads(text), "oop_ev": float("nan")}),
        lambda text: json.dumps({**json.loads(text), "nodes": {}}),
        lambda text: text.replace("Jh8h4h", "Ks7d2c"),
    ],
    ids=["cut off", "empty", "not a number", "no nodes", "another flop's"],
)
def test_a_damaged_flop_is_solved_again(tmp_path, damage):
    first = run(tmp_path)
    (file,) = tmp_path.glob("flops/Jh8h4h-*")
    file.write_text(damage(file.read_text()))
    again = run(tmp_path)
    assert (counts(again), figures(again)) == ((1, 1, 0), figures(first))


def test_a_flop_that_blocks_a_range_fails_alone(tmp_path):
    report = run(tmp_path, spot={**SPOT, "oop_range": "AsKs"})
    assert (counts(report), list(figures(report))) == ((1, 0, 1), ["Jh8h4h"])
    assert "oop_range" in report.failures["Ks7d2c"]


def test_a_spot_that_no_flop_can_solve_is_an_error(tmp_path):
    with pytest.raises(FoldlineError, match="oop_range"):
        run(tmp_path, "Ks7d2c", {**SPOT, "oop_range": "AsKs"})


def test_flops_too_large_for_this_machine_are_reported(tmp_path, monkeypatch):
    run(tmp_path, FLOPS[0])
    monkeypatch.setenv("FOLDLINE_MEMORY", "0.001")
    report = run(tmp_path)
    assert counts(report) == (0, 1, 1)
    assert "room for 0 MB" in report.failures["Jh8h4h"]


def test_progress_ends_at_the_whole_with_no_time_left(tmp_path):
    said = []
    run(tmp_path, progress=lambda *update: said.append(update))
    assert said == sorted(said, key=lambda update: update[0])
    assert said[-1] == (approx(1), "2 of 2 flops, about 0 s left")


def test_a_solve_frees_its_memory_before_the_next(tmp_path):
    def engines():
        return sum(type(each) is Engine for each in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = engines()
        run(tmp_path)
        assert engines() == before
    finally:
        gc.enable()


# By Burnside's lemma. Of the 22,100 flops, swapping two suits fixes C(26,3) + 13 * 26 = 2,938,
# and turning three fixes C(13,3) + 13 = 299.
@pytest.mark.parametrize(
    ("change", "distinct"),
    [
        ({}, 1755),
        ({"oop_range": "AA,KsQs"}, (22_100 + 3 * 2938 + 2 * 299) // 6),
        ({"oop_range": "AA,KsQs", "ip_range": "JJ,Th9h"}, (22_100 + 2938) // 2),
        ({"oop_range": "AA,KsQh", "ip_range": "JJ,Td9d"}, 22_100),
        ({"locks": [{"node": "", "hands": "7s6s", "strategy": {"x": 1}}]}, 5252),
    ],
)
def test_ranges_that_differ_by_suit_make_more_flops_distinct(change, distinct):
    flops = Template.of({**SPOT, **change}).flops("all")
    assert (len(flops), sum(flop.weight for flop in flops)) == (distinct, 22_100)
