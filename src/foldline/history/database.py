"""The store's file: finding it, opening it on any disk, refusing one that is not ours, and upgrading it."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from urllib.parse import quote
from zlib import crc32

from foldline.core.errors import FileError, FoldlineError, concerning, on_disk
from foldline.core.files import PathLike, data_folder, require_writable
from foldline.core.messages import advice
from foldline.core.work import Progress
from foldline.history import schema, soundness
from foldline.history.disk_faults import code_of, disk_fault, is_disk_fault, read_only
from foldline.history.seals import DamagedError, require, seal

CHECKED_BYTES = 2_000_000  # up to here, every row is checked before any is used
_PAGES_CHECKED_BYTES = 50_000_000  # a larger store would take seconds to check before each import
_WAIT_SECONDS = 60  # for another import's batch
_CACHE_KIB = 64_000
_MOST_VERSIONS = 255
_NO_LOCKS = "win32-none" if os.name == "nt" else "unix-none"
# What a value of the wrong kind leads to, in SQLite or in the code that takes it.
_SYMPTOMS = (sqlite3.DatabaseError, ArithmeticError, AttributeError, LookupError, TypeError, ValueError)

Stamp = tuple[tuple[int, int], ...]

_found_sound: dict[Path, Stamp] = {}


def store_path(db: PathLike | None) -> Path:
    try:
        return (data_folder() / "hands.db" if db is None else Path(db)).expanduser().resolve()
    except (OSError, ValueError, RuntimeError) as error:
        raise FileError(f"Cannot use {db!r} as a store: {error}.", argument="db") from None


def store_exists(db: PathLike | None) -> bool:
    """Whether there is a file with something in it. `connect` judges what."""
    path = store_path(db)
    return os.path.isfile(path) and path.stat().st_size > 0  # noqa: PTH113 - it raises for no name


def files_of(path: Path) -> tuple[Path, Path, Path]:
    """The store, its log, which has the newest changes, and the log's index."""
    return path, path.with_name(f"{path.name}-wal"), path.with_name(f"{path.name}-shm")


def stamp_of(path: Path) -> Stamp:
    """The size and time of the store and, if that holds anything, of its log."""
    found = []
    for file in files_of(path)[:2]:
        try:
            about = file.stat()
        except FileNotFoundError:
            continue
        found += [(about.st_size, about.st_mtime_ns)] * bool(about.st_size)
    return tuple(found)


@contextmanager
def connect(
    db: PathLike | None, *, create: bool = False, write: bool = False, progress: Progress | None = None
) -> Iterator[sqlite3.Connection]:
    """An up-to-date store. Whatever is found wrong with the file inside the block becomes a FileError.

    Without `create` or `write` it is for reading, and may be a copy, whose making `progress` follows.
    """
    path, write = store_path(db), write or create
    if create:
        if db is None:
            with on_disk(f"make the folder {path.parent}"):
                path.parent.mkdir(parents=True, exist_ok=True)
        with concerning(argument="db"):
            require_writable(path)
    elif not path.is_file():
        raise _no_store(path)
    if write and path.exists() and not os.access(path, os.W_OK):
        raise read_only(path)
    stamp = stamp_of(path)
    with _explaining(path), ExitStack() as stack:
        opening = _to_write(path, create) if write else _to_read(path, stamp)
        connection = stack.enter_context(opening)
        stack.enter_context(_suspecting(connection))
        version = _version(connection, path)
        if not (version or create):
            raise _no_store(path)
        try:
            if create or version < len(schema.MIGRATIONS):
                _prepare_to_write(connection, path)
        except sqlite3.OperationalError as error:
            if write or not is_disk_fault(error):
                raise
            from foldline.history.stand_in import stand_in  # which loads the readers

            connection = stack.enter_context(stand_in(connection, path, progress))
        if version:
            _check(connection, path, stamp)
        yield connection


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """All or nothing, with other writers kept out from the start so that what is read stays true."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


@contextmanager
def one_view(connection: sqlite3.Connection) -> Iterator[None]:
    """Reads inside see no other writer's changes."""
    connection.execute("BEGIN")
    with connection:
        yield


def try_a_write(connection: sqlite3.Connection) -> None:
    """Before long work whose result goes to the store. It leaves everything as it was."""
    with transaction(connection):
        for change in ("+", "-"):  # SQLite does not write a row that is set to what it is
            connection.execute(f"UPDATE backlog SET last = last {change} 1")


