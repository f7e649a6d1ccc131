"""The preflop tree, its tables and its charts, against the rules, exact equities and published solutions."""

from decimal import Decimal

import numpy as np
import pytest
from pytest import approx

from foldline import TreeError, equity, solve_preflop
from foldline.preflop import charts, engine, tree
from foldline.preflop.classes import DATA, pairings, three_way
from foldline.preflop.flop_model import surplus
from foldline.preflop.tree import Rules, build_tree, options_at
from foldline.ranges.combos import CELL_NAMES
from foldline.table import Line

CLASS = {name: number for number, name in enumerate(CELL_NAMES)}


def options(line, **rules):
    return {
        kind: total and float(total)
        for kind, total in options_at(Line.parse(line).table(), Rules(**rules), {}, None).items()
    }


@pytest.mark.parametrize(
    ("play", "expected"),
    [
        ("UTG", {"f": None, "r": 2.5}),
        ("SB", {"f": None, "c": None, "r": 3}),
        ("CO r2.5, BTN", {"f": None, "c": None, "r": 8.5}),
        ("BTN r2.5, BB", {"f": None, "c": None, "r": 11}),
        ("SB r3, BB", {"f": None, "c": None, "r": 9}),
        ("CO r2.5, BTN c, BB", {"f": None, "c": None, "r": 13.5}),
        ("HJ r2.5, CO c, BTN c, BB", {"f": None, "r": 16}),
        ("BTN r2.5, BB r11, BTN", {"f": None, "c": None, "r": 25.3, "a": 100}),
        ("BTN r2.5, BB r11, BTN r25, BB", {"f": None, "c": None, "a": 100}),
    ],
)
def test_the_usual_tree(play, expected):
    assert options(f"6max 0.5/1: {play}") == expected


def test_no_more_than_three_see_a_flop_or_a_showdown():
    for line, push_fold in (("5max 0.5/1 40bb: HJ", False), ("6max 0.5/1 10bb CO=6 BB=20: UTG", True)):
        nodes = build_tree(Line.parse(line).table(), "", Rules(push_fold))
        assert max(len(node.table.live) for node in nodes if node.table) == 3


def test_a_tree_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(tree, "MAX_NODES", 20)
    with pytest.raises(TreeError, match="too large"):
        build_tree(Line.parse("3max 0.5/1: BTN").table(), "", Rules())


def test_two_way_equities_count_blockers():
    met, equities, _ = pairings()
    assert met[CLASS["AA"], CLASS["AKs"]] == approx(2 / 1225)
    assert equities[CLASS["AKo"], CLASS["QQ"]] == approx(equity("AKo", "QQ").equities[0])


@pytest.mark.parametrize("hands", [("AA", "KK", "QQ"), ("AKs", "JJ", "AQo"), ("T9s", "AKo", "88")])
def test_the_three_way_table_is_near_exact_equity(hands):
    basis, core = three_way()
    rows = [basis[CLASS[name]] for name in hands]
    wins = [
        sum(np.einsum("abc,a,b,c", core, rows[at], *others) for others in (rest, rest[::-1]))
        for at in range(3)
        for rest in [rows[:at] + rows[at + 1 :]]
    ]
    assert np.divide(wins, sum(wins)) == approx(equity(*hands).equities, abs=0.02)


def test_with_no_chips_behind_a_hand_gets_its_equity_and_position_is_worth_something():
    assert not surplus(0).any()
    assert surplus(10).diagonal().mean() > 0.02


@pytest.mark.parametrize(
    ("depth", "shoves", "ev"), [(5, 0.7149, 0.0562), (10, 0.5829, -0.0454), (20, 0.402, -0.1832)]
)
def test_heads_up_push_fold_is_the_published_solution(depth, shoves, ev):
    """HoldemResources' figures."""
    solved = solve_preflop(f"2max 0.5/1 {depth}bb: SB", push_fold=True)
    assert (1 - solved.node.frequencies["f"], solved.evs["SB"]) == (
        approx(shoves, abs=0.012),
        approx(ev, abs=0.0005),
    )


def test_heads_up_evs_add_up_to_minus_the_rake():
    free, raked = (solve_preflop(f"2max 0.5/1 33bb{rake}: SB").evs for rake in ("", " rake 5% cap 0.5"))
    assert sum(free.values()) == approx(0, abs=1e-3)
    assert -0.5 < sum(raked.values()) < -0.05


def test_a_solve_that_gets_worse_stops_and_gives_its_best(monkeypatch):
    table, seen, measure = Line.parse("3max 0.5/1 10bb: BTN").table(), [], engine._Engine._gains

    def spoil(solving):
        if len(seen) in (1, 2):
            solving._game.averages[:] = 1
        seen.append(measure(solving))
        return seen[-1]

    monkeypatch.setattr(engine._Engine, "_gains", spoil)
    solved = engine.solve(build_tree(table, "", Rules(True)), table.setup, np.ones((3, 169)), table.folded, 0)
    assert solved.iterations < engine.MOST_ITERATIONS
    assert solved.gains == approx(seen[0], abs=1e-6)
    assert solved.gains.max() < 0.01 < seen[1].max()


def test_every_shipped_table_is_there_and_they_are_small():
    assert list(charts.shipped_setups()) == list(charts.SHIPPED_TABLES)
    assert sum(len(file.read_bytes()) for file in (DATA / "charts").iterdir()) < 10_000_000


def test_no_seat_gains_at_a_shipped_table():
    for path in (DATA / "charts").iterdir():
        with path.open("rb") as file:
            assert max(charts.Chart.read(file).gains) < 0.003, path.name


def test_a_shipped_table_at_other_stakes_needs_no_solve(monkeypatch):
    monkeypatch.delattr("foldline.preflop.walk.solve_chart")
    small, large = (solve_preflop(line) for line in ("6max 0.5/1: BTN r2.5, BB", "6max 5/10: BTN r25, BB"))
    assert large.node.actions == ("f", "c", "r110")
    assert large.node.hands["AA"].evs["c"] == approx(10 * small.node.hands["AA"].evs["c"])


def test_a_real_hand_starts_from_the_nearest_and_holds_its_own_size():
    solved = solve_preflop("6max 0.5/1 97bb BB=112: BTN r3.5, BB")
    assert "nearest shipped solution, 6max 0.5/1 100bb, solved again from BTN" in solved.source
    assert (solved.node.call, solved.evs) == (Decimal("2.5"), None)
    assert solved.node.defence < solve_preflop("6max 0.5/1: BTN r2.5, BB").node.defence - 0.05


def test_an_action_that_the_solver_never_takes_is_made_and_answered():
    solved = solve_preflop("6max 0.5/1: BTN a, BB")
    assert "almost never" in solved.notes[0]
    assert solved.node.hands["AA"].strategy["c"] > 0.99
    assert solved.node.hands["72o"].strategy["f"] > 0.99
    assert solved.ranges["BTN"].combos == approx(0.05 * 1326, rel=0.02)
