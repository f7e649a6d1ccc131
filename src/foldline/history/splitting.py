"""A file's text as hands: which site wrote each stretch of it, and where each hand begins."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from foldline.history.reading import MAX_HAND_CHARACTERS, SkipKind
from foldline.history.sites import readers

PASTED = "pasted text"  # in place of a file's name
MAX_PREAMBLE_CHARACTERS = 1_000_000  # how far into a file its first hand is looked for

_OVERLAP = 1000  # more than any header, which may lie across two chunks
_USUAL_HAND, _USUAL_TAIL = 4000, 60  # with more characters, hands that no reader knows may follow
_LONGEST_HELD_LINE = 1000
# From a web page or Word.
_STRAY = (("\u200b", ""), ("\xa0", " "), ("\u202f", " "), (" \u2013 ", " - "))
_REPLY = re.compile(r"\n>.*+(?:\n>.*+){5}")  # no player has so many lines in a row
_REPLY_MARKS = re.compile(r"^(?:> ?)++", re.MULTILINE)
# Every text format lists its seats so, in any language: `Seat 1: Ann (200)`, `Место 1: Аня (200)`.
_SEATS = re.compile(
    r"\n[ \t]{0,40}+([^\W\d]{2,12}+) \d\d?+ ?:[^\n(]{1,40}+\([^\n]{1,100}+"
    r"\n\s{0,40}+\1 \d\d?+ ?:[^\n(]{1,40}+\("
)


class HandText(NamedTuple):
    file: str
    site: str
    text: str


@dataclass(frozen=True, slots=True)
class Skipped:
    file: str
    id: str  # empty when it is a whole file that is skipped
    reason: str
    kind: SkipKind = SkipKind.BAD_FILE


HandOrSkip: TypeAlias = HandText | Skipped


def hands_in(name: str, chunks: Iterable[str]) -> Iterator[HandOrSkip]:
    """Files that were joined may hold the hands of several sites."""
    preamble, count, source = "", 0, "text" if name == PASTED else "file"
    for site, stretch in groupby(_by_site(_tidied(chunks)), key=itemgetter(0)):
        pieces = map(itemgetter(1), stretch)
        if not site:
            preamble = "".join(pieces)
            continue
        reader = readers()[site]
        for text in reader.split(pieces):
            count += 1
            hand = text if len(text) > MAX_HAND_CHARACTERS else reader.trimmed(text)
            yield HandText(name, site, hand)
            if len(text) > min(_USUAL_HAND, len(hand) + _USUAL_TAIL):
                yield from _unread(name, text.partition("\n\n")[2])
    if count:
        yield from _unread(name, preamble)
    elif len(preamble) > MAX_PREAMBLE_CHARACTERS and not other_language(preamble):
        reason = f"No hand is in the {source}'s first {MAX_PREAMBLE_CHARACTERS:,} characters."
        yield Skipped(name, "", reason, SkipKind.NO_HANDS)
    else:
        kind = SkipKind.OTHER_LANGUAGE if other_language(preamble) else SkipKind.NO_HANDS
        yield Skipped(name, "", _why_no_hand(preamble, source), kind)


def other_language(text: str) -> str:
    """A reason when the text lists seats in another language than English, or else nothing."""
    if word := next((word for word in _SEATS.findall(text) if word.lower() != "seat"), None):
        return (
            f"It has hands in a language other than English: a seat is called '{word}'."
            " Set the site's hand histories to English."
        )
    return ""


def _why_no_hand(text: str, source: str) -> str:
    if not text.strip():
        return f"The {source} is empty: there is no hand in it."
    unknown = f"No hand from a known site is in the {source}."
    if not _SEATS.search(text):
        return unknown
    if text.isupper() or text.islower():
        hint = "Its letter case has been changed: use the text as the site wrote it."
    else:
        hint = "Seats are listed, but the hand's first line is missing or is another site's."
    return other_language(text) or f"{unknown} {hint}"


def _unread(name: str, text: str) -> Iterator[Skipped]:
    if reason := other_language(text):
        yield Skipped(name, "", reason, SkipKind.OTHER_LANGUAGE)


def _tidied(chunks: Iterable[str]) -> Iterator[str]:
    """The text without what mailing it, or copying it from a page, has added."""
    is_reply = None
    for text in _by_lines(chunks):
        for stray, plain in _STRAY:
            text = text.replace(stray, plain)
        if is_reply is None and text:
            is_reply = bool(_REPLY.search(text))
        yield _REPLY_MARKS.sub("", text) if is_reply else text


def _by_lines(chunks: Iterable[str]) -> Iterator[str]:
    """The same text, in pieces that end where a line does, unless the line is very long."""
    held = ""
    for chunk in chunks:
        text = held + chunk
        end = text.rfind("\n", -_LONGEST_HELD_LINE) + 1 or len(text)
        held = text[end:]
        yield text[:end]
    yield held


def _by_site(chunks: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The text in pieces, each with its site. What comes before the first hand has none."""
    site, held, passed = "", "", 0
    for chunk in chain(filter(None, chunks), [""]):
        held += chunk or "\n"
        end = _sure_end(held) if chunk else len(held)
        begin = 0
        for at, writer in _starts(held, site):
            if writer != site and at < end and not (site and _in_quotes(held, at)):
                yield site, held[begin:at]
                site, begin = writer, at
        if not site and (passed := passed + end) > MAX_PREAMBLE_CHARACTERS:
            yield site, held
            return
        yield site, held[begin:end]
        held = held[end:]


def _sure_end(text: str) -> int:
    """The start of a line before which every header is whole."""
    end = max(0, len(text) - _OVERLAP)
    return text.rfind("\n", 0, end) + 1 or (end if end > _OVERLAP else 0)


def _starts(text: str, site: str) -> list[tuple[int, str]]:
    """Where each site's hands begin, or nothing when all are those of `site`."""
    others = [name for name, reader in readers().items() if name != site and reader.recognises(text)]
    if not others:
        return []
    headers = sorted(
        (found.start(), name, found.end())
        for name in filter(None, [site, *others])
        for found in readers()[name].START.finditer(text)
    )
    starts, last = [], range(0)
    for at, name, end in headers:
        if at not in last:  # one site's header may hold another's: `CoinPoker Hand` and `Poker Hand`
            starts.append((at, name))
            last = range(at + 1, end)
    return starts


def _in_quotes(text: str, at: int) -> bool:
    """Whether this is chat, or a value in a document."""
    return text[max(0, at - _OVERLAP) : at].rpartition("\n")[2].count('"') % 2 == 1
