"""A batch on disk: `batch.json` lists the flops of the last run, and `flops/` has one file for each solve.

A flop's file is named by a hash of all that decides its figures, so a changed spot finds none of the old.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from foldline.core.drafts import patiently
from foldline.core.errors import FileError, quoted, reason_of
from foldline.core.files import PathLike, place_error, read_bytes, replacing, require_writable, write_text
from foldline.flops.job import Figures, Job

FORMAT = "foldline-batch"
VERSION = 1

_INDEX = "batch.json"
_MAX_BYTES = 20_000_000


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Listed(_Stored):
    board: str = Field(pattern=r"^([2-9TJQKA][cdhs]){3}$")
    weight: float = Field(gt=0)
    key: str | None = Field(pattern=r"^[0-9a-f]{16}$")  # None for a flop that could not be set up


class Setting(_Stored):
    """What is the same on every flop. The keys from `line` on are those of a batch that has one."""

    pot: Decimal
    stack: Decimal
    oop_range: str
    ip_range: str
    line: str | None = None  # up to the flop
    seats: tuple[str, str] | None = None  # out of position first
    tree: str | None = None
    narrow: str | None = None
    typed: tuple[Literal["oop_range", "ip_range"], ...] = ()
    notes: tuple[str, ...] = ()  # on the ranges that were not typed


class Index(_Stored):
    format: str = FORMAT
    version: int = VERSION
    flops: tuple[Listed, ...]
    full_equity: float | None  # out of position, over all flops; None for a list
    setting: Setting | None = None  # 0.1.0 neither writes nor minds it


class StoredWager(_Stored):
    amount: float
    pot_share: float


class StoredNode(_Stored):
    to_act: str
    frequencies: dict[str, float]
    mdf: float | None
    defence: float | None
    reach: float
    wagers: dict[str, StoredWager]


class Solved(_Stored):
    spot: dict[str, Any]
    oop_ev: float
    ip_ev: float
    oop_equity: float
    exploitability: float | None  # 0.1.0 takes a quick flop, which has none, for one that is not solved
    iterations: int
    seconds: float
    deals: float
    nodes: dict[str, StoredNode]


class Folder:
    def __init__(self, path: PathLike) -> None:
        try:
            self.path = Path(path).expanduser()
            with suppress(FileNotFoundError, NotADirectoryError):
                self.path.stat()
        except (OSError, ValueError, RuntimeError) as error:
            reason = reason_of(error)
            raise FileError(f"Cannot use the folder {quoted(str(path))}: {reason}.") from None

    def require_writable(self) -> None:
        """Try the first name that a batch would make here, and leave nothing behind."""
        first = self.path.absolute() / _INDEX
        while not first.parent.exists() and first != first.parent:
            first = first.parent
        if first.parent.is_dir():  # `begin` names any other fault
            require_writable(first)

    def begin(
        self, flops: Sequence[Listed], full_equity: float | None, setting: Setting | None = None
    ) -> None:
        if (self.path / _INDEX).exists():
            self.index()  # another program's file, or a newer Foldline's, is not written over
        try:
            (self.path / "flops").mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise place_error(f"make the folder {self.path}", error) from None
        require_writable(self.path / "flops" / "flop.json")
        index = Index(flops=tuple(flops), full_equity=full_equity, setting=setting)
        write_text(self.path / _INDEX, index.model_dump_json())

    def index(self) -> Index:
        path = self.path / _INDEX
        text = read_bytes(path, _MAX_BYTES)
        try:
            document = json.loads(text)
            if document["format"] == FORMAT and document["version"] > VERSION:
                raise FileError(f"{path} is from a newer Foldline.", fix="Upgrade Foldline.")
            if document["format"] == FORMAT:
                return Index.model_validate(document)
        except (json.JSONDecodeError, UnicodeError, ValidationError, LookupError, TypeError, RecursionError):
            pass
        fix = "Use another folder, or delete that file and run the batch again: solved flops are reused."
        raise FileError(f"{path} is damaged, or is not the list of a batch.", fix=fix)

    def keep(self, job: Job, figures: Figures) -> None:
        write_text(self._file(job.spot["board"], job.key), json.dumps({"spot": job.spot, **figures}))

    def copy_with(self, index: Index, job: Job, figures: Figures, path: Path) -> None:
        """One more flop in a new folder, with those of the batch that can still be read."""
        copy = Folder(path)
        try:
            copy.begin(index.flops, index.full_equity, index.setting)
            copy.keep(job, figures)
            for flop in index.flops:
                if flop.key and self.solved(flop):
                    with replacing(copy._file(flop.board, flop.key)) as file:
                        file.write(read_bytes(self._file(flop.board, flop.key)))
        except BaseException:
            copy.remove()
            raise

    def solved(self, flop: Listed) -> Solved | None:
        """None when it is missing or damaged, and so is to be solved."""
        try:  # as bytes, since reading text would close up a block of zeros, and join two figures
            solved = Solved.model_validate_json(read_bytes(self._file(flop.board, flop.key or "none")))
        except (FileError, ValidationError):
            return None
        return solved if "" in solved.nodes and solved.spot.get("board") == flop.board else None

    def holds(self, flop: Listed) -> bool:
        """Whether the flop has a file, without reading it."""
        return self._file(flop.board, flop.key or "none").is_file()

    def files(self) -> list[Path]:
        """Those that a batch writes."""
        return [*(self.path / "flops").glob(f"??????-{'[0-9a-f]' * 16}.json"), self.path / _INDEX]

    def remove(self) -> None:
        """Only what a batch writes. A folder that holds anything else stays."""
        for file in self.files():
            patiently(partial(file.unlink, missing_ok=True))
        for folder in (self.path / "flops", self.path):
            with suppress(OSError):
                folder.rmdir()

    def _file(self, board: str, key: str) -> Path:
        return self.path / "flops" / f"{board}-{key}.json"
