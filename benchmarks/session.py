"""Session review on the Pluribus hands: its speed and memory, what it charges, and planted blunders.

    python benchmarks/session.py [FOLDER]

The peer for speed is one hand's own `review`, on the README's hand, with the same cores.
"""

import argparse
import resource
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from real_play import HISTORIES
from review import LINE
from timing import seconds

import foldline
from foldline.core.cards import Cards, format_cards
from foldline.core.work import thread_count
from foldline.history.store import Store
from foldline.study.reviews.hand_job import HandJob
from foldline.table import Line, Move

PLANTED = 8


def is_strong(cards: Cards, board: Cards) -> bool:
    return foldline.equity(format_cards(cards), "random", board=board).equities[0] > 0.9


def blunders(db: Path) -> Iterator[HandJob]:
    """The largest pots won with a hand that beats nine in ten, with its last call or raise made a fold."""
    with Store.open(db) as store:
        hands = sorted(store.played(), key=lambda hand: -(hand.won_bb or 0))
    for hand in hands:
        line = Line.parse(hand.line)
        last = max(
            (at for at, action in enumerate(line.actions) if line.setup.seats[action.seat] == hand.seat),
            default=0,
        )
        table = line.up_to(last).table()
        if table.to_call and table.board and is_strong(hand.cards, table.board):
            table.act(Move.FOLD)
            yield HandJob(hand.key, str(Line.of(table)), hand.seat, hand.cards)


def main(folder: Path, scratch: Path) -> None:
    db = scratch / "hands.db"
    foldline.import_hands(*sorted(folder.glob("pluribus-*")), db=db, hero="Pluribus")
    foldline.review(
        "6max 0.5/1 50bb: CO r3, BB c | Ks8d4c x, b2", hand="7h6h", from_street="preflop"
    )  # compiles
    one, started = seconds(lambda: foldline.review(LINE, hand="Kh4h")), time.perf_counter()
    result = foldline.review_all(db=db)
    each = (time.perf_counter() - started) / result.reviewed
    own, worker = (
        resource.getrusage(who).ru_maxrss / 1024 for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    print(f"{3600 / each:,.0f} hands an hour, each in {each / one:.2f} of the one hand's time")
    print(f"Peak memory: {worker:.0f} MB in each of {thread_count(None)} workers, and {own:.0f} MB here")
    share = result.graded / (result.graded + result.ungraded)
    print(f"{share:.1%} of decisions graded; {result.ev_lost_bb_per_100:.1f}bb lost in 100 hands")
    planted(db, [hand.ev_lost_bb for hand in result.hands])


def planted(db: Path, real: list[float]) -> None:
    for job, _ in zip(blunders(db), range(PLANTED), strict=False):
        lost = sum(grade.lost_bb for grade in job.run(thread_count(None))["grades"])
        print(f"Planted in {job.key}: {lost:.1f}bb, below {sum(each > lost for each in real)} real hands")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=HISTORIES)
    with tempfile.TemporaryDirectory() as name, patch.dict("os.environ", FOLDLINE_CACHE=name):
        main(parser.parse_args().folder, Path(name))
