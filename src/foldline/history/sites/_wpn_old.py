"""WPN until 2019, whose text does not say whether a game is limit or no-limit."""

import re
from collections import Counter, defaultdict
from decimal import Decimal

from foldline.core.amounts import ZERO
from foldline.core.cards import Street
from foldline.core.errors import HandError
from foldline.history.hand import Act, Forced, Hand, Post, Seat, Total, Verb
from foldline.history.reading import (
    SkipError,
    SkipKind,
    cancelled,
    cards,
    cut_off,
    money,
    other_game,
    time_in,
)
from foldline.history.sites import _wpn_shared as shared
from foldline.history.sites._wpn_shared import AMOUNT

_UNNAMED = "(unnamed player)"  # the site leaves out the name of a player who has just sat down
_JACKPOT_DROP = Decimal("0.25")  # taken at jackpot tables, and not printed
_PLAINLY_FIXED = 4  # this many bets of the fixed sizes, and no other, are not chance

_HEADER = re.compile(rf"Game ID: [0-9]+ ({AMOUNT})/({AMOUNT})(.*)\(([^()]+)\)[^()]*")
_OTHER_TABLE = re.compile(r"\b(?:(?:Pot|Fixed)[ -]Limit|[PF]L(?:HE?)?)\b|(?<!\S)6\+(?!\S)")
_BUTTON = re.compile(r"Seat ([0-9]{1,2}) is the button")
_SEAT = re.compile(rf"Seat ([0-9]{{1,2}}): (.*) \(({AMOUNT})\)\.?")
_EVENT = re.compile(
    r"Player (?P<name>.*?) (?:(?P<plain>folds|checks)"
    r"|(?P<verb>calls|bets|raises|allin|caps?|has small blind|has big blind|ante|posts ante|posts|straddles?)"
    rf" \((?P<amount>{AMOUNT})\)(?P<dead> as a dead bet)?"
    r"|received (?:a card|card: \[(?P<card>[^][]*)]))\.?"
)
_POT = re.compile(rf"Pot: ({AMOUNT})")
_RESULT = re.compile(
    r"\*?Player (?P<name>.*?) (?P<shown>(?:shows|mucks|does not show|doesn['’]t show)\b.*)"
    rf"Bets: (?P<bets>{AMOUNT})\. Collects: (?P<collects>{AMOUNT})\..*"
)
_SHOWN = re.compile(r"\[([^][]*)]")
_POSTS = {
    "has small blind": Forced.SMALL_BLIND,
    "has big blind": Forced.BIG_BLIND,
    "posts": Forced.BIG_BLIND,
    "ante": Forced.ANTE,
    "posts ante": Forced.ANTE,
    "straddle": Forced.STRADDLE,
    "straddles": Forced.STRADDLE,
}


def read(hand_id: str, lines: list[str]) -> Hand:
    if not (header := _HEADER.fullmatch(lines[1])):
        raise HandError("The header is cut off, or names no game and stakes.")
    sb, bb, table, game = header.groups()
    if game != "Hold'em":
        raise other_game(game)
    if _OTHER_TABLE.search(table):
        raise other_game(table)
    end = next((at for at, line in enumerate(lines) if line.startswith("------ Summary")), len(lines))
    body, summary = lines[2:end], lines[end:]
    pot = next(filter(None, map(_POT.match, summary)), None)
    if not pot or not any(line.startswith("Game ended at") for line in summary):
        raise cut_off()
    hand = Hand(site="wpn", id=hand_id, sb=money(sb), bb=money(bb), seats=[], posts=[], acts=[])
    hand.time = time_in(lines[0])
    hand.tournament = ", Table " in table or "Rake" not in pot.string
    hand.currency = "" if hand.tournament else "USD"
    results = list(filter(None, map(_RESULT.fullmatch, summary)))
    names = _seat(hand, body, results)
    capped = _play(hand, body, names)
    if not hand.acts and not money(pot[1]):
        raise cancelled()
    shared.finish_board(hand, summary)
    _sum_up(hand, pot, _results(hand, results, names), jackpot="JP" in table)
    if capped or shared.names_cap(table):
        shared.find_cap(hand, reached=capped)
    _check_for_fixed_limit(hand)
    return hand


