"""Keep what this version promises and stores, for every later version's tests. From `tests`:

python -m compatibility.release
"""

import os
import sqlite3
import sys
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from compatibility import samples
from compatibility.surface import surface, write_pins
from generated_hands import history

import foldline


def write(folder):
    write_pins(folder / "surface.txt", surface())
    os.environ["FOLDLINE_HOME"] = str(home := folder / "home")
    foldline.save_range(samples.SAVED_RANGE, "kept")
    (home / "profiles").mkdir()
    foldline.init_profile(home / "profiles" / "kept.toml")
    write_store(home / "hands.db")
    (home / "solutions").mkdir()
    foldline.solve(samples.POLAR_RIVER, target="0.01%", out=home / "solutions" / "kept.fold")
    for name, options in {"turn": {}, "small": {"small": True}, "compressed": {"compress": True}}.items():
        foldline.solve(samples.LOCKED_TURN, target="0.05%", out=folder / f"{name}.fold", **options)
    foldline.solve(samples.DRAWS, target="0.1%", out=folder / "draws.fold")
    for name in ("spot.toml", "spot.json"):
        foldline.solve(samples.EVERY_KEY, dry_run=True, save_spot=folder / name)
    foldline.batch(samples.NUTS_ON_FLOPS, samples.FLOPS, folder / "batch", threads=1)
    foldline.solve(**samples.QUADS, quick=True, out=folder / "quick.fold")
    foldline.solve(
        samples.PRIZES_RIVER, target="0.01%", out=folder / "prizes.fold", save_spot=folder / "prizes.toml"
    )
    foldline.batch(**samples.QUADS, flops=samples.FLOPS, threads=1)


def write_store(db):
    foldline.import_hands(text=history(samples.HANDS), threads=1)
    foldline.review_all(threads=1)
    drill = foldline.Drill(kinds=["mdf-bet"], seed=1)
    for right in (True, False):
        question = drill.next_question()
        drill.answer(question, question.expected if right else "0%", seconds=3)
    with closing(sqlite3.connect(db)) as store:
        store.execute("VACUUM")


if __name__ == "__main__":
    folder = Path(__file__).parent / version("foldline")
    if folder.exists():
        sys.exit(f"{folder} is released and must not change. Raise the version first.")
    folder.mkdir()
    write(folder)
