import json
import zipfile
from random import Random

import pytest

from foldline.core.errors import LineError
from foldline.render.views import blocks_of
from foldline.solver.solution import Solution
from foldline.study.drills.solved_hand import SolvedHand
from foldline.study.solving.solve import solve

ROOT = "6max 0.5/1 100bb: CO r2.5, BTN c | Ks7d2c x, x | 4h x, x | 9s"
RANGES = {"oop_range": "77,QJs", "ip_range": "AK,65s", "iterations": 20, "threads": 1}


@pytest.fixture
def saved(tmp_path):
    solve(line=f"{ROOT} x, b3", out=tmp_path / "river.fold", **RANGES)
    return tmp_path / "river.fold"


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    header = json.loads(members["header.json"])
    change(header)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in (members | {"header.json": json.dumps(header)}).items():
            archive.writestr(name, data)
    return header


def test_a_file_keeps_the_line_to_its_root_and_the_first_version(saved):
    solution = Solution.load(saved)
    assert (solution.line, solution.seats) == (ROOT, ("CO", "BTN"))
    assert solve(saved).seats == solve(saved, dry_run=True).seats == ("CO", "BTN")
    assert rewrite(saved, lambda header: header.pop("line"))["version"] == 1
    without = Solution.load(saved)
    assert (without.line, without.seats, without.warnings) == (None, None, solution.warnings)


MISFITS = {
    "pot": ROOT.replace("r2.5", "r3"),
    "stack": ROOT.replace("100bb", "90bb"),
    "board": ROOT.replace("9s", "9h"),
    "number of players": "6max 0.5/1: CO r2, BTN c, BB c | Ks7d2c x, x, x | 4h x, x, x | 9s",
    "rake": ROOT.replace("100bb", "100bb rake 5%"),
    "prizes": ROOT.replace("100bb", "100bb prizes 65/35"),
}


def test_a_line_that_is_set_must_lead_to_the_spot(saved):
    solution = Solution.load(saved)
    for unlike, line in MISFITS.items():
        with pytest.raises(LineError, match=f"differ in the {unlike}"):
            solution.line = line
    assert solution.line == ROOT
    solution.line = ROOT.replace("CO", "HJ") + " b3, c"
    assert (solution.line, solution.seats) == (ROOT.replace("CO", "HJ"), ("HJ", "BTN"))


def test_a_bad_line_in_a_file_is_dropped_with_a_warning(saved):
    ev = Solution.load(saved).outcome.oop_ev
    for line in (*MISFITS.values(), "nonsense", "", 7, ["6max"], "6max 0.5/1: CO r2.5, BTN f", "6max 0.5/1"):
        rewrite(saved, lambda header, line=line: header.update(line=line))
        report = solve(saved)
        assert (report.seats, report.oop_ev) == (None, ev)
        assert any("does not lead" in warning for warning in report.warnings)


def test_a_field_too_large_for_a_line_still_solves():
    report = solve(line=ROOT, prizes="50,30,20", others=[100.25] * 900, **RANGES)
    assert (report.seats, report.solution.line) == (("CO", "BTN"), None)


def test_the_drill_names_the_seats(saved):
    hand = SolvedHand(Solution.load(saved), hero="oop", seed=1)
    assert "out of position, as CO against BTN" in next(iter(blocks_of(hand))).text
    hand.play("check")
    while not hand.is_over:
        hand.play("call")
    assert any(block.text.startswith("They show") for block in blocks_of(hand))


@pytest.mark.parametrize("stacks", ["CO=9", "BTN=9", "BTN=3.2", "CO=14 ante 0.1 rake 5%"])
def test_any_way_through_the_tree_is_legal_with_unequal_stacks(stacks):
    line = f"6max 0.5/1 100bb {stacks}: CO r2.5, BTN c | Ks7d2c x, x | 4h"
    solution, rng = solve(line=line, **RANGES).solution, Random(0)
    for seed in range(25):
        hand = SolvedHand(solution, seed=seed)
        while not hand.is_over:
            table = hand.practice.table.copy()
            node = solution.node(hand.play(rng.choice(list(hand.actions))).path)
            assert table.setup.seats[table.to_act] == {"oop": "CO", "ip": "BTN"}[node.to_act]
            assert (table.pot, table.to_call) == (node.pot, node.call)
