"""Skips summed by their kind, so that a common one cannot hide a rare one."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from foldline.core.results import HIDDEN
from foldline.history.reading import SkipKind
from foldline.history.splitting import Skipped

MAX_EXAMPLES = 10

_LABELS = {
    SkipKind.OTHER_GAME: "Not no-limit hold'em",
    SkipKind.CANCELLED: "Cancelled",
    SkipKind.CUT_OFF: "Cut off",
    SkipKind.TOO_LONG: "Too long",
    SkipKind.OTHER_LANGUAGE: "Not in English",
    SkipKind.GARBLED: "Text that cannot be read",
    SkipKind.UNSOUND: "Play that cannot be replayed or does not add up",
    SkipKind.NO_HANDS: "No hand found",
    SkipKind.BAD_FILE: "A file that cannot be read",
    SkipKind.OUR_FAULT: "A fault in Foldline",
}


@dataclass(frozen=True)
class SkipCount:
    kind: SkipKind
    label: str = field(metadata=HIDDEN)
    count: int
    examples: tuple[Skipped, ...]  # the first MAX_EXAMPLES


class SkipTally:
    """Its size does not grow with the number of skips."""

    def __init__(self, skips: Iterable[Skipped] = ()) -> None:
        self._counts: Counter[SkipKind] = Counter()
        self._examples: defaultdict[SkipKind, list[Skipped]] = defaultdict(list)
        self.add(skips)

    def add(self, skips: Iterable[Skipped]) -> None:
        for skip in skips:
            self._counts[skip.kind] += 1
            if self._counts[skip.kind] <= MAX_EXAMPLES:
                self._examples[skip.kind].append(skip)

    def counts(self) -> tuple[SkipCount, ...]:
        """The commonest first."""
        return tuple(
            SkipCount(kind, _LABELS[kind], count, tuple(self._examples[kind]))
            for kind, count in self._counts.most_common()
        )
