"""The sizes that a tree offers, its limits, and the ways in which a solve stops."""

from decimal import Decimal
from threading import Event

import pytest
from pytest import approx
from solver.games import by_street, formulas, make_spot, solved
from solver.referee import Referee

from foldline.core.errors import FormulaError, RangeError, TreeError
from foldline.solver.iteration import Stop
from foldline.solver.offers import build_tree
from foldline.solver.paths import find_action
from foldline.solver.sizing import lay_out
from foldline.solver.tree import Exit

FLOP, TURN, RIVER = "Ks8d4c", "Ks8d4c2h", "Ks8d4c2h2s"


def node_at(spot, line):
    node = build_tree(spot).root
    for action in line.split():
        node = node.children[node.actions.index(action)]
        node = node.following if isinstance(node, Exit) else node
    return node


@pytest.mark.parametrize(
    ("options", "line", "actions"),
    [
        ({"bets": "50%;50;pot/2;400%;allin"}, "", "x b50 b300"),
        ({"bets": "33%;33.2%", "chip": Decimal(1)}, "", "x b33"),
        ({"bets": "1%", "bb": Decimal(10)}, "", "x b10"),
        ({"bets": "50%", "raises": "1.1x;2x;100%"}, "b50", "f c r100 r250"),
        ({"bets": "50%", "raises": "120"}, "b50 r120", "f c r190"),
        ({"bets": "200", "raises": "2x"}, "b200", "f c r300"),
        ({"bets": "allin", "raises": "2x"}, "b300", "f c"),
        ({"board": FLOP, "stack": 1300, "bets": "geo"}, "", "x b100"),
        ({"board": FLOP, "stack": 1300, "bets": "geo"}, "b100 c b300 c", "x b900"),
        ({"board": TURN, "bets": "if(spr<2, allin, 66%)"}, "", "x b66"),
        ({"board": TURN, "bets": "if(spr<2, allin, 66%)"}, "b66 c", "x b234"),
        ({"bets": "10", "raises": "2x", "raise_cap": 0}, "b10", "f c"),
        ({"bets": "10", "raises": "2x", "raise_cap": 1}, "b10", "f c r20"),
        ({"bets": "10", "raises": "2x", "raise_cap": 1}, "b10 r20", "f c"),
        ({"board": TURN, "bets": "50", "leads": by_street("20")}, "x b50 c", "x b20"),
        ({"board": TURN, "bets": "50", "leads": by_street("20")}, "x b50 c x", "x b50"),
        ({"board": TURN, "bets": "50", "leads": by_street("20")}, "b50 c", "x b50"),
        ({"board": TURN, "bets": "50", "leads": by_street("20")}, "x x", "x b50"),
        ({"bets": "50", "leads": by_street(""), "ip_was_aggressor": True}, "", "x"),
        ({"bets": "239;240", "allin_threshold": Decimal("0.8")}, "", "x b239 b300"),
        ({"bets": "50", "sizes_at": {"check": formulas("20%;allin")}}, "x", "x b20 b300"),
        ({"bets": "50", "sizes_at": {"x": formulas("20%")}}, "", "x b50"),
        ({"bets": "50", "sizes_at": {"x, bet 50.0": formulas("3x")}}, "x b50", "f c r150"),
        ({"stack": 0.4, "chip": Decimal(1), "bets": "50%"}, "", "x b0.4"),
        ({"stack": 7, "bb": Decimal(10), "bets": "1%"}, "", "x b7"),
    ],
)
def test_actions_on_offer(options, line, actions):
    assert node_at(make_spot(**options), line).actions == tuple(actions.split())


@pytest.mark.parametrize(
    ("typed", "action"), [("fold", "f"), ("C", "c"), ("r150", "r150"), ("raise to 3x", "r150"), ("a", "r300")]
)
def test_an_action_may_be_typed_as_in_a_line(typed, action):
    node = node_at(make_spot(bets="50", raises="3x;allin"), "b50")
    assert node.actions[find_action(node, typed)] == action


