import json
import zipfile

import pytest
from pokerkit import HandHistory

from foldline import report, review_all, stats
from foldline.history.reviews import METHOD
from foldline.study.leaks import samples
from foldline.study.reviews.hand_job import HandJob
from foldline.study.reviews.hand_list import hand_page


def shipped(member):
    with zipfile.ZipFile(samples.SAMPLES_FILE) as archive:
        return archive.read(member).decode()


def test_the_samples_have_something_to_show_and_stay_out_of_the_data_folder(home):
    db = samples.sample_store()
    found, review = stats(db=db), review_all(db=db, stored_only=True)
    assert (found.hands, review.left, list(home.iterdir())) == (300, 0, [])
    assert 0.1 < found.stats["pfr"].rate < found.stats["vpip"].rate < 0.35
    assert report(db=db).rows
    assert len(review.leaks) == 3
    won = 0
    for hand in HandHistory.loads_all(shipped(samples.HANDS_MEMBER)):
        *_, end = hand
        won += end.payoffs[hand.players.index(samples.SAMPLE_HERO)]
    assert found.won_bb == pytest.approx(float(won), abs=0.1)

    page = hand_page(review, "losses", 10**6, db=db)
    assert (page.start, len(page.hands), page.total) == (275, 25, 300)
    assert [hand.won_bb for hand in page.hands] == sorted(hand.won_bb for hand in page.hands)


def test_the_shipped_reviews_are_those_of_the_present_method():
    """If not, run scripts/make_sample_hands.py."""
    assert json.loads(shipped(samples.REVIEWS_MEMBER))["method"] == METHOD
    hands = review_all(db=samples.sample_store(), stored_only=True).hands
    hand = next(hand for hand in hands if hand.costliest and not hand.costliest.street)
    before_the_flop = hand.line.partition(" |")[0]
    grades = HandJob(hand.key, before_the_flop, hand.seat, hand.cards).run(1)["grades"]
    assert max(grade.lost_bb for grade in grades) == pytest.approx(hand.costliest.ev_lost_bb, abs=0.01)


def test_a_damaged_or_unwritable_cache_gives_the_samples_all_the_same(solve_cache, monkeypatch):
    whole, made = samples.sample_store().read_bytes(), []
    monkeypatch.setattr(samples, "_filled", lambda: made.append(1) or whole)

    def next_run():
        samples.sample_store().unlink()
        assert samples.sample_store().read_bytes() == whole
        return len(made)

    before = next_run()
    assert next_run() == before
    (kept,) = (solve_cache / "answers").iterdir()
    with kept.open("r+b") as file:
        file.seek(4096)
        file.write(bytes(4096))
    assert next_run() == before + 1
    kept.unlink()
    kept.parent.rmdir()
    kept.parent.write_text("a file where the folder should be")
    assert next_run() == before + 2
