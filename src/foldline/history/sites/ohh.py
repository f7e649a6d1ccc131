"""Open Hand History: a JSON object for each hand, in a row or in an array."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from functools import partial

from foldline.core.amounts import ZERO
from foldline.core.cards import Cards, Street
from foldline.core.errors import HandError, quoted
from foldline.history.hand import Act, Forced, Hand, Post, Seat, Total, Uncalled, Verb
from foldline.history.reading import cards, id_in, other_game, split_at
from foldline.history.replay import replay
from foldline.history.sites._fields import Fields, listed, number, words

START = re.compile(r'\{\s{0,200}+["“](?:ohh["”]\s{0,20}:\s{0,200}\{|spec_version["”])')
_NUMBER = re.compile(r'"game_number"\s{0,20}:\s{0,20}"?(?P<id>[^",}\s]{1,80})')
_DECODER = json.JSONDecoder(parse_float=Decimal, parse_constant=Decimal)
_STREETS = {str(street): street for street in Street} | {"showdown": Street.RIVER}
_LIMITS = {"NL": "no-limit", "PL": "pot-limit", "FL": "fixed-limit"}
_NO_CURRENCY = ("PM", "T$", "CHIPS", "XXX", "XPM", "PPC")
_POSTS = {
    "post ante": Forced.ANTE,
    "post sb": Forced.SMALL_BLIND,
    "post bb": Forced.BIG_BLIND,
    "post extra blind": Forced.BIG_BLIND,
    "post dead": Forced.DEAD,
    "straddle": Forced.STRADDLE,
}
_VERBS = {"fold": Verb.FOLD, "check": Verb.CHECK, "call": Verb.CALL, "bet": Verb.ADD, "raise": Verb.ADD}
_HOUSE = ("add to pot", "added to pot")
_BESIDE_THE_POT = ("added chips", "payout", "sits down", "stands up")
_SHOWING = ("dealt cards", "shows cards", "mucks cards")


def recognises(sample: str) -> bool:
    return "{" in sample and bool(START.search(sample))


def split(chunks: Iterable[str]) -> Iterator[str]:
    for text in split_at(START, chunks):
        yield text.rstrip("[], \t\n")  # so that a hand has the same text in an array and out of it


def trimmed(text: str) -> str:
    return text[: text.rfind("}") + 1] or text


hand_id = partial(id_in, _NUMBER)


def read(text: str) -> Hand:
    fields = _document(text)
    limit = fields.get("bet_limit")
    limit = limit if isinstance(limit, dict) else {}
    game, betting = words(fields.get("game_type")), words(limit.get("bet_type")).upper()
    if re.sub(r"\W", "", game.lower()) != "holdem" or betting != "NL":
        raise other_game(f"{_LIMITS.get(betting, betting)} {game or 'an unnamed game'}")
    seats = _seats(fields)
    currency, tournament = words(fields.get("currency")).upper(), fields.get("tournament") is True
    hero = seats.get(words(fields.get("hero_player_id")))
    hand = Hand(
        site="ohh",
        id=words(fields.get("game_number")),
        sb=number(fields.get("small_blind_amount") or 0, "small_blind_amount"),
        bb=number(fields.get("big_blind_amount") or 0, "big_blind_amount"),
        seats=list(seats.values()),
        posts=[],
        acts=[],
        button=int(number(fields.get("dealer_seat") or 0, "dealer_seat")),
        time=_time(words(fields.get("start_date_utc"))),
        currency="" if tournament or currency in _NO_CURRENCY else currency,
        tournament=tournament,
        hero=hero.name if hero else None,
        cap=number(limit.get("bet_cap") or 0, "bet_cap") or None,
    )
    for player, seat in zip(listed(fields, "players", dict), seats.values(), strict=True):
        if len(held := _cards(player)) > 1:
            hand.cards[seat.name] = held
    unknown: list[tuple[str, str]] = []
    for betting_round in listed(fields, "rounds", dict):
        unknown += _read_round(hand, betting_round, seats)
    _note_unknown(hand, unknown)
    if not hand.bb:
        _infer_stakes(hand)
    _read_pots(hand, listed(fields, "pots", dict), seats)
    return _likeliest(hand)


def _document(text: str) -> Fields:
    try:
        document, _ = _DECODER.raw_decode(text)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise HandError(f"The hand is cut off, or is not valid JSON: {quoted(str(error))}.") from None
    fields = document.get("ohh", document) if isinstance(document, dict) else None
    if not isinstance(fields, dict):
        raise HandError("The JSON is not a hand.")
    return fields


def _seats(fields: Fields) -> dict[str, Seat]:
    """By the player's id."""
    seats = {}
    for player in listed(fields, "players", dict):
        key, stack = words(player.get("id")), player.get("starting_stack")
        if key in seats:
            raise HandError(f"Two players have the id {quoted(key)}.")
        seats[key] = Seat(
            int(number(player.get("seat"), "seat")),
            words(player.get("name")) or f"Player {key}",
            None if stack is None else number(stack, "starting_stack"),
        )
    return seats


