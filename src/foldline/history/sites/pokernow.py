"""PokerNow's CSV log, in which every amount is the player's total on the street."""

import re
from decimal import Decimal
from functools import partial

from foldline.core.amounts import ZERO
from foldline.core.cards import Cards, Street
from foldline.core.errors import HandError, quoted
from foldline.history.hand import Act, Forced, Hand, Post, Seat, Total, Uncalled, Verb
from foldline.history.reading import (
    MAX_HAND_LINES,
    cards,
    cut_off,
    id_in,
    money,
    other_game,
    time_in,
    too_many_lines,
)
from foldline.history.sites import _pokernow_log as log
from foldline.history.sites._pokernow_log import ADDED, AMOUNT, PLAYER

START = re.compile(rf'{log.HEADER.pattern}|^"{{0,3}}-- (?:start|end)ing hand #[0-9]', re.MULTILINE)

_NUMBER = re.compile(r"-- (?:start|end)ing hand #(?P<id>[0-9]{1,12})")
_OPENING = re.compile(
    rf"{log.OPENING.pattern} *+(?:\(id: [^)]*\))? *+(?P<game>.*?) ?"
    rf"(?:\(dealer: {PLAYER}\)|\(dead button\))? --"
)
_EVENT = re.compile(rf"{PLAYER} (?P<rest>.*)")
_MOVE = re.compile(
    r"(?P<word>calls|bets|raises|collected|gained|wins|posts an? (?P<post>[a-z ]{1,30}?) of)"
    rf"(?: to| with)? (?P<amount>{AMOUNT})(?P<tail>.*)"
)
_STREET = re.compile(r"(flop|turn|river)(?: \((?P<again>[^)]*)\))?:(?P<cards>.*)", re.IGNORECASE)
_LAST_BLIND = re.compile(rf"{ADDED}the (small|big) blind was last ({AMOUNT})")
_HERO = re.compile(rf"{ADDED}hero is {PLAYER}")
_CARD = re.compile(r"(?:10|[2-9TJQKA])[shdc]")
_SUITS = str.maketrans("♠♥♦♣[],", "shdc   ", "\ufe0f")
_POSTS = {
    "ante": Forced.ANTE,
    "big blind ante": Forced.DEAD,
    "small blind": Forced.SMALL_BLIND,
    "big blind": Forced.BIG_BLIND,
    "missed big blind": Forced.BIG_BLIND,
    "missing big blind": Forced.BIG_BLIND,
    "missed small blind": Forced.DEAD,
    "missing small blind": Forced.DEAD,
    "straddle": Forced.STRADDLE,
}
_AS_DOWNLOADED = "Import the log as it was downloaded."


def recognises(sample: str) -> bool:
    return ("ing hand #" in sample or "entry" in sample) and bool(START.search(sample))


split = log.split
hand_id = partial(id_in, _NUMBER)


def trimmed(text: str) -> str:
    return text


def read(text: str) -> Hand:
    rows = _whole_rows(text)
    entries = [row.entry for row in rows]
    if not (opening := _OPENING.fullmatch(entries[0])):
        raise cut_off()
    game = opening["game"].removeprefix("(").removesuffix(")")
    if game and game.replace("’", "'") != "No Limit Texas Hold'em":
        raise other_game(game)
    hand = Hand(site="pokernow", id=opening["id"], sb=ZERO, bb=ZERO, seats=[], posts=[], acts=[])
    hand.time = time_in(rows[0].at.replace("T", " "))
    hand.tournament = f"{ADDED}this is a tournament" in entries
    if not game:
        hand.notes += ("The game is not named, and is taken to be no-limit hold'em.",)
    stacks = next((entry for entry in entries if entry.startswith("Player stacks")), "")
    hand.seats = [Seat(int(at["number"]), at["name"], money(at["stack"])) for at in log.SEAT.finditer(stacks)]
    hand.button = next((seat.number for seat in hand.seats if seat.name == opening["name"]), None)
    _play(hand, entries)
    _find_stakes(hand, entries)
    _find_hero(hand, entries)
    hand.collected_uncalled = Uncalled.EITHER
    hand.totals.append(Total("what is collected", sum(hand.collected.values(), ZERO), Uncalled.EITHER))
    return hand


def _whole_rows(text: str) -> list[log.Row]:
    if text == log.TOO_LONG:
        raise HandError(f"The log is too long: the limit is {log.MAX_LOG_CHARACTERS:,} characters.")
    if text == log.NO_HAND:
        raise HandError("No hand is in this PokerNow log.")
    if text.count("\n") >= MAX_HAND_LINES:
        raise too_many_lines()
    rows = log.rows_in(text)
    if rows and log.FORMULA_ERROR.fullmatch(rows[0].entry):
        raise HandError(
            f"A spreadsheet has saved {quoted(rows[0].entry)} over the rows that begin and end hands."
            f" {_AS_DOWNLOADED}"
        )
    if not any(row.entry.startswith("-- ending hand") for row in rows):
        raise cut_off()
    return rows


