"""The batches that this user has run, by short names, so that a page never has to name a path."""

import hashlib
import json
import os
import re
from dataclasses import replace
from itertools import count
from pathlib import Path

from foldline.core.errors import FileError, on_disk
from foldline.core.files import PathLike, data_folder, reading, replacing
from foldline.core.saved import MAX_NAME_CHARACTERS, NameTakenError, SavedKind
from foldline.flops.folder import Folder
from foldline.study.batches.flop_report import FlopReport, read_batch

_SAVED = SavedKind("flop report", ".path", "btn-bb")
_MAX_PATH_BYTES = 65_536
_ROOM_FOR_NUMBER = 6


def own_folder(name: str, question: object) -> Path:
    """The place in the data folder for the batch that answers `question`, which is JSON data."""
    key = hashlib.sha256(json.dumps(question, sort_keys=True).encode()).hexdigest()[:12]
    return data_folder() / "batches" / f"{_as_name(name)}-{key}"


def remember_batch(folder: PathLike, wanted: str = "") -> str | None:
    """Its name: `wanted` or else the folder's, numbered if another has that. None if it holds no batch."""
    place = Path(folder).expanduser().resolve()
    if not _holds_batch(place):
        return None
    for name in _SAVED.names():
        if _place(name) == place:
            return name
    home = data_folder().resolve()
    kept = place.relative_to(home) if home in place.parents else place  # the data folder may be moved
    stem = _as_name(wanted or place.name)
    numbers, name = count(2), stem
    while True:
        try:
            with _SAVED.saving(name) as path, replacing(path) as file:
                file.write(os.fsencode(kept.as_posix()))
        except NameTakenError:
            name = f"{stem}-{next(numbers)}"
        else:
            return name


def known_batches() -> list[str]:
    """Those whose folders are still there, the newest first."""
    names = [name for name in _SAVED.names() if _holds_batch(_place(name))]
    return sorted(names, key=lambda name: -_SAVED.path(name).stat().st_mtime)


def open_batch(name: str) -> FlopReport:
    return replace(read_batch(_place(name)), name=_SAVED.require_name(name))


def rename_batch(name: str, new: str, *, replace: bool = False) -> str:
    """The new name, as it is kept. The folder stays where it is. `replace` deletes a batch of that name."""
    if _SAVED.find(name) != _SAVED.path(new) and replace and _SAVED.require_name(new) in _SAVED.names():
        delete_batch(new)
    return _SAVED.rename(name, new)


def batch_folder(name: str) -> Folder:
    return Folder(_place(name))


def is_own_batch(name: str) -> bool:
    """Whether its folder is inside the data folder, so that deleting it removes its files."""
    return data_folder().resolve() in _place(name).resolve().parents


def delete_batch(name: str) -> None:
    """A folder that the user keeps elsewhere is only taken off the list."""
    if is_own_batch(name):
        with on_disk(f"delete the flop report {name}"):
            Folder(_place(name)).remove()
    _SAVED.delete(name)


def _as_name(text: str) -> str:
    stem = re.sub(r"[^a-z0-9_]+", "-", text.lower()).strip("-_")
    return _SAVED.as_name(stem[: MAX_NAME_CHARACTERS - _ROOM_FOR_NUMBER]) or "batch"


def _place(name: str) -> Path:
    with reading(_SAVED.find(name)) as file:
        return data_folder().resolve() / os.fsdecode(file.read(_MAX_PATH_BYTES))


def _holds_batch(place: Path) -> bool:
    try:
        Folder(place).index()
    except FileError:
        return False
    return True
