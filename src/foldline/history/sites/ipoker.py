"""iPoker: one XML file for a session, whose header names the game for all of its hands."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from functools import lru_cache, partial
from typing import NamedTuple, cast

from foldline.core.amounts import ZERO
from foldline.core.cards import Cards, Street
from foldline.core.errors import HandError, quoted
from foldline.history.hand import Act, Forced, Hand, Post, Seat, Total, Uncalled, Verb
from foldline.history.reading import (
    MAX_HAND_LINES,
    MONTHS,
    SkipError,
    SkipKind,
    cards,
    currency_of,
    cut_off,
    id_in,
    moment,
    money,
    other_game,
    split_at,
    too_many_lines,
)

_MARK = re.compile(r"<(?:session\s{1,9}sessioncode|game\s{1,9}gamecode)=")
_PIECE = re.compile(r"<session[\s>]|<game\s")
START = re.compile(rf"<\?xml\s|{_PIECE.pattern}")
_ID = re.compile(r"""<game\s[^<>]{0,200}?gamecode=["'](?P<id>[\w-]{1,40})["']""")
# The rest of the header counts hands and winnings, and so changes as the session goes on.
_LASTING = ("mode", "gametype", "tablecurrency", "currency", "nickname", "tournamentname")
# Copied as written, since the header is part of each hand's text, and so of its key.
_HEADER_FIELD = re.compile(rf"<({'|'.join(_LASTING)})(?:\s[^<>]*+)?>([^<]*)")
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});)")  # in a name
_NO_LIMIT = re.compile(
    r"(?:Texas )?Hold ?['\u2019]?em (?:NL|SL|БЛ|No[ -]?Limit)(?: ([^/]{1,30})/([^/]{1,30})(?:/.*)?)?",
    re.IGNORECASE,
)

# Amounts and times are in the player's own locale.
_AMOUNT = re.compile(r"[^0-9-]{0,8}([0-9](?:[0-9.,'\s]{0,30}[0-9])?)[^0-9]{0,8}")
_DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")  # the site never prints three decimals
_TIME = re.compile(
    r"([0-9]{1,4})[-/. ](\w{1,9})\.?[-/. ]([0-9]{1,4})\.?[ T]+"
    r"([0-9]{1,2})[:.]([0-9]{1,2})(?:[:.]([0-9]{1,2}))?(?: ?([AP])M)?"
)
_SMALL_BLIND, _BIG_BLIND, _ALL_IN, _ANTE, _RAISE = 1, 2, 7, 15, 23
_POSTS = {_SMALL_BLIND: Forced.SMALL_BLIND, _BIG_BLIND: Forced.BIG_BLIND, _ANTE: Forced.ANTE}
_VERBS = {
    0: Verb.FOLD,
    3: Verb.CALL,
    4: Verb.CHECK,
    5: Verb.ADD,
    6: Verb.ADD,
    _ALL_IN: Verb.ADD,
    _RAISE: Verb.RAISE_TO,
}
_STREETS = {"flop": Street.FLOP, "turn": Street.TURN, "river": Street.RIVER}


class _Action(NamedTuple):
    round: int  # 0 holds the blinds, and 1 is preflop
    number: int
    name: str
    type: int
    amount: Decimal


@dataclass(slots=True)
class _Game:
    fields: dict[str, str] = field(default_factory=dict)  # a hand's own replace the session's
    players: list[dict[str, str]] = field(default_factory=list)
    actions: list[_Action] = field(default_factory=list)
    pockets: dict[str, Cards] = field(default_factory=dict)
    streets: dict[int, Cards] = field(default_factory=dict)
    run_once: bool = True


def recognises(sample: str) -> bool:
    return "<" in sample and bool(_MARK.search(sample))


def split(chunks: Iterable[str]) -> Iterator[str]:
    header = ""
    for piece in split_at(_PIECE, chunks):
        if piece.startswith("<session"):
            given = {name: text.strip() for name, text in _HEADER_FIELD.findall(piece)}
            header = "".join(f"<{name}>{given[name][:200]}</{name}>" for name in _LASTING if given.get(name))
        else:
            game, end, _ = piece.partition("</game>")
            yield f"<session>\n<general>{header}</general>\n{game}{end}\n</session>"


trimmed = str.strip  # `split` has ended it
hand_id = partial(id_in, _ID)


