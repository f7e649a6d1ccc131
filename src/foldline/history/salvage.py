"""Making a new store of all that can be read in a damaged one, which is kept beside it."""

import json
import sqlite3
from collections.abc import Iterator
from itertools import count, islice, tee
from pathlib import Path
from typing import NamedTuple

from foldline.core.errors import on_disk
from foldline.core.work import Progress
from foldline.history import drill_log, reviews
from foldline.history.backlog import BATCH_HANDS
from foldline.history.database import connect, files_of, transaction
from foldline.history.pages import Pages
from foldline.history.pipeline import process
from foldline.history.records import DIGEST_BYTES, Record, record_of
from foldline.history.remains import OldHand, Remains
from foldline.history.splitting import HandText, Skipped
from foldline.history.writer import Writer


class Salvaged(NamedTuple):
    hands: int
    lost: dict[str, int]  # by table
    counted: bool  # whether the old file still told how much it held. If not, `lost` is the least
    met_hero: bool
    damaged_file: Path


def salvage(path: Path, hero: str | None, threads: int, progress: Progress | None) -> Salvaged:
    """The damaged store stays in its place until the new one is whole."""
    draft = path.with_name(f"{path.name}.rebuilding")
    with on_disk(f"rebuild {path}"):
        _remove(draft)
        try:
            with Pages.open(*files_of(path)[:2]) as pages, connect(draft, create=True) as connection:
                remains, writer = Remains(pages), Writer(connection, hero)
                reviewed = _save_hands(remains, writer, hero, threads, progress)
                saved = {"hands": writer.count(), **_save_records(remains, reviewed, connection)}
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # closing would hide a full disk
            aside = _set_aside(path)
            draft.replace(path)
        finally:
            _remove(draft)
    seen = {
        "hands": _last_number({number for number, _ in remains.places}),
        "reviews": len(remains.reviews.keys() | remains.grades.keys()),
        "drill_answers": _last_number(set(remains.answers)),
        "drill_schedule": len(remains.cards),
    }
    lost = {table: max(0, remains.ledger.get(table, seen[table]) - saved[table]) for table in saved}
    return Salvaged(saved["hands"], lost, saved.keys() <= remains.ledger.keys(), writer.met_hero, aside)


def _save_hands(
    remains: Remains, writer: Writer, hero: str | None, threads: int, progress: Progress | None
) -> dict[int, bytes]:
    """Gives the digests, by their old numbers, of the hands whose reviews still hold."""
    reviewed, wanted, done = dict[int, bytes](), {hand for hand, _ in remains.reviews}, 0
    found = _read_again(remains, hero, threads)
    while batch := list(islice(found, BATCH_HANDS)):
        writer.write([record for _, record in batch])
        for old, record in batch:
            if old.number in wanted and old.intact and old.line == record.line:
                reviewed[old.number] = record.digest
            elif old.number in wanted and not old.intact:  # its number may be what is damaged
                reviewed.setdefault(old.number, record.digest)
        done += len(batch)
        if progress:
            progress(min(1.0, done / len(remains.places)))
    return reviewed


def _read_again(remains: Remains, hero: str | None, threads: int) -> Iterator[tuple[OldHand, Record]]:
    olds, ahead = tee(remains.hands())
    texts = (HandText("", old.site, old.text) if old.site else Skipped("", "", "") for old in ahead)
    last_hero = None
    for old, record in zip(olds, process(texts, record_of, threads), strict=True):
        if isinstance(record, Skipped):
            continue
        players = json.loads(record.players)
        # A damaged name of a hero is most likely that of the hand before.
        names = (record.hero, hero, old.hero, last_hero if old.hero or old.intact is False else None)
        last_hero = next((name for name in names if name and name in players), None)
        # A hand whose names were corrected keeps the key that it had.
        keeps_key = record.identity and old.intact is not False and _is_digest(old.digest)
        yield old, record._replace(hero=last_hero, digest=old.digest if keeps_key else record.digest)


def _is_digest(value: object) -> bool:
    return isinstance(value, bytes) and len(value) == DIGEST_BYTES


def _save_records(
    remains: Remains, digests: dict[int, bytes], connection: sqlite3.Connection
) -> dict[str, int]:
    """A review is saved whole or not at all."""
    kept = 0
    with transaction(connection):
        for (hand, player), review in remains.reviews.items():
            grades, (_, _, _, graded, *_) = remains.grades.get((hand, player), {}).values(), review
            found = connection.execute("SELECT number FROM hands WHERE digest = ?", (digests.get(hand),))
            if (number := found.fetchone()) and len(grades) == graded:
                reviews.put(connection, number + review[1:], [number + grade[1:] for grade in grades])
                kept += 1
        for _, answer in sorted(remains.answers.items()):
            drill_log.put_answer(connection, answer)
        for kind, card in remains.cards.items():
            drill_log.put_card(connection, kind, card)
    return {"reviews": kept, "drill_answers": len(remains.answers), "drill_schedule": len(remains.cards)}


def _last_number(numbers: set[int]) -> int:
    """Rows are numbered from 1. One with no neighbour may have a damaged number."""
    return max([len(numbers), *(number for number in numbers if number - 1 in numbers)])


def _set_aside(path: Path) -> Path:
    """With its log, which SQLite would otherwise apply to the new store."""
    names = (path.with_name(f"{path.name}.damaged{f'-{each}' * (each > 1)}") for each in count(1))
    aside = next(name for name in names if not any(file.exists() for file in files_of(name)))
    for file, new in zip(files_of(path), files_of(aside), strict=True):
        if file.exists():
            file.rename(new)
    return aside


def _remove(path: Path) -> None:
    for file in files_of(path):
        file.unlink(missing_ok=True)
