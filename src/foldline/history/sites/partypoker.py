"""PartyPoker and its skins: the old form, which ends in `wins`, and the new one, which has a summary."""

import re
from collections.abc import Container
from contextlib import suppress
from datetime import datetime
from decimal import ROUND_DOWN, Decimal
from functools import partial

from foldline.core.amounts import ZERO
from foldline.core.cards import Street
from foldline.core.errors import CardError, HandError, quoted
from foldline.history.hand import Act, Forced, Hand, Post, Total, Uncalled, Verb
from foldline.history.reading import (
    MONTHS,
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

START = re.compile(rf"{STARS} {{0,9}}{TITLE}")

_BUY_IN_BB = 100
_CENT = Decimal("0.01")
_BLINDS = (Forced.SMALL_BLIND, Forced.BIG_BLIND)
_EXACT_BELOW = 1_000_000  # with stacks in the millions, the summary is off by a few chips

_NUMBER = r"[^\s\d/()]{0,3} ?\d(?:[\d.,]| (?=\d{3}\b))*[KkM]?"
_GAME = re.compile(r"(.+) - ?(.*\d:\d\d.*)")
_NO_LIMIT = re.compile(r"\bNL\b|No[ -]Limit")
_HOLDEM = re.compile(r"Hold ?['’`]?em|TexasHT", re.IGNORECASE)
_VARIANT = re.compile(r"Double|Short ?Deck|6\+|Six Plus|Omaha|Stud", re.IGNORECASE)
_TOURNAMENT = re.compile(r"Trny|Tourney|Tournament")
_STAKES = re.compile(rf"({_NUMBER}) ?/ ?({_NUMBER})")
_BUY_IN = re.compile(_NUMBER)
_LEVEL = re.compile(r"Blinds(?:-Antes)? ?\(([^/()]+)/([^-/()]+)(?:[-/]([^()]+))?\)")
_TIME = re.compile(
    rf"({'|'.join(MONTHS)})[a-z]* (\d\d?),? (\d\d?):(\d\d):(\d\d)\b.*?(\d{{4}})$", re.IGNORECASE | re.ASCII
)
_BUTTON = re.compile(r"(?:Table .*-- ?)?Seat (\d{1,2}) is the button")
_HERO = re.compile(r"Dealt to (.+?) ?\[([^][]*)\]")
_EVENT = re.compile(
    r"(.+) (folds|checks|calls|bets|raises|is all-[Ii]n|posts [a-z+ ]+?)"
    rf"(?: ?[\[(]([^][()]*)[\])]| ({_NUMBER}(?: [A-Z]{{3}})?))?(?: to {_NUMBER}(?: [A-Z]{{3}})?)? ?\.?"
)
_WINS = re.compile(rf"(.+?) wins ({_NUMBER})(?: ?(?:chips|[A-Z]{{3}}|[$€£]))?(?: from .*| with .*|\.)?")
_SHOWS = re.compile(r"(.+?) (?:shows|does ?n[o'’]t show|mucks) ?\[([^][]*)\].*")
_JOINS = re.compile(r"(.+) has joined the table\.?")
_NOTICE = re.compile(r"[^:]+? (?:is sitting out|has (?:left|joined) the table\.) ?(?=[^\s.])")
_POT = re.compile(rf"([A-Za-z][A-Za-z ]{{0,30}}?)(?: #?\d+)?: ?({_NUMBER})")
_BALANCE = re.compile(rf"(.+?)( Cashed out)? balance {_NUMBER}(.*)")
_PAID = re.compile(rf"\b(?:bet|lost) ({_NUMBER})")
_COLLECTED = re.compile(rf"\bcollected ({_NUMBER})")
_HOLE = re.compile(r"\[([^][]*)\]")
_CASH_OUT = re.compile(r"^[^:\n]* cash(?:ed)?[ -]?out\b", re.IGNORECASE | re.MULTILINE)
_OPTED = re.compile(r"(.+) opted for cash-out")
_CASH_OUT_SUM = re.compile(rf"(.+) Cashout Amount is ({_NUMBER})")
_POSTS = {
    "posts ante": Forced.ANTE,
    "posts ante of": Forced.ANTE,
    "posts small blind": Forced.SMALL_BLIND,
    "posts big blind": Forced.BIG_BLIND,
    "posts big blind + dead": Forced.BIG_BLIND,  # one sum, which is parted once the stakes are known
    "posts straddle": Forced.STRADDLE,
    "posts dead": Forced.DEAD,
    "posts dead blind": Forced.DEAD,
}


def recognises(sample: str) -> bool:
    return "Hand History" in sample and bool(START.search(sample))


split = partial(split_at, HEADER)
trimmed = without_tail
hand_id = partial(id_in, HEADER)


def read(text: str) -> Hand:
    lines = lines_after_header(text)
    # Notices from the last hand, or a converter's name, may come before the game.
    for number, line in enumerate(lines):
        if game := _GAME.fullmatch(line):
            reader = _Reader(hand_id(text), game[1], game[2])
            return reader.read(lines[number + 1 :])
    if any(line.startswith("**") for line in lines):
        raise HandError("No line gives the game and the date.")
    raise cut_off()


class _Reader:
    def __init__(self, number: str, game: str, when: str) -> None:
        if not (_NO_LIMIT.search(game) and _HOLDEM.search(game)) or _VARIANT.search(game):
            raise other_game(game)
        self._hand = hand = Hand(site="partypoker", id=number, sb=ZERO, bb=ZERO, seats=[], posts=[], acts=[])
        hand.time, hand.tournament = _time(when), bool(_TOURNAMENT.search(game))
        hand.currency = "" if hand.tournament else currency_of(game)
        hand.collected_uncalled = Uncalled.USUALLY_IN
        self._names: set[str] = set()
        self._with_dead: set[str] = set()
        self._ante = self._buy_in = ZERO
        if level := _LEVEL.search(game):
            self._level(level)
        elif stakes := _STAKES.match(game):
            hand.sb, hand.bb = figure(stakes[1]), figure(stakes[2])
        elif buy_in := _BUY_IN.match(game):
            self._buy_in = figure(buy_in[0])

    def read(self, lines: list[str]) -> Hand:
        hand = self._hand
        end = lines.index("** Summary **") if "** Summary **" in lines else len(lines)
        for line in lines[:end]:
            self._take(line)
        if hand.winners:
            wins = sum(hand.collected.values(), ZERO)
            hand.totals.append(Total("`wins`", wins, Uncalled.EITHER, after_rake=not hand.tournament))
        if end < len(lines):
            self._summary(lines[end + 1 :], cashed_out=bool(_CASH_OUT.search("\n".join(lines))))
        if not hand.totals:
            raise cut_off()
        _complete_posts(hand, self._ante, self._buy_in, self._with_dead)
        return hand

    def _take(self, line: str) -> None:
        hand = self._hand
        while notice := _NOTICE.match(line):  # the next event may follow on the same line
            line = line[notice.end() :]
        if deal := street_in(line):
            hand.board = dealt(hand.board, deal[0], cards(deal[1]))
        elif not (hand.posts or hand.acts) and self._seating(line):
            return
        elif event := _EVENT.fullmatch(line):
            self._event(event[1], event[2], event[3] or event[4])
        elif (wins := _WINS.fullmatch(line)) and wins[1] in self._names:
            hand.winners.add(wins[1])
            hand.collect(wins[1], figure(wins[2]))
        elif (hero := _HERO.fullmatch(line)) and not is_chat(hero[1], self._names):
            if self._hole(hero[1], hero[2]):
                hand.hero = hand.hero or hero[1]
        elif (shows := _SHOWS.fullmatch(line)) and shows[1] in self._names:
            self._hole(shows[1], shows[2])
        elif (joins := _JOINS.fullmatch(line)) and not is_chat(joins[1], self._names):
            self._names.add(joins[1])
        elif (opted := _OPTED.fullmatch(line)) and opted[1] in self._names:
            hand.cash_outs.setdefault(opted[1])
        elif (paid := _CASH_OUT_SUM.fullmatch(line)) and paid[1] in self._names:
            hand.cash_out(paid[1], figure(paid[2]))
        elif not hand.acts and (level := _LEVEL.match(line)):
            self._level(level)  # the header's may be that of the last level

    def _seating(self, line: str) -> bool:
        if seat := seat_in(line):
            self._hand.seats.append(seat)
            self._names.add(seat.name)
            if not self._hand.tournament:
                self._hand.currency = self._hand.currency or currency_of(line.partition(seat.name + " (")[2])
        elif button := _BUTTON.fullmatch(line):
            self._hand.button = int(button[1])
        else:
            return line.startswith("Table ") and line.endswith(")") and not self._hand.seats
        return True

    def _level(self, level: re.Match[str]) -> None:
        self._hand.sb, self._hand.bb = figure(level[1]), figure(level[2])
        self._ante = figure(level[3]) if level[3] else ZERO

    def _event(self, name: str, verb: str, chips: str | None) -> None:
        hand = self._hand
        if name not in self._names:
            if is_chat(name, self._names) or (" " in name and not chips):
                return
            self._names.add(name)  # a newcomer may be dealt in with no seat line
        street = Street.of(hand.board)
        if verb in ("folds", "checks"):
            hand.acts.append(Act(name, street, VERBS[verb]))
        elif verb in VERBS:
            hand.acts.append(Act(name, street, VERBS[verb], figure(chips or "")))
        elif verb in _POSTS:
            hand.posts.append(Post(name, _POSTS[verb], figure(chips or "")))
            if "+" in verb:
                self._with_dead.add(name)
        elif verb.startswith("posts"):
            raise HandError(f"{quoted(name)} {verb}, which is no known post.")
        elif chips:
            hand.acts.append(Act(name, street, Verb.ADD, figure(chips), all_in=True))
        elif hand.acts and hand.acts[-1].name == name:  # the new form says so on a line of its own
            hand.acts[-1] = hand.acts[-1]._replace(all_in=True)

    def _hole(self, name: str, printed: str) -> bool:
        with suppress(CardError):  # converters print hidden cards as question marks
            if len(hole := cards(printed)) > 1:
                self._hand.cards[name] = hole
                return True
        return False

    def _summary(self, lines: list[str], *, cashed_out: bool) -> None:
        hand = self._hand
        pot = fees = paid = ZERO
        shares: dict[str, Decimal] = {}
        listed = set()
        for line in lines:
            if line.startswith("Main Pot"):
                for label, printed in _POT.findall(line):
                    if label.endswith("Pot"):
                        pot += figure(printed)
                    else:
                        fees += figure(printed)
                    if label.endswith("Rake"):
                        hand.rake = figure(printed)
            elif (row := _BALANCE.fullmatch(line)) and row[1] in self._names:
                listed.add(row[1])
                if row[2]:
                    hand.cash_outs.setdefault(row[1])
                if found := _PAID.search(row[3]):
                    paid += figure(found[1])
                if found := _COLLECTED.search(row[3]):
                    shares[row[1]] = figure(found[1])
                if found := _HOLE.search(row[3]):
                    self._hole(row[1], found[1])
        self._part_cash_outs(shares)
        hand.winners.update(shares)
        if not (pot and (hand.winners or cashed_out)):
            return
        hand.collected, hand.fees = shares or hand.collected, fees
        if cashed_out:
            hand.cash_outs = hand.cash_outs or dict.fromkeys(listed)
            # The house may keep the pot, so only the bets can tell whether the uncalled one is counted.
            hand.collected_uncalled = Uncalled.IN if paid > pot + fees else Uncalled.OUT
        slack = sum((seat.stack or ZERO for seat in hand.seats), ZERO) // _EXACT_BELOW
        hand.totals.append(Total("`Main Pot`", pot + fees, Uncalled.OUT, slack))
        if not cashed_out:  # a cash-out is paid by the house, whoever wins
            hand.totals.append(Total("`collected`", sum(shares.values(), fees), Uncalled.EITHER, slack))
            if listed >= {post.name for post in hand.posts} | {act.name for act in hand.acts if act.amount}:
                hand.totals.append(Total("`bet` and `lost`", paid, Uncalled.EITHER, slack))

    def _part_cash_outs(self, shares: dict[str, Decimal]) -> None:
        """`collected` holds a player's cash-out. Leave only what came from the table."""
        cash_outs = self._hand.cash_outs
        for name, paid in cash_outs.items():
            share = shares.pop(name, ZERO)
            if paid is None or share < paid:
                cash_outs[name] = None
            elif share > paid:
                shares[name] = share - paid


def _time(text: str) -> datetime | None:
    if found := _TIME.search(text):
        day, hour, minute, second, year = map(int, found.groups()[1:])
        return moment(year, MONTHS.index(found[1].lower()) + 1, day, hour, minute, second)
    return None


def _complete_posts(hand: Hand, ante: Decimal, buy_in: Decimal, with_dead: Container[str]) -> None:
    """Add the stakes and the posts that are not printed. The hand's totals then test the guess.

    `with_dead` are those whose big blind is printed in one sum with a dead small blind.
    """
    if not hand.bb:
        _find_stakes(hand, buy_in, with_dead)
    for number, (name, kind, amount) in enumerate(hand.posts[:]):
        if name in with_dead and kind is Forced.BIG_BLIND and amount > hand.bb:
            hand.posts[number] = Post(name, kind, hand.bb)
            hand.posts.append(Post(name, Forced.DEAD, amount - hand.bb))
    if not hand.tournament:
        _add_newcomers(hand)
    elif not any(post.kind in _BLINDS for post in hand.posts):
        if ante and not hand.posts:
            hand.posts += [
                Post(name, Forced.ANTE, min(ante, stack)) for _, name, stack in hand.seats if stack
            ]
        _add_blinds(hand)


def _find_stakes(hand: Hand, buy_in: Decimal, with_dead: Container[str]) -> None:
    """Older headers give only the buy-in. A blind that is a whole stack may be short of the stake."""
    stacks = {seat.name: seat.stack for seat in hand.seats}
    full = [
        post for post in hand.posts if post.amount != stacks.get(post.name) and post.name not in with_dead
    ]
    small, big = (next((post.amount for post in full if post.kind is kind), ZERO) for kind in _BLINDS)
    if not big:
        first = next((act for act in hand.acts if act.amount), None)
        posters = {post.name for post in hand.posts if post.kind in _BLINDS}
        if first and first.verb is Verb.CALL and first.street is Street.PREFLOP and first.name not in posters:
            big = first.amount or ZERO
        else:
            posted = (post.amount for post in hand.posts if post.name not in with_dead)
            big = max(2 * small, buy_in / _BUY_IN_BB, *posted)
    if not big:
        raise HandError("The stakes are not given, and no blind is posted.")
    hand.sb, hand.bb = small or (big / 2).quantize(_CENT, ROUND_DOWN), big


def _add_blinds(hand: Hand) -> None:
    """The blinds follow the button, but the small one is dead if the second player after it acts first."""
    antes = {post.name: post.amount for post in hand.posts}
    button = hand.button or 0
    seats = sorted(hand.seats, key=lambda seat: (seat.number <= button, seat.number))
    left = {name: stack - antes.get(name, ZERO) for _, name, stack in seats if stack}
    circle = list(left)
    if len(circle) < 2:
        return
    first = hand.acts[0].name if hand.acts and hand.acts[0].street is Street.PREFLOP else None
    small: str | None
    if len(circle) == 2:
        small, big = circle if first == circle[0] and left[circle[1]] > hand.sb else circle[::-1]
    else:
        able = [name for name in circle[2:] if left[name] > 0]
        small, big = (None, circle[0]) if able and first == circle[1] else (circle[0], circle[1])
    for name, kind, stake in ((small, Forced.SMALL_BLIND, hand.sb), (big, Forced.BIG_BLIND, hand.bb)):
        if name and left[name] > 0:
            hand.posts.append(Post(name, kind, min(stake, left[name])))


def _add_newcomers(hand: Hand) -> None:
    """One who checks before the flop, or calls for just a big blind too little, has posted one."""
    live = {name: amount for name, kind, amount in hand.posts if kind not in (Forced.ANTE, Forced.DEAD)}
    bet = max([hand.bb, *live.values()])
    stacks = {seat.name: seat.stack for seat in hand.seats}
    for name, street, verb, amount, _ in hand.acts:
        if street is not Street.PREFLOP:
            return
        added = amount or ZERO
        short = verb in (Verb.CHECK, Verb.CALL) and bet - added == hand.bb and added != stacks.get(name)
        if short and name not in live:
            hand.posts.append(Post(name, Forced.BIG_BLIND, hand.bb))
            live[name] = hand.bb
        live[name] = live.get(name, ZERO) + added
        bet = max(bet, live[name])