def read(text: str) -> Hand:
    game = _parse(text)
    fields = game.fields
    if not (gametype := " ".join(fields.get("gametype", "").split())):
        raise HandError("The session's header, which names the game, is missing.")
    if not (named := _NO_LIMIT.fullmatch(gametype)):
        raise other_game(gametype)
    if "</game>" not in text:
        raise cut_off()
    tournament = bool(fields.get("tournamentname")) or not named[1]
    hand = Hand(
        site="ipoker",
        id=hand_id(text),
        sb=_amount(fields.get("smallblind", "") if tournament else named[1]),
        bb=_amount(fields.get("bigblind", "") if tournament else named[2]),
        seats=[],
        posts=[],
        acts=[],
        board=_board(game.streets),
        time=_time_of(fields.get("startdate", "")),
        currency="" if tournament else _currency(fields),
        tournament=tournament,
        collected_uncalled=Uncalled.EITHER,
        run_once=game.run_once,
        cards={name: cards for name, cards in game.pockets.items() if len(cards) > 1},
    )
    _seat(hand, game)
    _play(hand, game)
    if tournament:
        _infer_stakes(hand)
    else:
        hand.posts = list(_with_dead_blinds(hand))
    return hand


def _parse(text: str) -> _Game:
    from lxml import etree

    parser = etree.XMLParser(recover=True, resolve_entities=False)
    session = etree.fromstring(_BARE_AMPERSAND.sub("&amp;", text).encode(errors="replace"), parser)
    game, current = _Game(), 0
    for element in () if session is None else session.iter("*"):
        given, content = cast(dict[str, str], dict(element.items())), (element.text or "").strip()
        if element.tag == "action":
            place = current, _whole(given, "no"), given.get("player", "")
            game.actions.append(_Action(*place, _whole(given, "type"), _amount(given.get("sum", ""))))
        elif element.tag == "cards":
            _deal(game, given, content, current)
        elif element.tag == "player":
            game.players.append(given)
        elif element.tag == "round":
            current = _whole(given, "no")
        elif content:
            game.fields[element.tag] = content
    if len(game.actions) > MAX_HAND_LINES:
        raise too_many_lines()
    game.actions.sort()
    return game


def _whole(attributes: dict[str, str], name: str) -> int:
    text = attributes.get(name, "")
    if not (text.isdecimal() and len(text) < 10):
        raise HandError(f"The hand is garbled: {name} is {quoted(text)}, which is not a whole number.")
    return int(text)


def _deal(game: _Game, attributes: dict[str, str], text: str, current_round: int) -> None:
    kind = attributes.get("type", "").lower()
    if kind == "pocket":
        game.pockets[attributes.get("player", "")] = _known_cards(text)
    else:  # a second run comes after the first
        dealt = _known_cards(text)
        game.run_once &= game.streets.setdefault(_STREETS.get(kind, current_round - 1), dealt) == dealt


def _board(streets: dict[int, Cards]) -> Cards:
    board: Cards = ()
    for street in _STREETS.values():
        if not streets.get(street):
            break
        board += streets[street]
        if len(board) != street.board_size:
            raise HandError(f"The hand is garbled: the {street} has the wrong number of cards.")
    return board


def _currency(fields: dict[str, str]) -> str:
    """`currency` is the account's, which need not be the table's."""
    if fields.get("mode", "real") != "real":
        return ""
    code = fields.get("tablecurrency") or currency_of(fields["gametype"]) or fields.get("currency", "")
    return code.upper()


def _seat(hand: Hand, game: _Game) -> None:
    bets = wins = ZERO
    for player in game.players:
        seat = Seat(_whole(player, "seat"), player.get("name", ""), _amount(player.get("chips", "")) or None)
        hand.seats.append(seat)
        if player.get("dealer") == "1":
            hand.button = seat.number
        if seat.name == game.fields.get("nickname"):
            hand.hero = seat.name
        if won := _amount(player.get("win", "")):
            if player.get("cashout") == "1":
                hand.winners.add(seat.name)
                hand.cash_out(seat.name, won)
            else:
                hand.collect(seat.name, won)
        bets += _amount(player.get("bet", ""))
        wins += won
    if not bets:
        raise SkipError("The hand is cancelled: no player has a bet.", SkipKind.CANCELLED)
    # A raiser's figure may count the ante twice, or not at all.
    raisers = {action.name for action in game.actions if action.type == _RAISE}
    slack = sum((act.amount for act in game.actions if act.type == _ANTE and act.name in raisers), ZERO)
    hand.totals.append(Total("the sum of bets", bets, Uncalled.EITHER, slack))
    # What a player is paid for cashing out does not come from the pot.
    if wins and not any(player.get("cashout") == "1" for player in game.players):
        hand.totals.append(Total("the sum of wins", wins, Uncalled.EITHER, after_rake=not hand.tournament))


