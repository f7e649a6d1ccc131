"""Which decisions a query is about, and what it may group them by."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from foldline.core.cards import Street
from foldline.core.errors import FoldlineError, did_you_mean, quoted
from foldline.history.facts import POT_TYPES, SIZE_BANDS
from foldline.table.seats import MAX_SEATS, seat_names

HERO, POOL = "hero", "pool"
STREETS = tuple(map(str, Street))
SEATS = seat_names(MAX_SEATS)
GROUPS = (
    *("street", "against", "size", "relative", "seat", "pot_type", "players"),
    *("stakes", "site", "date", "month", "who", "player"),
)

# The columns that hold a place in a list, and those that hold one of a few words.
CODED = {"street": STREETS, "size": SIZE_BANDS, "pot_type": POT_TYPES}
_WORDS = {"against": ("bet", "raise"), "relative": ("ip", "oop"), "seat": SEATS}


class Term(NamedTuple):
    """A piece of SQL about one column. What the user gave is only ever in `values`."""

    column: str
    sql: str
    values: tuple[object, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Filters:
    """A tuple allows any of its values, and an empty one allows all. Seat and position are the defender's."""

    street: tuple[str, ...] = ()
    against: tuple[str, ...] = ()  # bet, raise
    size: tuple[str, ...] = ()  # of SIZE_BANDS
    relative: tuple[str, ...] = ()  # ip, oop
    seat: tuple[str, ...] = ()
    pot_type: tuple[str, ...] = ()  # of POT_TYPES
    players: tuple[int, ...] = ()
    stakes: tuple[str, ...] = ()  # as a tally by stakes spells them
    site: tuple[str, ...] = ()
    since: datetime.date | None = None  # both days count; a hand with no date passes neither
    until: datetime.date | None = None
    undated: bool = False  # only hands with no date
    who: str | None = None  # hero, pool, or a player's name
    player: str | None = None  # always a name, even that of a player called hero
    side: Literal["defender", "bettor"] = "defender"  # whom `who` and `player` mean, here and as groups

    @property
    def about_decisions(self) -> bool:
        """Whether any of them describes a wager that was faced, and not a whole hand."""
        return bool(self.street or self.against or self.size or self.relative or self.players)

    def terms(self) -> Iterator[Term]:
        for column in (*CODED, *_WORDS, "players", "stakes", "site"):
            if chosen := getattr(self, column):
                values = chosen if isinstance(chosen, tuple | list) else (chosen,)
                stored = tuple(_stored(column, value) for value in values)
                yield Term(column, f"{column} IN ({', '.join('?' * len(stored))})", stored)
        if self.since or self.until:
            days = (self.since or datetime.date.min, self.until or datetime.date.max)
            yield Term("date", "date BETWEEN ? AND ?", tuple(day.isoformat()[:10] for day in days))
        if self.undated:
            yield Term("date", "date = ''")
        name, is_hero = self._side_columns()
        if self.who in (HERO, POOL):
            yield Term(is_hero, f"{is_hero} = ?", (self.who == HERO,))
        for player in (None if self.who in (HERO, POOL) else self.who, self.player):
            if player is not None:
                yield Term(name, f"{name} = ?", (storable(player),))

    def group(self, by: str) -> Term:
        _require_known(by, GROUPS, "something to group by", "by")
        name, is_hero = self._side_columns()
        if by == "month":
            return Term("date", "substr(date, 1, 7)")
        column = {"player": name, "who": is_hero}.get(by, by)
        return Term(column, column)

    def _side_columns(self) -> tuple[str, str]:
        _require_known(self.side, ("defender", "bettor"), "a side", "side")
        return ("bettor", "hero_bets") if self.side == "bettor" else ("defender", "hero_defends")


def storable(text: str) -> str:
    """SQLite refuses a lone surrogate, which a command line or a JSON file can hold."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def _stored(column: str, value: object) -> object:
    if column == "players":
        return value
    word = str(value)
    if known := CODED.get(column) or _WORDS.get(column):
        _require_known(word, known, f"a choice for {column.replace('_', ' ')}", column)
    return CODED[column].index(word) if column in CODED else storable(word)


def _require_known(word: str, known: Sequence[str], what: str, argument: str) -> None:
    if word not in known:
        fix = f"{did_you_mean(word, known)} Use one of {', '.join(known)}."
        raise FoldlineError(f"{quoted(word)} is not {what}.", fix=fix.strip(), argument=argument)
