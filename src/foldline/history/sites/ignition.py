"""Ignition, Bovada and Bodog: players are named by position, and every amount is the chips added."""

import re
from decimal import Decimal
from functools import partial

from foldline.core.amounts import ZERO
from foldline.core.cards import Street
from foldline.core.errors import HandError, quoted
from foldline.history.anonymous import anonymous
from foldline.history.hand import Act, Forced, Hand, Post, Seat, Total, Uncalled, Verb
from foldline.history.reading import (
    cards,
    currency_of,
    cut_off,
    garbled,
    id_in,
    lines_of,
    money,
    other_game,
    split_at,
    time_in,
)

HERO = "Hero"
START = re.compile(r"(?:Ignition|Bovada|Bodog)(?:[. ][A-Za-z]{2,6})? Hand #(?P<id>\w{1,30})(?=[:\s])")

_AMOUNT = r"[$€£¥]?[0-9](?:[0-9,.]*[0-9])?"
_PLAYER = r"(?P<position>Small Blind|Big Blind|Dealer|UTG(?:\+[1-9])?)(?: *\[ME])?"
_POSITIONS = ("Small Blind", "Big Blind", "UTG", *(f"UTG+{after}" for after in range(1, 10)), "Dealer")
_GAME = re.compile(r"(?:TBL#\w+ |ID#\w+ |^: *)(.+?)(?: Tournament #| \[| - |$)")
_HOLDEM = re.compile(r"HOLDEM(?: ?ZonePoker)?(?: No Limit)?", re.IGNORECASE)
_OTHER_LIMIT = re.compile(r"(?:Pot|Fixed|(?<!No)) Limit")
_STAKES = re.compile(rf"(?:Level \d+ \(|Stakes: )({_AMOUNT})[/-]({_AMOUNT})")
_SEAT = re.compile(rf"Seat [0-9]+: {_PLAYER} \((?P<stack>{_AMOUNT}) in chips.*")
_EVENT = re.compile(rf"{_PLAYER} *: *(?P<rest>.*)")
_MOVE = re.compile(
    r"(?P<word>folds?|checks?|calls?|bets|raises|all-in|ante chip|(?:ante/)?small blind|big blind"
    rf"|posts dead chip|posts chip|hand result)\b[^0-9$€£¥[]*(?P<amount>{_AMOUNT})?",
    re.IGNORECASE,
)
_HOLE = re.compile(r"(?:Card dealt to a spot|Does not show|Mucks|Folds & [Ss]hows) \[([^][]*)]")
_BESIDE_THE_POT = re.compile(
    r"return uncalled|showdown|does not show|set dealer|draw for|table deposit|ranking|prize|bounty"
    r"|(?:double )?rebuy|add-?on|player info",
    re.IGNORECASE,
)
_STREET = re.compile(r"\*\*\* (FLOP|TURN|RIVER) \*\*\*(.*)")
_POT = re.compile(rf"Total Pot ?\(({_AMOUNT})\)(?:.*?Rake ?\(({_AMOUNT})\))?")
_BOARD = re.compile(r"Board \[([^][]*)]")
_RESULT = re.compile(rf"Seat[+ ][0-9]+: {_PLAYER}.*\[(?P<cards>\w\w \w\w) ?[]-]")
_SUMMARY = re.compile(r"\*\*\* SUMMARY \*\*\*(?:\s*+(?:Total Pot|Board|Seat[+ ][0-9]).*)*+")
_POSTS = {
    "ante chip": Forced.ANTE,
    "small blind": Forced.SMALL_BLIND,
    "ante/small blind": Forced.SMALL_BLIND,
    "big blind": Forced.BIG_BLIND,
    "posts chip": Forced.BIG_BLIND,
}
# The cash stakes whose big blind is not twice the small one.
_BIG_OF = {Decimal("0.02"): Decimal("0.05"), Decimal("0.10"): Decimal("0.25")}
_SMALL_OF = {big: small for small, big in _BIG_OF.items()}


