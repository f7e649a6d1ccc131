"""Importing beside PokerKit, how an import grows, and reports over a large store."""

import argparse
import datetime
import json
import subprocess
import sys
import tempfile
import warnings
from functools import partial
from itertools import count
from pathlib import Path

from pokerkit import HandHistory
from timing import best_of, report, seconds

from foldline.history.filters import Filters
from foldline.history.store import Store
from foldline.study.importing import import_hands

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from generated_hands import HERO, generate, history

OURS, THEIRS = 5000, 200  # hands a round, so that both take about as long
REPORTS = {
    "by street and size": (["street", "size"], Filters()),
    "by every part of the spot": (
        ["who", "street", "against", "size", "relative", "seat", "pot_type"],
        Filters(),
    ),
    "by stakes": (["stakes", "street"], Filters()),
    "by date": (["date"], Filters()),
    "by month and size": (["month", "size"], Filters(against=("bet",))),
    "since a date": (["who", "street", "size"], Filters(since=datetime.date(2024, 7, 1))),
    "by player": (["player"], Filters()),
    "by bettor on the river": (["player"], Filters(street=("river",), side="bettor")),
    "one player by size": (["street", "size"], Filters(who="player7")),
    "hero by name, by size": (["street", "size"], Filters(who=HERO)),
}
# Run in a fresh process, so that the peak is the import's own.
IMPORT = """
import json, resource, sys, time
from foldline.study.importing import import_hands
start = time.perf_counter()
imported = import_hands(sys.argv[1], db=sys.argv[2], threads=1).imported
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
print(json.dumps([imported, time.perf_counter() - start, peak]))
"""


def beside_pokerkit(folder: Path) -> None:
    path, sample, rounds = write_hands(folder, OURS), history(THEIRS), count()

    def ours() -> None:
        assert import_hands(path, db=folder / f"round{next(rounds)}.db", threads=1).imported == OURS

    def theirs() -> None:
        with warnings.catch_warnings(action="ignore"):
            replayed = [list(hand) for hand in HandHistory.from_pokerstars(sample)]
        assert len(replayed) == THEIRS

    our_time, their_time = best_of(3, ours, theirs)
    rate, peer = OURS / our_time, THEIRS / their_time
    measured = f"{rate:,.0f} hands/s, PokerKit {peer:,.0f}: {rate / peer:.1f}x"
    report("PokerStars import, one core", measured, "25x", rate >= 25 * peer)


def growth(folder: Path, hands: int) -> Path:
    """Gives the larger store."""
    each, peaks = [], []
    for size in (hands // 10, hands):
        path, db = write_hands(folder, size), folder / f"{size}.db"
        run = subprocess.run([sys.executable, "-c", IMPORT, path, db], capture_output=True, check=True)
        imported, taken, peak = json.loads(run.stdout)
        assert imported == size
        each.append(1e6 * taken / size)
        peaks.append(peak)
        path.unlink()
    sizes = f"{hands // 10:,} then {hands:,} hands"
    report(
        f"Time, {sizes}",
        f"{each[0]:.0f} then {each[1]:.0f} us a hand",
        "within 25%",
        each[1] < 1.25 * each[0],
    )
    measured = f"{peaks[0]:.0f} then {peaks[1]:.0f} MB; store {db.stat().st_size / 1e6:,.0f} MB"
    report(f"Memory, {sizes}", measured, "500 MB", max(peaks) < 500)
    return db


def reports(db: Path) -> None:
    for name, (by, filters) in REPORTS.items():
        taken = seconds(partial(tally, db, by, filters))
        report(f"Report {name}", f"{taken:.3f} s", "1 s", taken < 1)


def tally(db: Path, by: list[str], filters: Filters) -> None:
    with Store.open(db) as store:
        store.tally(by, filters)


def write_hands(folder: Path, hands: int) -> Path:
    path = folder / f"{hands}.txt"
    with path.open("w", encoding="utf-8") as file:
        file.writelines(hand.text for hand in generate(hands))
    return path


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1_000_000, help="a million need 3 GB of disk")
    hands = parser.parse_args().hands
    with tempfile.TemporaryDirectory() as name:
        beside_pokerkit(Path(name))
        reports(growth(Path(name), hands))
