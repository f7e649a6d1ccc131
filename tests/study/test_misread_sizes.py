"""`1/2` is half a chip and a raise to `pot` leaves out the call. Every place that takes a size says so."""

from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest

import foldline
from foldline.core.errors import FoldlineError
from foldline.history.pipeline import hand_from_text
from foldline.history.records import record_of, stored_hand
from foldline.profile.file import parse_profile
from foldline.solver.offers import tree_warnings
from foldline.solver.spot_file import spot_from_document
from foldline.study.playing.audit import audit
from foldline.study.playing.profiles import apply_profile
from foldline.table import Decision, Line

BET = Decision(pot=Decimal(100), stack=Decimal(900), bb=Decimal(1))
RAISE = replace(BET, pot=Decimal(15), bet=Decimal(5), min_wager=Decimal(10))  # facing 5 into 10
RIVER = "6max 0.5/1: BTN r2.5, BB c | Kh7h2c x, b2, c | 9s x, x | 3d"
RANGES = {"oop_range": "AA,99,QJs", "ip_range": "KQ,T8s"}
TREE = {"board": "Ks8d4c2h2s", "pot": 100, "stack": 900, **RANGES}


def fixes(warnings):
    """What each warning says to type."""
    return [said.rpartition(" type ")[2].removesuffix(".") for said in warnings if " type " in said]


@pytest.mark.parametrize(
    ("decision", "typed", "meant"),
    [
        (BET, "1/2", 50),
        (BET, "(1/2)", 50),
        (BET, "3 / 4", 75),
        (BET, "1/8", 12.5),
        (BET, "2/3", 200 / 3),
        (BET, "3/2", 150),
        (BET, "1+1/2", 150),
        (BET, "0.2+0.1", 30),
        (BET, "if(spr<2, allin, 1/3)", 100 / 3),
        (BET, "max(1/2, 3bb)", 50),
        (replace(BET, pot=Decimal(4)), "1/2", 2),  # well over 5% of the pot
        (RAISE, "1/2", 15),
        (RAISE, "pot", 25),
        (RAISE, "POT/2", 15),
        (RAISE, "0.75*pot", 20),
        (RAISE, "pot*75%", 20),
        (RAISE, "2*pot/3", 5 + 40 / 3),
        (RAISE, "round(2*pot, bb)", 45),
    ],
)
def test_the_fix_gives_the_size_that_was_meant(decision, typed, meant):
    (fix,) = fixes(decision.size(typed).warnings)
    mended = decision.size(fix)
    assert (float(mended.amount), mended.warnings) == (pytest.approx(meant), ())


def test_a_random_share_of_the_pot_keeps_its_ends():
    assert fixes(RAISE.size("pot*(0.5#0.7)", Random(1)).warnings) == ["x(0.5#0.7)"]


@pytest.mark.parametrize(
    ("decision", "typed"),
    [
        *((BET, typed) for typed in ("pot", "pot/2", "x(1/2)", "1/2*pot", "100/3", "(3/2)bb", "max(1, 50%)")),
        *((RAISE, typed) for typed in ("x1", "3x", "pot+10", "pot+2*call", "if(call>0, 3x, pot)")),
        (replace(BET, pot=Decimal(1)), "2/3"),
        (replace(RAISE, stack=Decimal(12)), "pot"),  # all-in either way
    ],
)
def test_a_size_that_means_what_it_says_is_not_queried(decision, typed):
    assert decision.size(typed).warnings == ()


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (lambda: foldline.bet("1/2", pot=100), ["50%"]),
        (lambda: foldline.raise_to("pot", pot=10, facing=5), ["100%"]),
        (lambda: foldline.chart(["1/2", "2/3"], pot=100), ["50%", "x(2/3)"]),
        (lambda: foldline.chart(["1/2", "2/3"]), []),
        (lambda: foldline.plan("1/2", stack=50), ["50%"]),  # the pot is 1 on the flop only
        (lambda: foldline.Spot.parse(RIVER).study("3/4"), ["75%"]),
        (lambda: Line.parse(f"{RIVER} b3/2, r pot"), ["150%", "100%"]),
        (lambda: foldline.solve_preflop("2max 0.5/1 100bb:", "2*pot"), ["200%"]),
        (lambda: foldline.compare(line=RIVER, sizes=["1/2", "2/3"], **RANGES), ["50%", "x(2/3)"]),
        (lambda: foldline.compare(line=f"{RIVER} b3/2, c", sizes="50%", **RANGES), ["150%"]),
        (lambda: foldline.exploit(line=RIVER, size="2/3", folds="60%", **RANGES), ["x(2/3)"]),
    ],
)
def test_the_warning_comes_once_with_each_answer(answer, expected):
    assert fixes(answer().warnings) == expected