def _seat(hand: Hand, body: list[str], results: list[re.Match[str]]) -> dict[str, str]:
    """Gives the players by their names as printed. A line under any other name is chat."""
    for line in body:
        if found := _SEAT.fullmatch(line):
            hand.seats.append(Seat(int(found[1]), found[2] or _UNNAMED, money(found[3])))
        elif found := _BUTTON.fullmatch(line):
            hand.button = int(found[1])
    summed = {result["name"] for result in results}
    absent = [seat.name for seat in hand.seats if seat.name not in summed]
    names = {name: name for name in (*summed, *absent)}
    names[""] = absent[0] if len(absent) == 1 and "" in summed else _UNNAMED
    return names


def _play(hand: Hand, body: list[str], names: dict[str, str]) -> bool:
    """Gives whether anybody is said to reach the table's cap."""
    street, capped = Street.PREFLOP, False
    dealt: Counter[str] = Counter()
    for line in body:
        if not (found := _EVENT.fullmatch(line)) or not (name := names.get(found["name"])):
            street = shared.deal(hand, line) or street
        elif found["plain"]:
            hand.acts.append(Act(name, street, Verb.FOLD if found["plain"] == "folds" else Verb.CHECK))
        elif (verb := found["verb"]) in _POSTS:
            kind = Forced.DEAD if found["dead"] else _POSTS[verb]
            hand.posts.append(Post(name, kind, money(found["amount"])))
        elif verb:
            move = Verb.CALL if verb == "calls" else Verb.ADD
            hand.acts.append(Act(name, street, move, money(found["amount"]), verb == "allin"))
            capped = capped or verb.startswith("cap")
        else:
            dealt[name] += 1
            if dealt[name] > 2:
                raise SkipError("It is not hold'em: a player has more than two cards.", SkipKind.OTHER_GAME)
            if found["card"]:
                hand.hero = hand.hero or name
                hand.cards[name] = hand.cards.get(name, ()) + cards(found["card"])
    return capped


def _results(hand: Hand, results: list[re.Match[str]], names: dict[str, str]) -> dict[str, Decimal]:
    """Note who won and what was shown, and give each player's bets."""
    bets: dict[str, Decimal] = defaultdict(Decimal)
    for result in results:
        name = names[result["name"]]
        bets[name] += money(result["bets"])
        hand.collect(name, money(result["collects"]))
        if (shown := _SHOWN.search(result["shown"])) and len(hole := cards(shown[1])) > 1:
            hand.cards[name] = hole
    return bets


def _sum_up(hand: Hand, pot: re.Match[str], bets: dict[str, Decimal], *, jackpot: bool) -> None:
    whole = money(pot[1]) + shared.take_fees(hand, pot.string)
    staked = sum(bets.values(), ZERO)
    # The column lacks a player who has left, and is all zeros in a data miner's files.
    if staked and all(name in bets for name, spent in shared.spending(hand).items() if spent):
        hand.totals.append(Total("the sum of bets", staked))
    drop = _JACKPOT_DROP if jackpot else ZERO
    if staked - whole == _JACKPOT_DROP and not hand.tournament:  # not every such table is named as one
        whole, drop = staked, ZERO
    hand.totals.append(Total("the pot", whole, tolerance=drop))


def _check_for_fixed_limit(hand: Hand) -> None:
    """Fixed limit bets one big blind at a time, and two from the turn on."""
    blinds = [post for post in hand.posts if post.kind is Forced.BIG_BLIND]
    unit = max((post.amount for post in blinds), default=hand.bb)
    live = {post.name: post.amount for post in hand.posts if post.kind not in (Forced.ANTE, Forced.DEAD)}
    current, wagers = Street.PREFLOP, 0
    for name, street, _, added, all_in in hand.acts:
        if street is not current:
            current, live = street, {}
        highest = max(live.values(), default=ZERO)
        live[name] = live.get(name, ZERO) + (added or ZERO)
        rise, size = live[name] - highest, unit * (2 if street >= Street.TURN else 1)
        if rise > size or (ZERO < rise < size and not all_in):
            return
        wagers += rise == size
    # A limit table's header may give the two bet sizes, in which case both blinds are below it.
    small = next((post.amount for post in hand.posts if post.kind is Forced.SMALL_BLIND), hand.sb)
    names_bets = not hand.tournament and small < hand.sb == unit < hand.bb
    if names_bets or (wagers >= _PLAINLY_FIXED and current >= Street.TURN):
        raise SkipError(
            "It is not no-limit hold'em: every bet has the size that fixed limit sets.", SkipKind.OTHER_GAME
        )
    if wagers:
        hand.notes += ("The game is taken to be no-limit. It is not named, and fixed limit has these sizes.",)
