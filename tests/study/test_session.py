from datetime import UTC, datetime, timedelta
from threading import Event

import pytest

from foldline import Drill, import_hands, report, review_all
from foldline.core.errors import FoldlineError
from foldline.flops.runners import run_on_cores
from foldline.history import reviews
from foldline.history.writer import Writer
from foldline.study.drills import drill
from foldline.study.reviews.hand_job import HandJob


def phh(number, cards, actions, stack=100):
    """Hero is the big blind of six, and the button holds ace-queen."""
    hands = ["2c2d", cards, "3c3d", "4c4d", "6c6d", "AcQc"]
    dealt = [f"d dh p{seat} {hand}" for seat, hand in enumerate(hands, 1)]
    return (
        f"[{number}]\nvariant = 'NT'\nantes = {[0] * 6}\nblinds_or_straddles = [50, 100, 0, 0, 0, 0]\n"
        f"min_bet = 100\nstarting_stacks = {[stack * 100] * 6}\nactions = {dealt + actions.split(', ')}\n"
        f"hand = {number}\nplayers = ['a', 'Hero', 'b', 'c', 'd', 'e']\n"
    )


OPEN = "p3 f, p4 f, p5 f, p6 cbr 250, p1 f"
FOLDED_ACES, FOLDED_TRASH = phh(1, "AsAh", f"{OPEN}, p2 f"), phh(2, "7s2h", f"{OPEN}, p2 f")
CALLED_TRASH = phh(
    3,
    "8s2h",
    "p3 f, p4 f, p5 cbr 250, p6 cc, p1 f, p2 cc, d db KdKh9c, p2 cc, p5 cbr 400, p6 f, p2 f",
)
SESSION = FOLDED_ACES + FOLDED_TRASH + CALLED_TRASH


@pytest.fixture
def db(tmp_path):
    import_hands(text=SESSION, db=tmp_path / "hands.db", hero="Hero")
    return tmp_path / "hands.db"


def test_the_costliest_hand_comes_first_and_the_sums_agree(db):
    result = review_all(db=db)
    aces, call, trash = result.hands
    assert (aces.costliest.kind, aces.won_bb) == ("folding too much", -1)
    assert aces.ev_lost_bb > 4  # the pot, which a raise wins at the least
    assert (call.costliest.kind, call.ungraded) == ("calling too much", 2)
    assert 0 < call.ev_lost_bb < 1.5  # no more than the call
    assert (trash.ev_lost_bb, trash.costliest) == (0, None)
    assert (result.graded, result.ungraded, result.reviewed, result.reused) == (3, 2, 3, 0)
    total = aces.ev_lost_bb + call.ev_lost_bb
    assert result.ev_lost_bb_per_100 == pytest.approx(100 * total / 3)
    for losses in result.losses.values():
        assert sum(each.ev_lost_bb for each in losses) == pytest.approx(total)
    assert (result.leaks[0].name, result.leaks[0].key) == (
        "Folding too much before the flop, in single-raised pots",
        aces.key,
    )


def test_running_again_does_only_what_is_new_or_of_an_older_method(db, monkeypatch):
    stop = Event()
    stop.set()
    first = review_all(db=db, stop=stop)
    assert (first.reviewed, first.left) == (1, 2)
    assert review_all(db=db, stored_only=True).reused == 1
    second = review_all(db=db)
    assert (second.reviewed, second.reused, second.left) == (2, 1, 0)
    monkeypatch.setattr(reviews, "METHOD", "next")
    assert review_all(db=db, player="Hero", limit=1).reviewed == 3


def test_a_rebuild_keeps_the_review_of_a_hand_that_reads_as_it_did(db, monkeypatch):
    review_all(db=db)
    import_hands(db=db, rebuild=True, threads=1)
    assert review_all(db=db, stored_only=True).reused == 3
    renew = Writer.write

    def with_other_cards(writer, records, **options):
        first, *rest = records
        return renew(writer, [first._replace(cards=first.cards + " "), *rest], **options)

    monkeypatch.setattr(Writer, "write", with_other_cards)
    import_hands(db=db, rebuild=True, threads=1)
    assert review_all(db=db, stored_only=True).reused == 2


def test_a_crash_loses_only_the_hand_in_progress(db, monkeypatch):
    run, calls = HandJob.run, []

    def crash(job, threads):
        calls.append(job)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return run(job, threads)

    monkeypatch.setattr(HandJob, "run", crash)
    with pytest.raises(KeyboardInterrupt):
        review_all(db=db)
    assert review_all(db=db, stored_only=True).reused == 2


def test_workers_give_the_same_grades():
    jobs = [
        HandJob(hand, "6max 0.5/1: BTN r2.5, BB f", "BB", cards)
        for hand, cards in (("a", (51, 50)), ("b", (20, 1)))
    ]
    assert dict(run_on_cores(jobs, 2)) == {job: job.run(1) for job in jobs}


def test_a_file_of_many_hands_is_reviewed_as_a_session(foldline, db, tmp_path):
    (file := tmp_path / "two.phhs").write_text(FOLDED_ACES + FOLDED_TRASH)
    result = foldline("review", file, "--db", db, "--json").json
    assert [hand["cards"] for hand in result["hands"]] == ["AsAh", "7s2h"]
    out = foldline("review", "--all", "--db", db, "--seat", "BB").out
    assert "preflop: fold, best raise to" in out
    assert foldline("review", "--all", "--db", db, "--csv").out.startswith("table,name,key")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(("--all", "--hand", "AsAh"), "--hand"), (("2max 1/2: SB", "--stakes", "NL5"), "--all")],
)
def test_options_of_the_other_kind_of_review_are_refused(foldline, db, arguments, words):
    run = foldline("review", *arguments, "--db", db)
    assert (run.code, words in run.err) == (2, True)


def test_a_report_gives_the_solvers_folds_in_the_same_spots(db):
    assert report(db=db, who="hero", street="preflop").rows[0].solver is None
    review_all(db=db)
    solver = report(db=db, who="hero", street="preflop").rows[0].solver
    # The solver folds the two poor hands and plays the aces. Hero folded twice too.
    assert (solver.count, solver.folds, solver.solver_fold_rate) == (3, 2, pytest.approx(2 / 3))


def test_the_drill_replays_the_costliest_decision_until_it_is_learnt(db, monkeypatch):
    with pytest.raises(FoldlineError, match="No costly decision"):
        Drill(kinds="mistake", db=db)
    key = review_all(db=db).hands[0].key
    assert "mistake" in Drill(db=db).kinds
    sitting = Drill(kinds="mistake", db=db)
    first = sitting.next_question()
    assert (first.stored, sitting.answer(first, "fold", 3).correct) == (key, False)
    second = sitting.next_question()
    assert sitting.answer(second, "fold", 3).correct
    assert second.stored != key
    monkeypatch.setattr(drill, "_now", lambda: datetime.now(UTC) + timedelta(minutes=5))
    assert Drill(kinds="mistake", db=db).next_question().stored == key
