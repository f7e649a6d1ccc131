import numpy as np
import pytest

import foldline
from foldline import Range, study_spot
from foldline.core.cards import parse_board, parse_hand
from foldline.core.errors import FoldlineError
from foldline.ranges.combos import combo_index
from foldline.showdown.field import field_equities
from foldline.study.game import solver
from foldline.study.game.solved_street import _with_hand, for_solving

RIVER = "2max 0.5/1 125: SB r50, BB c | Ks8d4c x, x | 2h x, x | 2s"
POLAR = {"hero_range": "QQ", "villain_range": "AA:0.2,55", "from_street": "river"}
SHORT = "6max 0.5/1 20bb: BTN r2, BB c | Ks8d4c x, b1.5, c | 2h x, b5, c | Jc x, a"
THREE_WAY = "6max 0.5/1: CO r2.5, BTN c, BB c | Jh9h4c x, b4, c"


def test_a_bet_narrows_the_bettor_to_value_and_the_bluffs_that_its_size_allows():
    report = study_spot(f"{RIVER} a", hand="QhQd", **POLAR)
    # 75 into 100 lays 30%, so 1.2 combos of aces carry 1.2 * 3/7 bluffs.
    assert report.betting.value_combos == pytest.approx(1.2, abs=0.01)
    assert report.betting.bluff_combos == pytest.approx(1.2 * 3 / 7, abs=0.02)
    assert report.hand.equity == pytest.approx(0.3, abs=0.005)
    assert report.hand.solver.strategy["c"] == pytest.approx(100 / 175, abs=0.02)
    assert report.hand.advice.startswith("Close")
    assert "how often BB bluffs" in report.caveats[0]


def test_a_check_narrows_too():
    report = study_spot(
        f"{RIVER} x", hand="QhQd", hero_range="QQ", villain_range="KK,55", from_street="river"
    )
    assert (
        report.hand.equity > 6 / 9 + 0.2
    )  # the full houses bet, so the queens beat far more than the whole range


def test_a_size_is_met_by_the_solver():
    given = {"hero_range": "AA:0.2,55", "villain_range": "QQ", "from_street": "river"}
    bluff, value = (study_spot(RIVER, "allin", hand=hand, **given).sizes[0] for hand in ("5h5d", "AhAd"))
    assert bluff.everyone_folds == pytest.approx(75 / 175, abs=0.02)
    assert bluff.folds_by_class == {"a lower pair": pytest.approx(bluff.folds)}
    assert bluff.ev == pytest.approx(0, abs=2)
    assert value.ev == pytest.approx(100 + 75 * 100 / 175, abs=2)


def test_more_sizes_than_one_tree_holds_are_all_answered():
    given = {"hero_range": "AA", "villain_range": "QQ", "from_street": "river"}
    sizes = study_spot(RIVER, [f"{share}%" for share in range(10, 80, 8)], hand="AhAd", **given).sizes
    assert [size.ev for size in sizes] == pytest.approx([100] * 9, abs=1)


def test_spot_review_and_solve_hold_the_same_ranges_and_solve_once(monkeypatch):
    report = study_spot(SHORT, hand="Kh5h")
    monkeypatch.delattr(solver.Solver, "run")
    last = foldline.review(SHORT, hand="Kh5h").decisions[-1]
    sized = foldline.solve(line=SHORT, dry_run=True)
    assert last.evs == pytest.approx(report.hand.solver.evs)
    assert sized.spot.ranges == (last.oop_range, last.ip_range)
    left = [step.combos for step in report.streets if step.seat == "BTN"]
    assert left == sorted(left, reverse=True)
    assert len(left) == 4


def test_an_answer_is_kept_and_a_damaged_one_is_worked_out_again(solve_cache):
    first = study_spot("6max 0.5/1: BTN r2.5, BB", hand="7s6s")
    (path,) = solve_cache.glob("answers/*")
    assert study_spot("6max 0.5/1: BTN r2.5, BB", hand="7s 6s").to_json() == first.to_json()
    path.write_bytes(path.read_bytes()[:-40] + bytes(40))
    assert study_spot("6max 0.5/1: BTN r2.5, BB", hand="7s6s").to_json() == first.to_json()
    assert list(solve_cache.glob("answers/*")) == [path]


def test_solve_locks_a_rare_action_of_a_line_whose_ranges_are_worked_out():
    solved = foldline.solve(line=f"{RIVER} a", ip_range="KK,88", narrow="solve", target="0.1%")
    assert solved.solution.node().frequencies["b75"] == pytest.approx(0.05, abs=0.015)
    assert "This line is rare" in " ".join(solved.notes)


