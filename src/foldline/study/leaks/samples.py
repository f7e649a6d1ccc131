"""Generated hands for a first look, in a store of their own. scripts/make_sample_hands.py makes them."""

import hashlib
import json
import zipfile
from importlib.metadata import version
from pathlib import Path
from threading import Lock

from foldline.core.errors import FileError, reason_of
from foldline.core.files import cache_folder
from foldline.history import reviews
from foldline.history.database import connect, store_exists
from foldline.history.store import Store
from foldline.study.leaks.importing import import_hands

SAMPLES_FILE = Path(__file__).with_name("samples.zip")
HANDS_MEMBER, REVIEWS_MEMBER = "hands.phhs", "reviews.json"
SAMPLE_HERO = "Hero"

_FILLING = Lock()  # a page asks from several threads at once


def sample_store() -> Path:
    """The store's file, filled when it is first asked for. Hero's hands come reviewed."""
    edition = hashlib.sha256(SAMPLES_FILE.read_bytes()).hexdigest()[:12]
    path = cache_folder() / "samples" / f"{version('foldline')}-{edition}.db"
    with _FILLING, zipfile.ZipFile(SAMPLES_FILE) as shipped:
        graded = json.loads(shipped.read(REVIEWS_MEMBER))["hands"]
        if _reviewed(path) < len(graded):  # which also finishes a filling that was cut off
            _make_folder(path.parent)
            import_hands(text=shipped.read(HANDS_MEMBER).decode(), db=path, hero=SAMPLE_HERO, threads=1)
            with Store.open(path) as store, connect(path) as connection:
                for hand in store.played():
                    grades, ungraded = graded[hand.key]
                    kept = [reviews.Grade(*grade) for grade in grades]
                    reviews.keep(connection, hand.number, hand.player, kept, ungraded)
    return path


def _reviewed(path: Path) -> int:
    if not store_exists(path):
        return 0
    with connect(path) as connection:
        return sum(player == SAMPLE_HERO for _, player in reviews.reviewed(connection))


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        fix = "Set FOLDLINE_CACHE to a folder that you may write to."
        raise FileError(f"Cannot keep the sample hands in {folder}: {reason_of(error)}.", fix=fix) from None
