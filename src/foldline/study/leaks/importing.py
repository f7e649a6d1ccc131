"""The `import` command: hand histories into the store."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from foldline.core.errors import FoldlineError, quoted
from foldline.core.files import PathLike
from foldline.core.results import Result
from foldline.core.work import Progress, thread_count
from foldline.history.backlog import clear_backlog
from foldline.history.database import check_everything, connect, store_exists, store_path
from foldline.history.disk_faults import network_warnings
from foldline.history.pipeline import process
from foldline.history.reading import SkipKind
from foldline.history.records import Record, record_of
from foldline.history.salvage import Salvaged, salvage
from foldline.history.seals import DamagedError
from foldline.history.sites import readers
from foldline.history.skips import SkipCount, SkipTally
from foldline.history.sources import HandOrSkip, HandText, Skipped, Source, find_hands
from foldline.history.writer import Writer

MAX_LISTED_SKIPS = 100
BATCH_HANDS = 5000
_BATCH_SECONDS = 5.0  # the most work that a kill can lose


@dataclass(frozen=True)
class Imported(Result):
    imported: int
    duplicates: int
    skipped: int  # hands, and files that gave none
    rebuilt: int
    kept: int  # stored hands that no longer read, and stay as they were
    stored: int  # all the hands now in the store
    db: str
    skips: tuple[Skipped, ...]  # the first MAX_LISTED_SKIPS; a kept hand has its key in place of a file
    warnings: tuple[str, ...]
    skip_counts: tuple[SkipCount, ...] = ()  # of every skipped or kept hand, listed or not
    hero_marked: int = 0  # hands that were stored already, and now have a hero or another one
    lost: int = 0  # hands that a damaged store had, and that could not be saved
    damaged_file: str | None = None  # where that store is kept


def import_hands(
    *paths: Source,
    text: str | None = None,
    encoding: str | None = None,
    db: PathLike | None = None,
    hero: str | None = None,
    rebuild: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Imported:
    """Add files, folders, zip archives or pasted `text` to the store. Importing again adds nothing.

    `hero` names your player in hands that name none. `rebuild` first reads every stored hand again, and saves
    what it can of a damaged store. `encoding` is that of the files, where the guess is wrong. It also
    corrects their stored names.
    """
    adding = bool(paths) or text is not None
    if not (adding or rebuild):
        raise FoldlineError(
            "There is nothing to import.", fix="Give a file, a folder or a zip archive.", argument="paths"
        )
    workers = thread_count(threads)
    middle = 0.5 if adding and rebuild else float(rebuild)
    found = find_hands(paths, text, _stretch(progress, middle, 1), encoding) if adding else ()
    saved = None
    if rebuild and _is_damaged(db):
        saved = salvage(store_path(db), hero, workers, _stretch(progress, 0, middle))
    with connect(db, create=adding, write=True) as connection:
        clear_backlog(connection, progress, workers)
        run = _Run(Writer(connection, hero, respell=encoding is not None), workers)
        stored = _stored_hands(run.writer, _stretch(progress, 0, middle)) if rebuild and not saved else ()
        old, new = run.write(stored, renew=True), run.write(found, renew=False)
        total = run.writer.count()
    warnings = [*(_losses(saved) if saved else ()), *network_warnings(store_path(db))]
    warnings += [f"In {count:,} of these hands: {note}" for note, count in run.assumed.items()]
    if hero is not None and not (run.writer.met_hero or (saved and saved.met_hero)):
        warnings.append(f"None of these hands has a player named {quoted(hero)}.")
    return Imported(
        imported=new["added"],
        duplicates=new["known"],
        skipped=new["skipped"],
        rebuilt=saved.hands if saved else old["known"],
        kept=old["skipped"],
        stored=total,
        db=str(store_path(db)),
        skips=tuple(run.skips),
        warnings=tuple(warnings),
        skip_counts=run.tally.counts(),
        hero_marked=len(run.writer.marked),
        lost=saved.lost["hands"] if saved else 0,
        damaged_file=str(saved.damaged_file) if saved else None,
    )


def _is_damaged(db: PathLike | None) -> bool:
    try:
        if store_exists(db):
            with connect(db, write=True) as connection:
                check_everything(connection)
                all(Writer(connection).texts())  # an older store's texts may have been sealed as they were
    except DamagedError:
        return True
    return False


def _losses(saved: Salvaged) -> Iterator[str]:
    yield f"The store was damaged, and is made anew. The old file is kept as {saved.damaged_file}"
    names = {
        "hands": "Hands",
        "reviews": "Reviews",
        "drill_answers": "Drill answers",
        "drill_schedule": "Drill due dates",
    }
    for table, name in names.items():
        if saved.lost[table]:
            again = " Import your histories again to get them back." * (table == "hands")
            yield f"{name} that could not be saved: {saved.lost[table]:,}.{again}"
    if not saved.counted:
        yield "The old file no longer tells how much it held, so more may be missing than is counted."


class _Run:
    def __init__(self, writer: Writer, workers: int) -> None:
        self.writer, self._workers = writer, workers
        self.skips: list[Skipped] = []
        self.tally = SkipTally()
        self.assumed: Counter[str] = Counter()

    def write(self, found: Iterable[HandOrSkip], *, renew: bool) -> Counter[str]:
        counts: Counter[str] = Counter()
        for batch in _batches(process(found, record_of, self._workers)):
            records = [item for item in batch if isinstance(item, Record)]
            skips = [item for item in batch if isinstance(item, Skipped)]
            added = self.writer.write(records, renew=renew)
            counts.update(added=added, known=len(records) - added, skipped=len(skips))
            self.assumed.update(note for record in records for note in record.assumed)
            self.skips += skips[: MAX_LISTED_SKIPS - len(self.skips)]
            self.tally.add(skips)
        return counts


def _batches(results: Iterator[Record | Skipped]) -> Iterator[list[Record | Skipped]]:
    for first in results:
        batch, due = [], time.monotonic() + _BATCH_SECONDS
        for item in islice(chain([first], results), BATCH_HANDS):
            batch.append(item)
            if time.monotonic() > due:
                break
        yield batch


def _stored_hands(writer: Writer, progress: Progress | None) -> Iterator[HandOrSkip]:
    total = writer.count()
    for done, (key, site, text) in enumerate(writer.texts(), 1):
        known = site in readers()
        yield (
            HandText(key, site, text)
            if known
            else Skipped(key, "", f"There is no reader for {quoted(site)}.", SkipKind.GARBLED)
        )
        if progress and (done % 100 == 0 or done == total):
            progress(min(1.0, done / total))


def _stretch(progress: Progress | None, start: float, end: float) -> Progress | None:
    return None if progress is None else lambda done: progress(start + done * (end - start))