def test_preflop_follows_the_size_and_the_stacks():
    def defends(line):
        return 1 - study_spot(line, hand="Qs7d").hand.solver.frequencies["f"]

    assert defends("6max 0.5/1: BTN r2, BB") > defends("6max 0.5/1: BTN r4, BB") + 0.15
    trash, aces = (study_spot("3max 0.5/1 10bb: BTN", "allin", hand=hand) for hand in ("7d2c", "AdAc"))
    assert trash.sizes[0].ev < 0 < aces.sizes[0].ev
    assert (trash.hand.call_pays, aces.hand.call_pays) == (False, True)
    assert trash.sizes[0].everyone_folds == pytest.approx(
        np.prod(list(trash.sizes[0].folds_by_seat.values()))
    )


def test_a_table_too_large_to_solve_gets_no_verdict():
    report = study_spot("10max 0.5/1: BTN r2.5, BB", hand="7s6s")
    assert report.hand.solver is None
    assert report.hand.advice.startswith("No verdict")


def test_multiway_equity_is_against_all_who_are_in():
    report = study_spot(THREE_WAY, "3x", hand="5s5d")
    three_way = foldline.equity("5s5d", report.ranges["CO"], report.ranges["BTN"], board="Jh9h4c")
    assert report.hand.equity == pytest.approx(three_way.equities[0], abs=0.003)
    assert (report.hand.against, report.hand.call_pays, report.hand.defend) == (("CO", "BTN"), False, 0)
    assert report.sizes[0].ev < 0
    assert "rough" in report.caveats[0]
    assert len(report.caveats) <= 2 < len(report.notes)


def test_given_ranges_count_the_caller_too():
    given = {"hand": "5s5d", "hero_range": "55,JJ", "villain_range": "AK"}
    alone, called = (study_spot(line, **given) for line in (f"{THREE_WAY[:-1]}f", THREE_WAY))
    assert called.hand.equity < alone.hand.equity / 2
    assert called.defence.hands["5s5d"].equity == pytest.approx(called.hand.equity, abs=0.03)


def test_each_opponent_folds_by_their_own_range():
    size = study_spot(
        "3max 0.5/1 15bb: BTN r2, SB", "allin", hand="2s2d", villain_range="AA,KK,QQ", calls="AA"
    ).sizes[0]
    blind = 1 - 6 / 1225
    assert size.folds_by_seat == pytest.approx({"BB": blind, "BTN": 2 / 3})
    assert size.everyone_folds == pytest.approx(blind * 2 / 3)
    # The pot when called holds 15 from each, and what the third player left.
    equity = foldline.equity("2s2d", "AA").equities[0]
    called = (1 - blind) * (equity * 32 - 14.5) + blind / 3 * (equity * 31 - 14.5)
    assert size.ev == pytest.approx(size.everyone_folds * 3.5 + called)


def test_the_terminal_shows_two_caveats_and_explain_shows_all(foldline):
    arguments = ("spot", "6max 0.5/1: BTN r2.5, BB", "--hand", "7s6s")
    assert "comes from a model" not in foldline(*arguments).out
    assert "comes from a model" in foldline(*arguments, "--explain").out


def test_an_unknown_method_is_refused():
    with pytest.raises(FoldlineError, match="solve or mdf"):
        study_spot(THREE_WAY, narrow="guess")


def test_suit_twins_are_added_together():
    hands = _with_hand(Range("AA"), parse_hand("9h8h"), parse_board("Ks7s2c"))
    assert set(hands.by_combo()) - set(Range("AA").by_combo()) == {"9h8h", "9d8d"}


def test_dust_goes_by_its_share_of_the_range_and_not_by_its_weight():
    assert for_solving(Range("AA:0.5,KK:0.001")) == Range("AA")
    assert for_solving(Range("random:0.002,AsAh"))["7s2h"] == pytest.approx(0.002)


@pytest.mark.parametrize(("board", "error"), [("Jh9h4c2s2d", 1e-9), ("Jh9h4c2s", 1e-9), ("Jh9h4c", 0.04)])
def test_equity_against_a_field_agrees_with_the_exact_count(board, error):
    field = ("AA,JTs", "KK,Q8s")  # they share no card, so nothing is left out
    equities = field_equities([Range(each) for each in field], parse_board(board))
    for hand in ("7h6h", "9s9d", "JsTd"):
        exact = foldline.equity(hand, *field, board=board).equities[0]
        assert equities[combo_index(hand)] == pytest.approx(exact, abs=error)
