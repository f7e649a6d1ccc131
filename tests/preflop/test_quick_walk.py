import subprocess
import sys

import numpy as np
import pytest

from foldline.core.errors import FoldlineError
from foldline.preflop.classes import COUNTS, pairings
from foldline.preflop.tree import Rules
from foldline.preflop.walk import Walk, Work
from foldline.ranges.combos import CELL_NAMES
from foldline.table import Line

SIX = "6max 0.5/1: "
ACES, JUNK = CELL_NAMES.index("AA"), CELL_NAMES.index("72o")


def walked(text, leave=0, *, quick=True, typed=None):
    """The walk before the last `leave` actions, and those actions."""
    line = Line.parse(text)
    walk, stop = Walk(line.setup, Rules(), Work(1), quick=quick), len(line.actions) - leave
    for seat, reach in (typed or {}).items():
        walk.reach[seat] = reach
    for at in range(stop):
        walk.take(line.actions[at:])
    return walk, line.actions[stop:]


def width(weights):
    return weights @ COUNTS / 1326


def defence(text, **more):
    return 1 - width(walked(text, **more)[0].play().strategy[0])


def loss(text, kind, hand):
    walk, rest = walked(text, 1)
    play = walk.play(rest)
    evs = play.evs[:, CELL_NAMES.index(hand)]
    return evs.max() - evs[play.kinds.index(kind)]


def test_the_big_blind_defends_less_against_a_larger_open():
    shares = [defence(f"{SIX}BTN r{size}, BB") for size in (2, 2.5, 3, 4)]
    assert all(np.diff(shares) < -0.05)


def test_prizes_tighten_a_call_and_short_stacks_get_their_own_actions():
    table = "4max 0.5/1 15bb bbante 1"
    assert defence(f"{table} prizes 40/30/30: SB a, BB") < defence(f"{table}: SB a, BB") / 2
    assert "a" in walked("6max 0.5/1 8bb: CO")[0].play().kinds


@pytest.mark.parametrize("line", ["BTN r2.2, SB", "CO r2.5, BTN r7, SB f, BB f, CO", "CO r2.5, BTN c, SB"])
def test_it_agrees_with_the_full_walk(line):
    (quick, _), (full, _) = walked(SIX + line), walked(SIX + line, quick=False)
    one, other, held = quick.play(), full.play(), full.reach[full.table.hero] * COUNTS
    assert one.kinds == other.kinds
    assert one.strategy @ held / held.sum() == pytest.approx(other.strategy @ held / held.sum(), abs=0.04)
    assert np.average(np.abs(one.evs.max(axis=0) - other.evs.max(axis=0)), weights=held) < one.tolerance < 0.3


def test_a_three_way_all_in_is_worth_the_same_by_two_cores_as_by_six():
    line = "3max 0.5/1 11bb: BTN a, SB c, BB"
    (quick, _), (full, _) = walked(line), walked(line, quick=False)
    quick.reach[:] = full.reach
    assert quick.play().evs == pytest.approx(full.play().evs, abs=0.03)


def test_a_call_of_a_typed_range_is_paid_by_its_equity():
    walk, _ = walked("2max 0.5/1 13bb: SB a, BB", typed={0: np.eye(169)[ACES]})
    assert np.flatnonzero(walk.reach[0]).tolist() == [ACES]
    assert walk.play().evs[1] == pytest.approx(26 * pairings()[1][:, ACES] - 12, abs=0.01)


def test_a_typed_range_is_not_answered_from_the_chart():
    tight = np.isin(CELL_NAMES, ["AA", "KK", "QQ", "AKs", "AKo"])
    assert defence(SIX + "BTN r2.5, BB", typed={3: tight}) < defence(SIX + "BTN r2.5, BB") / 2


@pytest.mark.parametrize("line", ["BTN c", "BTN r10", "UTG a", "CO r2.5, BTN r8, SB r20, BB c"])
def test_a_rare_action_is_forced_on_a_twentieth_of_the_range(line):
    walk, (action,) = walked(SIX + line, 1)
    twin = walk.copy()
    walk.take([action])
    assert walk.rare[-1] == (action.seat, action)
    assert (action.seat, action) not in twin.rare
    assert width(walk.reach[action.seat]) == pytest.approx(0.05, abs=0.015)
    assert walk.reach[action.seat, JUNK] == 0


def test_blunders_lose_much_and_a_limp_little():
    assert loss(SIX + "UTG a", "a", "72o") > 5
    assert loss(SIX + "UTG a", "a", "AA") > 0.5
    assert loss(SIX + "BTN r2.3, SB f, BB f", "f", "AA") > 8
    assert loss(SIX + "BTN r10", "r", "76s") > 0.3
    assert 0 < loss(SIX + "CO c", "c", "AQo") < 0.6


@pytest.mark.parametrize(
    "line",
    [
        SIX + "BTN r10",
        SIX + "BTN r2.5, BB r90",
        "3max 0.5/1: BTN c, SB c, BB f",
        "4max 0.5/1 SB=empty rake 5%: CO r3",
        "4max 0.5/1 straddle 2: BTN c, SB c, BB c, CO x",
        "4max 0.5/1 SB=0.3 BB=0.8 ante 0.1: CO r3, BTN c",
        "5max 0.5/1 HJ=9 CO=20 BTN=5 SB=30 BB=14: HJ a, CO c, BTN c, SB a, BB c",
    ],
)
def test_a_play_holds_the_played_action_and_matches_the_options(line):
    walk, (action,) = walked(line, 1)
    play, options = walk.play([action]), walk.options([action])
    assert play.kinds == "".join(options)
    assert action.total in options.values() if action.is_wager else action.kind in options
    assert np.isfinite(play.evs).all()
    assert play.strategy.sum(axis=0) == pytest.approx(1)


def test_folds_and_kept_decisions_take_no_solve(monkeypatch):
    line = "7max 0.5/1 33bb straddle 2: BTN r5"
    first, _ = walked(line)
    monkeypatch.delattr("foldline.preflop.engine.solve_briefly")
    again, _ = walked(line + ", SB f, BB f, UTG f")
    assert np.array_equal(first.reach, again.reach)


@pytest.mark.parametrize("quick", [True, False])
def test_a_first_solve_equals_its_cached_copy(quick):
    first, again = (walked("2max 0.5/1 10bb: SB r2, BB c", quick=quick)[0] for _ in range(2))
    assert np.array_equal(first.reach, again.reach)


def test_a_shipped_line_does_not_load_numba():
    code = f"""
import sys
from foldline.preflop.walk import Rules, Walk, Work
from foldline.table import Line
line = Line.parse("{SIX}BTN r2.5, SB r11, BB f, BTN c")
walk = Walk(line.setup, Rules(), Work(), quick=True)
for at in range(len(line.actions)):
    walk.take(line.actions[at:])
print(walk.source, "numba" in sys.modules)
"""
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert said == "the shipped solution, 6max 0.5/1 100bb False\n"


def test_ten_players_are_refused():
    with pytest.raises(FoldlineError, match="up to 9 players"):
        walked("10max 0.5/1: BTN r2.5")
