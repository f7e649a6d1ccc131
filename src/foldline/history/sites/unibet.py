"""Unibet's own client: exported hands, and the older form that is copied from its history tab."""

import re
from decimal import Decimal
from functools import partial

from foldline.core.amounts import ZERO
from foldline.core.cards import Street
from foldline.core.errors import HandError, quoted
from foldline.history.hand import Act, Forced, Hand, Post, Seat, Total, Uncalled, Verb
from foldline.history.reading import (
    cards,
    currency_of,
    garbled,
    id_in,
    lines_of,
    split_at,
    time_in,
    without_tail,
)
from foldline.history.sites._sections import AMOUNT, amount, require_holdem, section_in, settle

START = re.compile(
    r"(?:Unibet Hand #(?=\d++[ ,])|Game #(?=\d++: Table [^\n]{1,200}+\s{1,40}+\*\*\* Seated))(?P<id>\d{1,40})"
)

_HEADER = re.compile(rf"(.*) - ({AMOUNT})/({AMOUNT})(?:/{AMOUNT})? - (.+?)(?: - (.*))?")
_CLOCK_AND_DAY = re.compile(r"(\d\d?:\d\d(?::\d\d)?) (\S+)")
_ACCOUNT = re.compile(r"\[Unibet_\w{1,40}\]")  # follows the name of the player who exported the hand
_SEAT = re.compile(rf"Seat (\d\d?): (.+) \(({AMOUNT})(?:, [^()]*)?\)(?: \([^()]*\))*")
_BUTTON = re.compile(r"(.+) has the button")
_ALL_IN = r"(,? and is all-in)?(?: +\([^()]*\))?"  # then a remark, such as `(timed out)`
_POST = re.compile(rf"(.+) posts (?:the )?([a-z&' ]+) ({AMOUNT}){_ALL_IN}")
_ACT = re.compile(rf"(.+) (folds|checks|calls|bets|raises)(?:(?: {AMOUNT} to)? ({AMOUNT}))?{_ALL_IN}")
_DEALT = re.compile(r"Dealt to (.+) \[([^][]+)\]")
_SHOWS = re.compile(r"(.+?) (?:shows|mucks) \[([^][]+)\].*")
_WINS = re.compile(rf"(.+) wins (?:(?:main|side) pot(?: #?\d+)?, )?({AMOUNT})(?: from .*pot.*)?")
_RETURNED = re.compile(rf"Uncalled bet returned to .+: ({AMOUNT})")
_POT = re.compile(rf"Total pot ({AMOUNT})(?:.*? Rake ({AMOUNT}))?.*")
_VERBS = {
    "folds": Verb.FOLD,
    "checks": Verb.CHECK,
    "calls": Verb.CALL,
    "bets": Verb.ADD,
    "raises": Verb.RAISE_TO,
}
_POSTS = {
    "ante": Forced.ANTE,
    "small blind": Forced.SMALL_BLIND,
    "big blind": Forced.BIG_BLIND,
    "straddle": Forced.STRADDLE,
    "missed small blind": Forced.DEAD,
    "missed big blind": Forced.BIG_BLIND,
    "new player's blind": Forced.BIG_BLIND,
}


def recognises(sample: str) -> bool:
    return ("Unibet Hand #" in sample or "*** Seated" in sample) and bool(START.search(sample))


split = partial(split_at, START)
hand_id = partial(id_in, START)


def trimmed(text: str) -> str:
    return without_tail(text.partition("\n=== ")[0])  # an export ends with its tournaments' summaries


def read(text: str) -> Hand:
    header, *lines = lines_of(text)
    reader = _Reader(_from_header(hand_id(text), header))
    for line in lines:
        reader.take(line)
    return reader.finish(old=header.startswith("Game"))


