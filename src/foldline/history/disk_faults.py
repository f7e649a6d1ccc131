"""Why SQLite could not use the store's file. Its own words are "disk I/O error" for most causes."""

import os
import shutil
import sqlite3
from pathlib import Path, PurePath

from foldline.core.errors import DiskError, FileError
from foldline.core.messages import advice

_FULL_BYTES = 65_536  # less than SQLite needs for its working files
_NETWORK_SYSTEMS = ("nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "webdav", "9p", "vboxsf", "fuse.sshfs")
_OF_THE_DISK = (
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN),
    *(sqlite3.SQLITE_IOERR, sqlite3.SQLITE_PERM, sqlite3.SQLITE_PROTOCOL),
)


class UnwritableError(FileError):
    """A store that cannot be changed where it is."""


class FullDiskError(UnwritableError, DiskError):
    pass


def code_of(error: BaseException) -> int:
    """SQLite's primary code, or 0 for an error of Python's own."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_disk_fault(error: BaseException) -> bool:
    return code_of(error) in _OF_THE_DISK


def is_on_network(path: PurePath) -> bool:
    """Windows resolves a mapped drive to its share."""
    if path.drive:
        return path.drive.upper().replace("\\\\?\\UNC", "\\").replace("\\\\?\\", "").startswith("\\\\")
    from psutil import disk_partitions

    mounts = [each for each in disk_partitions(all=True) if path.is_relative_to(each.mountpoint)]
    return (
        bool(mounts) and sorted(mounts, key=lambda each: len(each.mountpoint))[-1].fstype in _NETWORK_SYSTEMS
    )


def network_warnings(path: Path) -> list[str]:
    warning = (
        "The store is on a network drive. SQLite cannot share it between computers:"
        " using it from two at once, or losing the connection, may damage it."
    )
    return [warning] * is_on_network(path)


def read_only(path: Path) -> UnwritableError:
    what = "it" if path.exists() and not os.access(path, os.W_OK) else "its folder"
    fix = advice("Make it writable, or give a store in another place with {db}.")
    return UnwritableError(f"Cannot write to {path}: {what} is read-only.", fix=fix, argument="db")


def disk_fault(error: sqlite3.Error, path: Path) -> FileError:
    code = code_of(error)
    if path.exists() and not os.access(path, os.R_OK):
        return FileError(f"You may not read {path}.", fix="Check its permissions.", argument="db")
    if code != sqlite3.SQLITE_BUSY and not os.access(path.parent, os.W_OK):
        return read_only(path)
    if code == sqlite3.SQLITE_FULL or (code != sqlite3.SQLITE_BUSY and _is_full(path.parent)):
        fix = "What was stored so far is safe. Make room, then do the same again for the rest."
        return FullDiskError(f"The disk that holds {path} is full.", fix=fix)
    if code == sqlite3.SQLITE_READONLY:
        return read_only(path)
    if is_on_network(path):
        return UnwritableError(
            f"Cannot use {path}: it is on a network drive, where SQLite's locks and log are unreliable.",
            fix=advice("Close it on other computers, or copy it to this one's disk and name it with {db}."),
            argument="db",
        )
    if code == sqlite3.SQLITE_BUSY:
        fix = "Try again when it has finished."
        return FileError(f"Another program is writing to {path}.", fix=fix, argument="db")
    if code == sqlite3.SQLITE_IOERR:
        fix = "Check the disk, and any quota on it. What was stored so far is kept."
        return DiskError(f"The disk that holds {path} failed to read or write it.", fix=fix)
    fix = "Check that you may write to the file and to its folder."
    return UnwritableError(f"Cannot use {path}: {error}.", fix=fix, argument="db")


def _is_full(folder: Path) -> bool:
    return folder.is_dir() and shutil.disk_usage(folder).free < _FULL_BYTES