def _play(hand: Hand, game: _Game) -> None:
    playing = {act.name for act in game.actions if act.type != _ANTE and (act.amount or act.type in _VERBS)}
    for current, _, name, code, paid in game.actions:
        if code == _ANTE and game.pockets and name not in game.pockets and name not in playing:
            hand.house += paid  # the player sat out before the deal, and holds no place in the hand
        elif code in _POSTS:
            hand.posts.append(Post(name, _POSTS[code], paid))
        elif code == _ALL_IN and not current:
            hand.posts.append(Post(name, _post_due(hand, game, name), paid))
        elif code in _VERBS and 1 <= current <= Street.RIVER + 1:
            verb = _VERBS[code]
            chips = None if verb in (Verb.FOLD, Verb.CHECK) else paid
            hand.acts.append(Act(name, Street(current - 1), verb, chips, code == _ALL_IN))
        elif paid:
            raise HandError(f"{quoted(name)} puts in chips by an action of an unknown type, {code}.")


def _post_due(hand: Hand, game: _Game, name: str) -> Forced:
    """Which forced bet it was that took a player's last chips."""
    types = {action.type for action in game.actions}
    if _ANTE in types and all(post.name != name for post in hand.posts):
        return Forced.ANTE
    has_small = any(post.kind is Forced.SMALL_BLIND for post in hand.posts)
    return Forced.BIG_BLIND if has_small or _BIG_BLIND not in types else Forced.SMALL_BLIND


def _with_dead_blinds(hand: Hand) -> Iterator[Post]:
    """A returning player's missed small blind is printed as a live one, or inside the big blind."""
    seen: set[Forced] = set()
    for name, kind, paid in hand.posts:
        if kind is Forced.SMALL_BLIND and seen - {Forced.ANTE}:
            yield Post(name, Forced.DEAD, paid)
        elif kind is Forced.BIG_BLIND and hand.bb < paid <= hand.bb + hand.sb:
            yield Post(name, Forced.DEAD, paid - hand.bb)
            yield Post(name, kind, hand.bb)
        else:
            yield Post(name, kind, paid)
        seen.add(kind)


def _infer_stakes(hand: Hand) -> None:
    """Older tournaments print no level, and a short stack posts less than its blind."""
    left = {seat.name: seat.stack or ZERO for seat in hand.seats}
    posted = dict.fromkeys(_POSTS.values(), ZERO)
    full: dict[Forced, Decimal] = {}
    for name, kind, paid in hand.posts:
        left[name] = left.get(name, ZERO) - paid
        posted[kind] = max(posted[kind], paid)
        if left[name]:
            full.setdefault(kind, paid)
    small, big = posted[Forced.SMALL_BLIND], posted[Forced.BIG_BLIND]
    hand.bb = (
        full.get(Forced.BIG_BLIND)
        or hand.bb
        or max(big, _limp(hand, big) or 2 * small)
        or posted[Forced.ANTE]
    )
    hand.sb = full.get(Forced.SMALL_BLIND) or hand.sb or max(small, hand.bb / 2)


def _limp(hand: Hand, short_blind: Decimal) -> Decimal:
    """What the first player in paid to call, where that is more than a short big blind."""
    first = next((act for act in hand.acts if act.amount), None)
    if not first or first.verb is not Verb.CALL or first.street is not Street.PREFLOP:
        return ZERO
    blinds = (post.amount for post in hand.posts if post.name == first.name and post.kind is not Forced.ANTE)
    total = sum(blinds, first.amount or ZERO)
    return total if total > short_blind else ZERO


@lru_cache(maxsize=4096)
def _amount(text: str) -> Decimal:
    """`$1,000`, `RSD45.70`, `0,50 €` or `1.500`. An empty figure is zero."""
    if not text.strip():
        return ZERO
    if not (found := _AMOUNT.fullmatch(text)):
        raise HandError(f"{quoted(text)} is not an amount.")
    digits = "".join(found[1].split())
    return money(digits.replace(".", "") if _DOTTED_THOUSANDS.fullmatch(digits) else digits)


def _known_cards(text: str) -> Cards:
    """The suit comes first, and a hidden card is `X`."""
    return cards(" ".join(word[1:] + word[0] for word in text.upper().split() if word.strip("X")))


def _time_of(text: str) -> datetime | None:
    """The year or the day comes first, unless only a month could."""
    if not (found := _TIME.match(text)):
        return None
    first, middle, last, hours, minutes, seconds, half = found.groups()
    year, day = (int(first), int(last)) if len(first) == 4 else (int(last), int(first))
    hour = int(hours) % 12 + 12 * (half == "P") if half else int(hours)
    name = middle[:3].lower()
    month = int(middle) if middle.isdecimal() else MONTHS.index(name) + 1 if name in MONTHS else 0
    if month > 12:
        month, day = day, month
    return moment(year + 2000 * (year < 100), month, day, hour, int(minutes), int(seconds or 0))
