"""From a spot file and a choice of flops to jobs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from foldline.core.cards import Card, format_cards
from foldline.core.documents import validated
from foldline.core.errors import TreeError
from foldline.core.files import PathLike
from foldline.flops.choosing import Flop, distinct_flops, listed_flops, subset
from foldline.flops.folder import Setting
from foldline.flops.job import Job
from foldline.ranges import Range
from foldline.ranges.range import is_class_list
from foldline.showdown.headsup import matchup
from foldline.showdown.suits import RENAMINGS, renamed_combos
from foldline.solver.paths import parse_path
from foldline.solver.sizing import lay_out
from foldline.solver.spot_file import (
    concerning_file,
    is_pasted,
    read_range_key,
    read_written,
    spot_from_document,
    to_document,
)
from foldline.solver.spot_keys import SpotKeys

ANY_FLOP = "2c2d2h"  # stands in for a board that the file leaves out


@dataclass(frozen=True)
class Template:
    """A spot with its board left open."""

    document: Mapping[str, Any]
    folder: Path | None
    ranges: tuple[Range, Range]  # before the flop, so without any filter by hand class
    keys: SpotKeys
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    origin: Mapping[str, Any] = field(default_factory=dict)  # of a line: the rest of its `Setting`
    name: str = "spot"  # for its report

    @classmethod
    def read(cls, source: PathLike) -> "Template":
        document, warnings, folder = read_written(source)
        with concerning_file(source):
            template = replace(cls.of(document, folder), warnings=warnings)
        return template if is_pasted(source) else replace(template, name=Path(source).stem)

    @classmethod
    def of(cls, document: Mapping[str, Any], folder: Path | None = None) -> "Template":
        rest = {key: value for key, value in document.items() if str(key).lower() != "board"}
        keys = validated(SpotKeys, {**rest, "board": ANY_FLOP})
        oop, ip = (_unfiltered(getattr(keys, key), key, folder) for key in ("oop_range", "ip_range"))
        return cls(rest, folder, (oop, ip), keys)

    def flops(self, wanted: str | int) -> list[Flop]:
        """`all`, a number, or a list. Ranges that differ by suit make more than 1,755 flops distinct."""
        text = str(wanted).strip().lower()
        if text != "all" and not re.fullmatch(r"-?[0-9]{1,9}", text):
            return listed_flops(str(wanted))
        if any(isinstance(step, Card) for lock in self.keys.locks for step in parse_path(lock.node)):
            raise TreeError(
                "A lock names a turn or river card, so no flop can stand for another.", fix="List the flops."
            )
        locked = [_unfiltered(lock.hands, "hands", self.folder) for lock in self.keys.locks if lock.hands]
        weights = np.array([hands.weights for hands in (*self.ranges, *locked)])
        every = distinct_flops(
            [new for new in RENAMINGS if np.array_equal(weights, weights[:, renamed_combos(new)])]
        )
        return every if text == "all" else subset(every, int(text))

    def setting(self) -> Setting:
        """A name or a file may change later, so each range is written out."""
        oop, ip = (
            " & ".join(filter(None, (hands.text, split_filter(text)[1])))
            for hands, text in zip(self.ranges, (self.keys.oop_range, self.keys.ip_range), strict=True)
        )
        return Setting(pot=self.keys.pot, stack=self.keys.stack, oop_range=oop, ip_range=ip, **self.origin)

    def full_equity(self) -> float | None:
        """Out of position's equity over all flops, which is its equity before the flop."""
        if any(split_filter(text)[1] for text in (self.keys.oop_range, self.keys.ip_range)):
            return None  # the ranges change with the flop
        return matchup(*self.ranges).equities[0]


class Planner:
    def __init__(self, template: Template, target: float, *, compress: bool, quick: bool = False) -> None:
        self._template, self._target, self._compress, self._quick = (
            template,
            target,
            compress and not quick,
            quick,
        )

    def job(self, flop: Flop) -> Job:
        """Raises FoldlineError when this flop cannot be solved, as when it blocks a whole range."""
        spot = spot_from_document(
            {**self._template.document, "board": format_cards(flop.board)}, self._template.folder
        )
        layout = lay_out(spot, quick=self._quick)
        return Job(
            to_document(spot),
            self._target,
            self._compress,
            layout.megabytes(compress=self._compress, threads=1),
            self._quick,
        )


def split_filter(text: str) -> tuple[str, str]:
    """A range's hands before the flop, and the hand classes that it keeps of them on a board."""
    hands, _, classes = ("", "", text) if is_class_list(text) else text.partition("&")
    return hands.strip() or "random", classes.strip()


def _unfiltered(text: str, key: str, folder: Path | None) -> Range:
    return read_range_key(split_filter(text)[0], key, (), folder)
