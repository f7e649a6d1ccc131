"""A solve kept as a chart of its commonest decisions, shipped or cached. Amounts are in big blinds."""

import hashlib
import heapq
import io
import json
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from foldline.core.errors import FileError
from foldline.core.files import cache_folder, replacing
from foldline.core.zips import ZIP_FAULTS
from foldline.preflop.classes import DATA, Numbers
from foldline.preflop.flop_model import MODEL_FILE
from foldline.table import Line, Setup

METHOD = 2  # part of every key in the cache: raise it when a solve would come out differently
SHIPPED_TABLES = (
    *(
        f"{seats}max 0.5/1 {depth}bb{rake}"
        for seats in (2, 6)
        for depth in (20, 40, 60, 100, 200)
        for rake in ("", " rake 5% cap 3 nfnd")
    ),
    *(f"{seats}max 0.5/1 {depth}bb bbante 1" for seats in (3, 8) for depth in (10, 15, 20, 30, 40, 60)),
)
TABLES, DECISIONS = "preflop", "preflop-decisions"  # apart, so that many cheap solves push out no dear one
_MOST_CACHED = 400
_RESIDUE = 0.015  # a smaller share of a hand is what early iterations left in the average


class Play(NamedTuple):
    """One decision. Arrays are by action and class, and EVs count from here, where a fold is 0."""

    kinds: str
    totals: list[float]  # 0 unless it is a raise
    values: list[list[float]]  # by seat, over the whole hand: big blinds won, then any prize equity
    strategy: Numbers
    evs: Numbers
    prize_evs: Numbers | None
    tolerance: float = 0.0  # in a quick walk, the usual error of one hand's EV, in big blinds


@dataclass(frozen=True)
class Chart:
    plays: Mapping[str, Play]  # by path
    gains: list[float]  # by seat, for each hand that reaches the first decision

    def write(self, file: IO[bytes]) -> None:
        plays = list(self.plays.values())
        shares = np.concatenate([play.strategy for play in plays])
        index = {"gains": self.gains, "plays": {path: play[:3] for path, play in self.plays.items()}}
        rows = {
            "strategy": np.rint(shares * (shares >= _RESIDUE) * 255).astype(np.uint8),
            "evs": np.concatenate([play.evs for play in plays]).astype(np.float16),
            "prize_evs": np.array(
                [row for play in plays if play.prize_evs is not None for row in play.prize_evs], np.float32
            ),
        }
        np.savez_compressed(
            file, allow_pickle=False, index=np.frombuffer(json.dumps(index).encode(), np.uint8), **rows
        )

    def as_stored(self) -> "Chart":
        """A file rounds its figures, and every answer must be the same."""
        with io.BytesIO() as file:
            self.write(file)
            file.seek(0)
            return self.read(file)

    @classmethod
    def read(cls, file: IO[bytes]) -> "Chart":
        with np.load(file) as archive:
            index = json.loads(archive["index"].tobytes())
            shares, evs, prize_evs = (
                archive[name].astype(float) for name in ("strategy", "evs", "prize_evs")
            )
        plays, start = {}, 0
        for path, (kinds, totals, values) in index["plays"].items():
            rows, start = slice(start, start + len(kinds)), start + len(kinds)
            strategy = shares[rows] / shares[rows].sum(axis=0)
            plays[path] = Play(
                kinds, totals, values, strategy, evs[rows], prize_evs[rows] if len(prize_evs) else None
            )
        return cls(plays, index["gains"])


def file_name(table: str) -> str:
    return "-".join(word for word in table.replace("%", "").split() if "/" not in word) + ".npz"


@lru_cache(maxsize=8)
def shipped_chart(table: str) -> Chart:
    with (DATA / "charts" / file_name(table)).open("rb") as file:
        return Chart.read(file)


@cache
def shipped_setups() -> dict[str, Setup]:
    found = (table for table in SHIPPED_TABLES if (DATA / "charts" / file_name(table)).is_file())
    return {table: Line.parse(f"{table}:").setup for table in found}


def in_big_blinds(setup: Setup) -> Setup:
    """The same table at 0.5/1, as far as a shipped one could match it."""
    amounts = {
        name: getattr(setup, name) / setup.bb for name in ("sb", "bb", "ante", "bb_ante", "straddle", "house")
    }
    rake = type(setup.rake)(setup.rake.rate, setup.rake.cap and setup.rake.cap / setup.bb)
    stacks = tuple(stack / setup.bb for stack in setup.stacks)
    extras = tuple(extra._replace(amount=extra.amount / setup.bb) for extra in setup.extras)
    return replace(setup, **amounts, stacks=stacks, rake=rake, extras=extras, chip=0 * setup.chip)


def cached_chart(question: object, folder: str = TABLES) -> Chart | None:
    # NumPy gives bytes for a member whose size has been zeroed, and those lack an array's methods.
    with suppress(*ZIP_FAULTS, LookupError, AttributeError), _path(question, folder).open("rb") as file:
        if not zipfile.ZipFile(file).testzip():  # NumPy may stop reading short of a checksum
            file.seek(0)
            return Chart.read(file)
    return None  # one that is missing or damaged is solved again


def keep_chart(question: object, chart: Chart, folder: str = TABLES) -> None:
    with suppress(OSError, FileError):  # a cache that cannot be written costs only time
        (path := _path(question, folder)).parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            chart.write(file)
        kept = list(path.parent.glob("*.npz"))
        for old in heapq.nsmallest(len(kept) - _MOST_CACHED, kept, key=lambda each: each.stat().st_mtime):
            old.unlink()


def _path(question: object, folder: str) -> Path:
    key = hashlib.sha256(repr((METHOD, question)).encode() + (DATA / MODEL_FILE).read_bytes()).hexdigest()
    return cache_folder() / folder / f"{key[:24]}.npz"