def is_read_only(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA query_only").fetchone()[0])


def opened(name: PathLike, options: str) -> sqlite3.Connection:
    # The name is escaped whole. In `Path.as_uri` a share's server is an authority, which SQLite refuses.
    address = f"file:{quote(os.fsencode(name), safe='')}?{options}"
    connection = sqlite3.connect(address, timeout=_WAIT_SECONDS, isolation_level=None, uri=True)
    connection.create_function("crc32", -1, crc32)
    return connection


def migrate(connection: sqlite3.Connection) -> None:
    from foldline.history.records import stored_identity  # which loads the readers

    connection.create_function("stored_identity", 3, stored_identity)
    connection.create_function("seal", -1, seal)
    with transaction(connection):
        for step in schema.MIGRATIONS[_stated_version(connection) :]:  # another process may have been first
            for statement in step:
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")


@contextmanager
def _to_write(path: Path, create: bool) -> Iterator[sqlite3.Connection]:
    with closing(opened(path, "mode=rwc" if create else "mode=rw")) as connection:
        _start(connection)
        connection.execute("PRAGMA temp_store = MEMORY")  # undoing one statement would need a file of its own
        yield connection


@contextmanager
def _to_read(path: Path, stamp: Stamp) -> Iterator[sqlite3.Connection]:
    """SQLite makes a log and its index beside the store even to read it. Where it cannot, we go without."""
    writable = os.access(path, os.W_OK)
    # Those of a read-only store would be left behind, read-only too, and refuse a later import.
    if writable or files_of(path)[2].exists():
        with closing(opened(path, "mode=rw")) as connection:
            try:
                _start(connection)
            except sqlite3.OperationalError as error:
                if not is_disk_fault(error):
                    raise
            else:
                connection.execute(f"PRAGMA query_only = {not writable}")
                yield connection
                return
    # `immutable` would pass over the hands in a log. In exclusive mode the log's index is kept in memory.
    has_log = len(stamp) > 1
    with closing(opened(path, f"mode=ro&vfs={_NO_LOCKS}" if has_log else "immutable=1")) as connection:
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        connection.execute("PRAGMA query_only = ON")
        try:
            _start(connection)
            connection.execute("PRAGMA temp_store = MEMORY")  # a sort may have no disk to spill to
            yield connection
        except Exception:
            _require_unchanged(path, stamp)
            raise
        _require_unchanged(path, stamp)


def _start(connection: sqlite3.Connection) -> None:
    """The first read, at which SQLite opens the log and reads the tables' declarations."""
    try:
        connection.execute("SELECT 1 FROM sqlite_master LIMIT 1").fetchall()
    except (sqlite3.OperationalError, UnicodeDecodeError) as error:  # its message may quote a damaged name
        require(code_of(error) not in (0, sqlite3.SQLITE_ERROR))
        raise
    connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
    connection.execute("PRAGMA cell_size_check = ON")


def _require_unchanged(path: Path, stamp: Stamp) -> None:
    """With no lock, nothing keeps out a writer that has the right or the room."""
    if stamp_of(path)[:1] != stamp[:1] or stamp_of(path)[1 : len(stamp)] != stamp[1:]:
        raise FileError(f"{path} changed while it was being read.", fix="Try again.", argument="db") from None


def _stated_version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _version(connection: sqlite3.Connection, path: Path) -> int:
    """0 for a file with nothing in it."""
    with one_view(connection):
        version, (owner,) = (
            _stated_version(connection),
            connection.execute("PRAGMA application_id").fetchone(),
        )
        if not (owner or version or connection.execute("SELECT 1 FROM sqlite_master").fetchall()):
            return 0
        if owner != schema.APPLICATION_ID:
            raise _foreign_or_damaged(path)
        require(0 < version <= _MOST_VERSIONS)
        if version > len(schema.MIGRATIONS):
            raise FileError(
                f"{path} was written by a newer Foldline: its version is {version},"
                f" and this one reads up to {len(schema.MIGRATIONS)}.",
                fix=advice("Upgrade Foldline, or give another file with {db}."),
                argument="db",
            )
        with _checking():
            soundness.check_tables(connection, version)
    return version


def _prepare_to_write(connection: sqlite3.Connection, path: Path) -> None:
    if not is_read_only(connection) and path.stat().st_size <= _PAGES_CHECKED_BYTES:
        with _checking():
            soundness.check_pages(connection)
    _use_wal(connection)
    connection.execute("PRAGMA synchronous = NORMAL")  # in WAL mode a power cut loses whole batches only
    if _stated_version(connection) < len(schema.MIGRATIONS):
        migrate(connection)


def _use_wal(connection: sqlite3.Connection) -> None:
    # SQLite does not wait for this lock itself, and two first imports may both want it.
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _check(connection: sqlite3.Connection, path: Path, stamp: Stamp) -> None:
    """A larger store is checked as far as it is read."""
    if sum(size for size, _ in stamp) > CHECKED_BYTES or _found_sound.get(path) == stamp:
        with _checking(), one_view(connection):
            soundness.check_ends(connection)
    else:
        check_everything(connection)
        _found_sound[path] = stamp


def check_everything(connection: sqlite3.Connection) -> None:
    with _checking(), one_view(connection):
        soundness.check_everything(connection)


@contextmanager
def _checking() -> Iterator[None]:
    """A check that cannot even run on these values has found damage."""
    try:
        yield
    except _SYMPTOMS as error:
        require(not _is_symptom(error))
        raise


@contextmanager
def _suspecting(connection: sqlite3.Connection) -> Iterator[None]:
    """An error that nothing explains is a bug only if the store is sound."""
    try:
        yield
    except _SYMPTOMS as error:
        if _is_symptom(error):
            connection.rollback()
            check_everything(connection)
        raise


def _is_symptom(error: Exception) -> bool:
    vague = (
        0,
        sqlite3.SQLITE_ERROR,
        sqlite3.SQLITE_CONSTRAINT,
        sqlite3.SQLITE_MISMATCH,
        sqlite3.SQLITE_TOOBIG,
    )
    return code_of(error) in vague and not isinstance(error, FoldlineError | sqlite3.ProgrammingError)


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except DamagedError:
        raise DamagedError(path) from None
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        if code_of(error) == sqlite3.SQLITE_NOTADB:
            raise _foreign_or_damaged(path) from None
        if code_of(error) == sqlite3.SQLITE_CORRUPT:
            raise DamagedError(path) from None
        if is_disk_fault(error) or code_of(error) == sqlite3.SQLITE_BUSY:
            raise disk_fault(error, path) from None
        raise FileError(f"Cannot use {path}: {error}.", argument="db") from None


def _no_store(path: Path) -> FileError:
    return FileError(
        f"There is no store of hands at {path}.", fix=advice("Make one with {@import_hands}."), argument="db"
    )


def _foreign_or_damaged(path: Path) -> FileError:
    from foldline.history.remains import was_a_store

    if was_a_store(path):
        return DamagedError(path)
    return FileError(
        f"{path} is not a Foldline store.", fix=advice("Give another file with {db}."), argument="db"
    )
