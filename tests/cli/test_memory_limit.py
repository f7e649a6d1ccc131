"""`--memory` on a computer that, like a Mac, says that almost none of its memory is free."""

import json
import os
import re
from types import SimpleNamespace

import pytest
from flops.tiny import SPOT

from foldline import FoldlineError, import_hands, solve
from foldline.core.memory import room_megabytes

RIVER = "2max 1/2 9bb: SB r5, BB c | Ks8d4c x, x | 2h x, x | 2s x"
RANGES = ("--hero-range", "AA,55", "--villain-range", "QQ", "--from", "river")
SOLVE = ("solve", "--line", RIVER, *RANGES)


@pytest.fixture(autouse=True)
def computer(monkeypatch, tmp_path):
    memory = SimpleNamespace(available=1, total=8 * 2**30)
    monkeypatch.setattr("psutil.virtual_memory", lambda: memory)
    monkeypatch.chdir(tmp_path)
    return memory


@pytest.mark.parametrize(
    "command",
    [
        SOLVE,
        ("compare", "--line", RIVER, *RANGES, "--size", "50%", "--size", "100%"),
        ("review", f"{RIVER}, x", "--seat", "SB", "--hand", "AhAd", *RANGES),
        ("preflop", "2max 0.5/1 7bb: SB", "--push-fold", "--whole"),
        ("batch", "spot.json", "--flops", "Ks7d2c", "--out", "flops", "--target", "5%"),
    ],
    ids=lambda command: command[0],
)
def test_a_refusal_names_the_option_that_lifts_it(foldline, tmp_path, command):
    (tmp_path / "spot.json").write_text(json.dumps(SPOT))
    refused = foldline(*command, "--json")
    assert re.search(r"room for 0 MB.* --memory \d+MB", refused.err + refused.out, re.DOTALL)
    assert "room for" not in json.dumps(foldline(*command, "--memory", "4GB", "--json").json)
    assert "FOLDLINE_MEMORY" not in os.environ


def test_the_size_that_is_advised_is_enough(foldline):
    advised = re.search(r"--memory (\w+)", foldline(*SOLVE, "--dry-run", "--json").json["advice"][-1])[1]
    assert foldline(*SOLVE, "--memory", advised).code == 0


def test_a_saved_solution_opens_with_the_argument_or_the_setting(foldline, monkeypatch):
    saved = foldline(*SOLVE, "--memory", "1GB", "--out", "saved", "--json").json
    with pytest.raises(FoldlineError, match="set FOLDLINE_MEMORY"):
        solve("saved")
    assert solve("saved", memory=1000).oop_ev == pytest.approx(saved["oop_ev"])
    monkeypatch.setenv("FOLDLINE_MEMORY", "1GB")
    assert solve("saved").oop_ev == pytest.approx(saved["oop_ev"])
    assert solve("saved", memory=0.000001).oop_ev == pytest.approx(saved["oop_ev"])  # it limits only a tree


def test_the_web_app_runs_under_the_limit(foldline, monkeypatch):
    monkeypatch.setattr("foldline.web.server.serve", lambda *_, **__: print(room_megabytes()))
    assert float(foldline("web", "--memory", "3GB").out) == 3 * 1024


def test_no_limit_passes_what_the_computer_has(foldline, computer):
    assert foldline(*SOLVE, "--memory", "999GB", "--dry-run", "--json").json["room_mb"] == 8 * 1024
    computer.total = 1
    refusal = foldline(*SOLVE, "--memory", "999GB").err
    assert "This computer has 0 MB in all" in refusal
    assert "--memory" not in refusal


def test_a_size_that_cannot_be_read_is_named(foldline, monkeypatch):
    assert "memory 'lots' cannot be read" in foldline("preflop", "2max 1/2: SB", "--memory", "lots").err
    monkeypatch.setenv("FOLDLINE_MEMORY", "lots")
    assert "FOLDLINE_MEMORY 'lots' cannot be read" in foldline(*SOLVE).err


def test_a_hand_that_was_refused_is_not_kept_as_ungraded(foldline):
    dealt = ["d dh p1 AsAh", "d dh p2 KsKh", "p2 cbr 18", "p1 f"]
    hand = "variant = 'NT'\nantes = [1, 1]\nblinds_or_straddles = [1, 2]\nstarting_stacks = [19, 19]\n"
    import_hands(text=f"{hand}players = ['Hero', 'b']\nactions = {dealt}\n", hero="Hero")
    refused = foldline("review", "--all", "--json")
    assert "--memory" in refused.out + refused.err
    assert foldline("review", "--all", "--memory", "4GB", "--json").json["graded"] == 1
