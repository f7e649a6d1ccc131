"""Betclic's own client: a header of named fields, seats tagged by position, and a time on each action."""

import re
from decimal import Decimal
from functools import partial

from foldline.core.cards import Street
from foldline.core.errors import HandError, quoted
from foldline.history.hand import Act, Forced, Hand, Post, Seat, Verb
from foldline.history.reading import (
    cards,
    currency_of,
    cut_off,
    garbled,
    id_in,
    lines_of,
    split_at,
    time_in,
    without_tail,
)
from foldline.history.sites._sections import AMOUNT, amount, require_holdem, section_in, settle

START = re.compile(r"\*\*\* HEADER \*\*\*(?=\s{1,40}+(?:Site|Game (?:Mode|Type|ID)): )")

_PLAYERS = "*** PLAYERS ***"
_ID = re.compile(r"Hand ID: (?P<id>[\w-]{1,60})")
_BLINDS = re.compile(rf"({AMOUNT}) ?/ ?({AMOUNT})(?:[ /].*)?")
_SEAT = re.compile(rf"Seat (\d\d?): (.+) \(({AMOUNT})(?:, [^()]*)?\)(?: \[([^][]*)\])?")
_HOLE = re.compile(r"(.+): \[([^][]+)\]")
_EVENT = re.compile(
    r"(?:\d\d?:\d\d:\d\d - )?(.+): (Folds|Checks|Calls|Bets|Raises to|Posts(?: [A-Za-z]+)+?)"
    rf"(?: ({AMOUNT}))?( and is all-in)?(?: \([^()]*\))?"
)
_SHOWS = re.compile(r"(.+?) (?:shows|mucks) \[([^][]+)\].*")
_WINS = re.compile(rf"(.+) wins (?:main|(?:\d+\w\w )?side) pot(?: \d+)? of ({AMOUNT})(?: with .*)?")
_VERBS = {
    "Folds": Verb.FOLD,
    "Checks": Verb.CHECK,
    "Calls": Verb.CALL,
    "Bets": Verb.ADD,
    "Raises to": Verb.RAISE_TO,
}
_POSTS = {
    "Posts Ante": Forced.ANTE,
    "Posts SB": Forced.SMALL_BLIND,
    "Posts BB": Forced.BIG_BLIND,
    "Posts Straddle": Forced.STRADDLE,
}


def recognises(sample: str) -> bool:
    return bool(START.search(sample))


split = partial(split_at, START)
trimmed = without_tail
hand_id = partial(id_in, _ID)


def read(text: str) -> Hand:
    lines = lines_of(text)
    if _PLAYERS not in lines:
        raise cut_off()
    end = lines.index(_PLAYERS)
    fields = {name: value.strip() for name, _, value in (line.partition(":") for line in lines[:end])}
    hand = _from_header(hand_id(text), fields)
    reader = _Reader(hand)
    for line in lines[end:]:
        reader.take(line)
    settle(hand, amount(_field(fields, "Total Pot")))
    return hand


def _field(fields: dict[str, str], name: str) -> str:
    if not fields.get(name):
        raise HandError(f"The header has no `{name}`.")
    return fields[name]


def _from_header(number: str, fields: dict[str, str]) -> Hand:
    require_holdem(_field(fields, "Game Type"))
    if not (blinds := _BLINDS.fullmatch(_field(fields, "Blinds"))):
        raise garbled(fields["Blinds"])
    tournament = "cash" not in _field(fields, "Game Mode").lower() and not currency_of(blinds[2])
    return Hand(
        site="betclic",
        id=number,
        sb=amount(blinds[1]),
        bb=amount(blinds[2]),
        seats=[],
        posts=[],
        acts=[],
        time=time_in(fields.get("Date & Time", "")),
        currency=currency_of(blinds[2]),
        tournament=tournament,
        rake=amount(fields["Rake"]) if "Rake" in fields and not tournament else None,
    )


class _Reader:
    def __init__(self, hand: Hand) -> None:
        self._hand = hand
        self._section = ""
        self._tags: dict[str, list[str]] = {}

    def take(self, line: str) -> None:
        hand, names = self._hand, self._tags
        if section := section_in(line, hand):
            self._section = section
        elif self._section == "players":
            self._seat(line)
        elif (event := _EVENT.fullmatch(line)) and event[1] in names:
            name, verb = event[1], _VERBS.get(event[2])
            if verb is None:
                self._post(name, event[2], amount(event[3] or line))
            else:
                chips = None if verb in (Verb.FOLD, Verb.CHECK) else amount(event[3] or line)
                hand.acts.append(Act(name, Street.of(hand.board), verb, chips, bool(event[4])))
        elif (shown := _HOLE.fullmatch(line) or _SHOWS.fullmatch(line)) and shown[1] in names:
            if len(hole := cards(shown[2])) > 1:
                hand.cards[shown[1]] = hole
        elif (wins := _WINS.fullmatch(line)) and wins[1] in names:
            hand.collect(wins[1], amount(wins[2]))

    def _seat(self, line: str) -> None:
        hand = self._hand
        if not (seat := _SEAT.fullmatch(line)):
            raise garbled(line)
        hand.seats.append(Seat(int(seat[1]), seat[2], amount(seat[3])))
        self._tags[seat[2]] = tags = (seat[4] or "").split()
        if "BTN" in tags:
            hand.button = int(seat[1])
        if "Hero" in tags:
            hand.hero = seat[2]

    def _post(self, name: str, what: str, chips: Decimal) -> None:
        """A newcomer's posts are worded as the blinds are, so the seats' tags tell them apart."""
        if what not in _POSTS:
            raise HandError(f"{quoted(name)} has {quoted(what)}, which is no known post.")
        kind, tags, posts = _POSTS[what], self._tags[name], self._hand.posts
        if kind is Forced.SMALL_BLIND and not self._is_small_blind(name):
            kind = Forced.DEAD
        # The replay tries the first big blind first.
        posts.insert(0 if kind is Forced.BIG_BLIND and "BB" in tags else len(posts), Post(name, kind, chips))

    def _is_small_blind(self, name: str) -> bool:
        """Heads-up, the small blind may be tagged only as the button."""
        tagged = any("SB" in tags for tags in self._tags.values())
        return ("SB" if tagged else "BTN") in self._tags[name]
