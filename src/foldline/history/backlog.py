"""The hands of an older store, read again from their text to give what a newer schema keeps."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from foldline.core.errors import FoldlineError
from foldline.core.work import Progress
from foldline.history.database import transaction, try_a_write
from foldline.history.pipeline import process
from foldline.history.plays import plays_of
from foldline.history.records import Record, original_text, record_of
from foldline.history.schema import SEALED
from foldline.history.seals import DamagedError, seal
from foldline.history.sites import readers
from foldline.history.splitting import HandOrSkip, HandText, Skipped
from foldline.history.writer import Writer
from foldline.table import Line

BATCH_HANDS = 2000  # the most that a kill can lose


def backlog(connection: sqlite3.Connection) -> range:
    """The numbers of the hands that are still to be read again."""
    done, last = connection.execute("SELECT done, last FROM backlog").fetchone()
    return range(done + 1, last + 1)


def clear_backlog(
    connection: sqlite3.Connection, progress: Progress | None = None, threads: int | None = None
) -> None:
    """Each batch commits with the place that it reached, so that the next run goes on from there."""
    if not (numbers := backlog(connection)):
        return
    connection.execute("PRAGMA synchronous = NORMAL")
    try_a_write(connection)
    writer = Writer(connection)
    results = zip(numbers, process(stored_texts(connection, numbers), record_of, threads), strict=True)
    while batch := dict(islice(results, BATCH_HANDS)):
        with transaction(connection):
            due = backlog(connection)  # another process may be doing the same
            read = {
                number: each for number, each in batch.items() if number in due and isinstance(each, Record)
            }
            writer.renew(read)
            for number in batch.keys() - read.keys():
                if number in due:
                    _keep_without_result(connection, writer, number)
            connection.execute("UPDATE backlog SET done = max(done, ?)", (max(batch),))
        if progress:
            progress(max(batch) / numbers[-1])


def stored_texts(connection: sqlite3.Connection, numbers: Iterable[int]) -> Iterator[HandOrSkip]:
    """One for each number. No statement stays open while the caller writes."""
    for number in numbers:
        [(site, packed)] = connection.execute("SELECT site, text FROM hands WHERE number = ?", (number,))
        found: HandOrSkip = Skipped("", "", "")
        with suppress(DamagedError):  # one damaged text must not keep a store from opening
            if site in readers():
                found = HandText("", site, original_text(packed))
        yield found


def _keep_without_result(connection: sqlite3.Connection, writer: Writer, number: int) -> None:
    """Its stored line still tells how it was played."""
    sql = "SELECT line, players, cards FROM hands WHERE number = ?"
    line, players, cards = connection.execute(sql, (number,)).fetchone()
    with suppress(FoldlineError):
        writer.replace_plays(number, plays_of(Line.parse(line), json.loads(players), json.loads(cards)))
    [row] = connection.execute(f"SELECT {SEALED['hands']} FROM hands WHERE number = ?", (number,))
    connection.execute("UPDATE hands SET seal = ? WHERE number = ?", (seal(*row), number))
