"""The Poker Hand History format: TOML, with one hand in a .phh file and a table for each in a .phhs."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, time
from decimal import Decimal
from itertools import chain

from foldline.core.amounts import ZERO, format_exact
from foldline.core.cards import Cards, Street
from foldline.core.errors import HandError, quoted
from foldline.history.hand import Act, Forced, Hand, Post, Seat, Total, Uncalled, Verb
from foldline.history.reading import MAX_HAND_CHARACTERS, cards, currency_of, other_game, split_at
from foldline.history.sites._fields import Fields, listed, number, words
from foldline.table.seats import MAX_SEATS, MIN_SEATS

_VARIANT = re.compile(r"^[ \t]{0,40}variant[ \t]{0,40}=[ \t]{0,40}['\"‘’“]", re.MULTILINE)
# A table whose name has a dot, or begins with an underscore, is the user's own and part of a hand.
_TABLE = re.compile(r"^[ \t]{0,40}\[ ?['\"]?(?!_)([\w -]{1,80}?)['\"]? ?\](?=[ \t]{0,40}[#\n])", re.MULTILINE)
_KEY = re.compile(r"^[ \t]{0,40}\w{1,80}[ \t]{0,40}=", re.MULTILINE)
_NUMBER = re.compile(r"^[ \t]{0,40}hand[ \t]{0,40}=[ \t]{0,40}['\"]?([\w-]{1,80})", re.MULTILINE)
START = re.compile(f"{_TABLE.pattern}|{_KEY.pattern}", re.MULTILINE)
MAX_DOTS = 2000  # `tomllib` takes quadratic time and memory over a key such as a.b.c...
_UNKNOWN = Decimal("Infinity")  # the format's stack that nobody recorded
_GAMES = {
    "FT": "fixed-limit hold'em",
    "NS": "short-deck hold'em",
    "PO": "pot-limit Omaha",
    "FO/8": "Omaha hi-lo",
    "F7S": "seven-card stud",
    "F7S/8": "stud hi-lo",
    "FR": "razz",
    "N2L1D": "2-7 single draw",
    "F2L3D": "2-7 triple draw",
    "FB": "badugi",
}


def recognises(sample: str) -> bool:
    return "variant" in sample and bool(_VARIANT.search(sample))


def split(chunks: Iterable[str]) -> Iterator[str]:
    rest, start = iter(chunks), ""
    for chunk in rest:
        start += chunk
        if len(start) > MAX_HAND_CHARACTERS:
            break
    variant = _VARIANT.search(start)
    preamble = start[: variant.start()] if variant else start
    if _TABLE.search(preamble):
        yield from split_at(_TABLE, chain([start], rest))
    elif _KEY.search(preamble):
        yield start
    else:  # which also parts .phh files that were joined
        yield from split_at(_VARIANT, chain([start], rest))


def trimmed(text: str) -> str:
    """The last line of a value has a sign that prose seldom has."""
    last = max(map(text.rfind, ("=", "]", "}", '"""', "'''")))
    return text[:end].rstrip() if (end := text.find("\n", last)) > 0 else text


def hand_id(text: str) -> str:
    found = _NUMBER.search(text) or _TABLE.match(text)
    return found[1] if found else ""


