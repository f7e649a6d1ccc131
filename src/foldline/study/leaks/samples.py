"""Generated hands for a first look, in a store of their own. scripts/make_sample_hands.py makes them."""

import atexit
import hashlib
import json
import zipfile
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from foldline.core.errors import on_disk
from foldline.core.files import replacing
from foldline.history import reviews
from foldline.history.database import connect
from foldline.history.store import Store
from foldline.study.game.kept_answers import kept_answer
from foldline.study.leaks.importing import import_hands

SAMPLES_FILE = Path(__file__).with_name("samples.zip")
HANDS_MEMBER, REVIEWS_MEMBER = "hands.phhs", "reviews.json"
SAMPLE_HERO = "Hero"

_FILLING = Lock()  # a page asks from several threads at once


def sample_store() -> Path:
    """The store's file, in which Hero's hands come reviewed.

    It is this run's own copy. The cached one is never opened as a store, so its checksum always holds.
    """
    with _FILLING, on_disk("keep the sample hands in the temporary folder"):
        path = _own_folder() / "samples.db"
        if not path.exists():
            edition = hashlib.sha256(SAMPLES_FILE.read_bytes()).hexdigest()
            data = kept_answer(("samples", edition), _filled)
            path.parent.mkdir(0o700, exist_ok=True)  # the system may clear it while a server runs
            with replacing(path) as file:
                file.write(data)
    return path


@cache
def _own_folder() -> Path:
    folder = TemporaryDirectory(prefix="foldline-", ignore_cleanup_errors=True)
    atexit.register(folder.cleanup)
    return Path(folder.name)


def _filled() -> bytes:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, zipfile.ZipFile(SAMPLES_FILE) as shipped:
        path, graded = Path(folder) / "samples.db", json.loads(shipped.read(REVIEWS_MEMBER))["hands"]
        import_hands(text=shipped.read(HANDS_MEMBER).decode(), db=path, hero=SAMPLE_HERO, threads=1)
        with Store.open(path) as store, connect(path, write=True) as connection:
            for hand in store.played():
                grades, ungraded = graded[hand.key]
                kept = [reviews.Grade(*grade) for grade in grades]
                reviews.keep(connection, hand.number, hand.player, kept, ungraded)
        return path.read_bytes()