def recognises(sample: str) -> bool:
    return any(brand in sample for brand in ("Ignition", "Bovada", "Bodog")) and bool(START.search(sample))


split = partial(split_at, START)
hand_id = partial(id_in, START)


def trimmed(text: str) -> str:
    return text[: found.end()].rstrip() if (found := _SUMMARY.search(text)) else text


def read(text: str) -> Hand:
    lines = lines_of(text)
    hand = _from_header(lines)
    end = next((at for at, line in enumerate(lines) if line.startswith("*** SUMMARY")), 0)
    dealt = next((at for at, line in enumerate(lines[:end]) if line.startswith("*** HOLE CARDS")), 0)
    if not dealt:
        raise cut_off()
    names = _seat(hand, lines[:dealt])
    _post(hand, lines[:dealt], names)
    _play(hand, lines[dealt:end], names)
    _sum_up(hand, lines[end:], names)
    return hand


def _from_header(lines: list[str]) -> Hand:
    header = START.search(lines[0] + "\n")
    if not header or not (game := _GAME.search(lines[0][header.end() :])):
        raise garbled(lines[0])
    if not _HOLDEM.fullmatch(game[1]):
        raise other_game(game[1])
    if limit := _OTHER_LIMIT.search(lines[0]):
        raise other_game(f"{limit[0]} {game[1]}")
    hand = Hand(site="ignition", id=header["id"], sb=ZERO, bb=ZERO, seats=[], posts=[], acts=[])
    hand.time, hand.tournament = time_in(lines[0]), "Tournament #" in lines[0]
    if stakes := _STAKES.search(" ".join(lines[:2])):
        hand.sb, hand.bb = money(stakes[1]), money(stakes[2])
    return hand


def _seat(hand: Hand, lines: list[str]) -> dict[str, str]:
    """Gives the names by position. A tournament's seat numbers do not go round the table: positions do."""
    names = {}
    for found in filter(None, map(_SEAT.fullmatch, lines)):
        position = found["position"]
        names[position] = name = HERO if "[ME]" in found[0] else anonymous(position)
        hand.seats.append(Seat(_POSITIONS.index(position) + 1, name, money(found["stack"])))
        hand.currency = "" if hand.tournament else currency_of(found["stack"])
    hand.button = len(_POSITIONS)
    hand.hero = HERO if HERO in names.values() else None
    return names


def _name(event: re.Match[str], names: dict[str, str]) -> str:
    if event["position"] not in names:
        raise HandError(f"{quoted(event['position'])} plays, but has no seat.")
    return names[event["position"]]


def _amount(move: re.Match[str]) -> Decimal:
    if not move["amount"]:
        raise garbled(move.string)
    return money(move["amount"])


def _post(hand: Hand, lines: list[str], names: dict[str, str]) -> None:
    all_ins, returning = [], []
    for event in filter(None, map(_EVENT.fullmatch, lines)):
        if not (move := _MOVE.match(event["rest"])):
            _pass_over(hand, event[0], event["rest"])
        elif (word := move["word"].lower()) in _POSTS:
            hand.posts.append(Post(_name(event, names), _POSTS[word], _amount(move)))
        elif word == "all-in":
            all_ins.append((_name(event, names), _amount(move)))
        elif word == "posts dead chip":
            returning.append((_name(event, names), _amount(move)))
        elif word.startswith("fold"):
            hand.acts.append(Act(_name(event, names), Street.PREFLOP, Verb.FOLD))
        else:
            raise garbled(event[0])
    if not hand.bb:
        _find_stakes(hand)
    for name, paid in returning:  # one sum for a dead small blind and a live big one
        live = hand.bb if paid >= hand.bb else ZERO
        hand.posts += [Post(name, Forced.DEAD, paid - live), Post(name, Forced.BIG_BLIND, live)]
    small = names.get("Small Blind") or (names.get("Dealer") if len(names) == 2 else None)
    for name, paid in all_ins:
        _post_all_in(hand, name, paid, Forced.SMALL_BLIND if name == small else Forced.BIG_BLIND)
    hand.posts = [post for post in hand.posts if post.amount]