def read(text: str) -> Hand:
    fields = _document(text)
    if (variant := words(fields.get("variant")).upper()) != "NT":
        raise other_game(_GAMES.get(variant, variant)) if variant else HandError("`variant` is missing.")
    stacks = [
        _UNKNOWN if stack == _UNKNOWN else number(stack, "starting_stacks")
        for stack in listed(fields, "starting_stacks", object)
    ]
    if not MIN_SEATS <= len(stacks) <= MAX_SEATS:
        raise HandError(
            f"`starting_stacks` must list {MIN_SEATS} to {MAX_SEATS} players, not {len(stacks):,}."
        )
    names = _names(fields, len(stacks))
    antes = _antes(fields, stacks)
    sb, bb, blinds = _blinds(fields, names, [stack - ante for stack, ante in zip(stacks, antes, strict=True)])
    hand = Hand(
        site="phh",
        id=words(fields.get("hand", hand_id(text))),
        sb=sb,
        bb=bb,
        seats=[
            Seat(at + 1, names[at], None if stack == _UNKNOWN else stack) for at, stack in enumerate(stacks)
        ],
        posts=[Post(name, Forced.ANTE, ante) for name, ante in zip(names, antes, strict=True) if ante]
        + blinds,
        acts=[],
        button=len(names),
        time=_time(fields),
        currency=words(fields.get("currency")).upper() or currency_of(words(fields.get("currency_symbol"))),
        tournament="level" in fields,
        may_stop=True,
    )
    dealt = _read_actions(hand, listed(fields, "actions", str), names)
    hand.board, hand.run_once = dealt[:5], len(dealt) <= 5
    if "finishing_stacks" in fields and _UNKNOWN not in stacks:
        _read_finish(hand, stacks, _amounts(fields, "finishing_stacks", len(names)), antes)
    if "winnings" in fields:
        _read_winnings(hand, _amounts(fields, "winnings", len(names), signed=True))
    return hand


def _document(text: str) -> Fields:
    if text.count(".") > MAX_DOTS:
        raise HandError(f"The hand has too many dots, which mark nesting in TOML: the limit is {MAX_DOTS:,}.")
    try:
        document = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError) as error:
        raise HandError(f"The hand is cut off, or is not valid TOML: {quoted(str(error))}.") from None
    inner = next(iter(document.values()), None)
    return inner if "variant" not in document and isinstance(inner, dict) else document


def _amounts(fields: Fields, name: str, count: int, *, signed: bool = False) -> list[Decimal]:
    """One for each player."""
    values = listed(fields, name, object)
    if len(values) != count:
        raise HandError(f"`{name}` must have an entry for each of the {count} players.")
    return [_signed(value, name) if signed else number(value, name) for value in values]


def _signed(value: object, name: str) -> Decimal:
    if isinstance(value, Decimal | int) and Decimal(value).is_signed():
        return -number(Decimal(value).copy_abs(), name)
    return number(value, name)


def _forced(fields: Fields, name: str, count: int, *, signed: bool = False) -> list[Decimal]:
    """Heads-up, the lists of forced bets run the other way round from the players."""
    amounts = _amounts(fields, name, count, signed=signed)
    return amounts[::-1] if count == 2 else amounts


def _names(fields: Fields, count: int) -> list[str]:
    given = [words(name) for name in listed(fields, "players", object)]
    if given and len(given) != count:
        raise HandError(f"`players` must have an entry for each of the {count} players.")
    return [
        name if name and given.count(name) == 1 else f"{name} p{at}".strip()
        for at, name in enumerate(given or [""] * count, 1)
    ]


def _antes(fields: Fields, stacks: list[Decimal]) -> list[Decimal]:
    antes = list(map(min, _forced(fields, "antes", len(stacks)), stacks))
    most = sorted(antes)[-2 if fields.get("ante_trimming_status") is True else -1]
    return [min(ante, most) for ante in antes]


def _blinds(fields: Fields, names: list[str], behind: list[Decimal]) -> tuple[Decimal, Decimal, list[Post]]:
    """The stakes and the posts. A negative entry is a newcomer's post, which does not move the action."""
    blinds = _forced(fields, "blinds_or_straddles", len(names), signed=True)
    if not any(blinds):  # a bomb pot, whose unit is the least bet
        if not (least := number(fields.get("min_bet"), "min_bet")):
            raise HandError("With no blinds, `min_bet` must be more than zero.")
        return least / 2, least, []
    small, big = (1, 0) if len(names) == 2 else (0, 1)
    if blinds[big] <= 0:  # the only blind is the big one
        small, big = big, small
    if blinds[big] <= 0:
        raise HandError("No big blind is posted.")
    posts = []
    for at in dict.fromkeys([small, big, *range(len(names))]):
        if blinds[at] < 0 or at == big:
            kind = Forced.BIG_BLIND
        else:
            kind = Forced.SMALL_BLIND if at == small else Forced.STRADDLE
        if amount := min(abs(blinds[at]), behind[at]):
            posts.append(Post(names[at], kind, amount))
    return blinds[small] if blinds[small] > 0 else blinds[big] / 2, blinds[big], posts


