import pytest

from foldline import solve
from foldline.core.errors import FoldlineError
from foldline.solver.spot_file import spot_from_document, to_document

# In position holds the nuts, so no bet is ever right.
HOPELESS = {
    "board": "Ks8d4c2h2s",
    "pot": 100,
    "stack": 100,
    "oop_range": "QQ,55",
    "ip_range": "AA",
    "bets": "100%",
}
POLAR = {**HOPELESS, "oop_range": "AA,55", "ip_range": "QQ"}


def with_floor(spot, share):
    return {**spot, "locks": [{"node": "", "at_least": {"b100": share}}]}


def test_a_floor_is_met_and_costs_what_the_bets_lose():
    report = solve(with_floor(HOPELESS, 0.1), target="0.01%", iterations=500, node="")
    assert report.node.frequencies["b100"] == pytest.approx(0.1, abs=0.005)
    assert report.oop_ev == pytest.approx(-10, abs=0.5)


def test_the_hands_that_lose_least_take_the_action():
    # Queens beat the jacks, which may call. Fives beat nothing.
    spot = {**HOPELESS, "oop_range": "QQ,33", "ip_range": "AA,JJ:0.2,KK"}
    node = solve(with_floor(spot, 0.2), target="0.01%", iterations=1000, node="").node
    losses = {name: play.evs["x"] - play.evs["b100"] for name, play in node.hands.items()}
    betting = max(node.hands, key=lambda name: node.hands[name].strategy["b100"])
    assert losses[betting] == pytest.approx(min(losses.values()), abs=0.5)
    assert node.frequencies["b100"] == pytest.approx(0.2, abs=0.01)


def test_a_floor_that_the_equilibrium_meets_changes_nothing():
    report = solve(with_floor(POLAR, 0.1), target="0.01%", node="")
    assert report.node.frequencies["b100"] == pytest.approx(0.75, abs=0.01)
    assert report.oop_ev == pytest.approx(75, abs=0.1)


def test_a_floor_is_written_and_read_as_version_2():
    document = to_document(spot_from_document(with_floor(POLAR, "10%")))
    assert (document["version"], document["locks"]) == (2, [{"node": "", "at_least": {"b100": 0.1}}])


@pytest.mark.parametrize(
    ("lock", "options", "words"),
    [
        ({"at_least": {"b100": 0.6, "x": 0.4}}, {}, "under 100%"),
        ({"at_least": {"b100": 0.1}, "hands": "AA"}, {}, "whole range"),
        ({"at_least": {"b100": 0.1}}, {"compress": True}, "compress"),
    ],
)
def test_mistakes_are_named(lock, options, words):
    with pytest.raises(FoldlineError, match=words):
        solve({**POLAR, "locks": [{"node": "", **lock}]}, **options)