def _cards(text: str) -> Cards:
    words = text.translate(_SUITS).split()
    if not all(map(_CARD.fullmatch, words)):
        raise HandError(
            f"The suits in {quoted(text.strip())} cannot be read, as when a spreadsheet saves the log in"
            f" another encoding. {_AS_DOWNLOADED}"
        )
    return cards(" ".join(words).replace("10", "T"))


def _play(hand: Hand, entries: list[str]) -> None:
    street = Street.PREFLOP
    live: dict[str, Decimal] = {}
    for entry in entries:
        if found := _STREET.fullmatch(entry):
            if not found["again"]:
                street, live, hand.board = Street[found[1].upper()], {}, _cards(found["cards"])
            elif "run" in found["again"]:
                hand.run_once = False
            else:
                raise other_game("hold'em with two boards")
        elif found := log.SHOWS.fullmatch(entry):
            _show(hand, found["name"], _cards(found["cards"]))
        elif found := _EVENT.fullmatch(entry):
            _event(hand, found["name"], found["rest"], street, live)
    for name in [name for name, held in hand.cards.items() if len(held) < 2]:
        del hand.cards[name]


def _show(hand: Hand, name: str, shown: Cards) -> None:
    """A player may show one card at a time."""
    hand.cards[name] = tuple(dict.fromkeys(hand.cards.get(name, ()) + shown))


def _event(hand: Hand, name: str, rest: str, street: Street, live: dict[str, Decimal]) -> None:
    if rest.startswith(("folds", "checks")):
        if street or "bomb pot" not in rest:
            hand.acts.append(Act(name, street, Verb.FOLD if rest.startswith("folds") else Verb.CHECK))
    elif " bounty" in rest:
        _note(hand, "A bounty is paid outside the pot, and is left out of the winnings.")
    elif move := _MOVE.fullmatch(rest):
        _move_chips(hand, name, move, street, live)
    elif re.search("[0-9]", rest) and "table #" not in rest:
        _note(hand, f"{quoted(rest)} is not understood, and is left out.")


def _move_chips(hand: Hand, name: str, move: re.Match[str], street: Street, live: dict[str, Decimal]) -> None:
    word, amount = move["word"], money(move["amount"])
    all_in = "all in" in move["tail"] and not hand.seats  # it is also said of a bet that just covers the rest
    if word in ("collected", "gained", "wins"):
        hand.collect(name, amount)
    elif "bomb pot" in move["tail"]:
        amount += _take_ante(hand, name)
        hand.posts.append(Post(name, Forced.ANTE, amount))
    elif move["post"]:
        if not (kind := _POSTS.get(move["post"])):
            raise HandError(f"{quoted(move[0])} moves chips, and is not known.")
        hand.posts.append(Post(name, kind, amount))
        if kind not in (Forced.ANTE, Forced.DEAD):
            live[name] = amount
    else:
        verb = Verb.CALL if word == "calls" else Verb.ADD
        hand.acts.append(Act(name, street, verb, amount - live.get(name, ZERO), all_in))
        live[name] = amount


def _take_ante(hand: Hand, name: str) -> Decimal:
    """The table's own ante, which a bomb pot's is added to."""
    own = [post for post in hand.posts if post.name == name and post.kind is Forced.ANTE]
    hand.posts = [post for post in hand.posts if post not in own]
    return sum((post.amount for post in own), ZERO)


def _note(hand: Hand, note: str) -> None:
    if note not in hand.notes:
        hand.notes += (note,)


def _find_stakes(hand: Hand, entries: list[str]) -> None:
    """No row gives them, and a blind may be dead, all-in for less, or left out of a bomb pot."""
    last = {found[1]: money(found[2]) for found in map(_LAST_BLIND.fullmatch, entries) if found}
    hand.sb, hand.bb = (
        max([last.get(which, ZERO), *(post.amount for post in hand.posts if post.kind is kind)])
        for which, kind in (("small", Forced.SMALL_BLIND), ("big", Forced.BIG_BLIND))
    )
    if not hand.bb:
        hand.bb = max((post.amount for post in hand.posts), default=ZERO)
        hand.notes += ("The log does not give the blinds, so the largest post is taken as the big blind.",)
    if not hand.bb:
        raise HandError("No big blind is posted.")
    hand.bb = max(hand.bb, hand.sb)
    hand.sb = hand.sb or hand.bb / 2


def _find_hero(hand: Hand, entries: list[str]) -> None:
    hand.hero = next((found["name"] for found in map(_HERO.fullmatch, entries) if found), None)
    if yours := next((entry for entry in entries if entry.startswith(log.YOURS)), None):
        held = _cards(yours.removeprefix(log.YOURS))
        if len(held) > 2:
            raise HandError("It is not hold'em: a player has more than two cards.")
        if hand.hero:
            hand.cards[hand.hero] = held
        else:
            hand.notes += ("The log does not show which player you are, so your cards are left out.",)