def _time(fields: Fields) -> datetime | None:
    clock = fields.get("time")
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        day = datetime(fields["year"], fields["month"], fields["day"])  # noqa: DTZ001 - as printed
        return datetime.combine(day, clock) if isinstance(clock, time) else day
    return None


def _read_actions(hand: Hand, actions: list[str], names: list[str]) -> Cards:
    """Gives the board cards of every run."""
    players = {f"p{at}": name for at, name in enumerate(names, 1)}
    dealt: Cards = ()
    street = Street.PREFLOP
    for action in actions:
        match action.partition("#")[0].split():
            case [who, "f"] if who in players:
                hand.acts.append(Act(players[who], street, Verb.FOLD))
            case [who, "cc"] if who in players:
                hand.acts.append(Act(players[who], street, Verb.CALL))
            case [who, "cbr", total] if who in players:
                hand.acts.append(Act(players[who], street, Verb.RAISE_TO, number(total, "cbr")))
            case ["d", "dh", who, held] | [who, "sm", held] if who in players:
                if "?" not in held and held != "-":
                    hand.cards[players[who]] = cards(held)
            case ["d", "db", board]:
                if "?" in board:
                    raise HandError("A card of the board is not known.")
                dealt += cards(board)
                if len(dealt) < 3:
                    raise HandError("The flop does not have three cards.")
                street = Street.of(dealt[:5])
            case [who, "sm"] if who in players:
                hand.mucked |= {players[who]}
            case [] | [_, "sm"]:
                pass
            case _:
                raise HandError(f"{quoted(action)} is not an action of no-limit hold'em.")
    return dealt


def _read_finish(hand: Hand, start: list[Decimal], finish: list[Decimal], antes: list[Decimal]) -> None:
    """With one winner and no side pot, the pot is what the others lost and what the winner matched."""
    losses = [before - after for before, after in zip(start, finish, strict=True)]
    hand.rake = sum(losses, ZERO)
    if hand.rake < 0:
        raise HandError(f"It does not add up: the players finish with {format_exact(-hand.rake)} too much.")
    hand.results = {seat.name: -loss for seat, loss in zip(hand.seats, losses, strict=True)}
    gainers = [at for at, loss in enumerate(losses) if loss < 0]
    hand.winners = {hand.seats[at].name for at in gainers}
    folded = {act.name for act in hand.acts if act.verb is Verb.FOLD}
    staying = [at for at, seat in enumerate(hand.seats) if seat.name not in folded]
    if len(gainers) != 1 or len(staying) > 2 or not hand.run_once:
        return
    [winner] = gainers
    wagered = {at: loss - antes[at] for at, loss in enumerate(losses) if at != winner}
    matched = max(wagered.values())
    if all(wagered[at] > 0 for at in staying if at != winner) and matched <= start[winner] - antes[winner]:
        pot = hand.rake - losses[winner] + matched + antes[winner]
        hand.totals.append(Total("`finishing_stacks`", pot))


def _read_winnings(hand: Hand, winnings: list[Decimal]) -> None:
    hand.winners |= {seat.name for seat, won in zip(hand.seats, winnings, strict=True) if won > 0}
    if any(winnings) and min(winnings) >= 0:  # some writers leave zeros, or give each player's net result
        paid = sum(winnings, hand.rake or ZERO)
        hand.totals.append(Total("`winnings`", paid, Uncalled.EITHER, after_rake=hand.rake is None))
        hand.collected = {seat.name: won for seat, won in zip(hand.seats, winnings, strict=True) if won}
        hand.collected_uncalled = Uncalled.EITHER
    elif any(winnings) and hand.results is None:
        hand.results = {seat.name: won for seat, won in zip(hand.seats, winnings, strict=True)}
