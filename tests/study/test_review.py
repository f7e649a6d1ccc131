import io
from threading import Event

import pytest

from foldline.core.cards import parse_hand
from foldline.core.errors import FoldlineError, StoppedError
from foldline.history.store import Store
from foldline.study.game import solver as cache
from foldline.study.reviews.review import review
from foldline.study.solving.solve import solve
from foldline.study.spots.spot import study_spot

TURN = "2max 0.5/1 125: SB r50, BB c | Ks8d4c x, x | 2h"
RIVER = f"{TURN} x, x | 2s"
# The big blind has the nuts or nothing, and queens catch bluffs.
POLAR = {"seat": "SB", "hero_range": "QQ", "villain_range": "AA:0.4,55:0.6", "from_street": "river"}

HISTORY = """PokerStars Hand #1: Hold'em No Limit ($0.50/$1.00 USD) - 2020/01/01 12:00:00 ET
Table 'One' 2-max Seat #1 is the button
Seat 1: hero ($125 in chips)
Seat 2: villain ($125 in chips)
hero: posts small blind $0.50
villain: posts big blind $1
*** HOLE CARDS ***
Dealt to hero [Kh Kd]
hero: raises $49 to $50
villain: calls $49
*** FLOP *** [Ks 8d 4c]
villain: checks
hero: checks
*** TURN *** [Ks 8d 4c] [2h]
villain: checks
hero: checks
*** RIVER *** [Ks 8d 4c 2h] [2s]
villain: bets $75 and is all-in
hero: folds
Uncalled bet ($75) returned to villain
villain collected $100 from pot
*** SUMMARY ***
Total pot $100 | Rake $0
Board [Ks 8d 4c 2h 2s]
"""
OPTIONS = ("--hero-range", "QQ", "--villain-range", "AA:0.4,55:0.6", "--from", "river", "--json")


def test_a_bluff_catcher_is_indifferent_and_defends_mdf():
    result = review(f"{RIVER} a, f", hand="QhQd", **POLAR)
    (decision,) = result.decisions
    assert decision.mdf == pytest.approx(100 / 175)
    assert decision.defence == pytest.approx(100 / 175, abs=0.02)
    assert decision.evs["c"] == pytest.approx(0, abs=1)
    assert decision.within_accuracy
    assert (result.ev_lost, decision.why) == (0, ())
    assert result.ranges == {"SB": "given", "BB": "given"}


def test_folding_the_best_hand_from_outside_the_range_loses_the_pot():
    result = review(f"{RIVER} a, f", hand="KhKd", **POLAR)
    assert result.ev_lost == pytest.approx(175, abs=0.01)
    assert result.decisions[0].best == "c"
    assert any("KhKd is outside" in note for note in result.notes)


def test_a_line_that_stops_at_heros_turn_has_no_action():
    (decision,) = review(f"{RIVER} a", hand="KhKd", **POLAR | {"seat": None}).decisions
    assert (decision.action, decision.ev_lost, decision.best) == (None, None, "c")
    assert not {"node", "oop_range", "ip_range"} & set(
        review(f"{RIVER} a", hand="KhKd", **POLAR).to_json()["decisions"][0]
    )


def test_the_sizes_used_are_exact_and_hero_may_raise():
    (decision,) = review(f"{RIVER} b13.37, r41.41", hand="QhQd", **POLAR).decisions
    assert decision.action == "r41.41"
    assert {"f", "c", "r41.41", "r75"} <= set(decision.evs)
    assert decision.mdf == pytest.approx(100 / 113.37)


def test_a_deeper_stacks_shove_counts_as_far_as_it_is_matched():
    line = RIVER.replace("125", "125 SB=500")
    assert review(f"{line} x, a, f", hand="KhKd", **POLAR).decisions[0].action == "b75"


