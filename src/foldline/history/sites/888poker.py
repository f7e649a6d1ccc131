# ruff: noqa: N999
"""888poker, which was Pacific and Cassava, and its skins. A raise is given by the chips that it adds."""

import re
from collections.abc import Iterable
from functools import partial

from foldline.core.amounts import ZERO
from foldline.core.cards import RANKS, Cards, Street
from foldline.core.errors import HandError, quoted
from foldline.history.hand import Act, Forced, Hand, Post, Total, Uncalled
from foldline.history.reading import (
    cards,
    currency_of,
    cut_off,
    id_in,
    moment,
    other_game,
    split_at,
    without_tail,
)
from foldline.history.sites._party_888 import (
    HEADER,
    STARS,
    TITLE,
    VERBS,
    dealt,
    figure,
    is_chat,
    lines_after_header,
    seat_in,
    street_in,
)

# A skin that is not named here is known by its next line.
START = re.compile(
    rf"{STARS}(?=[^*\n]{{0,60}}?(?i:888|Cassava|Pacific)|[^\n]{{0,120}}\s{{1,40}}+[^\n]{{0,50}} Blinds )"
    rf"[^*\s][^*\n]{{0,59}}?{TITLE}"
)

_NO_NAME = "(no name)"
_GAME = re.compile(r"([^/]+)/([^/]+?)(?:/[^/]+?)? Blinds (.+?) ?- ?\*\*\*(.*)")
_NO_LIMIT = re.compile(r"No Limit (?:Texas )?Hold'?em(?! ?\(?(?:6|Six|Short))", re.IGNORECASE)
_TIME = re.compile(r"(\d\d?)\D(\d\d?)\D(\d{4}) (\d\d?):(\d\d):(\d\d)")
_BUTTON = re.compile(r"Seat (\d{1,2}) is the button")
_EVENT = re.compile(
    r"(?:(.+) )?(folds|checks|calls|bets|raises|collected|shows|mucks|posts [a-z ]+?)(?: ?\[([^][]*)\])?\.?"
)
_HERO = re.compile(r"Dealt to (?:(.+) )?\[([^][]*)\]")
_POSTS = {
    "posts ante": Forced.ANTE,
    "posts small blind": Forced.SMALL_BLIND,
    "posts big blind": Forced.BIG_BLIND,
    "posts straddle": Forced.STRADDLE,
    "posts dead blind": Forced.DEAD,
}

_CARD = re.compile(r"(10|Kn|.)(.+)")
_RANKS = {
    **{rank: rank for rank in RANKS},
    **dict(zip(("10", "Kn", "B", "W", "D", "R", "E"), "TJJJQKA", strict=True)),  # Swedish, German and others
    **dict(zip("\u0412\u0414\u041a\u0422", "JQKA", strict=True)),  # Russian
    **dict(zip("ÂÄÊÒ", "JQKA", strict=True)),  # the same, saved in the Russian code page
}
# Clubs, diamonds, hearts and spades. A letter may differ by language: `c` is hearts in Spanish.
_SUITS = (
    ("c", "d", "h", "s"),
    ("t", "d", "c", "p"),  # Spanish
    ("kreuz", "karo", "herz", "pik"),  # German
    ("t", "k", "c", "p"),  # French
    ("f", "q", "c", "p"),  # Italian
    ("p", "o", "c", "e"),  # Portuguese
    ("k", "r", "h", "s"),  # Swedish and Dutch
    ("♣", "♦", "♥", "♠"),
)


def recognises(sample: str) -> bool:
    return "Hand History" in sample and bool(START.search(sample))


split = partial(split_at, HEADER)
trimmed = without_tail
hand_id = partial(id_in, HEADER)


def read(text: str) -> Hand:
    lines = lines_after_header(text)
    hand = _start(hand_id(text), lines[0], tournament=lines[1].startswith("Tournament"))
    reader = _Reader(hand, abroad="$/" in lines[0] or "€/" in lines[0])
    for line in lines[2:]:
        reader.take(line)
    return reader.finish()


def _start(number: str, line: str, *, tournament: bool) -> Hand:
    game = _GAME.fullmatch(line)
    if not game:
        raise HandError(f"{quoted(line)} does not give the stakes and the game.")
    if not _NO_LIMIT.match(game[3]):
        raise other_game(game[3])
    sb, bb = sorted((figure(game[1]), figure(game[2])))  # BLAST's last hands give the big blind as 0
    hand = Hand(site="888poker", id=number, sb=sb, bb=bb, seats=[], posts=[], acts=[], tournament=tournament)
    hand.currency = "" if tournament else currency_of(game[2])
    if when := _TIME.search(game[4]):
        day, month, year, hour, minute, second = map(int, when.groups())
        hand.time = moment(year, month, day, hour, minute, second)
    return hand


