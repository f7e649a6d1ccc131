"""The decisions that a report or one of its rows is about: from typed options, and to and from an id."""

import datetime
import re
from calendar import monthrange
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from foldline.core.errors import FoldlineError, concerning, did_you_mean, quoted
from foldline.core.messages import Mention, Message, advice
from foldline.formula import Formula
from foldline.history.facts import POT_TYPES, SIZE_BANDS
from foldline.history.filters import HERO, POOL, SEATS, STREETS, Filters, Term
from foldline.history.store import Store
from foldline.study.leaks.stakes import WITH_DECIMAL_COMMAS, stakes_meant
from foldline.table.seats import MAX_SEATS, MIN_SEATS

Choice: TypeAlias = str | int | Sequence[str | int] | None

EVERYTHING, UNDATED = "all", "unknown"
MAX_CHARACTERS = 5000  # of an option or an id
MAX_LISTED = 10_000  # hands
GROUPS = (
    *("who", "player", "street", "against", "relative", "size"),
    *("seat", "pot_type", "players", "stakes", "site", "date"),
)

_KEYS = ("side", *GROUPS, "since", "until", "where")
_SINGLE = ("side", "who", "player", "date", "since", "until", "where")
_WORDS: dict[str, Sequence[str]] = {
    "by": [name.replace("_", "-") for name in GROUPS],
    "side": ("bettor",),
    "who": (HERO, POOL),
    "street": STREETS,
    "against": ("bet", "raise"),
    "relative": ("ip", "oop"),
    "size": SIZE_BANDS,
    "seat": SEATS,
    "pot_type": POT_TYPES,
    "players": [str(count) for count in range(MIN_SEATS, MAX_SEATS + 1)],
}
_OTHER_NAMES = {"month": "date", "srp": "single-raised", "4bet": "4-bet+", "bu": "BTN", "button": "BTN"}
_NOISE = re.compile(r"[\s_%+-]")
_DATE = re.compile(r"([0-9]{4})(?:[-/]([0-9]{1,2})(?:[-/]([0-9]{1,2}))?)?")
_PART = re.compile(r"(?:[^,]|,,)++")  # a comma inside a value is doubled


@dataclass(frozen=True, kw_only=True)
class RowFilters(Filters):
    called: bool = False  # only the first call of each river wager

    def terms(self) -> Iterator[Term]:
        yield from super().terms()
        if self.called:
            yield Term("showdown", "showdown <> ''")


@dataclass(frozen=True)
class Selection:
    """The values allowed for each key, in one spelling. A key that is absent allows all."""

    chosen: Mapping[str, tuple[str, ...]]

    @classmethod
    def read(cls, typed: Mapping[str, Any]) -> "Selection":
        values = {}
        for key, choice in typed.items():
            with concerning(argument=key):
                values[key] = () if choice is None else _read(key, choice)
        return cls({key: value for key, value in values.items() if value})

    @classmethod
    def parse(cls, row_id: str) -> "Selection":
        typed: dict[str, list[str]] = {}
        for part in () if row_id == EVERYTHING else _PART.findall(_short(row_id)) or [""]:
            key, _, value = part.replace(",,", ",").partition("=")
            if (name := key.strip().replace("-", "_")) not in _KEYS or not value:
                fix = (
                    f"{did_you_mean(key, _KEYS)} Give a row's number, or an id such as street=turn,who=hero."
                )
                raise FoldlineError(f"{quoted(row_id)} is not a row.", fix=fix.strip())
            typed.setdefault(name, []).append(value)
        return cls({key: _read(key, choice) for key, choice in typed.items()})

    @property
    def id(self) -> str:
        parts = (f"{key}={value.replace(',', ',,')}" for key in _KEYS for value in self.chosen.get(key, ()))
        return ",".join(parts) or EVERYTHING

    @property
    def bettors(self) -> bool:
        return "side" in self.chosen

    @property
    def where(self) -> Formula | None:
        return Formula(self.chosen["where"][0]) if "where" in self.chosen else None

    @property
    def filters(self) -> RowFilters:
        given: dict[str, Any] = {
            key: values[0] if key in _SINGLE else values
            for key, values in self.chosen.items()
            if key not in ("date", "where")
        }
        given["players"] = tuple(map(int, given.get("players", ())))
        dates = [date for date in self.chosen.get("date", ()) if date != UNDATED]
        given["since"] = max((_days(day)[0] for day in (*dates, *self.chosen.get("since", ()))), default=None)
        given["until"] = min((_days(day)[1] for day in (*dates, *self.chosen.get("until", ()))), default=None)
        return RowFilters(**given, undated=self.chosen.get("date") == (UNDATED,))

    def narrowed(self, keys: Mapping[str, str | int]) -> "Selection":
        """The part of it that is one group. A day that was asked for is narrower than its month."""
        day = len(self.chosen.get("date", ("",))[0]) > len("2024-03")
        group = {key: (str(value),) for key, value in keys.items() if not (day and key == "date")}
        return Selection({**self.chosen, **group})

    def with_stakes(self, stored: Collection[str]) -> "Selection":
        """Typed stakes, such as NL5, give way to those of `stored` that they mean, if any."""
        meant = {each for typed in self.chosen["stakes"] for each in stakes_meant(typed, stored) or [typed]}
        return Selection({**self.chosen, "stakes": tuple(sorted(meant))})

    def without(self, *keys: str) -> "Selection":
        return Selection({key: values for key, values in self.chosen.items() if key not in keys})