def test_folding_when_a_check_is_free_gives_up_the_pot():
    (decision,) = review(f"{RIVER} x, f", hand="KhKd", **POLAR | {"villain_range": "55"}).decisions
    assert decision.ev_lost == pytest.approx(100, abs=1)


def test_the_gap_to_mdf_is_explained():
    (decision,) = review(f"{RIVER} a, c", hand="QhQd", **POLAR | {"villain_range": "AA,55:0.1"}).decisions
    assert decision.defence == pytest.approx(0, abs=0.02)
    assert "less than the MDF of 57%" in decision.why[0]
    assert "Range advantage: theirs. Your range had 9% equity before this wager." in decision.why


def test_ranges_narrow_from_street_to_street():
    given = {"hero_range": "88,QQ,65s", "villain_range": "AA,AK,76s", "from_street": "turn"}
    first, second, *_ = review(f"{TURN} b25, c | Js x", seat="SB", hand="8h8s", **given).decisions
    calls = {combo: play.strategy["c"] for combo, play in first.node.hands.items()}
    assert second.ip_range["QhQd"] == pytest.approx(calls["QhQd"] / max(calls.values()), abs=0.002)
    assert second.ip_range != first.ip_range.without("Js")


def test_a_line_that_the_solver_never_takes_is_taken_by_the_hands_that_lose_least():
    # Against a set the big blind never calls. A gutshot loses less by it than a hand that draws dead.
    given = {"hero_range": "KK", "villain_range": "65s,QJo", "from_street": "turn"}
    result = review(f"{TURN} x, b40, c | Td x", seat="SB", hand="KhKd", **given)
    assert "hardly ever plays BB's turn c" in result.caveats[0]
    arriving = result.decisions[-1].oop_range
    assert arriving["6s5s"] > 20 * arriving["QsJh"]


def test_a_blunder_after_a_rare_action_is_no_small_loss():
    # With two pair at best, the big blind has no reason to shove. Folding the nuts to it gives up the pot.
    given = {"seat": "SB", "hero_range": "KK,88,QQ:0.1", "villain_range": "JJ,TT", "from_street": "river"}
    folded = review(f"{RIVER} a, f", hand="KhKd", **given)
    assert folded.ev_lost == pytest.approx(175, abs=0.01)
    assert "hardly ever plays BB's river b75" in folded.decisions[0].notes[0]
    assert review(f"{RIVER} a, c", hand="5h3h", **given).ev_lost == pytest.approx(75, abs=0.01)


def test_a_multiway_street_has_figures_and_the_next_is_solved():
    line = "6max 0.5/1: CO r3, BTN c, BB c | Ks8d4c x, x, x | 2h x, b5, f, c | 2s x, b10, f"
    given = {"hero_range": "KQs,99", "villain_range": "AK,QJs", "from_street": "turn"}
    _, turn, _, river = review(line, seat="BB", hand="9h9d", **given).decisions
    assert "3 players saw the turn" in turn.reason
    assert turn.spot.facing.mdf == turn.mdf == pytest.approx(9.5 / 14.5)
    assert (turn.evs, river.reason, river.evs["f"]) == ({}, None, 0)


def test_a_hand_that_ends_before_the_flop_is_graded():
    trash, aces = (review("6max 5/10: CO r25, BB f", seat="BB", hand=hand) for hand in ("8d3s", "AsAd"))
    assert trash.decisions[0].call_equity == pytest.approx(1.5 / 5.5)
    assert trash.ev_lost == 0
    assert aces.ev_lost > 40  # the pot, which a raise wins at the least
    assert aces.ev_lost_bb == pytest.approx(aces.ev_lost / 10)


