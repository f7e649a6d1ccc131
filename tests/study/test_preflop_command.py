from threading import Event

import pytest

from foldline import Range, solve_preflop
from foldline.core.errors import FoldlineError, StoppedError
from foldline.profile.file import parse_profile
from foldline.render.views.preflop import short_ev

SHORT, SHOVED, DEEP = "2max 0.5/1 10bb: SB", "2max 0.5/1 10bb: SB allin", "2max 0.5/1 30bb: SB"


@pytest.fixture(autouse=True)
def _own_cache(solve_cache, monkeypatch):
    monkeypatch.setattr("foldline.preflop.charts.cache_folder", lambda: solve_cache)


def test_a_call_is_worth_its_equity_against_the_shoves(foldline):
    report = foldline("preflop", SHOVED, "--push-fold", "--json").json
    node = report["node"]
    assert node["mdf"] == pytest.approx(1.5 / 11)
    assert node["defence"] == pytest.approx(node["frequencies"]["c"])
    shoves = foldline("preflop", SHOVED, "--push-fold", "--export", "sb").out.strip()
    equity = foldline("equity", "A5s", shoves, "--json").json["equities"][0]
    assert node["hands"]["A5s"]["evs"] == pytest.approx({"f": 0, "c": 20 * equity - 9}, abs=0.005)
    assert sum(report["evs"].values()) == pytest.approx(0, abs=1e-4)


def test_evs_are_in_chips_and_their_grid_in_big_blinds(foldline):
    small, large = SHOVED, "2max 50/100 10bb: SB allin"
    evs = [solve_preflop(line, push_fold=True).node.hands["AA"].evs["c"] for line in (small, large)]
    assert evs[1] == pytest.approx(100 * evs[0], rel=0.002)
    assert f"\nA  {evs[1] / 100:.2f}" in foldline("preflop", large, "--push-fold").out


def test_two_players_share_out_the_prizes(foldline):
    arguments = ("preflop", SHOVED, "--push-fold", "--prizes=65/35", "--hand=KdAh")
    assert sum(foldline(*arguments, "--json").json["prize_evs"].values()) == pytest.approx(100, abs=0.01)
    shown = foldline(*arguments).out
    assert all(words in shown for words in ("With AKo", "Its prize EV", "percent of the prizes"))
    assert max(map(len, shown.splitlines())) <= 80


@pytest.mark.parametrize(
    ("ev", "text"), [(1.234, "1.23"), (-0.25, "-.25"), (-0.001, "0.00"), (-2.34, "-2.3"), (-12.3, "-12")]
)
def test_an_ev_fits_four_characters(ev, text):
    assert short_ev(ev) == text


def test_a_profile_sets_the_sizes():
    profile = parse_profile('[[rule]]\nfacing = ["nothing"]\nsize = "2.25bb"\n[[rule]]\nsize = "raise*4"')
    assert "r2.25" in solve_preflop(DEEP, profile=profile).node.actions
    assert "r9" in solve_preflop(f"{DEEP} r2.25", profile=profile).node.actions


def test_a_size_gets_the_folds_of_the_line_that_plays_it():
    small, large = solve_preflop(DEEP, ["2bb", "4bb"]).sizes
    assert (small.price.folds_needed, large.price.folds_needed) == pytest.approx((1.5 / 3, 3.5 / 5))
    assert small.everyone_folds < large.everyone_folds
    # Card removal is the difference.
    folds = solve_preflop(f"{DEEP} r2").node.frequencies["f"]
    assert small.everyone_folds == pytest.approx(folds, abs=0.04)


def test_a_shove_is_worth_its_folds_and_its_equity(foldline):
    size = foldline("preflop", SHORT, "--push-fold", "--size=allin", "--hand=K2o", "--json").json["sizes"][0]
    calls = foldline("preflop", SHOVED, "--push-fold", "--export=call").out.strip()
    equity = foldline("equity", "K2o", calls, "--json").json["equities"][0]
    folds = size["everyone_folds"]
    assert size["ev"] == pytest.approx(1.5 * folds + (1 - folds) * (20 * equity - 9.5), abs=0.01)


