"""PioSOLVER's tree text. Every amount is worked out from the pot and the stacks."""

from decimal import Decimal

import pytest

from foldline import FoldlineError, solve
from foldline.flops.plan import Template
from foldline.solver.offers import build_tree, tree_warnings
from foldline.solver.spot_file import read_spot, spot_from_document, to_document
from foldline.study.game.typed_game import read_game


def text(*settings, board="Ks 8d 4c 2h 2s", stack=1000):
    start = ["Range0#AA,55", "Range1#QQ", f"Board#{board}", "Pot#100", f"EffectiveStacks#{stack}"]
    return "\n".join(f"#{setting}" for setting in (*start, *settings))


def wagers(tree_text, *path):
    node = build_tree(read_spot(tree_text)).root
    for action in path:
        node = node.children[node.actions.index(action)]
        node = getattr(node, "following", node)
    return list(node.amounts)


def test_a_file_and_pasted_text_solve_alike(tmp_path):
    pasted = text("RiverConfig.BetSize#100", "RiverConfigIP.Dont3bet#True", stack=100)
    (path := tmp_path / "tree.txt").write_text(pasted.replace("\n", "\r\n"), encoding="utf-8-sig")
    for source in (path, pasted, pasted.replace("\n", " ")):
        result = solve(source, target="0.01%")
        assert result.oop_ev == pytest.approx(75, abs=0.1)  # six aces and three bluffs, of twelve combos
        assert "RiverConfigIP.Dont3bet" in result.warnings[0]


def test_sizes():
    tree = text("RiverConfig.BetSize#33.3, 20c 2e;a", "RiverConfigIP.RaiseSize#50,2.5x,30c")
    assert wagers(tree) == [20, 33, 179, 1000]  # (21 ** 0.5 - 1) / 2 of the pot, twice, is all-in
    assert wagers(tree, "b20") == [50, 20 + 70]
    assert tree_warnings(read_spot(tree)) == []


def test_2x_is_the_smallest_reraise():
    tree = text("RiverConfig.BetSize#50", "RiverConfigIP.RaiseSize#3x", "RiverConfig.RaiseSize#2x 3x")
    assert wagers(tree, "b50", "r150") == [250, 350]


def test_a_lead_needs_its_own_sizes():
    sizes = ("TurnConfigIP.BetSize#50", "RiverConfig.BetSize#50", "RiverConfig.AddAllin#True")
    tree = text(*sizes, board="Ks 8d 4c 2h")
    assert wagers(tree, "x", "x") == [50, 1000]
    assert wagers(tree, "x", "b50", "c") == []
    assert wagers(tree + "\n#RiverConfig.DonkBetSize#25", "x", "b50", "c") == [50, 950]


@pytest.mark.parametrize(("percent", "bet"), [(56, 168), (57, 300)])
def test_the_threshold_counts_earlier_streets(percent, bet):
    sizes = ("TurnConfig.BetSize#100", f"RiverConfig.BetSize#{percent}", "AllinThreshold#67.5")
    assert wagers(text(*sizes, board="Ks 8d 4c 2h", stack=400), "b100", "c") == [bet]  # against 270 in all


@pytest.mark.parametrize(("stack", "bets"), [(299, [50, 299]), (301, [50])])
def test_allin_is_added_only_when_short(stack, bets):
    settings = ("RiverConfig.AddAllin#True", "AddAllinOnlyIfLessThanThisTimesThePot#300")
    assert wagers(text("RiverConfig.BetSize#50", *settings, stack=stack)) == bets


def test_the_smallest_bet_and_a_limit_cap():
    sizes = ("RiverConfig.BetSize#10", "RiverConfig.RaiseSize#2x", "RiverConfigIP.RaiseSize#2x")
    tree = text(*sizes, "MinimumBetsize#25", "Cap#2", "CapEnabled#True", "CapMode#Limit")
    assert (wagers(tree), wagers(tree, "b25"), wagers(tree, "b25", "r50")) == ([25], [50], [])


def test_rake_and_the_threshold_survive_saving():
    rake = ("Rake.Fraction#0.05", "Rake.Cap#8")
    spot = read_spot(text(*rake, "Rake.Enabled#True", "AllinThreshold#67"))
    again = spot_from_document(to_document(spot))
    assert (again.rake.rate, again.rake.cap, again.allin_within) == (Decimal("0.05"), 8, 330)
    assert read_spot(text(*rake, "Rake.Enabled#False")).rake.rate == 0


def test_only_settings_that_are_on_are_named():
    off = ("Type#NoLimit", "CapMode#NoLimit", "ICM.Stacks#1\\n2", "UnifiedBetAfterRaise#70", "ExtraLines#")
    assert read_spot(text(*off, "ForceIPBet#False")).warnings == ()
    tree = text(*off, "ICM.Enabled#True", "Novel#3")
    [warning] = read_spot(tree).warnings
    assert ": ICM.Stacks, ICM.Enabled, Novel. This is solved for chips" in warning
    assert read_game({"setup": "pasted", "pasted": tree, "locks": ""}).warnings == (warning,)
    assert Template.read(tree).warnings == (warning,)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("#RiverConfig.BetSize#3x", "only a raise"),
        ("#RiverConfig.BetSize#big", "not a size"),
        ("#RiverConfig.RaiseSize#2,5x", "one size or two"),
        ("#RiverConfig.BetSize#" + "5 " * 30, "limit is 29"),
        ("#RiverConfig.AddAllin#maybe", "True or False"),
        ("#Pot#5", "twice"),
        ("KK,QQ", "not a setting"),
    ],
)
def test_a_mistake_has_its_line(line, cause):
    with pytest.raises(FoldlineError, match=cause) as error:
        read_spot(f"{text()}\n{line}")
    assert error.value.line == 6


def test_a_tree_in_a_comment_is_still_toml():
    keys = 'board = "2c3c4c"\npot = 7\nstack = 9\noop_range = "AA"\nip_range = "KK"'
    assert read_spot(f"{text()}\n{keys}").pot == 7