def _from_header(number: str, line: str) -> Hand:
    if not (header := _HEADER.fullmatch(line)):
        raise garbled(line)
    require_holdem(header[4])
    when = _CLOCK_AND_DAY.search(header[5] or "")
    return Hand(
        site="unibet",
        id=number,
        sb=amount(header[2]),
        bb=amount(header[3]),
        seats=[],
        posts=[],
        acts=[],
        time=time_in(f"{when[2]} {when[1]}") if when else None,
        tournament="Tournament #" in header[1],
    )


class _Reader:
    def __init__(self, hand: Hand) -> None:
        self._hand = hand
        self._section = ""
        self._seats: dict[str, int] = {}
        self._dealt: list[str] = []
        self._pot: Decimal | None = None
        self._returned = ZERO
        self._in_chips = True

    def take(self, printed: str) -> None:
        hand, line = self._hand, _ACCOUNT.sub("", printed)
        if section := section_in(line, hand):
            self._section = section
        elif self._section == "seated players":
            self._seat(line, is_hero=line != printed)
        elif self._section == "summary":
            if pot := _POT.fullmatch(line):
                self._pot, hand.rake = amount(pot[1]), amount(pot[2]) if pot[2] else None
        elif self._section:
            self._event(line)

    def finish(self, *, old: bool) -> Hand:
        hand = self._hand
        hand.tournament |= old and self._in_chips  # the old header names only the table
        if hand.hero is None and len(self._dealt) == 1:  # after a showdown, the others are listed too
            hand.hero = self._dealt[0]
        settle(hand, self._pot)
        if self._pot and self._returned:
            pushed = self._pot + self._returned
            hand.totals.append(Total("the pot with the uncalled bet", pushed, Uncalled.EITHER))
        return hand

    def _seat(self, line: str, *, is_hero: bool) -> None:
        hand = self._hand
        if not (seat := _SEAT.fullmatch(line)):
            raise garbled(line)
        hand.seats.append(Seat(int(seat[1]), seat[2], amount(seat[3])))
        self._seats[seat[2]] = int(seat[1])
        self._in_chips &= seat[3][0].isdigit() and not currency_of(seat[3])
        if not hand.tournament:
            hand.currency = hand.currency or currency_of(seat[3])
        if is_hero:
            hand.hero = seat[2]

    def _event(self, line: str) -> None:
        hand, seats = self._hand, self._seats
        if (act := _ACT.fullmatch(line)) and act[1] in seats:
            verb = _VERBS[act[2]]
            chips = None if verb in (Verb.FOLD, Verb.CHECK) else amount(act[3] or line)
            hand.acts.append(Act(act[1], Street.of(hand.board), verb, chips, bool(act[4])))
        elif (post := _POST.fullmatch(line)) and post[1] in seats:
            self._post(post[1], post[2], amount(post[3]))
        elif (dealt := _DEALT.fullmatch(line)) and dealt[1] in seats:
            hand.cards[dealt[1]] = cards(dealt[2])
            self._dealt.append(dealt[1])
        elif (shows := _SHOWS.fullmatch(line)) and shows[1] in seats:
            if len(hole := cards(shows[2])) > 1:
                hand.cards[shows[1]] = hole
        elif (wins := _WINS.fullmatch(line)) and wins[1] in seats:
            if not (self._in_chips and currency_of(wins[2])):  # which would be a bounty or a prize
                hand.collect(wins[1], amount(wins[2]))
        elif returned := _RETURNED.fullmatch(line):
            self._returned += amount(returned[1])
        elif button := _BUTTON.fullmatch(line):
            hand.button = seats.get(button[1])

    def _post(self, name: str, what: str, chips: Decimal) -> None:
        if what not in _POSTS:
            raise HandError(f"{quoted(name)} posts {quoted(what)}, which is no known post.")
        posts = self._hand.posts
        # The replay tries the first big blind first, and a newcomer's is printed before the real one.
        posts.insert(0 if what == "big blind" else len(posts), Post(name, _POSTS[what], chips))
