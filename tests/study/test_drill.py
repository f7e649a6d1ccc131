import io
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import combinations
from random import Random
from types import SimpleNamespace

import pytest
from generated_hands import history

from foldline import equity
from foldline.core.cards import DECK, Street, format_cards
from foldline.core.errors import FileError, FoldlineError
from foldline.history import schema
from foldline.history.database import connect
from foldline.history.store import Store
from foldline.showdown.evaluator import strength
from foldline.study.drills.drill import HAND, KINDS, Drill
from foldline.study.drills.drill_spots import SHARING_A_FLOP, SharedFlops
from foldline.study.leaks.importing import import_hands
from foldline.study.leaks.report import report
from foldline.study.preflop.preflop import solve_preflop
from foldline.study.spots.spot import Spot

BET = "6max 0.5/1: BTN r2.75, BB c | Kh7h2c x, b3"  # 3 into 6
RAISE = BET + ", r12"  # risks 12 for 9, with 9 to call
FOLDED = """PokerStars Hand #{n}:  Hold'em No Limit ($0.50/$1.00 USD) - 2024/01/01 12:00:00 ET
Table 'T' 2-max Seat #1 is the button
Seat 1: rival ($100 in chips)
Seat 2: me ($100 in chips)
rival: posts small blind $0.50
me: posts big blind $1
*** HOLE CARDS ***
Dealt to me [8c 3d]
rival: raises $2 to $3
me: calls $2
*** FLOP *** [Kh 7h 2c]
me: checks
rival: checks
*** TURN *** [Kh 7h 2c] [9s]
me: checks
rival: bets $2
me: folds
Uncalled bet ($2) returned to rival
rival collected $6 from pot
*** SUMMARY ***
Total pot $6 | Rake $0


"""


def folded(count):
    return "".join(FOLDED.format(n=n + 1) for n in range(count))


@pytest.fixture
def clock(monkeypatch):
    stopped = SimpleNamespace(now=datetime(2025, 1, 1, tzinfo=UTC))
    monkeypatch.setattr("foldline.study.drills.drill._now", lambda: stopped.now)
    return stopped


@pytest.fixture
def db(tmp_path):
    return tmp_path / "hands.db"


@pytest.mark.parametrize(
    ("kind", "answer", "working"),
    [
        ("folds-bet", 1 / 3, "3 / (6 + 3) = 33.3%"),
        ("mdf-bet", 2 / 3, "6 / (6 + 3) = 66.7%"),
        ("bluffs-bet", 1 / 4, "3 / (6 + 3 + 3) = 25%"),
        ("equity-bet", 1 / 4, "3 / (6 + 3 + 3) = 25%"),
        ("folds-raise", 12 / 21, "12 / (9 + 12) = 57.1%"),
        ("mdf-raise", 9 / 21, "9 / (9 + 12) = 42.9%"),
        ("bluffs-raise", 9 / 30, "9 / (9 + 12 + 9) = 30%"),
        ("equity-raise", 9 / 30, "9 / (9 + 12 + 9) = 30%"),
    ],
)
def test_prices_and_their_working(kind, answer, working):
    drill = Drill(kinds=[kind], line=RAISE)
    question = drill.next_question()
    assert question.answer == pytest.approx(answer)
    marked = drill.answer(question, f"{answer:.0%}", 1)
    assert marked.correct
    assert marked.working[-1].endswith(working)


def test_the_rake_is_left_out_and_the_question_says_so():
    question = Drill(kinds="equity-bet", line=BET.replace(":", " rake 5%:")).next_question()
    assert question.answer == 0.25
    assert "Leave out the rake" in question.prompt


@pytest.mark.parametrize(
    ("typed", "correct"),
    [("25", True), ("0,25", True), ("1/4", True), ("27%", True), ("27.2", False), ("22", False)],
)
def test_a_rate_may_be_two_points_off(typed, correct):
    drill = Drill(kinds="equity-bet", line=BET)
    assert drill.answer(drill.next_question(), typed, 1).correct is correct


@pytest.mark.parametrize("kind", ["mdf-bet", "which", "outs"])
def test_an_unreadable_answer_is_not_scored(db, kind):
    drill = Drill(kinds=kind, line=BET, db=db, seed=0, narrow="mdf")
    question = drill.next_question()
    for typed in ("", "zz", "1/0", "-4", "250", "9" * 5000):
        with pytest.raises(FoldlineError):
            drill.answer(question, typed, 1)
    assert not db.exists()
    marked = drill.answer(question, question.expected, question.seconds + 1)
    assert (marked.correct, marked.in_time) == (True, False)
    with pytest.raises(FoldlineError, match="has been answered"):
        drill.answer(question, question.expected, 1)
    assert Drill(db=db).progress().asked == 1


def test_which_never_asks_for_a_figure_that_two_share():
    questions = Drill(kinds="which", line=BET.replace("b3", "b6"), seed=0).questions(10).questions
    assert {(each.expected, each.prompt[-6:]) for each in questions} == {("Equity to call", "33.3%?")}


