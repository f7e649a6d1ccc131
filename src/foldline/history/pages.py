"""The rows in an SQLite file, read page by page, as "Database File Format" in SQLite's manual gives it.

SQLite reaches a row only through the header and the pages above it, so one lost page can hide them all.
"""

import struct
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

PAGE_BYTES = 4096  # SQLite's default, which every store has

_FILE_HEADER, _LOG_HEADER, _FRAME_HEADER = 100, 32, 24
_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = 13, 10, 2  # a table with no rowid is kept as an index is
_WHOLE_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FLOAT, _FIRST_BLOB = 7, 12
_MOST_ROW_BYTES = 10_000_000
_MOST_PAGES = 2**24  # 68 GB: a higher number in the log is damage
_LEAST_LOCAL = (PAGE_BYTES - 12) * 32 // 255 - 23
_MOST_LOCAL_IN_TABLE, _MOST_LOCAL_IN_INDEX = PAGE_BYTES - 35, (PAGE_BYTES - 12) * 64 // 255 - 23


class Row(NamedTuple):
    rowid: int | None
    values: tuple[Any, ...]


class Pages:
    def __init__(self, file: BinaryIO, log: BinaryIO | None) -> None:
        self._file, self._log = file, log
        self._logged = _committed_frames(log) if log else {}
        self.count = max(
            [-(-file.seek(0, 2) // PAGE_BYTES), *(each for each in self._logged if each < _MOST_PAGES)]
        )

    @classmethod
    @contextmanager
    def open(cls, path: Path, log: Path) -> Iterator["Pages"]:
        with ExitStack() as stack:
            file = stack.enter_context(path.open("rb"))
            yield cls(file, stack.enter_context(log.open("rb")) if log.exists() else None)

    def rows(self, number: int) -> Iterator[Row]:
        """Those that can be made out, of whatever table. Nothing says that their values are right."""
        page, start = self._page(number), _FILE_HEADER if number == 1 else 0
        kind, cells = page[start], int.from_bytes(page[start + 3 : start + 5])
        if kind not in (_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH):
            return
        child = 4 * (kind == _INDEX_BRANCH)  # the bytes of a pointer, in the header and in each cell
        pointers = range(start + 8 + child, PAGE_BYTES, 2)[:cells]
        for at in dict.fromkeys(int.from_bytes(page[each : each + 2]) for each in pointers):
            with suppress(IndexError, KeyError, struct.error):
                yield self._row(page, at + child, in_table=kind == _TABLE_LEAF)

    def _page(self, number: int) -> bytes:
        file, at = self._file, (number - 1) * PAGE_BYTES
        if self._log and number in self._logged:
            file, at = self._log, self._logged[number]
        with suppress(OSError):  # a bad sector costs one page
            file.seek(at)
            return file.read(PAGE_BYTES).ljust(PAGE_BYTES, b"\0")
        return bytes(PAGE_BYTES)

    def _row(self, page: bytes, at: int, *, in_table: bool) -> Row:
        size, at = _varint(page, at)
        rowid, at = _varint(page, at) if in_table else (None, at)
        most = _MOST_LOCAL_IN_TABLE if in_table else _MOST_LOCAL_IN_INDEX
        if size <= most:
            return Row(rowid, _values(page[at : at + size]))
        local = _LEAST_LOCAL + (size - _LEAST_LOCAL) % (PAGE_BYTES - 4)
        end = at + (local if local <= most else _LEAST_LOCAL)
        payload, following = bytearray(page[at:end]), int.from_bytes(page[end : end + 4])
        while 0 < following <= self.count and len(payload) < size <= _MOST_ROW_BYTES:
            more = self._page(following)
            payload += more[4:]
            following = int.from_bytes(more[:4])
        return Row(rowid, _values(bytes(payload[:size])))


def _committed_frames(log: BinaryIO) -> dict[int, int]:
    """Where the log has each page's newest copy."""
    salt = log.read(_LOG_HEADER)[16:24]
    committed: dict[int, int] = {}
    pending: dict[int, int] = {}
    while len(frame := log.read(_FRAME_HEADER)) == _FRAME_HEADER:
        if frame[8:16] == salt:  # the others are left from before a checkpoint
            pending[int.from_bytes(frame[:4])] = log.tell()
            if any(frame[4:8]):
                committed |= pending
                pending.clear()
        log.seek(PAGE_BYTES, 1)
    return committed


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number and the place after it. No size or rowid in a store needs the ninth byte."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            break
    return value, end + 1


def _values(record: bytes) -> tuple[Any, ...]:
    header_end, at = _varint(record, 0)
    values: list[Any] = []
    body = header_end
    while at < header_end:
        kind, at = _varint(record, at)
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
            continue
        size = (
            (kind - _FIRST_BLOB) // 2 if kind >= _FIRST_BLOB else 8 if kind == _FLOAT else _WHOLE_BYTES[kind]
        )
        data, body = record[body : body + size], body + size
        if kind >= _FIRST_BLOB:
            values.append(data.decode(errors="replace") if kind % 2 else data)
        else:
            values.append(
                struct.unpack(">d", data)[0] if kind == _FLOAT else int.from_bytes(data, signed=True)
            )
    return tuple(values)