class _Reader:
    def __init__(self, hand: Hand, *, abroad: bool) -> None:
        self._hand, self._abroad = hand, abroad
        self._names: set[str] = set()
        self._street = Street.PREFLOP
        # Cards wait for the end, since it takes all of them to tell the language.
        self._streets: list[tuple[Street, str]] = []
        self._holes: dict[str, str] = {}

    def take(self, line: str) -> None:
        hand = self._hand
        if deal := street_in(line):
            self._street = max(self._street, deal[0])
            self._streets.append(deal)
        elif not (hand.posts or hand.acts) and (seat := seat_in(line)):
            hand.seats.append(seat._replace(name=seat.name or _NO_NAME))
            self._names.add(seat.name)
        elif button := _BUTTON.fullmatch(line):
            hand.button = int(button[1])
        elif (hero := _HERO.fullmatch(line)) and (hero[1] or "") in self._names:
            hand.hero = hero[1] or _NO_NAME
            self._holes[hand.hero] = hero[2]
        elif event := _EVENT.fullmatch(line):
            name = event[1] or ""
            if name in self._names or (event[3] and not is_chat(name, self._names)):
                self._event(name or _NO_NAME, event[2], event[3] or "")

    def finish(self) -> Hand:
        hand = self._hand
        if not hand.winners:
            raise cut_off()
        suits, *others = _suits_of([*(printed for _, printed in self._streets), *self._holes.values()])
        # English is the rule, but not where amounts are written as in Spain, whose `c` is hearts.
        if others and (self._abroad or not set(suits) <= set("cdhs")):
            hand.notes += ("The suits fit two languages. One is taken, so suits may be swapped throughout.",)
        for street, printed in self._streets:
            hand.board = dealt(hand.board, street, _translated(printed, suits))
        held = {name: _translated(printed, suits) for name, printed in self._holes.items()}
        hand.cards = {name: hole for name, hole in held.items() if len(hole) > 1}
        collected, hand.collected_uncalled = sum(hand.collected.values(), ZERO), Uncalled.EITHER
        hand.totals = [Total("`collected`", collected, Uncalled.EITHER, after_rake=not hand.tournament)]
        return hand

    def _event(self, name: str, verb: str, detail: str) -> None:
        hand = self._hand
        if verb in VERBS:
            amount = None if verb in ("folds", "checks") else figure(detail)
            hand.acts.append(Act(name, self._street, VERBS[verb], amount))
        elif verb == "collected":
            hand.winners.add(name)
            hand.collect(name, figure(detail))
        elif verb in ("shows", "mucks"):
            if "," in detail:
                self._holes[name] = detail
        elif verb not in _POSTS:
            raise HandError(f"{quoted(name)} {verb}, which is no known post.")
        elif "+" in detail:
            dead, _, live = detail.partition("+")
            hand.posts += [Post(name, Forced.DEAD, figure(dead)), Post(name, Forced.BIG_BLIND, figure(live))]
        else:
            hand.posts.append(Post(name, _POSTS[verb], figure(detail)))


def _ranks_and_suits(printed: str) -> list[tuple[str, str]]:
    found = [_CARD.fullmatch(card) for card in printed.replace(",", " ").split()]
    if not all(card and card[1] in _RANKS for card in found):
        raise HandError(f"The cards {quoted(printed.strip())} cannot be read.")
    return [(_RANKS[card[1]], card[2].lower()) for card in found if card]


def _suits_of(printed: Iterable[str]) -> list[dict[str, str]]:
    """Our letter for each suit of the hand, in each different way that a language can have them."""
    seen = {suit for some in printed for _, suit in _ranks_and_suits(some)}
    readings: list[dict[str, str]] = []
    for suits in filter(seen.issubset, _SUITS):
        if (reading := {suit: "cdhs"[suits.index(suit)] for suit in seen}) not in readings:
            readings.append(reading)
    if not readings:
        raise HandError(f"The suits {quoted(', '.join(sorted(seen)))} are of no known language.")
    return readings


def _translated(printed: str, suits: dict[str, str]) -> Cards:
    return cards("".join(rank + suits[suit] for rank, suit in _ranks_and_suits(printed)))
