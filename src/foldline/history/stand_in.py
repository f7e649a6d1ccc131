"""An upgraded copy of an older store that cannot be upgraded where it is, on a read-only or full disk."""

import hashlib
import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from foldline.core.files import cache_folder
from foldline.core.work import Progress
from foldline.history import schema
from foldline.history.backlog import clear_backlog
from foldline.history.database import is_read_only, migrate, opened, stamp_of
from foldline.history.disk_faults import code_of, is_disk_fault
from foldline.history.seals import DamagedError

_GROWTH, _SPARE_BYTES = 2, 1_000_000  # the room that a copy may need
_IN_MEMORY = "mode=memory&cache=shared"

_making = threading.Lock()  # a page asks from several threads at once
_in_memory: dict[str, sqlite3.Connection] = {}  # the latest, which lasts while a connection to it does


@contextmanager
def stand_in(old: sqlite3.Connection, path: Path, progress: Progress | None) -> Iterator[sqlite3.Connection]:
    """It is kept in the cache folder until the store changes, or in memory where that has no room."""
    # A writable store's log has just changed, by the upgrade that failed.
    stamp = stamp_of(path)[: None if is_read_only(old) else 1]
    file = cache_folder() / "stores" / f"{_digest(path)}-{_digest((stamp, len(schema.MIGRATIONS)))}.db"
    with _making:
        if not (os.path.exists(file) or file.name in _in_memory):  # noqa: PTH110 - it raises for no access
            _make(old, file, progress)
        in_memory = file.name in _in_memory
        connection = opened(file.name, _IN_MEMORY) if in_memory else opened(file, "immutable=1")
    try:
        with closing(connection):
            connection.execute("PRAGMA query_only = ON")
            yield connection
    except (DamagedError, sqlite3.DatabaseError) as error:
        if isinstance(error, DamagedError) or code_of(error) in (
            sqlite3.SQLITE_CORRUPT,
            sqlite3.SQLITE_NOTADB,
        ):
            with suppress(OSError):  # the damage may be only the copy's
                file.unlink()
        raise


def _make(old: sqlite3.Connection, file: Path, progress: Progress | None) -> None:
    try:
        if _made_on_disk(old, file, progress):
            return
    except sqlite3.OperationalError as error:
        if not is_disk_fault(error):
            raise
    except OSError:
        pass
    with closing(opened(file.name, _IN_MEMORY)) as copy:
        _fill(copy, old, progress)
        while _in_memory:
            _in_memory.popitem()[1].close()
        address = f"file:{file.name}?{_IN_MEMORY}"
        _in_memory[file.name] = sqlite3.connect(address, uri=True, check_same_thread=False)


def _made_on_disk(old: sqlite3.Connection, file: Path, progress: Progress | None) -> bool:
    file.parent.mkdir(parents=True, exist_ok=True)
    for earlier in file.parent.glob(f"{file.name.partition('-')[0]}-*"):
        earlier.unlink()
    [(size,)] = old.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    if shutil.disk_usage(file.parent).free < _GROWTH * size + _SPARE_BYTES:
        return False
    draft = file.with_suffix(f".{os.getpid()}.part")
    try:
        with closing(opened(draft, "mode=rwc")) as copy:
            _fill(copy, old, progress)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
    return True


def _fill(copy: sqlite3.Connection, old: sqlite3.Connection, progress: Progress | None) -> None:
    old.backup(copy)
    copy.execute("PRAGMA journal_mode = MEMORY")
    migrate(copy)
    clear_backlog(copy, progress)


def _digest(about: object) -> str:
    return hashlib.sha256(ascii(about).encode()).hexdigest()[:16]
