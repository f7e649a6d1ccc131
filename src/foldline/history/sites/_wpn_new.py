"""WPN since 2019: much like PokerStars, but with no colon after a name."""

import re
from decimal import Decimal

from foldline.core.cards import Street
from foldline.core.errors import HandError
from foldline.history.hand import Act, Forced, Hand, Post, Seat, Total, Uncalled, Verb
from foldline.history.reading import cancelled, cards, currency_of, cut_off, money, other_game, time_in
from foldline.history.sites import _wpn_shared as shared
from foldline.history.sites._wpn_shared import AMOUNT

_HEADER = re.compile(
    rf" - (?P<game>(?:(?! - ).)+) - (?P<level>Level [0-9]+ ?\()?(?P<sb>{AMOUNT})/(?P<bb>{AMOUNT})"
)
_NO_LIMIT = re.compile(r"Hold'?em ?\((?:Cap )?No Limit(?: Cap)?\)", re.IGNORECASE)
_BUTTON = re.compile(r"Seat #([0-9]{1,2}) is the button$")
_SEAT = re.compile(rf"Seat ([0-9]{{1,2}}): (.+) \(({AMOUNT})(?:,? [^()]*)?\)[^()]*")
_EVENT = re.compile(
    r"(?P<name>.+?) (?:"
    r"(?P<verb>folds|checks|calls|bets|raises|caps|straddles?"
    r"|posts(?: the| a)?(?: small blind| big blind| ante| dead| straddle)?)"
    rf"(?: (?P<amount>{AMOUNT})(?: to {AMOUNT})?)?(?P<all_in> and is all-in)?(?P<cap> and [a-z ]*cap[a-z]*)?"
    r"|(?:shows|mucks) \[(?P<cards>[^][]*)].*"
    rf"|collected (?P<collected>{AMOUNT}) from .*)"
)
_DEALT = re.compile(r"Dealt to (.+) \[([^][]*)]")
_POT = re.compile(rf"Total pot ({AMOUNT})")
_RESULT = re.compile(
    rf"Seat ([0-9]{{1,2}}): .*?(?: (?:showed|mucked) \[([^][]*)]| did not show)(?: and won ({AMOUNT}))?"
)
_VERBS = {
    "folds": Verb.FOLD,
    "checks": Verb.CHECK,
    "calls": Verb.CALL,
    "bets": Verb.ADD,
    "raises": Verb.ADD,
    "caps": Verb.ADD,
}
_POSTS = {"small": Forced.SMALL_BLIND, "ante": Forced.ANTE, "straddle": Forced.STRADDLE}


def read(hand_id: str, lines: list[str]) -> Hand:
    hand = _begin(hand_id, lines[0])
    if "*** SUMMARY ***" not in lines:
        raise cut_off()
    end = lines.index("*** SUMMARY ***")
    _seat(hand, lines[1:end])
    capped = _play(hand, lines[1:end])
    _sum_up(hand, lines[end:], returned=any(line.startswith("Uncalled bet (") for line in lines))
    if capped or shared.names_cap(" ".join(lines[:2])):
        shared.find_cap(hand, reached=capped)
    return hand


def _begin(hand_id: str, header: str) -> Hand:
    if not (found := _HEADER.search(header)):
        raise HandError("The header is cut off, or names no game and stakes.")
    if not _NO_LIMIT.fullmatch(found["game"]):
        raise other_game(found["game"])
    tournament = bool(found["level"]) or "Tournament #" in header
    return Hand(
        site="wpn",
        id=hand_id,
        sb=money(found["sb"]),
        bb=money(found["bb"]),
        seats=[],
        posts=[],
        acts=[],
        time=time_in(header),
        currency="" if tournament else currency_of(found["bb"]),
        tournament=tournament,
    )


def _seat(hand: Hand, lines: list[str]) -> None:
    for line in lines:
        if found := _SEAT.fullmatch(line):
            hand.seats.append(Seat(int(found[1]), found[2], money(found[3])))
        elif line.startswith("***"):
            return
        elif not hand.seats and (found := _BUTTON.search(line)):
            hand.button = int(found[1])


def _play(hand: Hand, lines: list[str]) -> bool:
    """Gives whether anybody is said to reach the table's cap."""
    names = {seat.name for seat in hand.seats}
    street, capped = Street.PREFLOP, False
    for line in lines:
        if (found := _EVENT.fullmatch(line)) and found["name"] in names:
            _event(hand, found, street)
            capped = capped or found["verb"] == "caps" or bool(found["cap"])
        elif (found := _DEALT.fullmatch(line)) and found[1] in names:
            hand.hero = hand.hero or found[1]
            _show(hand, found[1], found[2])
        else:
            street = shared.deal(hand, line) or street
    return capped


def _event(hand: Hand, found: re.Match[str], street: Street) -> None:
    name, verb = found["name"], found["verb"]
    if found["collected"]:
        hand.winners.add(name)
        hand.collect(name, money(found["collected"]))
    elif not verb:
        _show(hand, name, found["cards"])
    elif verb in ("folds", "checks"):
        hand.acts.append(Act(name, street, _VERBS[verb]))
    elif found["amount"] and verb in _VERBS:
        hand.acts.append(Act(name, street, _VERBS[verb], money(found["amount"]), bool(found["all_in"])))
    elif found["amount"]:
        _post(hand, name, verb, money(found["amount"]))


def _post(hand: Hand, name: str, verb: str, paid: Decimal) -> None:
    if verb.endswith("dead"):  # one sum for a dead small blind and a live big one
        live = hand.bb if paid >= hand.bb else Decimal(0)
        posts = Post(name, Forced.DEAD, paid - live), Post(name, Forced.BIG_BLIND, live)
        hand.posts.extend(post for post in posts if post.amount)
    else:
        kind = next((kind for word, kind in _POSTS.items() if word in verb), Forced.BIG_BLIND)
        hand.posts.append(Post(name, kind, paid))


def _show(hand: Hand, name: str, text: str) -> None:
    """A player may show one card, with a dash for the other."""
    if len(shown := cards(text.replace("-", " "))) > 1:
        hand.cards[name] = shown


def _sum_up(hand: Hand, summary: list[str], *, returned: bool) -> None:
    if not (pot := next(filter(None, map(_POT.match, summary)), None)):
        raise cut_off()
    if not hand.acts and not money(pot[1]):
        raise cancelled()
    whole = money(pot[1]) + shared.take_fees(hand, pot.string)
    # On a walk nothing is said to be returned, and the pot holds the whole big blind.
    hand.collected_uncalled = Uncalled.OUT if returned else Uncalled.EITHER
    hand.totals.append(Total("the total pot", whole, hand.collected_uncalled))
    shared.finish_board(hand, summary)
    names = {seat.number: seat.name for seat in hand.seats}
    for found in filter(None, map(_RESULT.match, summary)):
        if name := names.get(int(found[1])):
            _show(hand, name, found[2] or "")
            if found[3]:
                hand.winners.add(name)
                hand.collected.setdefault(name, money(found[3]))
