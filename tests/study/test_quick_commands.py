"""Quick flops through each command that takes them."""

import pytest

from foldline import Solution, TreeError, batch, compare, exploit, review, solve

SPOT = {
    "board": "Ks8d4c",
    "pot": 10,
    "stack": 20,
    "oop_range": "AA,99,76s",
    "ip_range": "KQs,TT",
    "bets": {"flop": "50%"},
}
LINE = "2max 0.5/1 25: SB r5, BB c | Ks8d4c x, b5, c"
RANGES = {"seat": "BB", "hand": "9s9h", "hero_range": "AA,99,76s", "villain_range": "KQs,TT"}


def test_a_quick_solve_states_no_exploitability_and_reopens(foldline, tmp_path):
    ranges = ("--oop-range", "AA,99", "--ip-range", "KQs,TT", "--tree", "small")
    out = tmp_path / "quick.fold"
    solved = foldline("solve", "--line", LINE[:-3], *ranges, "--quick", "--out", out, "--json").json
    assert (solved["quick"], solved["exploitability"]) == (True, None)
    assert "not measured" in foldline("solve", out, "--plot", tmp_path / "quick.png").out
    assert "solved exactly" in Solution.load(out).node("x, x | 2h").warnings[0]


def test_only_a_flop_is_quick():
    solved = solve({**SPOT, "board": "Ks8d4c2h"}, quick=True)
    assert (solved.quick, solved.exploitability <= 0.003) == (False, True)


def test_a_target_is_said_to_do_nothing():
    assert "does nothing" in solve(SPOT, quick=True, target="0.1%").warnings[0]


def test_quick_and_exact_do_not_pass_for_each_other_in_the_cache():
    first, exact, again = (compare(SPOT, ["50%", "allin"], quick=quick) for quick in (True, False, True))
    assert (first.quick, first.exploitability, first.options[0].accuracy) == (True, None, None)
    assert (exact.quick, exact.exploitability <= 0.003, again) == (False, True, first)
    assert first.ev_all == pytest.approx(exact.ev_all, abs=0.1)


def test_quick_and_exact_do_not_pass_for_each_other_in_a_batch(tmp_path):
    runs = [batch(SPOT, "Ks8d4c", tmp_path, quick=quick) for quick in (True, False, True)]
    assert [(run.quick, run.solved, run.reused) for run in runs] == [
        (True, 1, 0),
        (False, 1, 0),
        (True, 0, 1),
    ]


def test_a_read_on_the_flop_gains_what_it_does_exactly():
    quick, exact = (exploit(SPOT, node="b5", folds="90%", quick=quick) for quick in (True, False))
    assert (quick.quick, quick.gain_accuracy, quick.risk_accuracy) == (True, None, None)
    assert (quick.gain, quick.adapted_ev) == pytest.approx((exact.gain, exact.adapted_ev), abs=0.15)
    with pytest.raises(TreeError, match="later street"):
        exploit({**SPOT, "bets": "50%"}, node="x, x | 2h b5", folds="90%", quick=True)


def test_a_review_is_quick_unless_exact():
    quick, exact = review(LINE, **RANGES), review(LINE, exact=True, **RANGES)
    assert (quick.quick, exact.quick, quick.decisions[0].accuracy) == (True, False, None)
    assert exact.decisions[0].accuracy > 0