def _name(entry: Fields, seats: dict[str, Seat]) -> str:
    if (key := words(entry.get("player_id"))) not in seats:
        raise HandError(f"No player has the id {quoted(key)}.")
    return seats[key].name


def _time(text: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(text).replace(tzinfo=None)
    return None


def _cards(entry: Fields) -> Cards:
    """Nothing, when any is hidden."""
    given = entry.get("cards")
    text = given if isinstance(given, str) else " ".join(listed(entry, "cards", str))
    return () if re.search("[?xX*]", text) else cards(text)


def _read_round(hand: Hand, betting_round: Fields, seats: dict[str, Seat]) -> list[tuple[str, str]]:
    """Gives the player and the word of each action that is not known."""
    name = words(betting_round.get("street"))
    if (street := _STREETS.get(name.lower().replace("-", ""))) is None:
        raise HandError(f"Hold'em has no street {quoted(name)}.")
    if len(hand.board) < street.board_size:  # or else it is a second run
        dealt = _cards(betting_round)
        hand.board = dealt if len(dealt) == street.board_size else hand.board + dealt
        if dealt and len(hand.board) != street.board_size:
            raise HandError(f"The {street} does not make a board of {street.board_size} cards.")
    elif str(street) == name.lower() and street and betting_round.get("cards"):
        hand.run_once = False
    actions = listed(betting_round, "actions", dict)
    if all(isinstance(action.get("action_number"), int) for action in actions):
        actions = sorted(actions, key=lambda action: action["action_number"])
    return [unknown for action in actions if (unknown := _read_action(hand, action, street, seats))]


def _read_action(
    hand: Hand, action: Fields, street: Street, seats: dict[str, Seat]
) -> tuple[str, str] | None:
    kind = words(action.get("action")).strip().lower()
    if kind == "player adjustment":  # its amount may be negative
        hand.notes += ("A player adjustment is outside the pot, and is left out of what each player won.",)
        return None
    amount = number(action.get("amount") or 0, "amount")
    if kind in _VERBS:
        all_in = action.get("is_allin") is True
        hand.acts.append(Act(_name(action, seats), street, _VERBS[kind], amount or None, all_in))
        if _VERBS[kind] is Verb.ADD and not amount:
            raise HandError(f"A {kind} on the {street} has no amount.")
    elif kind in _POSTS:
        hand.posts.append(Post(_name(action, seats), _POSTS[kind], amount))
    elif kind in _HOUSE:
        hand.house += amount
    elif len(held := _cards(action)) > 1:  # a player may show just one
        name = _name(action, seats)
        if set(hand.cards.setdefault(name, held)) != set(held):
            raise HandError(f"{quoted(name)} is given two different hands.")
    elif not held and kind not in (*_SHOWING, *_BESIDE_THE_POT):
        if amount:
            raise HandError(f"The action {quoted(kind)} moves chips, and is not known.")
        seat = seats.get(words(action.get("player_id")))
        return seat.name if seat else "", kind
    return None


def _note_unknown(hand: Hand, unknown: list[tuple[str, str]]) -> None:
    """A player with no known action would be taken to sit out, which moves every position."""
    playing = {post.name for post in hand.posts} | {act.name for act in hand.acts}
    for name, kind in dict.fromkeys(unknown):
        if name and name not in playing:
            raise HandError(
                f"The action {quoted(kind)} is not known, and it is all that {quoted(name)} does."
            )
    kinds = dict.fromkeys(kind for _, kind in unknown)
    hand.notes += tuple(f"The action {quoted(kind)} is not known, and is passed over." for kind in kinds)


def _infer_stakes(hand: Hand) -> None:
    """The format lets the blinds be null."""
    first = {post.kind: post for post in reversed(hand.posts) if post.amount}
    small = first[Forced.SMALL_BLIND].amount if Forced.SMALL_BLIND in first else ZERO
    if big := first.get(Forced.BIG_BLIND):
        is_short = any(seat.name == big.name and seat.stack == big.amount for seat in hand.seats)
        hand.bb = max(big.amount, 2 * small) if is_short else big.amount
    elif ante := max((post.amount for post in hand.posts if post.kind is Forced.ANTE), default=ZERO):
        hand.bb = min([ante, *(act.amount for act in hand.acts if act.amount and not act.all_in)])
        hand.notes += ("No blinds are given, so the big blind is taken to be the ante, or a smaller bet.",)
    else:
        raise HandError("No big blind is given or posted.")
    hand.sb = hand.sb or small or hand.bb / 2


def _read_pots(hand: Hand, pots: list[Fields], seats: dict[str, Seat]) -> None:
    if not pots:
        return
    total = sum((number(pot.get("amount"), "amount") for pot in pots), ZERO)
    hand.totals.append(Total("the sum of `pots`", total, Uncalled.EITHER))
    hand.rake = sum((number(pot.get("rake") or 0, "rake") for pot in pots), ZERO)
    wins = [win for pot in pots for win in listed(pot, "player_wins", dict)]
    hand.fees = sum((number(pot.get("jackpot") or 0, "jackpot") for pot in pots), hand.rake)
    hand.collected_uncalled = Uncalled.EITHER
    for win in wins:
        if cashed := number(win.get("cashout_amount") or 0, "cashout_amount"):
            hand.cash_out(_name(win, seats), cashed)
        elif share := number(win.get("win_amount") or 0, "win_amount"):
            hand.collect(_name(win, seats), share)


def _likeliest(hand: Hand) -> Hand:
    """Exporters give chips added, or street totals for raises, or for calls too. Only the play can tell."""
    readings = [hand]
    for totals in ({Verb.ADD}, {Verb.ADD, Verb.CALL}):
        acts = list(_as_added(hand, totals))
        if all(acts != other.acts for other in readings) and all((act.amount or 0) >= 0 for act in acts):
            readings.append(replace(hand, acts=acts))
    if len(readings) == 1:
        return hand
    doubts = list(map(_doubt, readings))
    likeliest = readings[doubts.index(min(doubts))]
    if doubts.count(min(doubts)) > 1:
        how = "the chips added" if likeliest is hand else "the street's total"
        likeliest.notes += (f"A raise is taken to be {how}, though the hand adds up another way too.",)
    return likeliest


def _as_added(hand: Hand, totals: set[Verb]) -> Iterator[Act]:
    """The acts, if the amounts of these verbs are street totals."""
    live = {post.name: post.amount for post in hand.posts if post.kind not in (Forced.ANTE, Forced.DEAD)}
    street = Street.PREFLOP
    for act in hand.acts:
        if act.street is not street:
            street, live = act.street, {}
        if act.amount is None:
            yield act
            continue
        before = live.get(act.name, ZERO)
        added = act.amount - before if act.verb in totals else act.amount
        live[act.name] = before + added
        yield act._replace(amount=added)


def _doubt(hand: Hand) -> tuple[bool, int, bool]:
    """Least for a reading that adds up, with the stacks as listed and by the usual rules."""
    try:
        played = replay(hand)
    except HandError:
        return True, 0, False
    return False, len(played.notes), played.line.setup.loose