def _post_all_in(hand: Hand, name: str, paid: Decimal, blind: Forced) -> None:
    """The site does not say what a player's last chips were posted as. The ante comes first."""
    antes = {post.name: post.amount for post in hand.posts if post.kind is Forced.ANTE}
    ante = ZERO if name in antes else min(paid, max(antes.values(), default=ZERO))
    hand.posts += [Post(name, Forced.ANTE, ante)] * bool(ante) + [Post(name, blind, paid - ante)]


def _find_stakes(hand: Hand) -> None:
    """Most cash headers give none, and either blind may be missing or all-in."""
    sb, bb = (
        max((post.amount for post in hand.posts if post.kind is kind), default=ZERO)
        for kind in (Forced.SMALL_BLIND, Forced.BIG_BLIND)
    )
    if not (sb or bb):
        raise HandError("The stakes are not given, and no whole blind is posted.")
    hand.sb, hand.bb = sb or _SMALL_OF.get(bb, bb / 2), bb or _BIG_OF.get(sb, sb * 2)


def _play(hand: Hand, lines: list[str], names: dict[str, str]) -> None:
    street = Street.PREFLOP
    for line in lines:
        if found := _STREET.match(line):
            street = Street[found[1]]
            _deal(hand, found[2].replace("[", " ").replace("]", " "))
        elif event := _EVENT.fullmatch(line):
            if (hole := _HOLE.match(event["rest"])) and len(held := cards(hole[1])) > 1:
                hand.cards.setdefault(_name(event, names), held)
            if move := _MOVE.match(event["rest"]):
                _move(hand, _name(event, names), move, street)
            elif not hole:
                _pass_over(hand, line, event["rest"])
        else:
            _pass_over(hand, line, line)


def _move(hand: Hand, name: str, move: re.Match[str], street: Street) -> None:
    word = move["word"].lower().removesuffix("s")
    if word == "hand result":
        hand.collect(name, _amount(move))
    elif word in ("fold", "check"):
        hand.acts.append(Act(name, street, Verb.FOLD if word == "fold" else Verb.CHECK))
    elif word in ("call", "bet", "raise", "all-in"):
        verb = Verb.CALL if word == "call" else Verb.ADD
        hand.acts.append(Act(name, street, verb, _amount(move), word == "all-in"))
    else:
        raise garbled(move.string)


def _pass_over(hand: Hand, line: str, words: str) -> None:
    """Joining and leaving name no sum."""
    if re.search("[0-9]", words) and not _BESIDE_THE_POT.match(words):
        hand.notes += (f"{quoted(line)} is not understood, and is left out.",)


def _deal(hand: Hand, text: str) -> None:
    board = cards(" ".join(text.split())) if text.strip() else ()
    if board[: len(hand.board)] != hand.board[: len(board)]:
        raise HandError("The hand is garbled: the board changes.")
    hand.board = max(hand.board, board, key=len)


def _sum_up(hand: Hand, summary: list[str], names: dict[str, str]) -> None:
    board = ""
    for line in summary:
        if found := _POT.match(line):
            hand.totals.append(Total("the total pot", money(found[1]), Uncalled.EITHER))
            hand.rake = hand.fees = money(found[2]) if found[2] else None
        elif found := _BOARD.match(line):
            board = found[1]
        elif found := _RESULT.match(line):
            hand.cards.setdefault(_name(found, names), cards(found["cards"]))
    _deal(hand, board)  # an all-in's last cards may be here alone
    hand.collected_uncalled = Uncalled.EITHER  # on a walk, nothing may be said to be returned
    if hand.collected and hand.rake is None:
        won = sum(hand.collected.values(), ZERO)
        hand.totals.append(Total("the hand's result", won, Uncalled.EITHER, after_rake=not hand.tournament))
    if not hand.totals:
        raise cut_off()