def test_a_line_that_is_refused_for_its_fraction_gives_the_fix():
    with pytest.raises(FoldlineError, match=r"(?s)under the minimum.*type 50%"):
        Line.parse(f"{RIVER} b1/2")


def test_a_tree_queries_pot_only_where_it_raises():
    def queried(**sizes):
        return fixes(tree_warnings(spot_from_document({**TREE, **sizes})))

    assert queried(bets={"river": ["1/3", "pot", "75"]}, raises={"river": ["2*pot"]}) == [
        "x(1/3)",
        "75%",
        "200%",
    ]
    assert queried(bets={"river": ["50%"]}, sizes_at={"x": ["pot"], "b50": ["pot/2"]}) == ["50%"]


def test_a_batch_queries_its_tree(tmp_path):
    spot = {"pot": 10, "stack": 2, **RANGES, "bets": {"flop": ["3/2"]}}
    assert fixes(foldline.batch(spot, "Ks7d2c", tmp_path).warnings) == ["150%"]


def test_a_profile_and_its_audit_name_the_entry():
    profile = parse_profile('rule = [{size = "2*pot"}]\npanel = [{text = "Half", click = "1/2"}]')
    said = apply_profile(profile, f"{RIVER} b3").warnings
    assert ([each.partition(":")[0] for each in said], fixes(said)) == (
        ["rule 1", "panel 1"],
        ["200%", "50%"],
    )
    assert [each.entry for each in audit(profile).findings if each.kind == "misread"] == ["rule 1", "panel 1"]
    assert fixes(foldline.solve_preflop("2max 0.5/1 6bb:", profile=profile).warnings) == ["200%"]


@pytest.mark.parametrize("name", ["cash", "tournament"])
def test_a_shipped_profile_has_no_misread_size(name):
    assert "misread" not in {finding.kind for finding in audit(name).findings}


def test_the_drill_queries_its_line(tmp_path):
    drill = foldline.Drill(line=f"{RIVER} b3/2", db=tmp_path / "hands.db", seed=1)
    assert fixes([drill.next_question().source]) == ["150%"]


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("2max 0.5/1: r50, c | Kh7h2c b1, r2.37", "b1bb, r2.37bb"),
        ("2max 0.5/1: r50, c | Kh7h2c b5", "b5"),
        ("2max 30/60 9000: r3000, c | Kh7h2c b100", "b(5/3)bb"),
        ("2max 1/2 ante 20 house 30: c, x | Kh7h2c b3", "b1.5bb"),
    ],
)
def test_a_printed_line_reads_back_with_no_warning(typed, printed):
    line = Line.parse(typed)
    again = Line.parse(str(line))
    assert (str(line).partition("Kh7h2c ")[2], again, again.warnings) == (printed, line, ())


def test_a_small_bet_in_a_stored_hand_is_not_queried():
    text = """variant = "NT"
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [200, 200]
actions = ["d dh p1 ????", "d dh p2 ????", "p2 cbr 50", "p1 cc", "d db Kh7h2c", "p1 cbr 2", "p2 f"]
"""
    record = record_of(hand_from_text(text))
    assert record.line.endswith("b1bb, f")
    earlier = record._replace(line=record.line.replace("b1bb", "b2"))  # as 0.1.0 stored it
    assert Line.parse(earlier.line).warnings
    assert stored_hand(earlier[:10]).line.warnings == ()