def stored_selection(store: Store, selection: Selection) -> Selection:
    """With its stakes as the store spells them. A site, stakes or a player that no hand has is refused."""
    if "stakes" in selection.chosen:
        selection = selection.with_stakes(store.known("stakes"))
    for key in ("site", "stakes", "player"):
        for value in selection.chosen.get(key, ()):
            if not (store.has_player(value) if key == "player" else value in store.known(key)):
                raise not_stored("hand", key, value, store.known(key), argument=key)
    return selection


def not_stored(what: str, key: str, value: str, known: Collection[str], *, argument: str) -> FoldlineError:
    fix = Message(f"{did_you_mean(value, known)} List them with ".lstrip(), Mention("by", key, "report"), ".")
    return FoldlineError(f"No stored {what} has the {key} {quoted(value)}.", fix=fix, argument=argument)


def check_limit(limit: int) -> None:
    if not 1 <= limit <= MAX_LISTED:
        raise FoldlineError(
            advice("{limit}") + f" must be from 1 to {MAX_LISTED:,}, not {limit}.", argument="limit"
        )


def read_words(by: Choice) -> list[str]:
    with concerning(argument="by"):
        return _items(by or (), split=True)


def read_groups(by: Choice) -> tuple[str, ...]:
    with concerning(argument="by"):
        names = [_word("by", word).replace("-", "_") for word in read_words(by)]
    return tuple(dict.fromkeys(names))


def _read(key: str, choice: Any) -> tuple[str, ...]:
    items = _items(choice, split=False)
    if key not in _SINGLE:
        whole = [item for item in items if key == "stakes" and WITH_DECIMAL_COMMAS.fullmatch(item)]
        items = whole + _items([item for item in items if item not in whole], split=True)
    if key in _SINGLE and len(items) > 1:
        raise FoldlineError(Message(Mention(key), f" takes one value, not {len(items)}."))
    if key in _WORDS:
        return tuple(sorted({_word(key, item) for item in items}, key=_WORDS[key].index))
    with concerning(Mention(key)):
        if key == "where":
            return tuple(Formula(item).text for item in items)
        if key in ("date", "since", "until"):
            return tuple(item if (key, item) == ("date", UNDATED) else _date(item) for item in items)
    return tuple(sorted({item.lower() if key == "site" else item for item in items}))


def _items(choice: Any, *, split: bool) -> list[str]:
    texts: Iterable[str] = map(_short, choice if isinstance(choice, list | tuple) else (choice,))
    return [item.strip() for text in texts for item in text.split(",")] if split else list(texts)


def _short(value: object) -> str:
    if len(text := str(value)) > MAX_CHARACTERS:
        raise FoldlineError(f"{quoted(text)} is too long: the limit is {MAX_CHARACTERS:,} characters.")
    return text


def _word(key: str, typed: str) -> str:
    known, plain = _WORDS[key], _plain(typed)
    for word in known:
        if plain == _plain(word) or _OTHER_NAMES.get(plain) == word:
            return word
    hint = advice(" For one name, use {player}.") if key == "who" else ""
    guess = "" if key in ("size", "players") else did_you_mean(typed, known)
    fix = f"{guess} Use {', '.join(known)}.".lstrip() + hint
    raise FoldlineError(Message(f"{quoted(typed)} is not a choice for ", Mention(key), "."), fix=fix)


def _plain(word: str) -> str:
    return _NOISE.sub("", word).lower()


def _date(typed: str) -> str:
    first, last = _days(typed)
    return str(first)[: 10 if first == last else 7 if first.month == last.month else 4]


def _days(typed: str) -> tuple[datetime.date, datetime.date]:
    """The first and the last day of a year, a month or a day."""
    try:
        if found := _DATE.fullmatch(typed.strip()):
            year, month, day = found.groups()
            first = datetime.date(int(year), int(month or 1), int(day or 1))
            last_month = int(month or 12)
            return first, first.replace(
                month=last_month, day=int(day or monthrange(first.year, last_month)[1])
            )
    except ValueError:
        pass
    raise FoldlineError(f"{quoted(typed)} is not a date.", fix="Type it as 2024-03-31, 2024-03 or 2024.")