def test_a_range_is_saved_and_replaced_only_by_force(foldline, tmp_path):
    export = ("preflop", SHORT, "--push-fold", "--export", "All-in")
    assert foldline(*export, "--save", "mine", "--plot", tmp_path / "a.svg").code == 0
    assert Range("mine").text == foldline(*export).out.strip()
    assert (tmp_path / "a.svg").stat().st_size
    assert "--force" in foldline(*export, "--save", "mine").err
    assert foldline(*export, "--save", "mine", "--force", "--json").json["replaced"]


def test_a_finished_line_shows_the_ranges(foldline):
    shown = foldline("preflop", f"{SHOVED}, BB c", "--push-fold").out
    assert ("SB holds" in shown, "BB holds" in shown, "to act" in shown) == (True, True, False)


@pytest.mark.parametrize(("line", "named"), [(f"{SHOVED}, BB c", False), (f"{SHORT} c", True)])
def test_the_model_is_named_where_a_flop_can_be_played(line, named):
    assert any("model" in note for note in solve_preflop(line, push_fold=True).notes) == named


def test_a_stop_ends_the_solve():
    (stop := Event()).set()
    with pytest.raises(StoppedError):
        solve_preflop(SHORT, push_fold=True, stop=stop)


@pytest.mark.parametrize(
    ("given", "argument", "said"),
    [
        ({"line": "10max 0.5/1:"}, "line", "up to 9 players"),
        ({"line": "2max 0.5/1 0.5bb:"}, "line", "nothing to solve"),
        ({"line": None}, "line", "Give a line"),
        ({"hand": "AK"}, "hand", "suited or not"),
        ({"hand": "AhAh"}, "hand", "Ah"),
        ({"sizes": ["2bb"] * 9}, "sizes", "limit is 8"),
        ({"sizes": "2bb +"}, "sizes", "2bb +"),
        ({"profile": "cash"}, "profile", "no size"),
        ({"export": "call"}, "export", "f, r10, SB, BB"),
    ],
)
def test_bad_input_names_its_argument(given, argument, said):
    with pytest.raises(FoldlineError) as caught:
        solve_preflop(**{"line": SHORT, "push_fold": True} | given)
    assert (caught.value.argument, said in str(caught.value)) == (argument, True)


@pytest.mark.parametrize(("flags", "said"), [(["--save=a"], "--export"), (["--force"], "only with --save")])
def test_saving_needs_a_range_and_a_name(foldline, flags, said):
    run = foldline("preflop", SHORT, *flags)
    assert (run.code, said in run.err) == (2, True)


def test_a_tree_is_refused_one_node_past_the_limit(monkeypatch):
    # The root, a fold, a shove, and a fold or a call of it.
    monkeypatch.setattr("foldline.preflop.tree.MAX_NODES", 4)
    with pytest.raises(FoldlineError, match="limit is 4 nodes"):
        solve_preflop(SHORT, push_fold=True)
    monkeypatch.setattr("foldline.preflop.tree.MAX_NODES", 5)
    assert solve_preflop(SHORT, push_fold=True).node.actions == ("f", "r10")


def test_the_most_sizes_are_tried():
    assert len(solve_preflop(SHORT, ["allin"] * 8, push_fold=True).sizes) == 8


def test_a_class_stands_for_a_hand_until_the_flop(foldline):
    line = "2max 0.5/1 10bb: SB a, BB"
    by_class, by_cards = (
        foldline("spot", line, "--hand", hand, "--json").json["hand"] for hand in ("10Ko", "KhTd")
    )
    assert by_class["equity"] == pytest.approx(by_cards["equity"])
    assert "suited or not" in foldline("spot", line, "--hand", "KT").err
    refusal = foldline("spot", "2max 0.5/1 10bb: SB c, BB x | Ks7d2c", "--hand", "KK").err
    assert "suits matter" in refusal
    assert "Ks" not in refusal
