"""A batch from a hand's line, kept in the data folder."""

from decimal import Decimal
from threading import Event

import pytest
from flops.tiny import SPOT, figures
from pytest import approx

from foldline import FoldlineError, Range, StoppedError, batch, solve
from foldline.study.batches.known_batches import delete_batch, known_batches, open_batch
from foldline.study.batches.line_template import line_template
from foldline.study.game.game import Request, resolve
from foldline.study.game.solver import line_solver

LINE = "6max 0.5/1 6bb: CO r2.5, BTN c"
RANGES = {"oop_range": "AA,QQ,76s", "ip_range": "KK,JJ,AQs"}
TWO = "Ks7d2c,Jh8h4h"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("FOLDLINE_HOME", str(tmp_path / "home"))


def run(line=LINE, flops=TWO, **options):
    return batch(line=line, flops=flops, threads=1, **RANGES | options)


def test_the_line_gives_the_game_and_each_flop_leads_back_to_it():
    report = run(f"{LINE} | 9s9d3c b2, c | 5h")
    assert (report.line, report.seats, report.quick) == (f"{LINE}, BB f", ("CO", "BTN"), True)
    assert (report.pot, report.stack) == (Decimal("6.5"), Decimal("3.5"))  # two 2.5s and the blinds
    assert Range(report.ip_range) == Range(RANGES["ip_range"])
    assert any("are ignored" in note for note in report.notes)
    for row in report.flops:
        alone = solve(**report.solver_options(row), quick=True, threads=1)
        assert (row.figures.oop_ev, row.figures.ip_ev) == approx((alone.oop_ev, alone.ip_ev))


@pytest.mark.parametrize("narrow", ["solve", "mdf"])
def test_a_range_that_is_not_typed_is_the_one_that_solve_takes(narrow):
    line, board = "6max 0.5/1: BTN r2.5, BB c", "Ks7d2c"
    setting = line_template(Request(line=line, ip_range="AA", narrow=narrow), line_solver(1)).setting()
    held = resolve(Request(line=f"{line} | {board}", narrow=narrow)).spot.ranges[0]
    assert (setting.seats, setting.ip_range, setting.typed) == (("BB", "BTN"), "AA", ("ip_range",))
    assert Range(setting.oop_range, board).weights == approx(held.weights, abs=0.02)


def test_the_same_question_is_reused_and_another_is_kept_beside_it():
    first = run()
    assert "SB has not acted, and is taken to fold." in first.notes
    again = run(f"{LINE} | AhAd2s x")
    assert (again.name, again.solved, figures(again)) == ("co-btn-srp-6bb", 0, figures(first))
    others = [run(flops="Ks7d2c"), run(quick=False, target="5%"), run(ip_range="TT")]
    assert [each.name for each in others] == [f"co-btn-srp-6bb-{number}" for number in (2, 3, 4)]
    assert others[1].flops[0].exploitability <= 0.05
    kept = open_batch(first.name)
    assert (figures(kept), kept.line, kept.seats, kept.pot) == (
        figures(first),
        first.line,
        first.seats,
        first.pot,
    )
    delete_batch(first.name)
    assert run().solved == 2


def test_a_stop_within_a_flop_keeps_those_before_it():
    stop, said = Event(), []

    def progress(done, detail):
        said.append(detail)
        if sum(each.startswith("1 of 2") for each in said) == 3:
            stop.set()

    part = run(progress=progress, stop=stop)
    assert (part.stopped, len(part.flops), part.failed) == (True, 1, 0)
    assert figures(open_batch(part.name)) == figures(part)
    whole = run()
    assert (whole.stopped, whole.solved, whole.reused, known_batches()) == (False, 1, 1, [part.name])


def test_a_stop_before_any_flop_lists_nothing():
    stop = Event()
    report = run(stop=stop, progress=lambda _, detail: detail.startswith("0 of") and stop.set())
    assert (report.stopped, report.flops, report.name, known_batches()) == (True, (), None, [])
    with pytest.raises(StoppedError):
        run(stop=stop)


def test_prizes_and_hand_classes_reach_each_flop():
    report = run(prizes="50/30/20", others="9", oop_range="KK,JJ,55 & set")
    assert [Range(row.spot["oop_range"], row.board).combos for row in report.flops] == [3, 3]
    assert report.flops[0].spot["icm"]["stacks"] == [3.5, 3.5, 6, 6, 5.5, 5, 9]
    assert report.oop_range.endswith(" & set")


@pytest.mark.parametrize(
    ("options", "argument", "words"),
    [
        ({"line": "6max 0.5/1: BTN r2.5"}, "line", "not over: SB is to act"),
        ({"line": "6max 0.5/1: CO r2.5, BTN r8"}, "line", "not over: CO is to act"),
        ({"line": "6max 0.5/1: BTN r2.5, BB f"}, "line", "ends before the flop"),
        ({"line": "6max 0.5/1: CO r2.5, BTN c, BB c"}, "line", "3 players see the flop"),
        ({"line": "6max 0.5/1: BTN a, BB c"}, "line", "all-in"),
        ({"line": None}, "line", "Give a spot file or a line"),
        ({"spot": SPOT}, "line", "not both"),
        ({"spot": SPOT, "line": None}, "oop_range", "works only with"),
        ({"ip_range": "AX7"}, "ip_range", "AX7"),
        ({"oop_range": "AA & sett"}, "oop_range", "sett"),
        ({"tree": "huge"}, "tree", "huge"),
        ({"narrow": "guess"}, "narrow", "guess"),
        ({"flops": 0}, "flops", "from 1 to"),
    ],
)
def test_a_mistake_names_its_argument(options, argument, words):
    with pytest.raises(FoldlineError, match=words) as caught:
        run(**options)
    assert caught.value.argument == argument