@pytest.mark.parametrize(
    ("board", "pot", "stack", "bets", "raises", "nodes"),
    [
        (RIVER, 1800, 9150, "33%;75%;150%", "60%", 22),
        (RIVER, 5500, 97500, "33%;75%;150%;allin", "50%;100%;allin", 140),
        (RIVER, 18000, 91250, "50%;100%", "60%", 16),
        (RIVER, 44000, 78500, "75%", "", 4),
        (TURN, 9100, 95700, "50%;100%", "60%", 176),
        (TURN, 37500, 81500, {"turn": "33%;75%", "river": "50%;allin"}, "allin", 50),
        (TURN, 12000, 94000, "75%", "3x", 56),
        (FLOP, 5500, 97500, {"flop": "33%", "turn": "75%", "river": "75%"}, "", 52),
        (
            FLOP,
            22500,
            89000,
            {"flop": "50%", "turn": "66%", "river": "75%"},
            {"flop": "60%", "turn": "60%", "river": "allin"},
            98,
        ),
        (FLOP, 6000, 97000, {"flop": "50%", "turn": "75%", "river": "75%"}, {"flop": "100%"}, 106),
    ],
)
def test_decision_nodes_match_postflop_solver(board, pot, stack, bets, raises, nodes):
    spot = make_spot(board, pot=pot, stack=stack, bets=bets, raises=raises, chip=Decimal(1))
    assert build_tree(spot).decision_nodes == nodes


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"bets": "30%#60%"}, FormulaError, "random"),
        ({"sizes_at": {"x": formulas("30%#60%")}}, FormulaError, "random"),
        ({"bets": "50", "sizes_at": {"b60": formulas("3x")}}, TreeError, "no node"),
        ({"sizes_at": {"x": formulas("20"), "check": formulas("30")}}, TreeError, "same node"),
        ({"board": TURN, "sizes_at": {"x, x | 7h": formulas("30"), "x, x | 9d": ()}}, TreeError, "same node"),
        ({"bets": "1", "raises": "1.01x"}, TreeError, "more than 30 bets and raises"),
        (
            {"board": FLOP, "stack": 100_000, "bets": "20%;50%;90%", "raises": "30%;70%"},
            TreeError,
            "too large",
        ),
        ({"oop": "AhAd", "ip": "AhQh"}, RangeError, "never be dealt together"),
    ],
)
def test_refusals(options, error, message):
    with pytest.raises(error, match=message):
        lay_out(make_spot(**options))


def test_a_tree_that_will_not_fit_is_refused_with_advice():
    with pytest.raises(TreeError, match="room for 1 MB") as refusal:
        solved(make_spot(FLOP, bets="30%;80%", raises="3x"), memory_mb=1)
    assert "flop raises (3x)" in str(refusal.value)
    assert "compress=" in str(refusal.value)


@pytest.mark.parametrize(
    ("limit", "stopped", "iterations"),
    [({"iterations": 7}, Stop.ITERATIONS, 7), ({"seconds": 1e-9}, Stop.TIME, 1)],
)
def test_limits_stop_a_solve(limit, stopped, iterations):
    outcome = solved(make_spot(bets="50%"), **limit).outcome
    assert (outcome.stopped, outcome.iterations) == (stopped, iterations)


@pytest.mark.parametrize("by_event", [True, False])
def test_an_interrupted_solve_keeps_a_true_result(by_event):
    stop = Event()

    def progress(status):
        if status.iterations == 5:
            if not by_event:
                raise KeyboardInterrupt
            stop.set()

    game = solved(make_spot(bets="50%"), stop=stop, progress=progress)
    assert (game.outcome.stopped, game.outcome.iterations) == (Stop.INTERRUPTED, 5)
    assert game.outcome.exploitability == approx(Referee(game).exploitability, abs=1e-5)