def test_clean_outs_are_the_cards_that_put_the_hand_ahead():
    for each in Drill(kinds="outs", seed=1, narrow="mdf").questions(15).questions:
        mine, theirs = each.hand + each.board, each.villain_hand + each.board
        unseen = set(DECK) - {*mine, *theirs}
        assert strength(mine) < strength(theirs)
        assert each.answer == sum(strength((*mine, card)) > strength((*theirs, card)) for card in unseen)


def test_the_defence_agrees_with_spot_and_keeps_off_the_boundary():
    questions = Drill(kinds="defence", line=BET, seed=2, narrow="mdf").questions(8).questions
    defence = Spot.parse(BET).study(from_street="preflop", narrow="mdf").defence
    assert {each.expected for each in questions} == {"Yes", "No"}
    for each in questions:
        hand = defence.hands[format_cards(each.hand)]
        assert hand.defend == (each.expected == "Yes")
        assert abs(hand.equity - defence.weakest.equity) >= 0.03


def test_solved_ranges_are_spots_and_the_solver_agrees_with_each_answer():
    line = "6max 0.5/1 100bb: CO r2.5, BTN c, BB c | Ks8d3h x, x, x | 2c x, b4, c, f | Jd x, b12"
    steps = []
    drill = Drill(kinds="defence", line=line, seed=2)
    questions = drill.questions(4, progress=lambda done, step: steps.append(done)).questions
    assert {each.expected for each in questions} == {"Yes", "No"}
    assert steps
    for each in questions:
        assert "a rule narrowed them" in each.prompt
        assert any("The solver goes on with" in step for step in each.working)
        studied = Spot.parse(line).study(hand=format_cards(each.hand))
        assert studied.defence.hands[format_cards(each.hand)].defend == (each.expected == "Yes")
        assert studied.hand.solver.strategy["f"] == pytest.approx(float(each.expected == "No"), abs=0.1)


def test_usual_spots_share_the_play_of_a_flop():
    flops, rng = SharedFlops(), Random(0)
    for _ in range(20):
        lines = [flops.spot("bet", tuple(Street)[1:], rng).line for _ in range(SHARING_A_FLOP)]
        assert len(set(lines)) == SHARING_A_FLOP
        assert len({str(line).split("|")[1].strip().removesuffix(", c") for line in lines}) == 1


def test_every_kind_comes_before_any_repeats_and_a_seed_fixes_them():
    first, again, other = (Drill(seed=seed, narrow="mdf").questions(11) for seed in (3, 3, 4))
    assert {each.kind for each in first.questions} == set(KINDS) - {HAND, "preflop", "mistake"}
    assert first == again != other


def test_a_line_with_only_a_bet_gets_no_questions_on_raises():
    assert not [kind for kind in Drill(line=BET).kinds if "raise" in kind]


def test_a_missed_kind_returns_first_even_in_a_later_sitting(db, clock):
    kinds = ["folds-bet", "mdf-bet", "equity-bet", "bluffs-bet"]
    drill = Drill(kinds=kinds, line=BET, db=db)
    for _ in kinds:
        question = drill.next_question()
        drill.answer(question, "5" if question.kind == "mdf-bet" else question.expected, 2)
    assert drill.summary().missed == ("mdf-bet",)
    clock.now += timedelta(minutes=2)
    assert drill.next_question().kind == "mdf-bet"
    assert {Drill(db=db, seed=seed).next_question().kind for seed in range(5)} == {"mdf-bet"}
    assert [each.kind for each in drill.progress().kinds if each.due_in == 0] == ["mdf-bet"]


def test_right_answers_lengthen_the_wait(db, clock):
    waits = []
    drill = Drill(kinds="folds-bet", db=db)
    for _ in range(4):
        question = drill.next_question()
        drill.answer(question, question.expected, 1)
        kind = drill.progress().kinds[0]
        waits.append(kind.due_in)
        clock.now = kind.due
    assert all(earlier < later for earlier, later in combinations(waits, 2))


def test_spots_come_from_the_largest_gap(db):
    import_hands(text=folded(30), db=db, threads=1)
    (row,) = report(db=db).rows
    question = Drill(kinds="mdf-bet", db=db).next_question()
    assert (question.row, question.answer) == (row.id, 0.75)
    assert "your largest gaps (folds 100%, needed 25%, in 30)" in question.source
    with Store.open(db) as store:
        assert store.hand(question.stored).line.up_to(-1) == question.line
    assert Drill(kinds="mdf-raise", db=db).next_question().source == "A usual spot."


def test_a_few_hands_are_used_but_not_called_a_gap(db):
    import_hands(text=folded(2), db=db, threads=1)
    assert "too few to show a gap" in Drill(kinds="mdf-bet", db=db).next_question().source


