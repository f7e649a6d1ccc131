"""The store's file: finding it, refusing one that is not ours, and bringing an old one up to date."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from foldline.core.errors import FileError, concerning
from foldline.core.files import PathLike, data_folder, require_writable
from foldline.core.messages import advice
from foldline.history import schema

_WAIT_SECONDS = 60  # for another import's batch
_READABLE_VERSION = 2  # a read-only store of this version still serves all but results and reviews
_CACHE_KIB = 64_000
_CHECKED_BYTES = 50_000_000  # a larger store would take seconds to check before each import


def store_path(db: PathLike | None) -> Path:
    try:
        return (data_folder() / "hands.db" if db is None else Path(db)).expanduser().resolve()
    except (OSError, ValueError, RuntimeError) as error:
        raise FileError(f"Cannot use {db!r} as a store: {error}.", argument="db") from None


def store_exists(db: PathLike | None) -> bool:
    """Whether there is a file with something in it. `connect` judges what."""
    path = store_path(db)
    return os.path.isfile(path) and path.stat().st_size > 0  # noqa: PTH113 - it raises for no name


@contextmanager
def connect(db: PathLike | None, *, create: bool = False) -> Iterator[sqlite3.Connection]:
    """An up-to-date store. Whatever SQLite finds wrong with the file inside the block becomes a FileError."""
    path = store_path(db)
    if create:
        if db is None:
            path.parent.mkdir(parents=True, exist_ok=True)
        with concerning(argument="db"):
            require_writable(path)
    elif not path.is_file():
        raise _no_store(path)
    address = f"{path.as_uri()}?mode={'rwc' if create else 'rw'}"
    try:
        with closing(
            sqlite3.connect(address, timeout=_WAIT_SECONDS, isolation_level=None, uri=True)
        ) as connection:
            _prepare(connection, path, create)
            yield connection
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.ProgrammingError):
            raise
        raise _explained(error, path) from None


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """All or nothing, with other writers kept out from the start so that what is read stays true."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def is_current(connection: sqlite3.Connection) -> bool:
    """False for an older store that is read-only, and so lacks the newer tables."""
    return bool(connection.execute("PRAGMA user_version").fetchone()[0] == len(schema.MIGRATIONS))


def _prepare(connection: sqlite3.Connection, path: Path, create: bool) -> None:
    version = _version(connection, path)
    if not (version or create):
        raise _no_store(path)
    outdated = version < len(schema.MIGRATIONS)
    connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
    if create:  # undoing one statement of a batch would otherwise need a file of its own
        connection.execute("PRAGMA temp_store = MEMORY")
    if outdated and version >= _READABLE_VERSION and not os.access(path, os.W_OK):
        return
    if create or outdated:
        small = path.stat().st_size <= _CHECKED_BYTES
        if small and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise _damaged(path)
        _use_wal(connection)
        connection.execute("PRAGMA synchronous = NORMAL")  # in WAL mode a power cut loses whole batches only
    if outdated:
        _migrate(connection, path)


def _version(connection: sqlite3.Connection, path: Path) -> int:
    """0 for a file with nothing in it."""
    owner, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != schema.APPLICATION_ID and (owner or version or tables):
        raise _foreign(path)
    if version > len(schema.MIGRATIONS):
        raise FileError(
            f"{path} was written by a newer Foldline: its version is {version},"
            f" and this one reads up to {len(schema.MIGRATIONS)}.",
            fix=advice("Upgrade Foldline, or give another file with {db}."),
            argument="db",
        )
    return int(version)


def _use_wal(connection: sqlite3.Connection) -> None:
    # SQLite does not wait for this lock itself, and two first imports may both want it.
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    from foldline.history.records import stored_identity  # which loads the readers

    connection.create_function("stored_identity", 3, stored_identity)
    with transaction(connection):
        for step in schema.MIGRATIONS[_version(connection, path) :]:  # another process may have been first
            for statement in step:
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _explained(error: sqlite3.Error, path: Path) -> FileError:
    match _code(error):
        case sqlite3.SQLITE_NOTADB:
            return _foreign(path)
        case sqlite3.SQLITE_CORRUPT:
            return _damaged(path)
        case sqlite3.SQLITE_FULL:
            fix = "The hands stored so far are safe. Make room, then import again to add the rest."
            return FileError(f"The disk that holds {path} is full.", fix=fix, argument="db")
        case sqlite3.SQLITE_BUSY:
            return FileError(
                f"Another program is writing to {path}.", fix="Try again when it has finished.", argument="db"
            )
    fix = (
        "Check that the file is a whole store, that you may write to its folder, and that the disk has room."
    )
    return FileError(f"Cannot use {path}: {error}.", fix=fix, argument="db")


def _no_store(path: Path) -> FileError:
    return FileError(
        f"There is no store of hands at {path}.", fix=advice("Make one with {@import_hands}."), argument="db"
    )


def _foreign(path: Path) -> FileError:
    return FileError(
        f"{path} is not a Foldline store.", fix=advice("Give another file with {db}."), argument="db"
    )


def _damaged(path: Path) -> FileError:
    return FileError(
        f"{path} is damaged.",
        fix=advice("Restore it from a backup, or import into a new file with {db}."),
        argument="db",
    )
