import csv

import pytest
from flops.made_batch import make_batch
from pytest import approx

from foldline.core.errors import FileError
from foldline.flops.plan import Template
from foldline.showdown.headsup import matchup
from foldline.study.batches.flop_report import read_batch
from foldline.study.batches.known_batches import known_batches, open_batch, remember_batch


@pytest.fixture
def made(tmp_path, monkeypatch):
    monkeypatch.setenv("FOLDLINE_HOME", str(tmp_path / "home"))
    return make_batch(tmp_path / "My Batch")


def test_a_flop_counts_by_weight_and_deals_and_a_node_by_reach(made):
    report = read_batch(made)
    mean = report.overall  # the flops count 1 * 3 and 2 * 0.5
    assert (mean.weight, mean.oop_equity, mean.oop_ev, report.equity_error) == approx((3, 0.55, 5, 0.01))
    assert mean.frequency("b5") == approx(1.75 / 4)
    assert mean.answers["b5"].defence == approx((1.5 * 0.8 + 0.25 * 0.1) / 1.75)
    assert mean.frequency("x, b5") == approx((1.5 * 0.2 + 0.75 * 0.8) / 2.25)
    assert mean.answers["x, b5"].defence == approx((0.3 * 0.5 + 0.6 * 0.9) / 0.9)
    suits = {row.texture: row.figures.oop_ev for row in report.textures if row.by == "suits"}
    assert suits == approx({"rainbow": 6, "monotone": 2})


def test_a_missing_flop_is_told_of(made):
    next(made.glob("flops/Jh*")).unlink()
    assert "1 of 2 flops (66.7% of the weight)" in read_batch(made).warnings[0]


def test_a_folder_is_read_as_a_table_a_sheet_and_a_plot(made, foldline, tmp_path):
    out = foldline(
        "batch", str(made), "--csv", str(tmp_path / "a.csv"), "--plot", str(tmp_path / "a.svg")
    ).out
    assert "+1.00" in out
    assert "< 10.0%" in out
    assert "< 80.0%" not in out
    rows = {row["name"]: row for row in csv.DictReader((tmp_path / "a.csv").read_text().splitlines())}
    assert (rows["Jh8h4h"]["oop_b5_defence"], rows["all"]["ip_b5_frequency"]) == ("0.1", "0.4")
    assert "monotone" in (tmp_path / "a.svg").read_text()
    assert known_batches() == ["my-batch"]


def test_a_spot_needs_its_flops(made, foldline):
    assert "needs its flops" in foldline("batch", "spot.json").err
    assert "nothing to solve" in foldline("batch", str(made), "--flops", "3").err


def test_batches_are_known_by_name_only(made, tmp_path):
    twin = make_batch(tmp_path / "other" / "my-batch")
    names = [remember_batch(folder) for folder in (made, twin, made, tmp_path)]
    assert names == ["my-batch", "my-batch-2", "my-batch", None]
    assert len(open_batch("my-batch-2").flops) == 2
    with pytest.raises(FileError, match="cannot name"):
        open_batch(str(made))
    (twin / "batch.json").unlink()
    assert known_batches() == ["my-batch"]


def equity_over(template, wanted):
    won = dealt = 0
    oop, ip = ([{hand[:2], hand[2:]} for hand in hands.by_combo()] for hands in template.ranges)
    for flop in template.flops(wanted):
        if deals := sum(len({*map(str, flop.board), *mine, *theirs}) == 7 for mine in oop for theirs in ip):
            won += flop.weight * deals * matchup(*template.ranges, flop.board).equities[0]
            dealt += flop.weight * deals
    return won / dealt


def test_all_flops_give_the_equity_before_the_flop_and_a_subset_comes_near():
    template = Template.of({"pot": 10, "stack": 5, "oop_range": "QQ,76s", "ip_range": "AKs,99"})
    assert equity_over(template, "all") == approx(template.full_equity(), abs=1e-9)
    assert equity_over(template, 100) == approx(template.full_equity(), abs=0.015)
