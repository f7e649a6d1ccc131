from decimal import Decimal

import pytest

from foldline import FoldlineError, Range
from foldline.solver.offers import build_tree, tree_warnings
from foldline.solver.paths import find_node
from foldline.solver.sizing import lay_out
from foldline.study.game.game import Request, resolve
from foldline.study.reviews.review import review
from foldline.study.spots.spot import study_spot

OPEN = "6max 0.5/1 100bb: BTN r2.5, BB c | Ks7d2c"
TURN = f"{OPEN} x, b2, c | 4h x, b7.13"


def game_of(line, **options):
    return resolve(Request(line=line, **options))


def test_the_root_is_the_start_of_the_last_street():
    found = game_of(TURN, hero_range="KK", villain_range="AA")
    spot = found.spot
    assert (spot.pot, spot.stack, spot.bb) == (Decimal("9.5"), Decimal("95.5"), 1)
    assert (found.seats, found.path, spot.ip_was_aggressor) == (("BB", "BTN"), "x, b7.13", True)
    assert spot.ranges == (Range("KK", "Ks7d2c4h"), Range("AA"))


@pytest.mark.parametrize(
    ("line", "path"),
    [
        (TURN, "x, b2, c | 4h x, b7.13"),
        (f"{OPEN} b1, r2, r3.01, r9", "b1, r2, r3.01, r9"),
        ("6max 0.5/1 100bb BB=30: BTN r2.5, BB c | Ks7d2c x, a", "x, b27.5"),
        ("6max 0.1/0.25 chip 0.1: BTN r0.6, BB c | Ks7d2c b0.25", "b0.25"),
        ("6max 1/3: BTN r9, BB c | Ks7d2c b10", "b10"),
    ],
)
def test_the_sizes_played_are_in_the_tree(line, path):
    found = game_of(line, from_street="flop", tree="small", narrow="mdf")
    assert found.path == path
    assert find_node(build_tree(found.spot), path, "node", decision=True).actions[:2] == ("f", "c")
    assert tree_warnings(found.spot) == []


def test_a_picked_range_is_narrowed_by_its_call():
    found = game_of(TURN, narrow="mdf")
    on_flop = Range("bb-call-btn", "Ks7d2c").combos
    assert "BB has bb-call-btn, BTN has btn-open" in found.notes[0]
    assert found.spot.ranges[0].combos == pytest.approx(on_flop * 5.5 / 7.5, rel=0.1)
    assert found.spot.ranges[1] == Range("btn-open", "Ks7d2c4h")


@pytest.mark.parametrize(("tree", "gigabytes"), [("small", 1.2), ("standard", 4), ("large", 12)])
def test_a_preset_flop_keeps_to_its_memory_and_offers_raises(tree, gigabytes):
    layout = lay_out(game_of(OPEN, tree=tree).spot)
    assert layout.megabytes(compress=False, threads=1) < 1024 * gigabytes
    assert find_node(layout.tree, "x, b33%", "node", decision=True).amounts


@pytest.mark.parametrize(
    ("line", "options", "message"),
    [
        ("6max 0.5/1: BTN r2.5, SB c, BB c | Ks7d2c", {}, "3 players see the flop"),
        ("6max 0.5/1: BTN r2.5", {}, "no flop"),
        (f"{OPEN} a, c | 4h", {}, "all-in before the turn"),
        (OPEN, {"from_street": "river"}, "ends before the river"),
        (OPEN, {"tree": "smal"}, "Did you mean small"),
        (OPEN, {"hero_range": "AA", "oop_range": "KK"}, "both BB's"),
        (f"{OPEN} x, x", {"hero_range": "AA"}, "no hero"),
    ],
)
def test_refusals(line, options, message):
    with pytest.raises(FoldlineError, match=message):
        game_of(line, **options)


RIVER = {
    "board": "Ks8d4c2h2s",
    "pot": 100,
    "stack": 100,
    "oop_range": "AA,76s",
    "ip_range": "KQs",
    "bets": "allin",
}


def test_a_spot_file_is_a_hand_too():
    """OOP shoves 100 into 100, so IP needs a third. Of OOP's 4 bluffs, 3 go with the 6 aces."""
    report = study_spot(spot=RIVER, node="b100", hand="KhQh")
    assert (report.to_act, report.facing.call_equity) == ("SB", pytest.approx(1 / 3))
    assert report.hand.equity == pytest.approx(3 / 9, abs=0.002)
    (decision,) = review(spot=RIVER, node="b100", hand="KhQh").decisions
    assert (decision.pot, decision.call, decision.mdf) == (200, 100, 0.5)


def test_a_node_needs_a_spot_file():
    with pytest.raises(FoldlineError) as refusal:
        study_spot(OPEN, node="x")
    assert refusal.value.argument == "node"
