"""A file's text as hands: which site wrote each stretch of it, and where each hand begins."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import itemgetter

from foldline.history.found import Found, HandText, Skipped
from foldline.history.misfits import other_language, why_no_hand
from foldline.history.reading import MAX_HAND_CHARACTERS
from foldline.history.sites import readers

MAX_PREAMBLE_CHARACTERS = 1_000_000  # how far into a file its first hand is looked for

_OVERLAP = 1000  # more than any header, which may lie across two chunks
_USUAL_HAND, _USUAL_TAIL = 4000, 60  # with more characters, hands that no reader knows may follow


def hands_in(name: str, chunks: Iterable[str]) -> Iterator[Found]:
    """Files that were joined may hold the hands of several sites."""
    preamble, count = "", 0
    for site, stretch in groupby(_by_site(chunks), key=itemgetter(0)):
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
        yield Skipped(name, "", f"No hand is in the file's first {MAX_PREAMBLE_CHARACTERS:,} characters.")
    else:
        yield Skipped(name, "", why_no_hand(preamble))


def _unread(name: str, text: str) -> Iterator[Skipped]:
    if reason := other_language(text):
        yield Skipped(name, "", reason)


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
    return sorted(
        (found.start(), name)
        for name in filter(None, [site, *others])
        for found in readers()[name].START.finditer(text)
    )


def _in_quotes(text: str, at: int) -> bool:
    """Whether this is chat, or a value in a document."""
    return text[max(0, at - _OVERLAP) : at].rpartition("\n")[2].count('"') % 2 == 1
