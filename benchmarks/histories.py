"""Importing beside PokerKit, how an import grows, and reports over a large store."""

import argparse
import json
import subprocess
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

from pokerkit import HandHistory
from timing import best_of, report

from foldline.study.leaks.importing import import_hands

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from generated_hands import HERO, generate

ROUNDS = 7
OURS, THEIRS = 5000, 250  # hands a round, so that both take about as long
REGULAR = next(faced.defender for hand in generate(100) for faced in hand.faced if faced.defender != HERO)
REPORTS = (
    "",
    "--by street,size",
    "--by who,street,against,size,relative,seat,pot-type",
    "--by stakes,street",
    "--by date",
    "--by street,size --since 2024-07-01",
    "--by player",
    "--by player --bluffs",
    f"--by street,size --player {REGULAR}",
    f"--by street,size --player {HERO}",
)
STATS = ("", "--by seat", "--by month", f"--player {REGULAR}")
# Run in a fresh process, so that the peak is the import's own.
IMPORT = """
import json, psutil, sys, threading, time
from foldline.study.leaks.importing import import_hands

def watch():
    global peak
    while True:
        memory = psutil.Process().memory_info()
        peak = max(peak, getattr(memory, "peak_wset", memory.rss))  # only Windows keeps the peak itself
        time.sleep(0.02)

peak = 0
threading.Thread(target=watch, daemon=True).start()
start = time.perf_counter()
imported = import_hands(sys.argv[1], db=sys.argv[2], threads=1).imported
print(json.dumps([imported, time.perf_counter() - start, peak / 1e6]))
"""


def beside_pokerkit(folder: Path) -> None:
    """Each round has new hands, so that no cache has met them. PokerKit gets the first of the same ones."""
    paths = [write_hands(folder, OURS, seed) for seed in range(ROUNDS)]
    samples = [first_hands(path, THEIRS) for path in paths]

    def ours() -> None:
        """From the file to a new store, committed and closed."""
        path = paths.pop()
        assert import_hands(path, db=path.with_suffix(".db"), threads=1).imported == OURS

    def theirs() -> None:
        """From text in memory, through every state, to the end of each hand."""
        with warnings.catch_warnings(action="ignore"):
            hands = HandHistory.from_pokerstars(samples.pop(), error_status=True)
            assert sum(not list(hand)[-1].status for hand in hands) == THEIRS

    our_time, their_time = best_of(ROUNDS, ours, theirs)
    rate, peer = OURS / our_time, THEIRS / their_time
    measured = f"{rate:,.0f} hands/s, PokerKit {peer:,.0f}: {rate / peer:.1f}x"
    report("PokerStars import, one core", measured, "25x", rate >= 25 * peer)


def first_hands(path: Path, hands: int) -> str:
    gap = "\n\n\n"
    return gap.join(path.read_text(encoding="utf-8").split(gap)[:hands]) + gap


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
    """The whole command, from starting Python to the last line printed."""
    for options in (*(f"report {each}" for each in REPORTS), *(f"stats {each}" for each in STATS)):
        command = [sys.executable, "-m", "foldline", *options.split(), "--db", str(db)]
        (taken,) = best_of(3, partial(subprocess.run, command, capture_output=True, check=True))
        report(options, f"{taken:.2f} s", "1 s", taken < 1)


def write_hands(folder: Path, hands: int, seed: int = 0) -> Path:
    path = folder / f"{hands}-{seed}.txt"
    with path.open("w", encoding="utf-8") as file:
        file.writelines(hand.text for hand in generate(hands, seed))
    return path


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1_000_000, help="a million need 3 GB of disk")
    hands = parser.parse_args().hands
    with tempfile.TemporaryDirectory() as name:
        beside_pokerkit(Path(name))
        reports(growth(Path(name), hands))
