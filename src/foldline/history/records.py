"""A hand in the form that the store keeps, and back. Workers do this, so that the writer only writes."""

import json
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

from foldline.core.amounts import format_exact
from foldline.core.cards import DECK, Cards, parse_cards
from foldline.history.facts import facts_of
from foldline.history.filters import storable
from foldline.history.pipeline import PlayedText
from foldline.history.plays import plays_of
from foldline.history.seals import DamagedError
from foldline.table import Line

DIGEST_BYTES = 16
KEY_BYTES = 6

# With these phrases to refer to, a hand packs smaller and faster. Stored texts need these very bytes.
_PHRASES = (
    b"PokerStars Hand #Tournament #:  Hold'em No Limit ($0.25/$0.50 USD) - Level ET\n"
    b"Table ' 6-max Seat # is the button\n in chips)\nSeat : posts the ante : posts small blind $"
    b": posts big blind $\n*** HOLE CARDS ***\nDealt to : raises $: calls $: checks\n: bets $: folds\n"
    b" and is all-in\n*** FLOP *** [*** TURN *** [*** RIVER *** [Uncalled bet ($) returned to "
    b"*** SHOW DOWN ***\n: shows [ (a pair of  collected $ from pot\n: doesn't show hand\n"
    b"*** SUMMARY ***\nTotal pot $ | Rake $\nBoard [ (button) (small blind) (big blind) showed ["
    b" folded on the Flop folded before Flop (didn't bet)\nSeat "
)
# Another download may tell more of the same hand. Its first line has its number, its dealer and its time.
_KNOWN_BY_FIRST_LINE = ("pokernow",)
_CARD_NAMES = tuple(map(str, DECK))
_SPACES = bytes.maketrans(b"\t\n\r\v\f", b"     ")
_SPELLING = bytes(range(128, 256)) + b" \t\n\r\v\f"  # a misread byte may also become a no-break space
_CODE_PAGE = bytes(range(128, 256))
_AS_WESTERN = str.maketrans(_CODE_PAGE.decode("cp1251", "replace"), _CODE_PAGE.decode("cp1252", "replace"))
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Record(NamedTuple):
    """A hand's columns from digest to identity, the decisions and plays, then what is not stored."""

    digest: bytes
    site: str
    id: str
    time: str
    stakes: str
    line: str
    players: str
    cards: str
    hero: str | None
    text: bytes
    identity: bytes | None
    facts: tuple[tuple[object, ...], ...]  # plain tuples, which pickle fast and the collector passes over
    plays: tuple[tuple[str, bytes], ...]
    assumed: tuple[str, ...]  # by the reader


@dataclass(frozen=True, slots=True)
class StoredHand:
    key: str
    site: str
    id: str
    time: datetime | None
    stakes: str
    line: Line
    players: tuple[str | None, ...]  # by the line's seats; None is an empty one
    cards: Mapping[str, Cards]  # by name
    hero: str | None
    text: str

    @property
    def hero_seat(self) -> str | None:
        return None if self.hero is None else self.line.setup.seats[self.players.index(self.hero)]


def record_of(played: PlayedText) -> Record:
    hand = played.hand
    text = played.source.text.encode(errors="replace")
    return Record(
        digest_of(hand.site, text),
        hand.site,
        storable(hand.id),
        hand.time.isoformat(" ") if hand.time else "",
        "tournament" if hand.tournament else _stakes(hand.sb, hand.bb, hand.currency),
        str(played.line),
        _players_json(played.players),
        "{" + ",".join(map(_cards_json, hand.cards.items())) + "}",
        hand.hero if hand.hero in played.players else None,
        _compressed(text),
        _identity(hand.site, hand.id, text),
        tuple(map(tuple, facts_of(played))),
        plays_of(played.line, played.players, hand.cards, played.won, hand.winners),
        hand.notes,
    )


def stored_hand(row: tuple[Any, ...]) -> StoredHand:
    digest, site, hand_id, time, stakes, line, players, cards, hero, text = row
    return StoredHand(
        key_of(digest),
        site,
        hand_id,
        datetime.fromisoformat(time) if time else None,
        stakes,
        replace(Line.parse(line), warnings=()),  # nobody typed it
        tuple(json.loads(players)),
        {name: parse_cards(held) for name, held in json.loads(cards).items()},
        hero,
        original_text(text),
    )


def digest_of(site: str, text: bytes) -> bytes:
    """The id is part of the text. Line ends and spacing are not part of what happened."""
    return blake2b(site.encode() + b" " + _evenly_spaced(text), digest_size=DIGEST_BYTES).digest()


def key_of(digest: bytes) -> str:
    return digest[:KEY_BYTES].hex()


def original_text(compressed: bytes) -> str:
    unpacker = zlib.decompressobj(zdict=_PHRASES)
    with suppress(zlib.error, TypeError):
        text = unpacker.decompress(compressed)
        if unpacker.eof:
            return text.decode()
    raise DamagedError


def stored_identity(site: str, hand_id: str, compressed: bytes) -> bytes | None:
    with suppress(DamagedError):  # one damaged text must not keep a store from opening
        return _identity(site, hand_id, original_text(compressed).encode())
    return None


def _identity(site: str, hand_id: str, text: bytes) -> bytes | None:
    """A digest of what every decoding agrees on. Plain ASCII reads only one way, and needs none.

    Names may be all that parts two hands with no id, so there each letter counts as its code page's byte.
    """
    if site in _KNOWN_BY_FIRST_LINE:
        text = text.partition(b"\n")[0]
    elif text.isascii():
        return None
    same = text.translate(None, _SPELLING) if hand_id else text.decode().translate(_AS_WESTERN).encode()
    return digest_of(site, same)


def _evenly_spaced(text: bytes) -> bytes:
    """One space for each run of white space. Splitting into words is slower."""
    text = text.translate(_SPACES).strip()
    while len(closer := text.replace(b"  ", b" ")) < len(text):
        text = closer
    return text


@lru_cache(maxsize=1024)
def _players_json(players: tuple[str | None, ...]) -> str:
    return _to_json(players)


def _cards_json(held: tuple[str, Cards]) -> str:
    name, (first, second) = held
    return f'{_to_json(name)}:"{_CARD_NAMES[first]}{_CARD_NAMES[second]}"'


def _compressed(text: bytes) -> bytes:
    # With the usual window, clearing the tables takes longer than packing one hand.
    packer = zlib.compressobj(1, zlib.DEFLATED, 11, 4, zdict=_PHRASES)
    return packer.compress(text) + packer.flush()


@lru_cache(maxsize=256)
def _stakes(sb: Decimal, bb: Decimal, currency: str) -> str:
    return storable(f"{format_exact(sb)}/{format_exact(bb)} {currency}".rstrip())