def test_a_total_says_what_it_leaves_out(foldline):
    line = "6max 5/10: CO r25, BTN c, BB c | Ks8d4c x, b40, c, f"
    arguments = ("review", line, "--seat", "BB", "--hand", "7h6h", "--from", "preflop")
    result = foldline(*arguments, "--json").json
    assert [each["ev_lost"] is None for each in result["decisions"]] == [False, True, True]
    assert all("3 players" in each["reason"] for each in result["decisions"][1:])
    out = foldline(*arguments).out
    assert "EV lost apart from 2 ungraded decisions" in out
    assert "pot 6.5bb (65), 1.5bb (15) to call" in out


def test_a_second_review_solves_nothing(monkeypatch):
    review(f"{RIVER} a, f", hand="QhQd", **POLAR)
    monkeypatch.delattr(cache.Solver, "run")
    assert review(f"{RIVER} a, c", hand="QsQc", **POLAR).decisions[0].action == "c"


def test_it_can_be_stopped():
    stop = Event()
    stop.set()
    with pytest.raises(StoppedError):
        review(f"{RIVER} a, f", hand="QhQd", stop=stop, **POLAR)


@pytest.mark.parametrize(
    ("line", "arguments", "words"),
    [
        (f"{RIVER} a, f", {"hand": "QhQd"}, "seat='BB'"),
        (f"{RIVER} a, f", {"seat": "SB"}, "hand='Kh4h'"),
        (f"{RIVER} a, f", {"seat": "SB", "hand": "KsQd"}, "Ks"),
        (TURN, {"hand": "QhQd", "from_street": "river"}, "ends before the river"),
        (RIVER, {"hand": "QhQd", **POLAR}, "no decision from the river"),
        (f"{RIVER} a, f", {"hand": "AhAd", **POLAR, "villain_range": "AhAs"}, "villain range"),
    ],
)
def test_mistakes_are_named(line, arguments, words):
    with pytest.raises(FoldlineError, match=words):
        review(line, **arguments)


def test_a_history_comes_pasted_piped_or_from_a_file(foldline, tmp_path, monkeypatch):
    file = tmp_path / "hand.txt"
    file.write_text(HISTORY)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(HISTORY.encode())))
    for source in (HISTORY, "-", str(file)):
        assert foldline("review", source, *OPTIONS).json["ev_lost"] == pytest.approx(175, abs=0.01)


def test_the_terminal_shows_the_loss_beside_its_accuracy(foldline):
    out = foldline("review", f"{RIVER} a, f", "--seat", "SB", "--hand", "KhKd", *OPTIONS[:-1]).out
    assert "EV lost: 175bb. Highest EV: call (accuracy ±" in out
    assert "fold (played)" in out


def test_a_stored_hand_is_reviewed_by_its_key(foldline, tmp_path):
    file, db = tmp_path / "hand.txt", tmp_path / "hands.db"
    file.write_text(HISTORY)
    assert foldline("import", str(file), "--db", str(db)).code == 0
    with Store.open(db) as store:
        key = next(store.hands()).key
    reviewed = foldline("review", "--stored", key, "--db", str(db), *OPTIONS).json
    assert (reviewed["seat"], reviewed["hand"], round(reviewed["ev_lost"])) == ("SB", "KhKd", 175)


def test_solve_and_spot_take_a_history_or_a_stored_hand_at_heros_last_decision(foldline, tmp_path):
    file, db = tmp_path / "hand.txt", tmp_path / "hands.db"
    file.write_text(HISTORY)
    assert foldline("import", file, "--db", db).code == 0
    with Store.open(db) as store:
        key = next(store.hands()).key
    ranges = {"hero_range": "QQ", "villain_range": "AA:0.4,55:0.6"}
    for source in ({"line": HISTORY}, {"stored": key, "db": db}):
        solved, report = solve(**source, **ranges), study_spot(**source, **ranges)
        assert (solved.node.path, solved.node.to_act, solved.seats) == ("b75", "ip", ("BB", "SB"))
        assert solved.node.defence == pytest.approx(100 / 175, abs=0.01)
        assert (report.to_act, report.hand.cards, report.hand.equity) == ("SB", parse_hand("KhKd"), 1)