def test_spots_come_from_the_given_row(db):
    import_hands(text=history(150), db=db, threads=1)
    for row in report(["street"], db=db).rows:
        for question in Drill(row=row.id, db=db, seed=0, narrow="mdf").questions(7).questions:
            assert str(question.line.table().street) == row.keys["street"]


def test_a_first_version_store_gains_the_progress_and_a_rebuild_keeps_it(db, clock, monkeypatch):
    newer = db.with_name("newer.db")
    import_hands(text=folded(3), db=newer, threads=1)
    with monkeypatch.context() as old:
        old.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
        with connect(db, create=True):
            pass
    with closing(sqlite3.connect(db)) as connection:
        connection.execute("ATTACH ? AS newer", [str(newer)])
        for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            columns = ", ".join(f'"{row[1]}"' for row in connection.execute(f"PRAGMA table_info({table})"))
            connection.execute(f"REPLACE INTO {table} ({columns}) SELECT {columns} FROM newer.{table}")
        connection.commit()
        assert connection.execute("PRAGMA user_version").fetchone() == (1,)
    drill = Drill(kinds="mdf-bet", db=db)
    drill.answer(drill.next_question(), "75", 4)
    before = drill.progress()
    assert import_hands(db=db, rebuild=True, threads=1).rebuilt == 3
    assert drill.progress() == before
    assert (before.asked, before.correct) == (1, 1)


def test_a_file_that_is_no_store_is_left_alone(db):
    db.write_text("my notes " * 100)
    with pytest.raises(FileError, match="not a Foldline store"):
        Drill(db=db).next_question()
    assert db.read_text() == "my notes " * 100


SHORT = "2max 0.5/1 4bb:"


def test_preflop_questions_are_seeded_and_each_has_a_wrong_answer():
    first, again = (Drill(kinds="preflop", line=SHORT, seed=3).questions(30) for _ in range(2))
    assert first == again
    assert {each.line.table().hero for each in first.questions} == {0, 1}
    for each in first.questions:
        assert each.losses[each.choices.index(each.answer)] == 0
        assert max(each.losses) >= 0.1


def test_a_call_of_an_all_in_is_scored_by_its_equity(db):
    drill = Drill(kinds="preflop", line=SHORT, seed=3, db=db)
    question = next(each for each in drill.questions(30).questions if each.choices == ("Fold", "Call 3"))
    shoved = solve_preflop(question.line).ranges["SB"]
    call = 8 * equity(format_cards(question.hand), shoved).equities[0] - 3
    marked = drill.answer(question, "fold" if call > 0 else "call", 1)
    assert not marked.correct
    assert marked.lost_bb == pytest.approx(abs(call), abs=0.015)
    stored = next(each for each in Drill(db=db).progress().kinds if each.kind == "preflop")
    assert (stored.asked, stored.lost_bb, stored.lost_share) == (1, marked.lost_bb, None)
    assert drill.summary().lost_bb == marked.lost_bb


@pytest.mark.parametrize(("line", "said"), [("10max 0.5/1:", "up to 9"), ("2max 0.5/1 0.5bb:", "no choice")])
def test_a_table_that_cannot_be_drilled(line, said):
    with pytest.raises(FoldlineError, match=said):
        Drill(kinds="preflop", line=line).next_question()


def stop():
    raise KeyboardInterrupt


@pytest.mark.parametrize("ending", ["q\n", "", "Ctrl-C"])
def test_the_command_ends_cleanly_and_loses_nothing(foldline, monkeypatch, ending):
    typed = io.StringIO("what\n67\n10\n" + ending)
    read = typed.readline
    typed.readline = lambda: stop() if (line := read()) == "Ctrl-C" else line
    monkeypatch.setattr("sys.stdin", typed)
    run = foldline("drill", "--kind", "mdf-bet", "--line", BET)
    assert run.code == 0
    for shown in ("is not a rate", "Right.", "Wrong.", "MDF = 6 / (6 + 3) = 66.7%", "1 of 2 right"):
        assert shown in run.out
    assert foldline("drill", "--progress", "--json").json["asked"] == 2
    assert "50%" in foldline("drill", "--progress").out


def test_json_has_the_answers_and_stores_nothing(foldline, home):
    questions = foldline("drill", "--json", "--count", 3, "--kind", "equity-bet", "--line", BET).json[
        "questions"
    ]
    assert [each["answer"] for each in questions] == [0.25] * 3
    assert foldline("drill", "--progress", "--json").json["asked"] == 0
    assert not list(home.iterdir())


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("--kind", "out"), "Did you mean"),
        (("--kind", "hand"), "--solution"),
        (("--narrow", "guess"), "solve or mdf"),
        (("--count", 0), "from 1 to"),
        (("--solution", "nothing"), "no saved solution"),
        (("--line", "6max 0.5/1: UTG"), "Nobody faces"),
        (("--row", "street=turn"), "no store"),
    ],
)
def test_mistakes(foldline, arguments, said):
    run = foldline("drill", *arguments)
    assert run.code == 2
    assert said in run.err
