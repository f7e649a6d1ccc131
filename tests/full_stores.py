"""A store with something in every table, and all that the reading commands say of it."""

import re

from generated_hands import history
from pytest import approx

from foldline import Drill, import_hands, report, review_all, stats
from foldline.history import reviews
from foldline.history.database import connect
from foldline.history.store import Store
from foldline.study.drills import drill_spots
from foldline.study.drills.drill_mistakes import own_mistakes
from foldline.study.reviews.hand_list import hand_page

REVIEWS, ANSWERS = 4, 3
_FRACTION = re.compile(r"-?\d+\.\d+(?:e-?\d+)?")


def fill(db, hands):
    import_hands(text=history(hands), db=db, threads=1)
    with Store.open(db) as store, connect(db, write=True) as connection:
        for hand in store.played(limit=REVIEWS):
            grade = reviews.Grade(0, 0, hand.seat, 1, "f", "c", "fold", hand.number / 8, 0.25)
            reviews.keep(connection, hand.number, hand.player, [grade], 0)
    drill = Drill(kinds="mdf-bet", db=db, seed=1)
    for _ in range(ANSWERS):
        drill.answer(drill.next_question(), "75", 4)


def keys_in(db):
    with Store.open(db) as store:
        return [hand.key for hand in store.hands()]


def is_same(one, other):
    """But for the last digits of a sum, which depend on the order of adding."""
    figures = [[float(each) for each in _FRACTION.findall(repr(said))] for said in (one, other)]
    words = [_FRACTION.sub("", repr(said)) for said in (one, other)]
    return words[0] == words[1] and figures[0] == approx(figures[1], rel=1e-4, abs=1e-4)


def readings(keys):
    """By name, each a function of the store's path."""

    def hands(db):
        with Store.open(db) as store:
            return [store.hand(key) for key in keys]

    def drilled(db):
        return [
            (each.asked, each.correct, each.due) for each in Drill(kinds="mdf-bet", db=db).progress().kinds
        ]

    return {
        "report": lambda db: report("street,seat,size,against,stakes", db=db).to_json(),
        "players": lambda db: report("player", db=db).to_json(),
        "months": lambda db: report("month", db=db).to_json(),
        "decisions": lambda db: report("player,size", db=db).to_json(),
        "listed": lambda db: report(hands="all", db=db).to_json(),
        "stats": lambda db: stats("seat", db=db).to_json(),
        "pool": lambda db: stats(who="pool", db=db).to_json(),
        "reviews": lambda db: review_all(stored_only=True, db=db).to_json(),
        "page": lambda db: hand_page(review_all(stored_only=True, db=db), "newest", 0, db=db),
        "hands": hands,
        "spots": lambda db: (drill_spots.own_spots(db), own_mistakes(db)),
        "drill": drilled,
    }
