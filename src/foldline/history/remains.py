"""What is left in a damaged store's file. A page does not name its table, so a row is known by its shape."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from foldline.history.database import files_of
from foldline.history.pages import Pages, Row
from foldline.history.records import digest_of, original_text
from foldline.history.schema import APPLICATION_ID, LEDGER
from foldline.history.seals import DamagedError, is_intact
from foldline.history.sites import readers

_OWNER = slice(68, 72)  # of the file's header
_PAGES_TO_KNOW = 5000  # looked through for a hand before a file is called another program's
_HAND_WIDTHS = range(11, 14)  # by the store's version
_TEXT = 10


class OldHand(NamedTuple):
    number: int
    intact: bool | None  # None if it has no seal. Its text is whole in any case
    digest: Any
    site: str
    line: Any
    hero: Any
    text: str


class Remains:
    """Only the hands' places are held, so that a store of any size fits in memory."""

    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self.places: list[tuple[int, int]] = []  # each hand's number and page
        self.ledger: dict[str, int] = {}
        self.reviews: dict[tuple[int, str], tuple[Any, ...]] = {}
        self.grades = defaultdict[tuple[int, str], dict[int, tuple[Any, ...]]](dict)
        self.answers: dict[int, tuple[Any, ...]] = {}
        self.cards: dict[str, str] = {}
        for page in range(1, pages.count + 1):
            for row in pages.rows(page):
                self._sort_out(row, page)
        self.places.sort()

    def hands(self) -> Iterator[OldHand]:
        """In the order in which they were imported."""
        for page, places in groupby(self.places, lambda place: place[1]):
            numbers = {number for number, _ in places}
            yield from filter(None, (_hand(row) for row in self._pages.rows(page) if row.rowid in numbers))

    def _sort_out(self, row: Row, page: int) -> None:
        values = row.values
        if row.rowid is not None:
            match values:
                case _ if _is_hand(row):
                    self.places.append((row.rowid, page))
                case (None, str(), str(), _, _, _, _, _) if is_intact(values[1:]):
                    self.answers[row.rowid] = values[1:-1]
                case (None, str(), str(), 0 | 1, 0 | 1, int() | float() | None, int() | float() | None):
                    self.answers.setdefault(row.rowid, values[1:])  # from before there were seals
            return
        match values:
            case (str(name), int(total), int(negated)) if name in LEDGER and total == -negated:
                self.ledger[name] = total
            case (str(kind), str(card), _) if is_intact(values):
                self.cards[kind] = card
            case (str(kind), str(card)) if card.startswith("{") and card.isascii() and card.isprintable():
                self.cards.setdefault(kind, card)  # from before there were seals
            case (int(hand), str(player), str(), _, _, _, _) if is_intact(values):
                self.reviews[hand, player] = values[:-1]
            case (int(hand), int(action), str(player), _, _, _, _, _, _, _, _, _) if is_intact(values):
                self.grades[hand, player][action] = values[:-1]


def was_a_store(path: Path) -> bool:
    """For a file whose header does not say so to SQLite."""
    with path.open("rb") as file:
        if file.read(_OWNER.stop)[_OWNER] == APPLICATION_ID.to_bytes(4):
            return True
    with Pages.open(*files_of(path)[:2]) as pages:
        rows = (row for page in range(min(pages.count, _PAGES_TO_KNOW)) for row in pages.rows(page + 1))
        return any(_hand(row) or row.values[:2] == ("index", "decisions_by_bettor") for row in rows)


def _is_hand(row: Row) -> bool:
    return row.rowid is not None and len(row.values) in _HAND_WIDTHS and isinstance(row.values[_TEXT], bytes)


def _hand(row: Row) -> OldHand | None:
    """A text has a checksum of its own, and all else can be derived from it."""
    with suppress(DamagedError):
        if _is_hand(row):
            _, digest, site, _, _, _, line, _, _, hero, packed, *later = row.values
            text, seal = original_text(packed), later[1] if later[1:] else None
            intact = None if seal is None else is_intact((row.rowid, *row.values[1 : _TEXT + 1], seal))
            if site not in readers():
                site = next((each for each in readers() if digest_of(each, text.encode()) == digest), "")
            return OldHand(row.rowid or 0, intact, digest, site, line, hero, text)
    return None
