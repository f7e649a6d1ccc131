"""A polar range against a bluff-catcher. With value share v, a bet of s pots earns v(1 + s/(1+s)) pots."""

import json

import pytest

from foldline.core.errors import FoldlineError
from foldline.study.solving.compare import compare

TOY = {
    "board": "Ks8d4c2h2s",
    "pot": 100,
    "stack": 200,
    "oop_range": "AA:0.3,55:0.7",
    "ip_range": "QQ",
    "bets": {"river": ["allin"]},
    "raises": {},
}
SWAPPED = {**TOY, "oop_range": "QQ", "ip_range": "AA:0.3,55:0.7", "bets": {}}
HAND = "2max 0.5/1 250: SB r50, BB c | Ks8d4c x, x | 2h x, x | 2s"


def near(*values):
    return pytest.approx(values, abs=0.1)


def test_the_largest_size_is_best_for_a_polar_range():
    found = compare(TOY, ["50%", "100%", "200%"], target="0.01%")
    assert (found.ev_all, *(option.ev for option in found.options)) == near(50, 40, 45, 50)
    assert tuple(100 * option.ev_lost_share for option in found.options) == near(10, 5, 0)
    assert [option.tie for option in found.options] == [False, False, True]
    assert (found.best, found.reach) == (("200%",), 1)
    assert found.options[2].frequency == pytest.approx(0.3 * (1 + 2 / 3), abs=0.02)


def test_the_ev_is_that_of_the_player_at_the_node():
    found = compare(SWAPPED, ["50%", "100%"], node="check")
    assert (found.player, found.node) == ("ip", "x")
    assert (found.ev_all, *(option.ev for option in found.options)) == near(45, 40, 45)


def test_equal_amounts_are_solved_once():
    solves = set()
    found = compare(TOY, ["300%", "allin", "50%"], progress=lambda _, words: solves.add(words.split(":")[0]))
    assert solves == {"All sizes", "Only 50", "Only 200"}
    assert "300% and allin come to the same 200" in found.notes[0]


def test_sizes_below_a_wager_that_goes_are_dropped():
    spot = {**TOY, "sizes_at": {"root": ["75%"], "b75": ["allin"]}}
    assert tuple(option.ev for option in compare(spot, ["50%", "75%"]).options) == near(40, 30 * 10 / 7)


def test_a_lock_elsewhere_holds():
    # They always bet when checked to, and so pay off every ace: 0.3 * 300.
    spot = {**TOY, "locks": [{"node": "x", "strategy": {"b": 1}}]}
    assert (compare(spot, ["50%", "100%"]).ev_all,) == near(90)


def test_a_finished_hand_is_compared_at_its_last_wager():
    found = compare(
        line=f"{HAND} b70, c", sizes=["50%", "allin"], hero_range="AA:0.3,55:0.7", villain_range="QQ"
    )
    assert (found.player, found.node) == ("BB", "")
    assert (found.ev_all,) == near(50)
    assert "BB put in 70 on the river" in found.notes[0]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"spot": TOY, "sizes": []}, "from 1 to 8 sizes"),
        ({"spot": TOY, "node": "b200"}, "faces an all-in"),
        ({"spot": TOY, "node": "x, x"}, "nobody is to act"),
        ({"spot": {**TOY, "locks": [{"node": "b", "strategy": {"f": 1}}]}}, "needs b200"),
        ({"spot": {**TOY, "locks": [{"node": "", "strategy": {"b": 1}}]}}, "needs b200"),
        ({"line": f"{HAND} x, x"}, "nobody bet"),
        ({"spot": TOY, "line": HAND}, "not both"),
    ],
)
def test_what_cannot_be_compared_is_refused(arguments, said):
    with pytest.raises(FoldlineError, match=said):
        compare(**{"sizes": ["50%", "allin"], **arguments})


def test_the_command_names_the_best_size_and_draws(foldline, tmp_path):
    (file := tmp_path / "toy.json").write_text(json.dumps(TOY))
    run = foldline("compare", file, "--size=50%", "--size=200%", "--plot", tmp_path / "sizes.svg")
    assert "With one size, use 200%" in run.out
    assert "EV lost by keeping only this size" in (tmp_path / "sizes.svg").read_text()


def test_a_flop_takes_the_small_tree_and_says_so():
    # Quads against a dead hand win the pot and no more, whatever they bet.
    line = "2max 0.5/1 10: SB r5, BB c | KsKd4c"
    found = compare(line=line, sizes=["33%", "allin"], oop_range="KK", ip_range="7h2d")
    assert (found.ev_all, *(option.ev for option in found.options)) == near(10, 10, 10)
    assert "the small one" in found.notes[0]
